"""What an instructor types into the editors."""

from app.courses.plans.kinds.built_in import BUILT_IN
from app.parsing.answers import read_probability

# t = 5%, r = 14% and P(S|+) = 9/28.
SCENARIO = {
    "title": "Bovine tuberculosis",
    "story": "A vet visits a large dairy farm.",
    "cases": "cows",
    "detector": "skin test",
    "s": "infected",
    "n": "healthy",
    "positive": "reactive",
    "negative": "clear",
    "sensitivity": "90%",
    "specificity": "90%",
    "rate": "5%",
    "rate_kind": "prevalence",
}
RANGES = {"sensitivity": "75%", "sensitivity_to": "90%", "rate": "2%", "rate_to": "12%"}
CHOICE = {
    "kind": "choice",
    "prompt": "Which number changes with the prevalence?",
    "option_a": "The sensitivity",
    "option_b": "The predictive value",
    "option_c": "The specificity",
    "right_option": "B",
    "explanation": "It depends on who is tested.",
}
NUMBER = {"kind": "number", "prompt": "What share is ill?", "right_number": "19/118"}
TEXT = {"kind": "text", "prompt": "What is still unclear?"}

# The checks are assignments of their own.
PLAN_PAGES = [id for id, page in BUILT_IN.items() if page.can_be_added]


def no_story(a="", b="", r=""):
    specificity = b and str(1 - read_probability(b))
    return {"sensitivity": a, "specificity": specificity, "rate": r, "rate_kind": "observed"}
