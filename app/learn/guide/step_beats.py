"""What each of the five steps says and shows, one beat at a time."""

from collections.abc import Sequence

from app.core.mixture import eighths, solve, tickets
from app.engine.beat import Action, Beat, tasks_done
from app.engine.snapshot import Snapshot
from app.learn.board.audit import COUNT_FOR_FORECAST, COUNT_FOR_T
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
    recall,
)
from app.learn.guide.witnesses import KEEP, KEPT, kept_witnesses

# Pictures.
OLD_AND_NEW, NOTATION, SYMBOLS = "old-and-new", "notation", "symbols"
WITNESSES, MIX_AND_WITNESSES = "witnesses", "mix-and-witnesses"
_MATCHED = tasks_done("close-gap")


def _ask_to_put_back(snapshot: Snapshot[Board]) -> str:
    if snapshot.checks[CLASS.name].earns_credit and not _MATCHED(snapshot):
        return f"Now make your mix match again. {gap_feedback(snapshot)}"
    return ""


def _only_one_mix(snapshot: Snapshot[Board]) -> bool:
    return snapshot.checks[CLASS.name].earns_credit and _MATCHED(snapshot)


def worked() -> Sequence[Beat]:
    say, (t, posterior) = WORKED.say, WORKED.answers
    match = match_beat(
        "Make your mix match the camera",
        say(
            "The camera flagged {flagged} of {size} parts. The flags of both rows count. "
            "Tap a marker to move it."
        ),
        goal=_MATCHED,
        result=say(
            "You matched the {flagged} flags with {count} scratched markers.", count=eighths(t)
        ),
        hints=("Move one marker from Scratched to Normal. How many flags does that remove?",),
    )
    share = t_beat(
        WORKED,
        prompt="Use the mix that you built. Count its scratched markers, and all its markers.",
        keywords=False,
        needs=[match],
        explanation="This share is called the base rate.",
        result=f"The base rate is {t}.",
        hints=("How many of the 8 markers are in the scratched row? Type that as “… of 8”.",),
    )
    others = class_beat(
        WORKED,
        keywords=False,
        prompt=say(
            "Could another mix give {flagged} too? Try more scratched markers, and then fewer. "
            "Count your own mix as one."
        ),
        goal=_only_one_mix,
        feedback=_ask_to_put_back,
        explanation="Every marker that moves changes the count, so the answer is unique.",
        result="Only one mix matches.",
    )
    forecast = posterior_beat(
        WORKED,
        prompt="The tickets are now sorted into a table. Look only at the flagged column.",
        keywords=False,
        needs=[match],
        explanation="This share is called the forecast.",
        result=f"The forecast is {posterior}.",
        hints=("Add up the flagged column. How many of those tickets are in the scratched row?",),
    )
    old_factory = Beat(
        "forecast",
        f"The old factory's forecast was {SOURCE_TABLE.posterior}. Is it still true?",
        f"The same camera worked there, but half the parts were scratched. Of its "
        f"{tickets(SOURCE_TABLE.positive)} flagged parts, {tickets(SOURCE_TABLE.s_pos)} were "
        "scratched.",
        picture=OLD_AND_NEW,
        answer="forecast",
        needs=[match],
        result="The old forecast does not hold here.",
        hints=("Compare the two rows. Is the share of scratched parts the same in both?",),
    )
    notation = Beat(
        "notation",
        "A short way to write it",
        "Write S for scratched and + for flagged. Read the vertical bar as “among”. The order "
        "matters, because it says which parts you look at.",
        picture=NOTATION,
    )
    return with_ending((match, share, others, forecast, old_factory, notation), SYMBOLS, uses=())


def _recall_prediction(snapshot: Snapshot[Board]) -> str:
    if not _MATCHED(snapshot):
        return gap_feedback(snapshot)
    return f"{gap_feedback(snapshot)} {recall(snapshot.state)}"


