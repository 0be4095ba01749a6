"""Answer the short questions from the numbers on the page, without the application's arithmetic."""

import re
from fractions import Fraction

QUESTIONS = ("forecast", "base-rate", "moved", "blind", "impossible", "rise", "meaning", "proof")


def right_and_mistaken(question, story):
    """The values of two options. The second is the mistake that the question's idea corrects."""
    a, b, *more = (Fraction(it) / 100 for it in re.findall(r"(\d+)%", story))

    def percents(*shares):
        return [f"{int(100 * it + Fraction(1, 2))}%" for it in shares]

    if question in ("forecast", "moved"):
        t = more[-1]
        return percents(a * t / (a * t + b * (1 - t)), a if question == "forecast" else more[1])
    if question == "base-rate":
        return percents((more[0] - b) / (a - b), more[0])
    if question == "rise":
        points = 100 * (more[1] - more[0])
        return [f"{float(it):g}" for it in (points / (a - b), points)]
    return {
        "blind": ("not identified", "50%"),
        "impossible": ("incompatible", "0%"),
        "meaning": ("what-if", "interval"),
        "proof": ("no", "yes"),
    }[question]


def answer_for(question, story, mistaken=(), unsure=()):
    return (
        "unknown"
        if question in unsure
        else right_and_mistaken(question, story)[question in mistaken]
    )


def take_check(student, check, mistaken=(), unsure=(), count=8):
    """`check` is a Teacher who looks at it. Gives the last page."""
    page = student.open(check.page())
    for question in QUESTIONS[:count]:
        answer = answer_for(question, page.words("#story"), mistaken, unsure)
        page = student.edit(page.path, f"{question}={answer}", f"give-{question}")
        assert not page.select(".refusal"), page.words(".refusal")
    return page


def practise(student, path, question, mistaken=()):
    """Answer the three problems of a page on one idea. `mistaken` has their numbers."""
    page = student.open(path)
    for number, problem in enumerate(page.select("[id^=question-]"), 1):
        answer = right_and_mistaken(question, problem.select_one("p").text)[number in mistaken]
        page = student.edit(path, f"{problem['id'].removeprefix('question-')}={answer}")
    return page
