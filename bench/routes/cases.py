"""A request for every route that is no activity. See `Case` for the columns."""

from functools import partial

from app.engine.idea import Idea
from app.learn.diagnosis.case import Topic
from bench.routes import data, platform
from bench.routes import preparing as p
from bench.routes.site import Case

_PRACTICE = partial(Case, before=p.practice_answer, note="after much practice", htmx=True)
_UPLOAD = partial(Case, "POST /teach/{c}/list/upload", "review")
_READ = partial(Case, status=200, writing=False)
_DASHBOARD, _PROJECTOR = "GET /teach/{c} page=guide/1", "GET /teach/{c}/projector"
_WRITING, _QUESTION = "?page=guide/conclusion", "kind=text&prompt=Why {n}?"


def _files(make):
    return lambda site: p.file(make(site), "labelled") | p.file(make(site), "new")


def _poll(line: str, note: str = "poll", editing: float = 0, **options: object) -> Case:
    before, status = partial(p.polling, line=line, editing=editing), 200 if editing else 204
    return Case(line, before=before, note=note, status=status, htmx=True, **options)


def _in_class(root: str, name: str) -> list[Case]:
    voting = partial(p.voting, assignment=name)
    choice = "choice=A" if name == "lec" else "choice=no"
    return [
        Case(f"GET {root}", "/class/", status=302),
        *(Case(f"GET {root}/{page}") for page in ("course", "seat")),
        _poll(f"GET {root}/course"),
        Case(f"GET {root}/pacing page=guide/1", "stamp", htmx=True),
        Case(f"GET {root}/vote", "asked", voting),
        Case(f"POST {root}/vote {choice}", "asked", voting, htmx=True),
        Case(f"GET {root}/place", "student_id", p.unplaced),
        Case(f"POST {root}/place student_id=100001", "You have claimed", p.unplaced),
    ]