def reversed_camera() -> Sequence[Beat]:
    say, (t, posterior) = REVERSED.say, REVERSED.answers
    predict = Beat(
        "predict",
        "What if the camera were reversed?",
        say(
            "Suppose that it flags {a} of scratched parts and {b} of normal parts, and that the "
            "count is still {flagged}. Predict what the base rate will do."
        ),
        picture=MIX,
        answer=DIRECTION.question.name,
        uses=MIX_NAMES,
        goal=tasks_done("predict", "say-direction"),
        hints=("Which parts give few flags once the camera is reversed?",),
    )
    reverse = Beat(
        "reverse",
        "Reverse the camera",
        "Press the button, and watch the tickets under the markers.",
        picture=MIX,
        action=Action(f"{PRESET.name}=reversed", "Reverse the camera"),
        uses=(PRESET.name, A.name, B.name, *MIX_NAMES),
        goal=tasks_done("reverse"),
        reminder="The camera is not reversed yet.",
        explanation="The two rates have swapped, so the same markers give a different count.",
        result="You reversed the camera.",
        hints=("Reversing the camera swaps its two rates, and leaves the count as it is.",),
    )
    match = match_beat(
        "Match the camera again",
        say("It still flagged {flagged} parts. Move markers until your mix gives {flagged}."),
        goal=_MATCHED,
        needs=[reverse],
        feedback=_recall_prediction,
        result=say(
            "You matched the {flagged} flags with {count} scratched markers.", count=eighths(t)
        ),
        hints=("Which row gives more flags now? Move markers out of that row.",),
    )
    return with_ending(
        (
            predict,
            reverse,
            match,
            t_beat(
                REVERSED,
                title="What is the base rate now?",
                prompt="Give the share of the parts that are scratched.",
                keywords=False,
                needs=[reverse, match],
                result=f"The base rate is {t}.",
                hints=(say(COUNT_FOR_T), say(FORMULA_HINT)),
            ),
            class_beat(
                REVERSED,
                keywords=False,
                needs=[reverse],
                goal=_only_one_mix,
                feedback=_ask_to_put_back,
                result="Only one mix matches.",
            ),
            posterior_beat(
                REVERSED,
                prompt="Find the forecast from the flagged column, as you did in step 1.",
                keywords=False,
                needs=[reverse, match],
                result=f"The forecast is {posterior}.",
                hints=(say(COUNT_FOR_FORECAST), say(FORMULA_HINT)),
            ),
        )
    )


def _ask_for_both_rows(snapshot: Snapshot[Board]) -> str:
    if snapshot.model.candidate in (0, 1):
        return f"{gap_feedback(snapshot)} But this first mix needs a marker in each row."
    return gap_feedback(snapshot)


def _extremes_left(snapshot: Snapshot[Board]) -> str:
    kept = kept_witnesses(snapshot.state)
    if snapshot.model.candidate in (0, 1) and snapshot.model.candidate not in kept:
        return f"{gap_feedback(snapshot)} Keep this mix."
    if 0 in kept and 1 in kept:
        return ""
    done = "You have kept this mix. " if snapshot.model.candidate in kept else ""
    return f"{done}Now move every marker to the {'scratched' if 0 in kept else 'normal'} row."


def blind() -> Sequence[Beat]:
    keep = Action(KEEP, "Keep this mix")
    uses = (KEEP, KEPT.name, *MIX_NAMES)
    own = Beat(
        "keep",
        "This camera is blind",
        BLIND.say(
            "It flags half of the parts in both rows, and it flagged {flagged}. Choose any mix "
            "that matches and uses both rows. Then keep it."
        ),
        picture=MIX_AND_WITNESSES,
        action=keep,
        uses=uses,
        goal=tasks_done("keep-mixed"),
        feedback=_ask_for_both_rows,
        explanation="A mix that matches the count is called a witness.",
        hints=("Move a marker and watch the count. Leave at least one marker in each row.",),
    )
    extremes = Beat(
        "extremes",
        "Can you find other witnesses?",
        "Try the two extremes: all normal, and all scratched. Keep each one if it matches.",
        picture=MIX_AND_WITNESSES,
        action=keep,
        uses=uses,
        goal=tasks_done("keep-all-n", "keep-all-s"),
        feedback=_extremes_left,
        explanation="Both extremes match too.",
        result="Your own mix and both extremes all match.",
        hints=("Put all the markers in one row, and press “Keep this mix”. Then do the other.",),
    )
    return with_ending(
        (
            own,
            extremes,
            class_beat(
                BLIND,
                prompt="Compare the witnesses that you kept.",
                picture=WITNESSES,
                explanation="When many mixes match, the answer is called not identified.",
                result="Every mix matches.",
            ),
            t_beat(
                BLIND,
                title="So what is the base rate?",
                prompt="Give a number if the flags can tell you one. If not, choose a word.",
                picture=WITNESSES,
                result="The base rate is not identified.",
                hints=("Each witness has a different base rate. Do the flags prefer one of them?",),
            ),
            posterior_beat(
                BLIND,
                prompt="In each witness, look at the share of the flagged parts that is scratched.",
                picture=WITNESSES,
                result="The forecast is not identified.",
                hints=("Do your witnesses agree on that share?",),
            ),
        ),
        WITNESSES,
    )


