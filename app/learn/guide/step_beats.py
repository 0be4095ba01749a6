"""What each of the five steps says and shows, one beat at a time."""

from collections.abc import Sequence

from app.core.mixture import eighths, solve, tickets
from app.engine.beat import Action, Beat, tasks_done
from app.engine.snapshot import Snapshot
from app.i18n import N_, _, sentences
from app.learn.board.beats import (
    MIX,
    TABLE,
    class_beat,
    gap_feedback,
    match_beat,
    posterior_beat,
    t_beat,
    with_ending,
)
from app.learn.board.board import FORMULA_HINT, PRESET, Board
from app.learn.board.fields import CLASS, MIX_NAMES, A, B, R
from app.learn.guide.problems import (
    BLIND,
    BLIND_NO_FIT,
    DIRECTION,
    REVERSED,
    SILENT,
    SOURCE_TABLE,
    WORKED,
    flags,
    rates,
    recall,
)
from app.learn.guide.witnesses import KEEP, KEPT, kept_witnesses

# Pictures.
OLD_AND_NEW, NOTATION, SYMBOLS = "old-and-new", "notation", "symbols"
WITNESSES, MIX_AND_WITNESSES = "witnesses", "mix-and-witnesses"
_MATCHED = tasks_done("close-gap")
_COUNT_MARKERS = N_("How many of the 8 markers are in the scratched row? Type that as “… of 8”.")
_COUNT_TICKETS = N_(
    "Add up the flagged column. How many of those tickets are in the scratched row?"
)


def _ask_to_put_back(snapshot: Snapshot[Board]) -> str:
    if snapshot.checks[CLASS.name].earns_credit and not _MATCHED(snapshot):
        return sentences(_("Now make your mix match again."), gap_feedback(snapshot))
    return ""


def _only_one_mix(snapshot: Snapshot[Board]) -> bool:
    return snapshot.checks[CLASS.name].earns_credit and _MATCHED(snapshot)


def worked() -> Sequence[Beat]:
    flagged, (t, posterior) = flags(WORKED), WORKED.answers
    match = match_beat(
        N_("Make your mix match the camera"),
        N_(
            "The camera flagged %(flagged)s of 32 parts. The flags of both rows count. Tap a "
            "marker to move it.",
            flagged=flagged,
        ),
        goal=_MATCHED,
        result=N_(
            "You matched the %(flagged)s flags with %(count)s scratched markers.",
            flagged=flagged,
            count=eighths(t),
        ),
        hints=(N_("Move one marker from Scratched to Normal. How many flags does that remove?"),),
    )
    share = t_beat(
        WORKED,
        prompt=N_("Use a mix that matches. Count its scratched markers, and all its markers."),
        keywords=False,
        needs=[match],
        explanation=N_("This share is called the base rate."),
        result=N_("The base rate is %(t)s.", t=t),
        hints=(_COUNT_MARKERS,),
    )
    others = class_beat(
        WORKED,
        keywords=False,
        prompt=N_(
            "Try more scratched markers, and then fewer. Count every mix that matches, even "
            "one that you found before."
        ),
        goal=_only_one_mix,
        feedback=_ask_to_put_back,
        explanation=N_("Every marker that moves changes the count, so the answer is unique."),
        result=N_("Only one mix matches."),
    )
    forecast = posterior_beat(
        WORKED,
        prompt=N_(
            "The tickets are now in a table. For a mix that matches, look only at the flagged "
            "column."
        ),
        keywords=False,
        needs=[match],
        explanation=N_("This share is called the forecast."),
        result=N_("The forecast is %(forecast)s.", forecast=posterior),
        hints=(_COUNT_TICKETS,),
    )
    old_factory = Beat(
        "forecast",
        N_(
            "The old factory's forecast was %(forecast)s. Is it still true?",
            forecast=SOURCE_TABLE.posterior,
        ),
        N_(
            "The same camera worked there, but half the parts were scratched. Of its %(flagged)s "
            "flagged parts, %(scratched)s were scratched.",
            flagged=tickets(SOURCE_TABLE.positive),
            scratched=tickets(SOURCE_TABLE.s_pos),
        ),
        picture=OLD_AND_NEW,
        answer="forecast",
        needs=[match],
        result=N_("The old forecast does not hold here."),
        hints=(
            N_("With a mix that matches, is the share of scratched parts the same in both rows?"),
        ),
    )
    notation = Beat(
        "notation",
        N_("A short way to write it"),
        N_(
            "Write S for scratched and + for flagged. Read the vertical bar as “among”. The order "
            "matters, because it says which parts you look at."
        ),
        picture=NOTATION,
    )
    return with_ending((match, share, others, forecast, old_factory, notation), SYMBOLS, uses=())


def _recall_prediction(snapshot: Snapshot[Board]) -> str:
    if not _MATCHED(snapshot):
        return gap_feedback(snapshot)
    return sentences(gap_feedback(snapshot), recall(snapshot.state))