CASES = [
    *(Case(f"GET {it}") for it in ("/learn", "/labs", "/labs/scores.ipynb", "/join", "/join/ask")),
    *(Case(f"GET {it}") for it in ("/cookie", "/health", "/teach", "/teach/open", "/lti/keys")),
    *(Case(f"GET /{it}", status=302) for it in ("examples", "practice", "courses")),
    Case("GET /practice/next after={n}", "/practice/", status=302),
    *(Case(f"GET /diagnosis/{topic}", topic, status=302) for topic in Topic),
    _PRACTICE("POST /practice/7777"),
    _PRACTICE("POST /class/practice/7777"),
    Case("GET /guide/summary", note="after much practice"),
    Case("GET /class/guide/summary", note="after much practice"),
    Case("GET /api/audit a=3/4&b=1/{n}1&r=1/2&t=1/2", "solution"),
    _READ(f"POST /cookie visitor={data.VISITOR}", "owner"),
    # Estimates.
    Case("GET /estimate", "survey.csv", p.survey),
    Case("GET /estimate/classifier", "classifier.csv", p.grid),
    *(Case(f"GET /estimate/survey.{it}", "", p.survey) for it in ("svg", "csv")),
    *(Case(f"GET /estimate/classifier.{it}", "class0", p.grid) for it in ("svg", "csv")),
    Case("GET /embed/estimate", "<svg", p.survey),
    Case("GET /embed/estimate/classifier", "<svg", p.grid),
    *(Case(f"GET /estimate/{it}", 'name="count"', p.paste) for it in ("paste", "files")),
    _READ("POST /estimate/paste", 'name="count"', p.paste),
    _READ("POST /estimate/files", "Cases counted", _files(p.predictions), runs=2),
    _READ("POST /estimate/files", "corrected probabilities", _files(p.scores), "scores", runs=2),
    _READ("POST /estimate/files", "Cases counted", _files(p.unclosed_quotes), "odd quotes", runs=2),
    _READ("POST /api/estimate", "interval", p.paste),
    # Students.
    Case("POST /join code={code}&name=New {n}", "You have joined", p.newcomer),
    Case("POST /join resume={codes[0]}", "/class", note="resuming", writing=False),
    Case("POST /join/ask code={code}&name=Student {n}", "waiting"),
    Case("GET /join/waiting", "", p.asking),
    *_in_class("/class", "c"),
    *_in_class("/class/{lec}", "lec"),
    *(Case(f"GET /class{it}/score") for it in ("", "/{all}")),
    Case("GET /class/course", "", p.upgraded, "after an upgrade"),
    Case("GET /sign-out", "form_id", p.signed_in),
    Case("POST /sign-out sure=on", "You are signed out", p.signed_in, writing=False),
    # Platforms.
    Case(f"GET {platform.LOGIN}", "nonce", platform.register, status=302),
    Case(f"POST {platform.LOGIN}", "nonce", platform.register, status=302, writing=False),
    Case("POST /lti/launch", "continue", platform.message),
    *(Case(f"GET /lti/{it}", "only for links", status=400) for it in ("launch", "pick")),
    Case("GET /lti/continue state={state}", "/class", p.arriving, status=303),
    Case("POST /lti/continue?state={state} assignment={week}", "now opens", platform.unconnected),
    _READ("POST /lti/pick assignment={week}", "JWT", p.picking),
    Case("GET /teach/{week}/platform", "sent", platform.connected),
    Case("POST /teach/{week}/platform/resend all=on", "will try", platform.connected),
    Case("POST /teach/{week}/platform/disconnect", "no longer opens", platform.connected),
    # A course.
    Case("POST /teach title=Copy {n}&start={c}", "Save your own link"),
    Case("POST /teach/open key={key}", "schedule", writing=False),
    *(
        Case(f"GET /teach/{{c}}/{page}", "", p.listed)
        for page in (
            *("list", "grades", "grades.csv", "gradebook.csv", "learning", "learning.csv"),
            *("learning/1", *(f"learning/{it}" for it in Idea), "manage", "schedule"),
            *("schedule/lecture", "course.json", "students", "students/1", "scores", "scores/1"),
            *("exports", "students.csv", "attempts.csv", "scores.csv", "writing"),
        )
    ),
    _poll("GET /teach/{c}/grades"),
    Case("GET /teach/{c}/grades", "", p.upgraded, "after an upgrade", runs=2),
    Case(
        "GET /teach/{c}/grades",
        before=lambda it: it.do("POST /teach/{week}/homework hint_percent={n}"),
        note="after new rules",
    ),
    Case("GET /teach/{c}/changes.csv", "Student 1", p.overridden),
    Case("POST /teach/{c}/learning/suggest idea=weak-test", "been given", p.checks_closed, runs=1),
    Case("POST /teach/{c}/manage title=Course {n}", "saved"),
    Case("POST /teach/{c}/manage/staff/name own_name=Name {n}", "saved"),
    Case("POST /teach/{c}/manage/link", "You have a new link"),
    Case("POST /teach/{c}/manage/staff name=Helper {n}&role=assistant", "made="),
    Case("POST /teach/{c}/manage/staff/change new_role=owner", "saved", p.invited),
    Case("POST /teach/{c}/manage/delete sure=on", "deleted", runs=1),
    Case("POST /teach/{c}/schedule/homework title=New {n}&start=90", "homework"),
    Case("POST /teach/{c}/schedule/move move={week} 1{n} down", "focus"),
    Case("POST /teach/{c}/schedule/copy assignment={all}", "This is the copy"),
    Case("POST /teach/{c}/schedule/delete assignment={new}", "no longer", p.added),
    Case("POST /teach/{c}/schedule/upload", "was added", p.plan_file),
    # Its students and its list.
    _UPLOAD(p.class_list),
    _UPLOAD(p.workbook, "a workbook", runs=2),
    _UPLOAD(partial(p.class_list, columns=290), "300 columns", runs=2),
    _UPLOAD(lambda it: p.file(f"Name,Email\nhttp://{'a.' * 900 * it.scale},a@b.edu"), "odd cell"),
    Case(
        "POST /teach/{c}/list/upload",
        "was not changed",
        partial(p.workbook, far_cell="XFD1048576"),
        "refusing a vast sheet",
        status=400,
        writing=False,
        runs=2,
    ),
    Case("GET /teach/{c}/list/review", "shown", p.uploaded),
    Case("GET /teach/{c}/list/review", "shown", partial(p.uploaded, columns=290), "300 columns"),
    Case(
        "GET /teach/{c}/list/review",
        "shown",
        lambda it: p.listed(it) or p.uploaded(it, name="{}, Student"),
        "every name respelled",
    ),
    Case("POST /teach/{c}/list/review", "is saved", p.reviewed),
    Case("POST /teach/{c}/list/places student=1", "now has that place", p.unplaced),
    Case("POST /teach/{c}/list/remove sure=on", "no list now", p.listed),
    Case("POST /teach/{c}/students/joining set=joining=off", "/students"),
    Case("POST /teach/{c}/students/claims student=1", "now has that place", p.unplaced),
    Case("POST /teach/{c}/students/requests student=1", "now opens", p.asking),
    Case("POST /teach/{c}/students/devices confirm=on", "now shows", p.let_in),
    Case("GET /teach/{c}/students/1/merge", "confirmed", p.merging),
    Case("POST /teach/{c}/students/1/merge", "students/1 ", p.merging),
    Case("POST /teach/{c}/students/1 name=Name {n}", "renamed"),
    Case("POST /teach/{c}/students/{n}/reissue", "replaced="),
    Case("POST /teach/{c}/students/{n}/remove sure=on", "no longer"),
    # An assignment.
    *(Case(line) for line in (_DASHBOARD, _PROJECTOR, "GET /teach/{lec}/votes.csv")),
    *map(_poll, (_DASHBOARD, _PROJECTOR)),
    _poll(_DASHBOARD, "poll after one answer", 0.001),
    _poll(_DASHBOARD, "poll after half have answered", 0.5),
    Case(_DASHBOARD, "", p.more_attempts, "more attempts by 1,000", is_large=True),
    Case("GET /teach/{lec}/projector", "", partial(p.voting, stage="reveal"), "a vote"),
    Case("POST /teach/{c} set=pace=guide/{n}", "stamp", htmx=True),
    Case("POST /teach/{c}/projector set=answers=guide/{n}", "stamp", htmx=True),
    Case("POST /teach/{lec}/projector/start-again", "", partial(p.voting, stage="reveal"), runs=1),
    Case("POST /teach/{lec}/state state=open", "/teach/{lec}", runs=1),
    Case("POST /teach/{all}/preview", "/class"),
    *(
        Case(f"GET /teach/{{all}}/{page}")
        for page in (
            *("prepare", "plan.json", "notes", "worksheet", "key", "homework"),
            *(f"{kind}s/{it}" for kind in ("scenario", "question") for it in ("new", 1)),
        )
    ),
    *(
        _READ(f"POST /teach/{{all}}/scenarios/{it}", "<table", p.scenario, "preview", htmx=True)
        for it in ("new", 1)
    ),
    Case("POST /teach/{lec}/scenarios/new", "is saved", p.scenario),
    Case(f"POST /teach/{{lec}}/questions/new {_QUESTION}", "is saved"),
    Case("POST /teach/{all}/scenarios/1", "is saved", p.scenario),
    Case("POST /teach/{all}/plan move=guide/1 1{n} down", "focus"),
    Case("POST /teach/{c}/plan/ready ready=90", "The plan is now", runs=1),
    Case("POST /teach/{new}/plan/file", "The plan is now", p.plan_file),
    Case("POST /teach/{all}/homework hint_percent={n}", "saved"),
    Case("POST /teach/{c}/scores/1 points-total={n}", "saved"),
    *(Case(f"GET /teach/{{c}}/writing/{it}{_WRITING}") for it in (1, "rubric")),
    Case(f"POST /teach/{{c}}/writing/1{_WRITING} comment=Good {{n}}", "is saved"),
    Case(f"POST /teach/{{c}}/writing/rubric{_WRITING}", "is saved", p.rubric),
]
