"""The labs' terms and symbols. Each can be tapped, wherever a lab or the second lesson uses it."""

from app.display.glossary import TERMS, Term


def _term(name: str, meaning: str, *spellings: str) -> Term:
    return Term(name, meaning, spellings or (name,))


LAB_TERMS = {
    "target": _term("Target", "The population that you want to know about.", "target"),
    "source": _term("Source", "The population that your labelled cases come from.", "source"),
    "eta": _term("η, “eta”", "Within one group, the share whose label is yes.", "η"),
    "phi": _term("φ, “phi”", "The rule that turns a target's η into the source's η.", "φ"),
    "covariate": _term(
        "Covariate shift", "The groups change in size, and each keeps its share of yes."
    ),
    "drift": _term(
        "Posterior drift",
        "The groups keep their sizes. Their shares of yes change, but stay in the same order.",
    ),
    "outcome": _term(
        "Outcome shift, or label shift",
        "The number of yeses or of noes changes, by the same factor in every group.",
        "outcome shift",
        "label shift",
    ),
    "cspd": _term(
        "CSPD: covariate shift with posterior drift",
        "Anything may change, as long as the groups stay in the same order by their share of yes.",
        "CSPD",
    ),
    "odds": _term("Odds", "One count divided by another: 10 ill and 30 healthy give odds of 1/3."),
    "odds-ratio": _term("Odds ratio", "The odds in one group, divided by the odds in another."),
    "risk-ratio": _term("Risk ratio", "The share ill in one group, divided by that in another."),
    "logit": _term(
        "Logit, or logistic model",
        "A model in which the logarithm of the odds follows a straight line.",
        "logit",
    ),
    "offset": _term("Offset", "A number that is added to a fitted line, to slide it up or down."),
    "neyman-pearson": _term(
        "Neyman–Pearson rule",
        "The rule that finds the most true cases, among the rules that keep to a budget.",
        "Neyman–Pearson",
    ),
    "detection": _term("Detection", "The share of the true cases that a rule flags."),
    "discovery": _term("Discovery", "The share of all cases, true or not, that a rule flags."),
    "probit": _term("Probit", "Like a logit, but with the normal curve in place of the odds."),
    "lda": _term(
        "LDA: linear discriminant analysis",
        "It fits a cloud of the same shape to each class, and draws a line between them.",
        "LDA",
    ),
    "svm": _term(
        "SVM: support vector machine",
        "It looks for the widest empty strip between two classes. That strip is its margin.",
        "SVM",
    ),
    "kernel": _term("Kernel", "A device that lets an SVM draw a curved boundary."),
    "epoch": _term("Epoch", "One pass of training through all the examples.", "epoch", "epochs"),
    "l2": _term("L2 penalty", "A cost for large coefficients, which keeps a model cautious."),
    "coverage": _term("Coverage", "The share of all possible samples whose interval is right."),
    "sensitivity": _term(
        "The estimate's sensitivity to r",
        "How many times an error in the observed share r is enlarged in the estimate.",
        "sensitivity to r",
    ),
    "confusion": _term(
        "Confusion matrix, M",
        "A table that says how often each true state is given each report.",
        "confusion matrix",
    ),
    "singular": _term("Singular", "Some mix of states is reported exactly like another mix."),
    "base-rate": _term("Base rate", "The share of all cases that truly have the condition."),
    "cutoff": _term("Cut-off", "The lowest score that is flagged.", "cut-off"),
    "roc": _term(
        "ROC curve: receiver operating characteristic",
        "For each cut-off, it shows how many true cases are flagged, and how many other cases.",
        "ROC curve",
    ),
    "em": _term(
        "EM: expectation–maximisation",
        "It adds up the forecasts at one guess of the base rate, to get a better guess.",
        "EM",
    ),
    "calibration": _term(
        "Calibration",
        "Correcting forecasts on labelled cases, until a forecast of 70% is right 7 times in 10.",
        "calibration",
        "calibrate",
    ),
    **{id: TERMS[id] for id in ("interval", "not-identified", "incompatible")},
}
