"""The works that a methods paragraph cites."""

from typing import NamedTuple

from app.i18n import all_of, lazy


class Reference(NamedTuple):
    citation: str  # as it stands in the text
    entry: str  # as it stands in the list


def _cited(*authors: str, year: int) -> str:
    return lazy(lambda: f"{all_of(authors)}, {year}")


ROGAN_GLADEN = Reference(
    _cited("Rogan", "Gladen", year=1978),
    "Rogan, W. J. and Gladen, B. (1978). Estimating prevalence from the results of a screening "
    "test. American Journal of Epidemiology, 107, 71–76.",
)
LIPTON = Reference(
    _cited("Lipton", "Wang", "Smola", year=2018),
    "Lipton, Z. C., Wang, Y.-X. and Smola, A. (2018). Detecting and correcting for label shift "
    "with black box predictors. Proceedings of Machine Learning Research, 80, 3122–3130.",
)
RUBIN = Reference(
    "Rubin, 1981",
    "Rubin, D. B. (1981). The Bayesian bootstrap. The Annals of Statistics, 9, 130–134.",
)
SAERENS = Reference(
    _cited("Saerens", "Latinne", "Decaestecker", year=2002),
    "Saerens, M., Latinne, P. and Decaestecker, C. (2002). Adjusting the outputs of a classifier "
    "to new a priori probabilities: a simple procedure. Neural Computation, 14, 21–41.",
)
ALEXANDARI = Reference(
    _cited("Alexandari", "Kundaje", "Shrikumar", year=2020),
    "Alexandari, A., Kundaje, A. and Shrikumar, A. (2020). Maximum likelihood with bias-corrected "
    "calibration is hard-to-beat at label shift adaptation. Proceedings of Machine Learning "
    "Research, 119, 222–232.",
)
FOR_METHOD = {
    "Clopper–Pearson": Reference(
        _cited("Clopper", "Pearson", year=1934),
        "Clopper, C. J. and Pearson, E. S. (1934). The use of confidence or fiducial limits "
        "illustrated in the case of the binomial. Biometrika, 26, 404–413.",
    ),
    "Wilson": Reference(
        "Wilson, 1927",
        "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical "
        "inference. Journal of the American Statistical Association, 22, 209–212.",
    ),
    "Blaker": Reference(
        "Blaker, 2000",
        "Blaker, H. (2000). Confidence curves and improved exact confidence intervals for "
        "discrete distributions. The Canadian Journal of Statistics, 28, 783–798.",
    ),
    "Lang–Reiczigel": Reference(
        _cited("Lang", "Reiczigel", year=2014),
        "Lang, Z. and Reiczigel, J. (2014). Confidence limits for prevalence of disease adjusted "
        "for estimated sensitivity and specificity. Preventive Veterinary Medicine, 113, 13–22.",
    ),
}
EVERY = (ROGAN_GLADEN, LIPTON, RUBIN, SAERENS, ALEXANDARI, *FOR_METHOD.values())


def cited_in(text: str) -> list[str]:
    return sorted(each.entry for each in EVERY if str(each.citation) in text)
