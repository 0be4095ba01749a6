"""An assignment's rules, and the reasons for a page's score, in the words that students read."""

from collections.abc import Iterator, Sequence

from app.courses.grading.policy import GradingPolicy, LateRule
from app.courses.grading.scoring import PageScore
from app.courses.plans.page import EarnedBy, Page
from app.courses.plans.plan import Plan
from app.display.numbers import counted
from app.display.points import in_points, write_points
from app.i18n import _
from app.learn.ideas.pages import CHECK_TITLES
from app.learn.practice.rules import STREAK


def late_rule(policy: GradingPolicy) -> str:
    percent = policy.late_percent
    if not policy.percent_when_late(1):
        return "Work that is done after the due time earns nothing."
    if not percent:
        rule = "Work that is done after the due time still earns all its points."
    elif policy.late_rule == LateRule.DAILY:
        rule = f"Late work loses {percent}% of its points for each day, or part of a day."
    else:
        rule = f"Work that is done after the due time loses {percent}% of its points."
    if policy.late_days:
        return f"{rule} After {counted(policy.late_days, 'day')}, it earns nothing."
    return rule


def rules(plan: Plan, policy: GradingPolicy) -> Iterator[str]:
    pages = [each for each in plan.scored_pages if policy.points.get(each.id)]
    kinds = {each.earned_by for each in pages}
    if any(each.id in CHECK_TITLES for each in pages):
        yield _("Each question that you answer earns an equal part, whether you are right or not.")
    elif EarnedBy.TASKS in kinds:
        yield _("A page's tasks share its points equally.")
        yield from _wrong_answer_rules(
            [it for it in pages if it.earned_by is EarnedBy.TASKS], policy
        )
        yield from _help_rules(policy)
    if any(it.id in plan.own_questions for it in pages if it.earned_by is EarnedBy.TASKS):
        yield "If you vote on a choice or a number in class, you earn its points with any answer."
    if EarnedBy.MASTERY in kinds:
        yield (
            f"In Practice, master {counted(policy.skills, 'skill')} for full points. "
            f"To master a skill, get it right at the first try, {STREAK} times in a row. "
            "Hints are free there, but opening a solution counts as a wrong try."
        )
    if EarnedBy.MARK in kinds:
        yield "A written answer earns points only when a person has read and marked it."
    if policy.due:
        yield late_rule(policy)
        yield (
            "What you finished in time keeps its points. "
            "If you work offline, you must be online again before the due time."
        )


def _wrong_answer_rules(pages: Sequence[Page], policy: GradingPolicy) -> Iterator[str]:
    costly = [each for each in pages if each.kind.guesses_cost and policy.solution_percent]
    if not costly:
        yield _("If you get a task wrong, you lose nothing, and can try again.")
        return
    yield _(
        "On a page of three problems, each wrong choice costs %(percent)s%% of the points that "
        "you can still earn for that problem. “I do not know” costs nothing.",
        percent=policy.solution_percent,
    )
    if len(costly) < len(pages):
        yield _("If you get a task wrong on another page, you lose nothing, and can try again.")


def _help_rules(policy: GradingPolicy) -> Iterator[str]:
    hint, solution = policy.hint_percent, policy.solution_percent
    still_open = "of the points that you can still earn on that page, or on that task of a lab"
    yield f"Each hint costs {hint}% {still_open}." if hint else "Hints are free."
    if solution:
        yield f"A solution costs {solution}% {still_open}. Its button gives the cost."


def reasons(score: PageScore) -> Iterator[str]:
    """Why a page has fewer points than its work alone would give, or other points."""
    if score.awaits_mark:
        yield f"{'The new text' if score.level else 'This'} is waiting to be marked."
    if score.is_from_merge:
        yield _("These points were kept when two records of one student were merged.")
    if score.lost_to_help:
        lost = in_points(score.possible * score.lost_to_help)
        if score.page.kind.guesses_cost:
            yield _("Wrong choices or the solution cost %(points)s.", points=lost)
        else:
            yield _("Hints or the solution cost %(points)s.", points=lost)
    if score.lost_to_lateness:
        yield f"Late work lost {in_points(score.possible * score.lost_to_lateness)}."
    if score.override is not None:
        earned = write_points(score.earned)
        yield f"The instructor has set these points. The work alone gives {earned}."