def no_solution() -> Sequence[Beat]:
    say, count = BLIND_NO_FIT.say, BLIND_NO_FIT.count(BLIND_NO_FIT.problem.r)
    lower = Beat(
        "lower",
        "A different day, a lower count",
        f"The camera is still blind. Yesterday it flagged {BLIND.count(BLIND.problem.r)} parts, "
        f"but today's report says {count}.",
        picture=MIX,
        action=Action(f"{R.name}={BLIND_NO_FIT.problem.r}", f"Lower the count to {count}"),
        uses=(R.name, *MIX_NAMES),
        goal=tasks_done("lower"),
        reminder=f"The count is not lowered to {count} yet.",
        explanation="The observed count has changed, and your mix no longer matches it.",
        result=f"You lowered the count to {count}.",
        hints=(f"A count of {count} out of 32 means r = {BLIND_NO_FIT.problem.r}.",),
    )
    attempt = match_beat(
        f"Try to match {count}",
        "Move some markers, and watch your count.",
        id="try",
        goal=tasks_done("try"),
        needs=[lower],
        reminder="",
        explanation="Your count did not change. Try more mixes if you like, and then continue.",
        hints=("Move any marker. Does your count get closer to the line?",),
    )
    return with_ending(
        (
            lower,
            attempt,
            class_beat(
                BLIND_NO_FIT,
                prompt="You can keep moving the markers before you answer.",
                needs=[lower],
                explanation="The rates and the count are incompatible.",
                result=f"No mix matches. The residual is {solve(BLIND_NO_FIT.problem).residual}.",
            ),
            t_beat(
                BLIND_NO_FIT,
                title="So what is the base rate?",
                prompt=say(
                    "Give a number only if it gives {flagged} flags. If not, choose a word."
                ),
                needs=[lower],
                result="The base rate is incompatible.",
                hints=("Which word did you choose for a count that no mix gives?",),
            ),
            posterior_beat(
                BLIND_NO_FIT,
                prompt="A forecast needs a mix that matches. Give a number, or choose a word.",
                picture=MIX,
                needs=[lower],
                result="The forecast is incompatible.",
                hints=("With no mix that matches, there is no table to count from.",),
            ),
        )
    )


def silent() -> Sequence[Beat]:
    return with_ending(
        (
            match_beat(
                "This camera is silent",
                "It never flags anything, and today it flagged 0 parts. Move a marker to build a "
                "mix of your own.",
                goal=tasks_done("build"),
                reminder="",
                result="Your own mix matches.",
                hints=("Move any marker. Does your count change?",),
            ),
            class_beat(SILENT, result="Every mix matches."),
            t_beat(
                SILENT,
                title="So what is the base rate?",
                prompt="Some share of the parts is scratched. Give it if the flags can tell you. "
                "If not, choose a word.",
                result="The base rate is not identified.",
                hints=("You met the same situation with the blind camera in step 3.",),
            ),
            posterior_beat(
                SILENT,
                prompt="Look at the flagged column. Give a number, or choose a word.",
                explanation="A share of nothing has no value, whatever the mix is.",
                result="The forecast is undefined.",
                hints=("The answer is not the same word as before. No part is ever flagged.",),
            ),
        ),
        TABLE,
    )
