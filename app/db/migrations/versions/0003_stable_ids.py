"""Ids in place of English words and positions, and last valid texts apart from the state.

The tables here describe what schema 0002 stored. They must not follow later changes to the code.
"""

import re
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from alembic import op

from app.db.migrations import convert_rows

revision = "0003"
down_revision = "0002"

LAST_VALID_PREFIX = "readable-"
OTHER_PROBLEM_SUFFIX = " (another problem)"

# Each activity's tasks, in the order of their bits. Any other activity is a set problem.
TASK_IDS = {
    "labs/shift": "sample flip combine name-pairs",
    "labs/response": "predict recover trade fair-coin",
    "labs/case-control": "ratio offset weights real-study",
    "labs/decisions": "budget copy-threshold repair-threshold break-link",
    "labs/learners": "right-model wrong-model margins network",
    "labs/samples": "draw interval drift calculator",
    "labs/states": "solve singular paste digits",
    "lesson": "branches which inverse forecast reach silence weak interval invariance",
    "guide/1": "close-gap answer forecast",
    "guide/2": "predict reverse close-gap answer",
    "guide/3": "keep-mixed keep-all-n keep-all-s answer",
    "guide/4": "lower try answer",
    "guide/5": "build answer",
    "guide/wrap-up": "separated weak interval invariance",
    "guide/conclusion": "source marginal mixture assumption",
}
SET_PROBLEM_TASK_IDS = "class witness t posterior"

MISTAKE_IDS = {
    "ratio upside down": "ratio-upside-down",
    "shares divided, not odds": "shares-for-odds",
    "risk ratio for odds ratio": "risk-ratio-for-odds-ratio",
    "sample's risk taken for the population's": "sample-risk-kept",
    "costs swapped": "costs-swapped",
    "whole loss for the extra": "whole-loss",
    "order taken to be enough for costs": "order-enough-for-costs",
    "weights taken to move every learner": "weights-always-matter",
    "r taken for t": "r-for-t",
    "source fraction kept": "source-fraction",
    "share of N given": "other-state",
    "r − b not scaled": "unscaled",
    "positives from N ignored": "no-false-positives",
    "one witness taken for the answer": "one-witness",
    "1/2 for a blind channel": "blind-half",
    "clamped to 0 or 1": "clamped",
    "raw inverse reported": "raw-inverse",
    "source posterior copied": "source-posterior",
    "a taken for P(S|+)": "a-for-posterior",
    "a·t not divided by r": "joint",
    "t taken for P(S|+)": "t-for-posterior",
    "r taken for P(S|+)": "r-for-posterior",
    "a − b taken for P(S|+)": "difference",
    "1 − b taken for P(S|+)": "specificity",
    "0 for undefined": "zero-for-undefined",
    "not identified and incompatible swapped": "swapped",
    "undefined although + has mass": "undefined-with-mass",
    "undefined for t": "undefined-t",
    "undefined although no table exists": "undefined-without-table",
    "incompatible for undefined": "incompatible-for-undefined",
    "incompatible because a < b": "reversed-refused",
    "incompatible because no whole marker fits": "no-whole-marker",
    "sensitivity read as a confidence interval": "sensitivity-as-interval",
    "fit read as proof of invariance": "fit-as-proof",
    "Δr taken for Δt": "delta-r-for-delta-t",
    "Δr multiplied by a − b": "delta-r-multiplied",
    "one branch only": "one-branch",
    "false yeses left out": "truthful-only",
    "a − b for the sensitivity": "not-inverted",
    "more data taken to cure a wrong channel": "more-data",
    "η taken to survive sampling by outcome": "eta-kept",
    "labels flipped one way only": "flipped-one-way",
    "class read off the determinant": "class-from-determinant",
    "reports counted as states": "reports-as-states",
}
QUESTION_IDS = {"own witness": "own-witness"}
PROBLEM_IDS = {
    r"a = (\S+), b = (\S+), r = (\S+)": r"mixture:a=\1;b=\2;r=\3",
    r"([\d/]+), ([\d/]+), ([\d/]+)": r"mixture:a=\1;b=\2;r=\3",  # of a reveal
    r"c = (\S+)": r"coin:c=\1",
    r"(\w+), (\S+) per case": r"study:controls=\2;shape=\1",
    r"a₀ = (\S+), a₁ = (\S+)": r"costs:a0=\1;a1=\2",
    r"a₀ = (\S+), a₁ = (\S+), flagging (.+)": r"copied-rule:a0=\1;a1=\2;rule=\3",
}

workspaces = sa.table(
    "workspaces",
    *map(sa.column, ("learner", "activity", "tasks", "tasks_done")),
    *(sa.column(name, sa.JSON) for name in ("state", "last_valid", "journal")),
)
events = sa.table(
    "events",
    *map(sa.column, ("id", "activity", "problem", "question", "mistakes")),
    sa.column("other_problem", sa.Boolean),
)


def upgrade() -> None:
    op.alter_column("classes", "extras", new_column_name="assigned")
    op.add_column("workspaces", sa.Column("tasks_done", sa.Text))
    op.add_column("workspaces", sa.Column("last_valid", sa.JSON))
    op.add_column("events", sa.Column("other_problem", sa.Boolean))

    convert_rows(workspaces, ("learner", "activity"), _workspace)
    convert_rows(events, ("id",), _event)

    with op.batch_alter_table("workspaces") as table:
        table.drop_column("tasks")
        table.alter_column("tasks_done", nullable=False)
        table.alter_column("last_valid", nullable=False)
    with op.batch_alter_table("events") as table:
        table.alter_column("other_problem", nullable=False)


def _task_ids(activity: str) -> list[str]:
    return TASK_IDS.get(activity, SET_PROBLEM_TASK_IDS).split()


def _split(state: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    parts: dict[str, dict[str, Any]] = {"text": {}, "last_valid": {}}
    for name, value in state.items():
        part = "last_valid" if name.startswith(LAST_VALID_PREFIX) else "text"
        parts[part][name.removeprefix(LAST_VALID_PREFIX)] = value
    return parts


def _workspace(row: sa.Row[Any]) -> dict[str, object]:
    state = _split(row.state)
    done = [id for bit, id in enumerate(_task_ids(row.activity)) if row.tasks >> bit & 1]
    return {
        "tasks_done": " ".join(sorted(done)),
        "state": state["text"],
        "last_valid": state["last_valid"],
        "journal": {
            "history": [_split(part) for part in row.journal["history"]],
            "tabs": row.journal["tabs"],
            "writers": _split(row.journal["writers"])["text"],
            "on_screen": [],  # it only saves look-ups, and the next edit fills it
        },
    }


def _problem_id(activity: str, problem: str) -> str:
    if lab_task := re.fullmatch(r"(?:task )?([1-4])", problem):  # of a hint or a reveal
        return f"lab-task:task={_task_ids(activity)[int(lab_task[1]) - 1]}"
    for pattern, id in PROBLEM_IDS.items():
        if match := re.fullmatch(pattern, problem):
            return match.expand(id)
    return problem


def _mistake_id(name: str) -> str:
    return MISTAKE_IDS.get(name, name.replace(" ", "-"))


def _event(row: sa.Row[Any]) -> dict[str, object]:
    question = row.question.removesuffix(OTHER_PROBLEM_SUFFIX)
    return {
        "problem": _problem_id(row.activity, row.problem),
        "question": QUESTION_IDS.get(question, question),
        "other_problem": row.question.endswith(OTHER_PROBLEM_SUFFIX),
        "mistakes": " ".join(map(_mistake_id, row.mistakes.splitlines())),
    }
