"""No sequence of merges, lists, overrides, pauses and restarts changes a score except as shown.

The test keeps its own account of each student, from their work and from what the screens said.
After every step, the exported scores and the gradebook file must agree with it.
"""

import os
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

import pytest

from tests.support import Browser, Teacher
from tests.walkthrough import GUIDE

STEPS, REPORT, TOTAL = ("guide/1", "guide/2", "guide/5"), "guide/conclusion", "total"
LEVELS = {"good": 10, "partly": 5, "not-yet": 0}
NAMES = ("Ada Okafor", "Bo Lindqvist", "Chen Wei", "Dara Novak", "Emil Haddad", "Fay Moreno")
IDS = [f"2027{number}31" for number in range(10, 18)]
SEEDS, TURNS = int(os.environ.get("SCORE_SEEDS", 4)), 90


@dataclass
class Account:
    devices: list
    name: str
    earned: dict = field(default_factory=dict)  # by page
    overrides: dict = field(default_factory=dict)  # by page, and for the total
    has_text: bool = False
    listed: str = ""  # the name on the list that gets this score

    def points(self, page):
        return self.overrides.get(page, self.earned.get(page, 0))

    @property
    def score(self):
        return self.overrides.get(TOTAL, sum(map(self.points, (*STEPS, REPORT))))


