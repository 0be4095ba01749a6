"""An assignment's rules, and the reasons for a page's score, in the words that students read."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from app.courses.grading.policy import GradingPolicy, LateRule
from app.courses.grading.scoring import PageScore
from app.courses.plans.page import EarnedBy, Page
from app.courses.plans.plan import Plan
from app.display.points import plural_count, write_points
from app.i18n import _, ngettext, sentences, with_percent_sign
from app.learn.ideas.pages import CHECK_TITLES
from app.learn.practice.rules import STREAK


def late_rule(policy: GradingPolicy) -> str:
    percent = with_percent_sign(str(policy.late_percent))
    if not policy.percent_when_late(1):
        return _("Work that is done after the due time earns nothing.")
    if not policy.late_percent:
        rule = _("Work that is done after the due time still earns all its points.")
    elif policy.late_rule == LateRule.DAILY:
        rule = _(
            "Late work loses %(percent)s of its points for each day, or part of a day.",
            percent=percent,
        )
    else:
        rule = _(
            "Work that is done after the due time loses %(percent)s of its points.", percent=percent
        )
    if days := policy.late_days:
        end = ngettext(
            "After %(num)s day, it earns nothing.", "After %(num)s days, it earns nothing.", days
        )
        return sentences(rule, end)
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
        yield _(
            "If you vote on a choice or a number in class, you earn its points with any answer."
        )
    if EarnedBy.MASTERY in kinds:
        yield sentences(
            ngettext(
                "In Practice, master %(num)s skill for full points.",
                "In Practice, master %(num)s skills for full points.",
                policy.skills,
            ),
            _(
                "To master a skill, get it right at the first try, %(count)s times in a row. "
                "Hints are free there, but opening a solution counts as a wrong try.",
                count=STREAK,
            ),
        )
    if EarnedBy.MARK in kinds:
        yield _("A written answer earns points only when a person has read and marked it.")
    if policy.due:
        yield late_rule(policy)
        yield (
            _(
                "What you finished in time keeps its points. "
                "If you work offline, you must be online again before the due time."
            )
        )


def _wrong_answer_rules(pages: Sequence[Page], policy: GradingPolicy) -> Iterator[str]:
    costly = [each for each in pages if each.kind.guesses_cost and policy.solution_percent]
    if not costly:
        yield _("If you get a task wrong, you lose nothing, and can try again.")
        return
    yield _(
        "On a page of three problems, each wrong choice costs %(percent)s of the points that "
        "you can still earn for that problem. “I do not know” costs nothing.",
        percent=with_percent_sign(str(policy.solution_percent)),
    )
    if len(costly) < len(pages):
        yield _("If you get a task wrong on another page, you lose nothing, and can try again.")


def _help_rules(policy: GradingPolicy) -> Iterator[str]:
    hint, solution = policy.hint_percent, policy.solution_percent
    if hint:
        yield _(
            "Each hint costs %(percent)s of the points that you can still earn on that page, "
            "or on that task of a lab.",
            percent=with_percent_sign(str(hint)),
        )
    else:
        yield _("Hints are free.")
    if solution:
        yield _(
            "A solution costs %(percent)s of the points that you can still earn on that page, "
            "or on that task of a lab. Its button gives the cost.",
            percent=with_percent_sign(str(solution)),
        )


def _cost_of_help(page: Page, lost: Fraction) -> str:
    count, points = plural_count(lost), write_points(lost)
    if page.kind.guesses_cost:
        return ngettext(
            "Wrong choices or the solution cost %(points)s point.",
            "Wrong choices or the solution cost %(points)s points.",
            count,
            points=points,
        )
    return ngettext(
        "Hints or the solution cost %(points)s point.",
        "Hints or the solution cost %(points)s points.",
        count,
        points=points,
    )


def reasons(score: PageScore) -> Iterator[str]:
    """Why a page has fewer points than its work alone would give, or other points."""
    if score.awaits_mark:
        yield (
            _("The new text is waiting to be marked.")
            if score.level
            else _("This is waiting to be marked.")
        )
    if score.is_from_merge:
        yield _("These points were kept when two records of one student were merged.")
    if lost := score.possible * score.lost_to_help:
        yield _cost_of_help(score.page, lost)
    if lost := score.possible * score.lost_to_lateness:
        yield ngettext(
            "Late work lost %(points)s point.",
            "Late work lost %(points)s points.",
            plural_count(lost),
            points=write_points(lost),
        )
    if score.override is not None:
        points = write_points(score.earned)
        yield _(
            "The instructor has set these points. The work alone gives %(points)s.", points=points
        )
