"""Give each beat of a lab its own settings. Until schema 0010, a lab had one set for all of them.

The tables here describe schemas 0010 and 0011. They must not follow later changes to the code.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import sqlalchemy as sa

from app.db.migrations import convert_rows

revision = "0011"
down_revision = "0010"


class Beat(NamedTuple):
    id: str
    given: str = ""  # the settings that it shares with its task
    own: str = ""


_TOWN = "p11 p12 p13 p14 p01 p02 p03 p04"
_SURVEY = _TOWN.replace("p", "q")
_CELLS = ("20", "60", "100", "80", "380", "240", "100", "20")
_RULE, _STUDY, _COSTS = "g1 g2 g3 g4 order", "ratio shape", "a0 a1 source"
_FIT = "learner ratio shape c kernel-c epochs"
_FACTORY, _INTERVALS = "a b t seed", "a b t seed method level"
_CALCULATOR = "own-hits own-size rates s-hits s-size n-hits n-size own-a own-b method level"
_MATRIX = [f"{row}{n}" for row in ("m1", "m2", "m3", "m4", "m5", "m6", "mu", "q") for n in "123456"]
_GRID = " ".join(("states cells names", *_MATRIX))

# Each lab's tasks, with their beats.
TASKS = {
    "labs/shift": (
        [
            Beat("reached", _TOWN, f"reach {_SURVEY}"),
            Beat("survivor", _TOWN),
            Beat("made-outcome", _TOWN, f"seek {_SURVEY}"),
        ],
        [Beat("flipped", _TOWN), Beat("made-drift", _TOWN, f"misrecorded {_SURVEY}")],
        [
            Beat("made-covariate", _TOWN, f"reach misrecorded seek {_SURVEY}"),
            Beat("two-faults", _TOWN),
            Beat("made-cspd", _TOWN, f"reach misrecorded {_SURVEY}"),
            Beat("made-none", _TOWN, _SURVEY),
            Beat("symbols", _TOWN, f"misrecorded {_SURVEY}"),
        ],
        [*(Beat(f"pair-{letter}") for letter in "ABCDEF"), Beat("takeaway")],
    ),
    "labs/response": (
        [Beat("biased", "", "c"), Beat("yeses"), Beat("asked", "", "round")],
        [Beat("more-or-fewer", "c"), Beat("matched", "c trial"), Beat("t", "c trial")],
        [Beat("blur"), Beat("traded", "c"), Beat("price", "c"), Beat("symbols", "c")],
        [
            Beat("fair-yeses"),
            Beat("tossed", "", "c round"),
            Beat("fair", "", "trial"),
            Beat("takeaway"),
        ],
    ),
    "labs/case-control": (
        [
            *(Beat("found-zone", "shape", "zone"), Beat("survivor", "shape")),
            *(Beat("matched", "shape", "ratio"), Beat("slope", "shape", "ratio")),
        ],
        [Beat("slides", _STUDY), Beat("slid", _STUDY, "divisor"), Beat("factor", _STUDY)],
        [
            *(Beat("refits", _STUDY), Beat("weighted", _STUDY, "case-share")),
            *(Beat("cases", _STUDY), Beat("controls", _STUDY)),
        ],
        [
            *(Beat("smoking"), Beat("rarer"), Beat("assumed-rare", "assumed")),
            *(Beat("risk", "assumed"), Beat("takeaway")),
        ],
    ),
    "labs/decisions": (
        [
            *(Beat("spent", "budget", _RULE), Beat("immune", "budget source")),
            Beat("built", "budget source", _RULE),
            *(Beat("objective", "budget source"), Beat("todays-mix", "budget source")),
        ],
        [
            *(Beat(id, "a0 a1 trial-threshold") for id in ("cheapest", "threshold")),
            *(Beat("copies", _COSTS), Beat("copied", _COSTS, "own-threshold")),
            Beat("regret", _COSTS, "spoiled"),
        ],
        [
            Beat("direction", _COSTS),
            *(Beat(id, _COSTS, "own-threshold") for id in ("repaired", "needs")),
            Beat("exchange-rate", _COSTS),
        ],
        [
            Beat("breaks", "budget source"),
            Beat("broken", "budget source", "spoiled"),
            Beat("takeaway"),
        ],
    ),
    "labs/learners": (
        [
            *(Beat("drawn", "seed", "own-line"), Beat("moves", "seed")),
            *(
                Beat(id, "seed", _FIT)
                for id in ("weighted", "fit-probit", "fit-lda", "same-ranking")
            ),
        ],
        [Beat("bent", "seed"), Beat("fit-logit", "seed", _FIT), Beat("new-ranking", "seed", _FIT)],
        [
            *(
                Beat("margin", "seed"),
                Beat("fit-hard", "seed", _FIT),
                Beat("fit-soft", "seed", _FIT),
            ),
            *(Beat("flexible", "seed"), Beat("fit-kernel", "seed", _FIT)),
        ],
        [
            *(Beat("training", "seed"), Beat("fit-network", "seed", _FIT)),
            *(Beat("fit-network-l2", "seed", _FIT), Beat("takeaway")),
        ],
    ),
    "labs/samples": (
        [
            *(Beat("enlarged", _FACTORY, "n"), Beat("negative", _FACTORY)),
            *(Beat("strayed", _FACTORY, "draws n"), Beat("estimate")),
        ],
        [
            Beat("widens", _INTERVALS),
            Beat("weakened", _INTERVALS, "n"),
            Beat("which", _INTERVALS, "n"),
        ],
        [
            *(Beat("dusty", _INTERVALS, "drift n"), Beat("cure", _INTERVALS)),
            *(Beat("misled", _INTERVALS, "drift n"), Beat("exposed", _INTERVALS, "drift labels")),
        ],
        [
            *(Beat("halves"), Beat("known", "", "own-b"), Beat("false-alarms", "", "own-b")),
            *(Beat("own-counts", _CALCULATOR), Beat("takeaway")),
        ],
    ),
    "labs/states": (
        [
            *(Beat(id, _GRID) for id in ("found-corner", "beyond", "outside", "symbols")),
            Beat("weight"),
        ],
        [Beat(id, _GRID) for id in ("room", "many", "corner", "cornered")],
        [Beat("guessing"), Beat("guessed"), Beat("loaded", f"{_GRID} matrix rows reports")],
        [Beat("corrects"), Beat("corrected", "", "digits-method"), Beat("trust"), Beat("takeaway")],
    ),
}
# What each lab's settings opened with.
DEFAULTS = {
    "labs/shift": "reach=1&misrecorded=0&seek=1&"
    + "&".join(map("{}={}".format, f"{_TOWN} {_SURVEY}".split(), _CELLS * 2)),
    "labs/response": "c=1&round=0&trial=1/2",
    "labs/case-control": "ratio=4&assumed=1/2&shape=straight&zone=1&divisor=1&case-share=1/2",
    "labs/decisions": "budget=1/5&a0=1&a1=2&spoiled=0&source=sampled&g1=0&g2=0&g3=0&g4=0"
    "&order=CADB&trial-threshold=9/10&own-threshold=9/10",
    "labs/learners": "learner=logit&ratio=1&shape=straight&c=0.02&kernel-c=1000000&epochs=2000"
    "&seed=1&own-line=-3.0",
    "labs/samples": "a=3/4&b=1/4&t=1/4&seed=1&n=32&draws=1&drift=no&labels=no&own-hits=50"
    "&own-size=3330&rates=counted&s-hits=130&s-size=157&n-hits=16&n-size=3324&own-a=0.9"
    "&own-b=0.01&method=Clopper–Pearson&level=95",
    "labs/states": "".join(f"{cell}=0&" for cell in _MATRIX)
    + "m11=4/5&m21=1/10&m31=1/10&m12=1/10&m22=7/10&m32=1/5&m13=1/10&m23=1/5&m33=7/10"
    "&mu1=9/20&mu2=3/10&mu3=1/4&q1=1/3&q2=1/3&q3=1/3&states=3&cells=rates"
    "&names=apples\nbananas\ncherries&matrix=&rows=&reports=&digits-method=counting",
}
# These said what was on screen, or were for buttons that rewrote lab 1's survey. Its table is kept.
GONE = (
    "task",
    "fits-shown",
    "mystery",
    "level",
    "level-factor",
    "to-zero",
    "to-one",
    "ones-factor",
)
# The questions whose right answer depends on the settings.
ABOUT_SETTINGS = {"t", "factor", "cases", "controls", "threshold", "regret"}

workspaces = sa.table(
    "workspaces",
    *map(sa.column, ("learner", "activity")),
    *(sa.column(name, sa.JSON) for name in ("state", "last_valid", "journal")),
)


def upgrade() -> None:
    convert_rows(workspaces, ("learner", "activity"), _workspace)


def _workspace(row: sa.Row[Any]) -> dict[str, object]:
    # A link's edit is only kept for edits that were on their way when it was opened.
    journal = row.journal | {"link": None}
    if row.activity not in TASKS:
        return {"state": row.state, "last_valid": row.last_valid, "journal": journal}
    defaults = dict(parse_qsl(DEFAULTS[row.activity], keep_blank_values=True))
    shown = _shown_beat(row.activity, row.state)
    names: dict[str, list[str]] = {name: [] for name in defaults}
    for beat, settings in _receivers(row.activity, row.state, defaults, shown):
        for name in settings.split():
            names[name].append(f"{beat.id}_{name}")
    # Undo can bring back a value that no beat needs now.
    for beat in (shown, *(beat for task in TASKS[row.activity] for beat in task)):
        for name in f"{beat.given} {beat.own}".split():
            if any(name in step["text"] for step in journal["history"]):
                names[name] = names[name] or [f"{beat.id}_{name}"]
    names |= {name: [] for name in GONE if name not in defaults}

    def renamed(texts: Mapping[str, str]) -> dict[str, str]:
        found = {new: text for name, text in texts.items() for new in names.get(name, [name])}
        if "loaded" in found.get("met", "").split():  # the paste that finished lab 7's third task
            found["met"] += " luck"
        return found

    steps = ({part: renamed(texts) for part, texts in step.items()} for step in journal["history"])
    return {
        "state": renamed(row.state) | {"beat": shown.id},
        "last_valid": renamed(row.last_valid),
        "journal": journal | {"history": [it for it in steps if it["text"]], "uncommitted": ""},
    }


def _shown_beat(lab: str, state: Mapping[str, str]) -> Beat:
    """If none was chosen in the open task, it is the last one there that has work."""
    beats, met = TASKS[lab][int(state.get("task", "1")) - 1], state.get("met", "").split()
    chosen = [beat for beat in beats if beat.id == state.get("beat")]
    worked = [it for it in beats if it.id in met or state.get(it.id)]
    return (chosen or worked or beats[:1])[-1]


def _receivers(
    lab: str, state: Mapping[str, str], defaults: Mapping[str, str], shown: Beat
) -> Iterator[tuple[Beat, str]]:
    """Each changed setting goes to the nearest task that has it. Other beats start afresh."""
    left = {name for name, text in defaults.items() if state.get(name, text) != text}
    tasks, number = TASKS[lab], int(state.get("task", "1")) - 1
    for task in (*tasks[number::-1], *tasks[number + 1 :]):
        is_given = any(left.intersection(beat.given.split()) for beat in task)
        place = task.index(shown) if task is tasks[number] else len(task)
        for beat in (*task[place:], *reversed(task[:place])):
            is_answered = beat.id in ABOUT_SETTINGS and state.get(beat.id)
            if is_answered or left.intersection(beat.own.split()):
                yield beat, f"{beat.given} {beat.own}"
            elif is_given:
                yield beat, beat.given
            if beat.id not in ABOUT_SETTINGS:
                left -= set(beat.own.split())
        left -= {name for beat in task for name in beat.given.split()}