class Course:
    def __init__(self, make_app, seed):
        self.make_app, self.rng, self.happened = make_app, Random(seed), Counter()
        self.teacher = Teacher(make_app())
        self.colleague = Browser(self.teacher.app)
        link = self.teacher.look("/manage").words("[data-instructor-link]")
        self.colleague.post("/teach/open", {"key": link})
        self.teacher.set_homework()
        self.students, self.joined, self.ids = {}, 0, {}
        self.open_forms, self.open_merges = [], []
        self.upload_a_list()

    def anyone(self):
        while len(self.students) < 3:
            self.join()
        return self.rng.choice(list(self.students.items()))

    def join(self):
        device, name = Browser(self.teacher.app), self.rng.choice(NAMES)
        is_taken = any(each.listed == name for each in self.students.values())
        claim = self.ids.get(name, "") if not is_taken and self.rng.random() < 0.6 else ""
        form = {"code": self.teacher.code, "name": name, "student_id": claim, "another": ""}
        page = device.post("/join", form | ({} if claim else {"unlisted": ""}))
        assert page.path.startswith("/class/"), page.text
        self.joined += 1
        self.students[self.joined] = Account([device], name, listed=name if claim else "")

    def work(self):
        _, student = self.anyone()
        device, page = self.rng.choice(student.devices), self.rng.choice(STEPS)
        device.seen[f"/class/{page}"] = 10**6  # it has just been opened
        assert not device.edit(f"/class/{page}", "reset", *GUIDE[page]).select("[data-conflict]")
        student.earned[page] = 10

    def write_and_mark(self):
        number, student = self.anyone()
        device, level = self.rng.choice(student.devices), self.rng.choice(list(LEVELS))
        device.seen[f"/class/{REPORT}"] = 10**6
        device.edit(f"/class/{REPORT}", f"source=Text {self.rng.random()}")
        page = self.teacher.look(f"/writing/{number}?page={REPORT}")
        assert self.teacher.fill_in(page, "#marking", level=level).status == 200
        student.earned[REPORT], student.has_text = LEVELS[level], True

    def open_a_form(self):
        """Both people open it, and each saves it at some later time."""
        number, student = self.anyone()
        for person in (self.teacher, self.colleague):
            page = person.open(f"{self.teacher.root}/scores/{number}")
            self.open_forms.append((person, number, page, dict(student.overrides)))

    def save_a_form(self):
        if not self.open_forms:
            self.open_a_form()
        person, number, page, seen = self.open_forms.pop(self.rng.randrange(len(self.open_forms)))
        name, points = self.rng.choice((*STEPS[:2], TOTAL)), self.rng.choice((None, 2, 7, 9))
        reply = person.fill_in(page, "#adjustments", **{f"points-{name}": str(points or "")})
        if not (student := self.students.get(number)):
            assert reply.status == 404
        elif points == seen.get(name):
            assert reply.status == 200
        elif student.overrides.get(name) not in (seen.get(name), points):
            assert reply.select("#not-saved")
            self.happened["conflict"] += 1
        else:
            assert "saved" in reply.words(".banner.done")
            self.happened["stale form saved"] += seen != student.overrides
            student.overrides.pop(name, None)
            student.overrides |= {name: points} if points else {}

    def preview_a_merge(self):
        self.anyone()
        kept, duplicate = self.rng.sample(list(self.students), 2)
        page = self.teacher.preview_merge(kept, duplicate)
        if self.students[kept].listed and self.students[duplicate].listed:
            assert "Each of these two has a place" in page.words(".banner")
            return
        options = (each.select("input") for each in page.select("[data-conflict]"))
        replies = {it["name"]: it["value"] for it in map(self.rng.choice, options)}
        page = self.teacher.preview_merge(kept, duplicate, **replies)
        self.open_merges.append((kept, duplicate, replies, page))
        if self.rng.random() < 0.3:
            self.confirm_a_merge()

    def confirm_a_merge(self):
        if not self.open_merges:
            return
        kept, duplicate, replies, page = self.open_merges.pop()
        if "now belongs" not in self.teacher.confirm_merge(page).words(".banner"):
            self.happened["stale merge refused"] += 1
            return
        both = {kept: self.students[kept], duplicate: self.students.pop(duplicate)}
        self.students[kept] = merged = self.merged(both, replies)
        shown = page.words('tr[data-page=""] [data-points]').split()
        assert list(map(Fraction, shown)) == [it.score for it in (*both.values(), merged)]
        if not replies:
            assert merged.score >= max(each.score for each in both.values())
        self.happened["merge with a question" if replies else "merge without"] += 1

    def merged(self, both, replies):
        kept, duplicate = both.values()
        earned = {it: max(kept.earned.get(it, 0), duplicate.earned.get(it, 0)) for it in STEPS}
        writer = kept if kept.has_text else duplicate
        writer = both[int(replies[f"text-{REPORT}"])] if f"text-{REPORT}" in replies else writer
        earned[REPORT] = writer.earned.get(REPORT, 0)
        overrides = duplicate.overrides | kept.overrides
        for name in list(overrides):
            if (reply := replies.get(f"points-{name}")) == "work":
                del overrides[name]
            elif reply:
                overrides[name] = both[int(reply)].overrides[name]
        devices, listed = kept.devices + duplicate.devices, kept.listed or duplicate.listed
        return Account(devices, kept.name, earned, overrides, writer.has_text, listed)

    def upload_a_list(self):
        """Some ids go to other names, and some students leave."""
        ids = dict(self.ids or zip(NAMES, IDS, strict=False))
        for name in NAMES:
            ids.setdefault(name, next(id for id in IDS if id not in ids.values()))
        one, other, leaver = self.rng.sample(NAMES, 3)
        ids[one], ids[other] = ids[other], ids[one]
        del ids[leaver]
        rows = "".join(f"{name},{id}\n" for name, id in ids.items())
        page, replies = self.teacher.upload_list(f"Name,Student ID\n{rows}".encode()), {}
        listed = {number: it.listed for number, it in self.students.items() if it.listed}
        for number, name in listed.items():
            if options := page.select(f"#claim-{number} label:has(input)"):
                label = self.rng.choice(options)
                replies[f"place-{number}"] = label.select_one("input")["value"]
                listed[number] = (
                    label.select_one("bdi").text if label.select_one("input")["value"] else ""
                )
            elif name in page.words("#lost"):
                listed[number] = ""
        reply = self.teacher.submit(page, "/review", anyone="on", **replies)
        if "list is saved" in reply.words(".banner"):
            self.ids = ids
            self.happened["list with a question"] += bool(replies)
            for number, name in listed.items():
                self.students[number].listed = name

    def change_the_pacing(self):
        self.teacher.set(self.rng.choice(("paused=on", "paused=off", "pace=guide/3", "pace=")))

    def restart(self):
        app = self.make_app()
        devices = (device for each in self.students.values() for device in each.devices)
        for browser in (self.teacher, self.colleague, *devices):
            browser.restart(app)

    def take_a_turn(self):
        turns = {self.work: 5, self.write_and_mark: 2, self.join: 2, self.open_a_form: 1}
        turns |= {self.save_a_form: 6, self.preview_a_merge: 3, self.confirm_a_merge: 2}
        turns |= {self.upload_a_list: 2, self.change_the_pacing: 3, self.restart: 1}
        [turn] = self.rng.choices(list(turns), list(turns.values()))
        turn()

    def check(self):
        rows = self.teacher.export("scores")
        found = {int(it["Number"]): (Fraction(it["Score"]), it["Listed name"]) for it in rows}
        students = self.students.values()
        free = self.ids.keys() - {it.listed for it in students}
        # A student whose own name is in a free place gives no score to another, and gets no 0.
        sure = {n: "" if it.name in free else it.listed for n, it in self.students.items()}
        assert found == {number: (it.score, sure[number]) for number, it in self.students.items()}
        scores = {sure[number]: it.score for number, it in self.students.items() if sure[number]}
        address = f"{self.teacher.root}/gradebook.csv?out_of=82"
        if free and any(it.score and not sure[n] for n, it in self.students.items()):
            assert self.teacher.open(f"{address}&zeros=on").status == 400
        else:
            address += "&zeros=on"
            scores |= dict.fromkeys(free, 0)
        rows = self.teacher.download(address)
        expected = {self.ids[name]: score for name, score in scores.items()}
        assert {it["Student ID"]: Fraction([*it.values()][-1]) for it in rows} == expected


@pytest.mark.slow
def test_a_score_changes_only_as_the_screen_said(make_app):
    happened = Counter()
    for seed in range(SEEDS):
        course = Course(make_app, seed)
        for _ in range(TURNS):
            course.take_a_turn()
            course.check()
        happened += course.happened
    assert happened.keys() == {
        *("conflict", "stale form saved", "list with a question"),
        *("merge with a question", "merge without", "stale merge refused"),
    }