def reversed_camera() -> Sequence[Beat]:
    flagged, (t, posterior) = flags(REVERSED), REVERSED.answers
    predict = Beat(
        "predict",
        N_("What if the camera were reversed?"),
        N_(
            "Suppose that it flags %(a)s of scratched parts and %(b)s of normal parts, and that "
            "the count is still %(flagged)s. Predict what the base rate will do.",
            flagged=flagged,
            **rates(REVERSED),
        ),
        picture=MIX,
        answer=DIRECTION.question.name,
        uses=MIX_NAMES,
        goal=tasks_done("predict", "say-direction"),
        hints=(N_("Which parts give few flags once the camera is reversed?"),),
    )
    reverse = Beat(
        "reverse",
        N_("Reverse the camera"),
        N_("Press the button, and watch the tickets under the markers."),
        picture=MIX,
        action=Action(f"{PRESET.name}=reversed", N_("Reverse the camera")),
        uses=(PRESET.name, A.name, B.name, *MIX_NAMES),
        goal=tasks_done("reverse"),
        reminder=N_("The camera is not reversed yet."),
        explanation=N_("The two rates have swapped, so the same markers give a different count."),
        result=N_("You reversed the camera."),
        hints=(N_("Reversing the camera swaps its two rates, and leaves the count as it is."),),
    )
    match = match_beat(
        N_("Match the camera again"),
        N_(
            "It still flagged %(flagged)s parts. Move markers until your mix gives %(flagged)s.",
            flagged=flagged,
        ),
        goal=_MATCHED,
        needs=[reverse],
        feedback=_recall_prediction,
        result=N_(
            "You matched the %(flagged)s flags with %(count)s scratched markers.",
            flagged=flagged,
            count=eighths(t),
        ),
        hints=(N_("Which row gives more flags now? Move markers out of that row."),),
    )
    return with_ending(
        (
            predict,
            reverse,
            match,
            t_beat(
                REVERSED,
                title=N_("What is the base rate now?"),
                prompt=N_("Give the share of the parts that are scratched."),
                keywords=False,
                needs=[reverse, match],
                result=N_("The base rate is %(t)s.", t=t),
                hints=(_COUNT_MARKERS, REVERSED.later(FORMULA_HINT)),
            ),
            class_beat(
                REVERSED,
                keywords=False,
                needs=[reverse],
                goal=_only_one_mix,
                feedback=_ask_to_put_back,
                result=N_("Only one mix matches."),
            ),
            posterior_beat(
                REVERSED,
                prompt=N_("Find the forecast from the flagged column, as you did in step 1."),
                keywords=False,
                needs=[reverse, match],
                result=N_("The forecast is %(forecast)s.", forecast=posterior),
                hints=(_COUNT_TICKETS, REVERSED.later(FORMULA_HINT)),
            ),
        )
    )


def _ask_for_both_rows(snapshot: Snapshot[Board]) -> str:
    if snapshot.model.candidate in (0, 1):
        return sentences(
            gap_feedback(snapshot), _("But this first mix needs a marker in each row.")
        )
    return gap_feedback(snapshot)


def _extremes_left(snapshot: Snapshot[Board]) -> str:
    kept = kept_witnesses(snapshot.state)
    if snapshot.model.candidate in (0, 1) and snapshot.model.candidate not in kept:
        return sentences(gap_feedback(snapshot), _("Keep this mix."))
    if 0 in kept and 1 in kept:
        return ""
    done = _("You have kept this mix.") if snapshot.model.candidate in kept else ""
    if 0 in kept:
        return sentences(done, _("Now move every marker to the scratched row."))
    return sentences(done, _("Now move every marker to the normal row."))


