"""An assignment's rules, and the reasons for a page's score, in the words that students read."""

from collections.abc import Iterator

from app.classes.homework.assignment import Assignment, LateRule
from app.classes.homework.points import write_points
from app.classes.homework.scored_pages import EarnedBy, scored_pages
from app.classes.homework.scoring import PageScore
from app.classes.plans.plan import Plan


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def late_rule(assignment: Assignment) -> str:
    percent = assignment.late_percent
    if not assignment.percent_when_late(1):
        return "Work that is done after the due time earns nothing."
    if not percent:
        rule = "Work that is done after the due time still earns all its points."
    elif assignment.late_rule == LateRule.DAILY:
        rule = f"Late work loses {percent}% of its points for each day, or part of a day."
    else:
        rule = f"Work that is done after the due time loses {percent}% of its points."
    if assignment.late_days:
        return f"{rule} After {counted(assignment.late_days, 'day')}, it earns nothing."
    return rule


def rules(plan: Plan, assignment: Assignment) -> Iterator[str]:
    pages = [each for each in scored_pages(plan) if assignment.points.get(each.page.id)]
    kinds = {each.earned_by for each in pages}
    if EarnedBy.TASKS in kinds:
        yield (
            "Each task of a page earns an equal part of the page's points. "
            "A wrong answer costs nothing, so you can try again."
        )
        yield _help_rule(assignment)
    if any(it.page.id in plan.own_questions for it in pages if it.earned_by is EarnedBy.TASKS):
        yield "If you vote on a question in class, you earn its points with any answer."
    if EarnedBy.MASTERY in kinds:
        yield (
            f"Practice earns its points when you master {counted(assignment.skills, 'skill')}. "
            "Its hints are free, but opening a solution counts as a miss."
        )
    if EarnedBy.MARK in kinds:
        yield "A written answer earns points only when a person has read and marked it."
    if assignment.due:
        yield late_rule(assignment)
        yield (
            "What you finished in time keeps its points. "
            "Work counts from the moment when it reaches the server."
        )


def _help_rule(assignment: Assignment) -> str:
    hint, solution = assignment.hint_percent, assignment.solution_percent
    hints = (
        f"Each hint takes {hint}% from the tasks of its page that you finish afterwards."
        if hint
        else "Hints are free."
    )
    if not solution:
        return f"{hints} Opening a solution is free."
    worth = "nothing" if solution == 100 else f"{100 - solution}% of their points"
    return f"{hints} If you open a solution, the tasks that it solves then earn {worth}."


def reasons(score: PageScore) -> Iterator[str]:
    """Why a page has fewer points than its work alone would give, or other points."""
    if score.awaits_mark:
        yield f"{'The new text' if score.level else 'This'} is waiting to be marked."
    if score.saw_solution:
        yield "The solution was opened before the work was finished."
    if score.hints:
        yield f"Points were lost for {counted(score.hints, 'hint')}."
    if score.days_late:
        yield f"Some of this work was {counted(score.days_late, 'day')} late."
    if score.override is not None:
        earned = write_points(score.earned)
        yield f"The instructor has set these points. The work alone gives {earned}."
