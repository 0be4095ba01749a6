"""LTI 1.3: launches from a learning platform, and scores sent back to it.

`client`, `deep_linking`, `grades`, `keys` and `tokens` need the [lti] extra, so import them only
where it is used.
"""

from importlib.util import find_spec

from app.i18n import N_

NOT_INSTALLED = N_("LTI needs this package's [lti] extra, which is not installed on this server.")
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULT_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
ORIGIN_PARAMETER = "assignment"  # the custom parameter of a link that was picked
POINTS_PARAMETER = "points_possible"  # in which Canvas gives its assignment's maximum


def is_installed() -> bool:
    return find_spec("pylti1p3") is not None
