"""What an operator pastes into Canvas or Moodle, so that it knows this server."""

import json
from urllib.parse import urlsplit

from app.courses.lti import POINTS_PARAMETER, RESULT_SCOPE, SCORE_SCOPE

EXAMPLE_ROOT = "https://YOUR-SERVER"
_NAME = "Base Rate Workshop"


def instructions(root: str) -> str:
    login, launch, pick, keys = (f"{root}/lti/{it}" for it in ("login", "launch", "pick", "keys"))
    canvas = {
        "title": _NAME,
        "description": "An interactive lesson on label shift",
        "oidc_initiation_url": login,
        "target_link_uri": launch,
        "public_jwk_url": keys,
        "scopes": [SCORE_SCOPE, RESULT_SCOPE],
        "custom_fields": {POINTS_PARAMETER: "$Canvas.assignment.pointsPossible"},
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(root).netloc,
                "privacy_level": "public",
                "settings": {"placements": [_ASSIGNMENT | {"target_link_uri": pick}]},
            }
        ],
    }
    return f"""\
For Canvas, open Admin, Developer Keys, LTI Key, and choose Paste JSON.
  Redirect URIs:      {launch}
  The JSON:

{json.dumps(canvas, indent=2)}

  Each assignment must display its grade as Points, and allow unlimited attempts.
  A complete/incomplete assignment would be passed by any score above 0.

For Moodle, open Site administration, Plugins, External tool, Manage tools, and configure a tool.
  Tool name:          {_NAME}
  Tool URL:           {launch}
  LTI version:        LTI 1.3
  Public key type:    Keyset URL
  Public keyset:      {keys}
  Initiate login URL: {login}
  Redirection URI(s): {launch}
  Tool configuration usage:
                      Show in activity chooser and as a preconfigured tool
  Launch container:   New window
  Deep linking:       supported, with the content selection URL {pick}
  Services:           use Assignment and Grade Services for grade sync
  Privacy:            always share the launcher's name and the launcher's email,
                      and always accept grades"""


_ASSIGNMENT = {"placement": "assignment_selection", "message_type": "LtiDeepLinkingRequest"}
