"""Every route and field, given what is missing, repeated, huge, malformed or markup."""

import re
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict
from wtforms.fields.core import UnboundField

from app import factory as application  # noqa: F401 (it imports every form)
from app.courses.plans.file import write_plan
from app.courses.plans.kinds import OWN_KINDS
from app.courses.plans.kinds.question.rules import OwnQuestion
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.plan import Plan
from app.engine.beat import IN_BEATS, LAYOUT, WHOLE
from app.engine.command import UNDO
from app.engine.field import Kind
from app.learn.board.board import FREE_BOARD
from app.learn.lesson.rules import LESSON
from app.learn.practice.rules import PRACTICE, PracticeProblem
from app.web.activity.edits import MAX_EDITS
from app.web.forms import PageForm
from tests.authored import CHOICE, NUMBER, PLAN_PAGES, SCENARIO, TEXT
from tests.markup import Document
from tests.support import HTMX, ROOT, Teacher

MARKUP = "\"'></textarea><evil evil=1> evil=1 "
NASTY = [
    *(MARKUP, "", " ", "\x00", "a\r\nb", "\u202e", "𝟙", "²", "{{7*7}}", "%", "..", "-1", "nan"),
    *("1/0", "1e999999999", "9" * 64, "9" * 5000, "(" * 64, "1," * 1000, "[[1 2]", "a=b&c"),
]
NUMBERS = ["0", "1", "2", "1/2", "0.3", "1e-30", "1000000000", "0." + "9" * 60, "1/" + "7" * 60]
values = (
    st.sampled_from([MARKUP])
    | st.sampled_from(NASTY)
    | st.sampled_from(NUMBERS)
    | st.text(max_size=8)
)


def subclasses(base):
    return [found for child in base.__subclasses__() for found in (child, *subclasses(child))]


# Every name that a view reads from a request, that a form declares, or that the API takes.
FIELDS = sorted(
    {
        name
        for path in (ROOT / "app").rglob("*.py")
        for line in path.read_text(encoding="utf-8").splitlines()
        if "request." in line
        for name in re.findall(r'"([a-z_]+)"', line)
    }
    | {
        name
        for it in subclasses(PageForm)
        for name, at in vars(it).items()
        if isinstance(at, UnboundField)
    }
    | {"a", "b", "r", "candidate", "class", "t", "posterior", "choice", "reply", "asked"}
    | {
        "add",
        "drop",
        "delete",
        "move",
        "place",
        "ready",
        "level",
        "comment",
        "search",
        "order",
        "stuck",
    }
    | {"zone", "opens", "due", "late_rule", "late_percent", "late_days", "skills", "extension"}
    | {"points-guide/1", "points-total", "note", "name-1", "percent-1", "names", "ids"}
    | {"positives", "n", "sensitivity", "specificity", "matrix", "reports", "name", "count", "new"}
    | {"request", "student", "holder", "role", "own_name", "is_on", "chosen", "start"}
    | {"iss", "login_hint", "client_id", "text_id", "written_at", "opened_with"}
    | {name for kind in OWN_KINDS.values() for name in kind.entry_names}
)
OWN_PAGES = [
    OwnScenario(),
    OwnScenario.read(
        SCENARIO
        | {
            "title": MARKUP,
            "story": MARKUP,
            "n": MARKUP[:24],
            "asks": "second-test",
            "rate": "14%",
            "rate_kind": "observed",
        }
    ),
    OwnScenario.read(SCENARIO | {"title": MARKUP, "story": MARKUP, "s": MARKUP[:24]}),
    *(OwnQuestion.read(each | {"prompt": MARKUP}) for each in (CHOICE, NUMBER, TEXT)),
]
PLAN = Plan().following([*PLAN_PAGES, *OWN_PAGES])
ACTIVITIES = {
    "/": FREE_BOARD,
    "/lesson": LESSON,
    "/practice/7": PracticeProblem(7),
    **{f"/class/{id}": PLAN.activity(id) for id in PLAN.names if id != PRACTICE},
    "/class/practice/7": PracticeProblem(7),
}


@pytest.fixture
def app(app, runner):
    """With the real job runner, because no request may wait for a fit."""
    app.extensions["jobs"] = runner
    return app