def blind() -> Sequence[Beat]:
    keep = Action(KEEP, N_("Keep this mix"))
    uses = (KEEP, KEPT.name, *MIX_NAMES)
    own = Beat(
        "keep",
        N_("This camera is blind"),
        N_(
            "It flags half of the parts in both rows, and it flagged %(flagged)s. Choose any mix "
            "that matches and uses both rows. Then keep it.",
            flagged=flags(BLIND),
        ),
        picture=MIX_AND_WITNESSES,
        action=keep,
        uses=uses,
        goal=tasks_done("keep-mixed"),
        feedback=_ask_for_both_rows,
        explanation=N_("A mix that matches the count is called a witness."),
        hints=(N_("Move a marker and watch the count. Leave at least one marker in each row."),),
    )
    extremes = Beat(
        "extremes",
        N_("Can you find other witnesses?"),
        N_("Try the two extremes: all normal, and all scratched. Keep each one if it matches."),
        picture=MIX_AND_WITNESSES,
        action=keep,
        uses=uses,
        goal=tasks_done("keep-all-n", "keep-all-s"),
        feedback=_extremes_left,
        explanation=N_("Both extremes match too."),
        result=N_("Your own mix and both extremes all match."),
        hints=(
            N_("Put all the markers in one row, and press “Keep this mix”. Then do the other."),
        ),
    )
    return with_ending(
        (
            own,
            extremes,
            class_beat(
                BLIND,
                prompt=N_("Compare the witnesses that you kept."),
                needs=[own, extremes],
                picture=WITNESSES,
                explanation=N_("When many mixes match, the answer is called not identified."),
                result=N_("Every mix matches."),
            ),
            t_beat(
                BLIND,
                title=N_("So what is the base rate?"),
                prompt=N_("Give a number if the flags can tell you one. If not, choose a word."),
                picture=WITNESSES,
                needs=[own, extremes],
                result=N_("The base rate is not identified."),
                hints=(
                    N_("Each witness has a different base rate. Do the flags prefer one of them?"),
                ),
            ),
            posterior_beat(
                BLIND,
                prompt=N_(
                    "In each witness, look at the share of the flagged parts that is scratched."
                ),
                picture=WITNESSES,
                needs=[own, extremes],
                result=N_("The forecast is not identified."),
                hints=(N_("Do your witnesses agree on that share?"),),
            ),
        ),
        WITNESSES,
    )


def no_solution() -> Sequence[Beat]:
    count = flags(BLIND_NO_FIT)
    lower = Beat(
        "lower",
        N_("A different day, a lower count"),
        N_(
            "The camera is still blind. Yesterday it flagged %(flagged)s parts, but today's "
            "report says %(count)s.",
            flagged=flags(BLIND),
            count=count,
        ),
        picture=MIX,
        action=Action(
            f"{R.name}={BLIND_NO_FIT.problem.r}", N_("Lower the count to %(count)s", count=count)
        ),
        uses=(R.name, *MIX_NAMES),
        goal=tasks_done("lower"),
        reminder=N_("The count is not lowered to %(count)s yet.", count=count),
        explanation=N_("The observed count has changed, and your mix no longer matches it."),
        result=N_("You lowered the count to %(count)s.", count=count),
        hints=(
            N_(
                "A count of %(count)s out of 32 means r = %(r)s.",
                count=count,
                r=BLIND_NO_FIT.problem.r,
            ),
        ),
    )
    attempt = match_beat(
        N_("Try to match %(count)s", count=count),
        N_("Move some markers, and watch your count."),
        id="try",
        goal=tasks_done("try"),
        needs=[lower],
        reminder="",
        explanation=N_("Your count did not change. Try more mixes if you like, and then continue."),
        hints=(N_("Move any marker. Does your count get closer to the line?"),),
    )
    return with_ending(
        (
            lower,
            attempt,
            class_beat(
                BLIND_NO_FIT,
                prompt=N_("You can keep moving the markers before you answer."),
                needs=[lower],
                explanation=N_("The rates and the count are incompatible."),
                result=N_(
                    "No mix matches. The residual is %(residual)s.",
                    residual=solve(BLIND_NO_FIT.problem).residual,
                ),
            ),
            t_beat(
                BLIND_NO_FIT,
                title=N_("So what is the base rate?"),
                prompt=N_(
                    "Give a number only if it gives %(count)s flags. If not, choose a word.",
                    count=count,
                ),
                needs=[lower],
                result=N_("The base rate is incompatible."),
                hints=(N_("Which word did you choose for a count that no mix gives?"),),
            ),
            posterior_beat(
                BLIND_NO_FIT,
                prompt=N_("A forecast needs a mix that matches. Give a number, or choose a word."),
                picture=MIX,
                needs=[lower],
                result=N_("The forecast is incompatible."),
                hints=(N_("With no mix that matches, there is no table to count from."),),
            ),
        )
    )


def silent() -> Sequence[Beat]:
    return with_ending(
        (
            match_beat(
                N_("This camera is silent"),
                N_(
                    "It never flags anything, and today it flagged 0 parts. Move a marker to "
                    "build a mix of your own."
                ),
                goal=tasks_done("build"),
                reminder="",
                result=N_("Your own mix matches."),
                hints=(N_("Move any marker. Does your count change?"),),
            ),
            class_beat(SILENT, result=N_("Every mix matches.")),
            t_beat(
                SILENT,
                title=N_("So what is the base rate?"),
                prompt=N_(
                    "Some share of the parts is scratched. Give it if the flags can tell you. If "
                    "not, choose a word."
                ),
                result=N_("The base rate is not identified."),
                hints=(N_("You met the same situation with the blind camera in step 3."),),
            ),
            posterior_beat(
                SILENT,
                prompt=N_("Look at the flagged column. Give a number, or choose a word."),
                explanation=N_("A share of nothing has no value, whatever the mix is."),
                result=N_("The forecast is undefined."),
                hints=(N_("The answer is not the same word as before. No part is ever flagged."),),
            ),
        ),
        TABLE,
    )
