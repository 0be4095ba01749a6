"""The edits that a simulated student makes."""

import json
import re
from random import Random

from app.core.mixture import CLASSES
from app.learn.labs import LABS
from app.learn.start.story import START

STEPS = [f"guide/{step}" for step in range(1, 6)]
# Each is for the beat that it names.
_LAB_EDITS = {
    "labs/shift": lambda rng: f"made-none_q1{rng.randint(1, 4)}={rng.randint(1, 200)}",
    "labs/response": lambda rng: f"tossed_c={rng.randint(0, 100)}/100",
    "labs/case-control": lambda rng: f"matched_ratio={rng.randint(1, 50)}/5",
    "labs/decisions": lambda rng: f"built_g{rng.randint(1, 4)}={rng.randint(0, 20)}/20",
    "labs/learners": lambda rng: (
        f"weighted_learner={rng.choice(['logit', 'lda', 'hard', 'network'])}"
    ),
    "labs/samples": lambda rng: f"misled_n={rng.randint(10, 1000)}",
    "labs/states": lambda rng: f"weight={rng.randint(1, 50)}/10",
    "labs/scores": lambda rng: f"follows_t={rng.randint(1, 99)}/100",
}
DRAGGED = {START.id: START, **LABS}
_GOALS = {id: [beat.id for beat in lab.beats if beat.goal] for id, lab in DRAGGED.items()}
_FLIP = re.compile(r'value="(marker-\d=[SN])"')
_HANDLE = re.compile(r"""aria-valuenow="(\d+)"[^>]*data-stops='([^']+)'""")


class Page:
    """What the scripts would know of an open page."""

    def __init__(self, html: str) -> None:
        self._flips: list[str] = []
        self.show(html)

    def show(self, html: str) -> None:
        self._flips, self._html = _FLIP.findall(html) or self._flips, html

    def choose_drag(self, id: str, rng: Random) -> list[str]:
        """The edits of the stops that a handle passes. One time in five it opens another goal."""
        handles = _HANDLE.findall(self._html)
        if not handles or rng.random() < 0.2:
            return [f"beat={rng.choice(_GOALS[id])}"]
        entry, listed = rng.choice(handles)
        stops = [edit for edit, *_ in json.loads(listed)]
        start = int(entry)
        end = rng.choice([each for each in range(len(stops)) if each != start])
        step = 1 if end > start else -1
        return [stops[each] for each in range(start + step, end + step, step)]

    def choose(self, id: str, rng: Random) -> str:
        """On a board, six in ten move a marker. In a lab, one in five opens another goal."""
        draw = rng.random()
        if id in _LAB_EDITS:
            return f"beat={rng.choice(_GOALS[id])}" if draw < 0.2 else _LAB_EDITS[id](rng)
        if draw < 0.25:
            return f"{rng.choice(['t', 'posterior'])}={rng.randint(0, 32)}/32"
        return f"class={rng.choice(CLASSES)}" if draw < 0.4 else rng.choice(self._flips)