class Everyone(Teacher):
    """An instructor who is also the class's student, so that every route lets them in."""

    def __init__(self, app):
        super().__init__(app, MARKUP)
        assert self.load_plan(write_plan(PLAN.outline)).status == 200
        self.post("/join", {"code": self.code, "name": MARKUP})
        self.do("/manage/staff/name", own_name=MARKUP)
        self.post("/join/ask", {"code": self.code, "name": MARKUP})
        self.set_homework(zone="UTC", due="2020-01-01T12:00", late_rule="once")
        self.edit("/class/guide/conclusion", f"source={MARKUP}")
        self.do("/scores/1", **{"points-total": "1"})
        table = f"<evil>,ID\n{MARKUP[1:]},<evil/1>\n".encode()
        self.use_list(table, anyone="on")
        self.upload = self.upload_list(table).value("upload")

    def send(self, method, path, pairs=(), headers=None):
        pairs = MultiDict([("csrf_token", self.token), *pairs])
        where = {"data" if method == "POST" else "query_string": pairs}
        reply = self.client.open(path, method=method, headers=headers, **where)
        assert reply.status_code < 500
        if reply.mimetype == "text/html" and "evil" in reply.text:
            assert not Document(reply.text).select("evil, [evil]")
        return reply


def test_the_names_that_routes_read_are_found():
    assert {"duplicate", "confirmed", "stamp"} <= set(FIELDS)


@pytest.mark.parametrize("kind", ["scenario", "question"])
def test_every_route(app, kind):
    user = Everyone(app)
    rules = [(rule, m) for rule in app.url_map.iter_rules() for m in rule.methods & {"GET", "POST"}]
    rules = [each for each in rules if kind == "scenario" or "kind" in each[0].arguments]
    good = {"id": "guide/1", "number": "1", "paper": "key", "table": "students", "seed": "7"}
    good |= {"page": "1", "name": "shift", "filename": "icon.svg", "version": "1", "kind": kind}
    good |= {"format": "svg", "idea": "fit", "topic": "second-test", "address": "labs/decisions"}

    for rule, method in sorted(rules, key=str):
        if (
            user.client.get(user.root).status_code != 200
            or "/guide" not in user.open("/class?page=guide").path
        ):
            user = Everyone(app)
        good["assignment_id"] = good["staff_page_id"] = user.id
        good["kind"] = "lecture" if "schedule" in rule.endpoint else kind

        @settings(max_examples=20)
        @given(
            st.dictionaries(st.sampled_from(sorted(good)), values, max_size=1),
            st.none() | values,
            st.lists(st.tuples(st.sampled_from(FIELDS), values), max_size=6),
            st.sampled_from([None, HTMX]),
        )
        def send(user, rule, method, spoiled, everywhere, pairs, headers):
            parts = good | spoiled
            path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: quote(parts[part[1]]), rule.rule)
            if everywhere is not None:
                pairs = pairs + [(name, everywhere) for name in FIELDS if name != "owner"]
            # These are what a route needs before it reads any more.
            needed = [("page", "guide/conclusion"), ("upload", user.upload)]
            if method == "POST":
                user.send(method, f"{path}?{urlencode(needed)}", pairs, headers)
            user.send(method, path, pairs + needed * (method == "GET"), headers)

        send(user, rule, method)


@pytest.mark.parametrize("path", ACTIVITIES)
def test_every_field_of_every_activity(app, path):
    user, activity = Everyone(app), ACTIVITIES[path]
    declared = {**activity.fields, **activity.commands}
    chosen = [(name, value) for name, each in declared.items() for value in each.options or ()]
    edits = st.tuples(st.sampled_from([*declared, UNDO]), values) | st.sampled_from(chosen)
    bundles = st.tuples(
        st.sampled_from(["link", "setup"]), st.lists(edits, max_size=4).map(urlencode)
    )

    def send(batch, headers=HTMX, kind="edit"):
        user.sequence += len(batch)
        numbered = enumerate(batch, user.sequence - len(batch) + 1)
        pairs = [(f"{kind}.{number}.0.{name}", value) for number, (name, value) in numbered]
        assert user.send("POST", path, [("tab", "a"), *pairs], headers).status_code == 200

    marked_up = [(name, MARKUP) for name in activity.fields]
    for start in range(0, len(marked_up), MAX_EDITS):
        send(marked_up[start : start + MAX_EDITS])
    for layout in (WHOLE, IN_BEATS):
        user.client.set_cookie("layout", layout)
        for field in activity.fields.values():
            for value in field.options if field.kind is Kind.VIEW and field is not LAYOUT else ():
                send([(field.name, value)], None)
    for paused in ("on", "off"):
        user.set(f"paused={paused}")
        for field in activity.fields.values():
            if field.kind is Kind.ANSWER:
                send([(field.name, "3")], kind="typing")
    user.send("GET", f"{user.root}/students/1{path.removeprefix('/class')}")
    user.send("GET", "/class/guide/summary")

    @settings(max_examples=60)
    @given(st.sampled_from([IN_BEATS, WHOLE]), st.lists(edits | bundles, max_size=6))
    def fuzz(layout, batch):
        send([("reset", ""), (LAYOUT.name, layout), *batch])

    fuzz()
