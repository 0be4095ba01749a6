"""The labs' terms and symbols. Each can be tapped, wherever a lab or the second lesson uses it."""

from app.display.glossary import TERMS, Term
from app.i18n import N_, Np_

LAB_TERMS = {
    "target": Term(
        Np_("glossary", "Target"),
        N_("The population that you want to know about."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "target"),
    ),
    "source": Term(
        Np_("glossary", "Source"),
        N_("The population that your labelled cases come from."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "source"),
    ),
    "eta": Term(
        N_("η, “eta”"),
        N_("Within one group, the share whose label is yes."),
        "η",
    ),
    "phi": Term(
        N_("φ, “phi”"),
        N_("The rule that turns a target's η into the source's η."),
        "φ",
    ),
    "covariate": Term(
        N_("Covariate shift"),
        N_("The groups change in size, and each keeps its share of yes."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "covariate shift"),
    ),
    "drift": Term(
        N_("Posterior drift"),
        N_("The groups keep their sizes. Their shares of yes change, but stay in the same order."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "posterior drift"),
    ),
    "outcome": Term(
        N_("Outcome shift, or label shift"),
        N_("The number of yeses or of noes changes, by the same factor in every group."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "outcome shift, label shift"),
    ),
    "cspd": Term(
        N_("CSPD: covariate shift with posterior drift"),
        N_(
            "Anything may change, as long as the groups stay in the same order by their share of "
            "yes."
        ),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "CSPD"),
    ),
    "odds": Term(
        Np_("glossary", "Odds"),
        N_("One count divided by another: 10 sick and 30 healthy give odds of 1/3."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "odds"),
    ),
    "odds-ratio": Term(
        N_("Odds ratio"),
        N_("The odds in one group, divided by the odds in another."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "odds ratio"),
    ),
    "risk-ratio": Term(
        N_("Risk ratio"),
        N_("The share sick in one group, divided by that in another."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "risk ratio"),
    ),
    "logit": Term(
        N_("Logit, or logistic model"),
        N_("A model in which the logarithm of the odds follows a straight line."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "logit"),
    ),
    "offset": Term(
        Np_("glossary", "Offset"),
        N_("A number that is added to a fitted line, to slide it up or down."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "offset"),
    ),
    "neyman-pearson": Term(
        N_("Neyman–Pearson rule"),
        N_("The rule that finds the most true cases, among the rules that keep to a budget."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "Neyman–Pearson"),
    ),
    "detection": Term(
        Np_("glossary", "Detection"),
        N_("The share of the true cases that a rule flags."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "detection"),
    ),
    "discovery": Term(
        Np_("glossary", "Discovery"),
        N_("The share of all cases, true or not, that a rule flags."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "discovery"),
    ),
    "probit": Term(
        N_("Probit"),
        N_("Like a logit, but with the normal curve in place of the odds."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "probit"),
    ),
    "lda": Term(
        N_("LDA: linear discriminant analysis"),
        N_("It fits a cloud of the same shape to each class, and draws a line between them."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "LDA"),
    ),
    "svm": Term(
        N_("SVM: support vector machine"),
        N_("It looks for the widest empty strip between two classes. That strip is its margin."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "SVM"),
    ),
    "kernel": Term(
        Np_("glossary", "Kernel"),
        N_("A device that lets an SVM draw a curved boundary."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "kernel"),
    ),
    "epoch": Term(
        Np_("glossary", "Epoch"),
        N_("One pass of training through all the examples."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "epoch, epochs"),
    ),
    "l2": Term(
        N_("L2 penalty"),
        N_("A cost for large coefficients, which keeps a model cautious."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "L2 penalty"),
    ),
    "coverage": Term(
        Np_("glossary", "Coverage"),
        N_("The share of all possible samples whose interval is right."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "coverage"),
    ),
    "sensitivity": Term(
        N_("The estimate's sensitivity to r"),
        N_("How many times an error in the observed share r is enlarged in the estimate."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "sensitivity to r"),
    ),
    "confusion": Term(
        N_("Confusion matrix, M"),
        N_("A table that says how often each true state is given each report."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "confusion matrix"),
    ),
    "singular": Term(
        Np_("glossary", "Singular"),
        N_("Some mix of states is reported exactly like another mix."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "singular"),
    ),
    "base-rate": Term(
        N_("Base rate"),
        N_("The share of all cases that truly have the condition."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "base rate"),
    ),
    "cutoff": Term(
        N_("Cut-off"),
        N_("The lowest score that is flagged."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "cut-off"),
    ),
    "roc": Term(
        N_("ROC curve: receiver operating characteristic"),
        N_("For each cut-off, it shows how many true cases are flagged, and how many other cases."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "ROC curve"),
    ),
    "em": Term(
        N_("EM: expectation–maximisation"),
        N_("It adds up the forecasts at one guess of the base rate, to get a better guess."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "EM"),
    ),
    "calibration": Term(
        N_("Calibration"),
        N_(
            "Correcting forecasts on labelled cases, until a forecast of 70%% is right 7 times in"
            " 10."
        ),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "calibration, calibrate"),
    ),
    **{id: TERMS[id] for id in ("interval", "not-identified", "incompatible")},
}
