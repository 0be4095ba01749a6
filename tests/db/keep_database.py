"""Store a used database of the current schema in stored/. Run once for each released schema:

python -m tests.db.keep_database
"""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from app import create_app
from app.courses.lti.platforms import Launch, Platform
from app.courses.lti.queries import launches, people, platforms
from app.db import maintenance
from app.db.schema import REVISION, settings
from tests.authored import CHOICE, NUMBER, RANGES, SCENARIO, TEXT
from tests.courses.learning.answering import take_check
from tests.support import Browser, Teacher, list_file
from tests.walkthrough import GUIDE, LABS, answers

STORED = Path(__file__).parent / "stored"
TABLES = ("students", "attempts", "votes", "scores", "gradebook", "grades", "learning", "changes")
WORK = GUIDE | LABS | {"guide/conclusion": ["source=Zoë wrote\ntwo lines"]}
WORK |= {"guide/unseen": ["t=1/7", "hint=1", "check", "solution=open"]}
OWN = {"": ["r=13/32", "candidate=5/16", *answers("unique", "0.3125", "3/4"), "panel-forward=open"]}
OWN |= {"lesson": ["solution=open"], "practice/7": ["t=1/7", "check"]}
# A second student makes each kind of entry in the record, and leaves settings unreadable.
MISTAKES = {
    "guide/1": ["t=3/8", "posterior=3/4", "hint=2", "solution=open", "r=1/2", "t=0.5", "a=3/"],
    "guide/3": ["candidate=1/8", "keep", "t=1/2", "class=incompatible"],
    "guide/wrap-up": ["separated=1/8", "weak=1/32", "interval=yes", "solution=open"],
    "problems/1": ["t=19/32", "posterior=3/4", "check", "solution=open"],
    "labs/shift": ["survivor=covariate", "made-outcome_q11=7", "flipped=0.72", "made-drift_p11=x"],
    "labs/response": ["t=17/20", "hint=1", "t_c=0.750", "t=13/40", "solution=open", "t_c=x"],
    "labs/case-control": ["factor=1/3", "factor_shape=bent", "factor=13/37"],
    "labs/decisions": ["threshold=2/3", "regret=2/5", "regret_a1=7/2", "regret=1", "hint=2"],
    "labs/samples": ["estimate=0", "cure=restore", "misled_n=0"],
    "labs/states": ["room=0", "corner=not identified"],
}


def seen(page):
    """What a student would say is on their page."""
    controls = page.select("#sheet :is([type=text], [checked], textarea)")
    fields = {each["name"]: each.get("value", each.text) for each in controls}
    return {"fields": fields, "markers": page.places, "revision": page.value("revision")}


def watched_text(page):
    """What an instructor would say is in a student's fields, and offered to put back."""
    controls = page.select(".watched :is([type=text], [checked], [id^=restore-])")
    return [[each["name"], each["value"]] for each in controls]


def add_homework(app, user):
    """Points, an override, an extension, a list, a merged student, and one from a platform."""
    user.set_homework(zone="Europe/Berlin", due="2027-03-28T23:59", late_rule="daily")
    user.do("/scores/1", **{"points-guide/2": "7.5", "note": "On paper"})
    user.do("/scores/2", extension="2099-01-01T12:00")
    user.admit("Zoë again").edit("/class/guide", "guess=8")
    user.merge(2, 3)
    user.use_list(list_file("canvas"), anyone="on")
    user.post("/class/place", {"student_id": "zoe@example.edu"})
    # The link has no column in a gradebook, so no server that opens this calls anything.
    db, root = app.extensions["db"], "https://lms.invalid"
    platform = platforms.add(db, Platform(root, "17", ["1"], root, root, root))
    launch = Launch(platform.id, root, "a link", "STAT 201", "s1", "student", "Sam", [], "")
    launches.connect(db, launch, user.id)
    people.enroll(db, launches.link(db, launch.link), launch, None, "ACDEFHJKMNPR")


def main():
    os.environ["DATABASE_URL"], Browser.whole_page = "", True
    with TemporaryDirectory() as folder:
        with create_app(folder).extensions["db"].write() as connection:
            connection.execute(settings.update().values(value="a key for tests only"))
        app = create_app(folder)
        user, pages = Teacher(app, "Statistik für 統計"), {}

        def work(root, edits):
            for id, changes in edits.items():
                page = user.edit(f"{root}/{id}", *changes)
                assert not page.select(".refusal"), id
                pages[page.path] = seen(page) | {"audit": page.audit}

        work("", WORK | OWN)
        user.add_problem(a="3/4", b="1/2", r="19/32")
        user.add_problem()
        for id in LABS:
            user.do("/plan", add=id)
        student = user.admit("007")
        for id, changes in MISTAKES.items():
            assert not student.edit(f"/class/{id}", *changes).select(".refusal"), id
        user.post("/join", {"code": user.code, "name": "Zoë"})
        work("/class", WORK | {f"problems/{n}": ["t=3/8", "check"] for n in (1, 2)})
        # Work on a withdrawn page, and a resume code that no longer works.
        user.add_problem()
        user.do("/plan", drop="problems/3")
        student.edit("/class/problems/3", "t=1/7", "check")
        user.do("/students/1/reissue")
        # The instructor's own pages, a vote with two rounds, a survey, a mark and an assistant.
        user.do("/scenarios/new", **SCENARIO | RANGES)
        for question in (CHOICE, NUMBER, TEXT):
            user.do("/questions/new", **question)
        for id in ("lesson/edges", "practice"):
            user.do("/plan", add=id)
        own = {"scenarios/1": ["t=1/7", "check"], "questions/2": ["answer=16%"]}
        own |= {"questions/3": ["answer=Zoë asks"], "lesson/edges": ["reach=0"]}
        work("/class", own | {"practice/7": ["t=1/7", "check"]})
        for stage, answer in (("first", "A"), ("second", "B")):
            user.set(f"vote={stage} questions/1 answer")
            user.vote(answer)
        user.set("survey=ask asleep")
        user.post("/class/vote", {"asked": "asleep", "reply": "yes"})
        marking = user.look("/writing/2?page=questions/3")
        user.submit(marking, "questions/3", level="good", comment="Gut, Zoë")
        user.assistant()
        user.set("vote=")
        add_homework(app, user)
        for path in (it for it in pages if it.startswith("/class/")):
            pages[path]["revision"] = user.open(path).value("revision")  # the merge raised it
        user.set("solutions=on", "joining=off", "paused=on")
        check = user.add("check", "Check before", "checks/before")
        check.set("state=open")
        take_check(user, check, mistaken=["forecast"])
        other = Teacher(app, "Estadística")
        other.fill_in(other.look("/manage"), "#course", language="es")
        cookie = user.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
        record = {"cookie": [cookie.key, cookie.value], "class": user.root, "pages": pages}
        watched = (f"{user.root}/students/1/{id}" for id in MISTAKES)
        record["watched"] = {path: watched_text(user.open(path)) for path in watched}
        record["exports"] = {table: user.export(table) for table in TABLES}
        app.extensions["jobs"].close()
        maintenance.back_up(app.extensions["db"], STORED / f"{REVISION}.sqlite3")
        text = json.dumps(record, ensure_ascii=False, indent=1)
        (STORED / f"{REVISION}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
