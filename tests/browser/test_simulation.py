"""A seeded class in real browsers, on a bad network, with an instructor who keeps changing pace.

The simulation keeps its own account of what each student typed and committed, and compares the
server with that. SIMULATION_SEEDS=20 runs more classes.
"""

import os
import time
from collections import Counter, defaultdict
from itertools import count
from random import Random

import pytest

from tests.browser.driving import field
from tests.support import Remote, Teacher

STUDENTS, TURNS = 4, 160
PAGES = {
    "guide/1": ("t", "posterior"),
    "guide/3": ("t", "posterior"),
    "guide/conclusion": ("source", "marginal", "mixture", "assumption"),
}
PAGE_NAMES = {"Step 1": "guide/1", "Step 3": "guide/3"}
FATES = ["arrives"] * 4 + ["dropped", "reply lost", "repeated", "repeated late"]
LONGER_THAN_A_PAUSE = 900  # ms


class Student:
    def __init__(self, room, tab, name):
        self.room, self.rng, self.tab, self.name = room, room.rng, tab, name
        # The network's luck has a seed of its own, because its turns depend on timing.
        self.luck, self.is_offline, self.may_follow = Random(self.rng.random()), False, False
        self.typed = {}  # by page and field
        self.committed = defaultdict(list)  # by page and field, in order
        self.uncommitted, self.late_copies = None, []
        tab.fill("[name=code]", room.teacher.code)
        tab.fill("[name=name]", name)
        tab.keyboard.press("Enter")
        tab.wait_for_url("**/class/**")
        tab.context.route("**/class/**", self.carry)
        self.open_a_page()

    def carry(self, route):
        """The network. News of a move is lost until `follow`, so that a student works on."""
        request = route.request
        if "/pacing" in request.url and not self.may_follow:
            return route.abort()
        if request.method != "POST" or self.room.network_is_mended:
            return route.continue_()
        fate = "dropped" if self.is_offline else self.luck.choice(FATES)
        self.room.happened[f"request {fate}"] += 1
        copy = {"method": "POST", "headers": request.headers, "data": request.post_data}
        if fate in ("reply lost", "repeated"):
            self.tab.context.request.fetch(request.url, **copy)
        if fate == "repeated late":
            self.late_copies.append((request.url, copy))
        return route.abort() if fate in ("dropped", "reply lost") else self.deliver(route)

    def deliver(self, route):
        """The reply to an edit can bring news of a move, as a poll's can."""
        reply = route.fetch()
        headers = dict(reply.headers)
        if not self.may_follow:
            headers.pop("hx-redirect", None)
        route.fulfill(response=reply, headers=headers)

    @property
    def page(self):
        return self.tab.url.partition("/class/")[2]

    def commit(self):
        if self.uncommitted:
            page, name, text = self.uncommitted
            if text not in self.committed[page, name]:
                self.committed[page, name].append(text)
        self.uncommitted = None

    def put(self, name, text):
        if self.uncommitted and self.uncommitted[1] != name:
            self.commit()
        self.typed[self.page, name] = text
        self.uncommitted = (self.page, name, text) if self.page in PAGE_NAMES.values() else None

    def write(self):
        """Each answer is new and wrong. Some are typed slowly, and some are left half typed."""
        name, number = self.rng.choice(PAGES[self.page]), next(self.room.numbers)
        field(self.tab, name).fill(str(number))
        self.put(name, str(number))
        if self.rng.random() < 0.2:
            self.tab.wait_for_timeout(LONGER_THAN_A_PAUSE)
        if self.rng.random() < 0.8:
            self.tab.keyboard.type("/9973")
            self.put(name, f"{number}/9973")
        if self.uncommitted and (key := self.rng.choice(["Enter", "Tab", None])):
            self.tab.keyboard.press(key)
            self.commit()

    def arrow_past_an_option(self):
        if self.page != "guide/1":
            return self.write()
        self.commit()
        field(self.tab, "class").first.focus()
        for key in ("ArrowDown", "ArrowUp", "ArrowUp"):  # past a wrong option and the correct one
            self.tab.wait_for_timeout(LONGER_THAN_A_PAUSE * (key == "ArrowUp"))
            self.tab.keyboard.press(key)
        self.tab.keyboard.press("Tab")
        self.put("class", "incompatible")
        return self.commit()

    def open_a_page(self):
        self.commit()
        self.tab.goto(f"/class/{self.room.pace or self.rng.choice(list(PAGES))}")

    def close_the_tab(self, then_open=None):
        self.commit()
        self.tab.close()
        self.tab = self.tab.context.new_page()
        self.tab.goto(then_open) if then_open else self.open_a_page()

    def follow(self):
        """A move by the instructor commits nothing."""
        if self.room.pace not in ("", self.page):
            self.tab.wait_for_timeout(LONGER_THAN_A_PAUSE)
            self.may_follow = True
            self.tab.wait_for_url(f"**/class/{self.room.pace}")
            self.may_follow, self.uncommitted = False, None

    def lose_or_find_the_network(self):
        self.is_offline = not self.is_offline

    def deliver_late_copies(self):
        while self.late_copies:
            url, copy = self.late_copies.pop()
            self.tab.context.request.fetch(url, **copy)

    def take_a_turn(self):
        others = (self.arrow_past_an_option, self.open_a_page, self.close_the_tab, self.follow)
        actions = (
            *[self.write] * 6,
            *others,
            self.lose_or_find_the_network,
            self.deliver_late_copies,
        )
        action = self.rng.choice(actions)
        self.room.happened[action.__name__] += 1
        action()


class Room:
    def __init__(self, server, visit, seed):
        self.rng, self.teacher = Random(seed), Teacher(Remote(server))
        self.pace, self.paused, self.network_is_mended = "", False, False
        self.numbers, self.happened = count(101), Counter()  # 20 alone might be a percent
        self.students = [Student(self, visit("/join"), f"Student {n}") for n in range(STUDENTS)]

    def change_the_pacing(self):
        if self.rng.random() < 0.5:
            self.paused = not self.paused
            self.teacher.set(f"paused={'on' if self.paused else 'off'}")
            self.happened["pause or resume"] += 1
        else:
            self.pace = self.rng.choice(["", *PAGES])
            self.teacher.set(f"pace={self.pace}")
            self.happened["move"] += 1

    def stored_text(self, number, student):
        pages = {page: self.teacher.look(f"/students/{number}/{page}") for page in PAGES}
        return {
            (page, name): pages[page].select_one("[name=class][checked]")["value"]
            if name == "class" and pages[page].select("[name=class][checked]")
            else pages[page].value(name)
            for page, name in student.typed
        }

    def attempts(self, student):
        found = defaultdict(list)
        for row in self.teacher.export("attempts"):
            if row["Name"] == student.name:
                found[PAGE_NAMES[row["Page"]], row["Question"]].append(row["Typed"].lstrip("'"))
        return found


@pytest.mark.parametrize("seed", range(int(os.environ.get("SIMULATION_SEEDS", 1))))
@pytest.mark.whole_page
def test_the_stored_text_is_what_was_typed_and_the_attempts_are_what_was_committed(
    server, visit, seed
):
    room = Room(server, visit, seed)
    for _ in range(TURNS):
        if room.rng.random() < 0.15:
            room.change_the_pacing()
        else:
            room.rng.choice(room.students).take_a_turn()

    # The class ends paused and held, with every student offline and on some other page.
    room.teacher.set("paused=on", "pace=guide/summary")
    for student in room.students:
        student.is_offline = True
        student.close_the_tab(then_open=room.rng.choice(["/labs", "/lesson", "/class"]))
    room.network_is_mended, deadline = True, time.monotonic() + 5
    while time.monotonic() < deadline:
        room.students[0].tab.wait_for_timeout(50)
    for student in room.students:
        student.deliver_late_copies()
        student.tab.context.close()

    for number, student in enumerate(room.students, 1):
        assert room.stored_text(number, student) == student.typed
    room.teacher.set("paused=off", "pace=")
    for student in room.students:
        assert room.attempts(student) == student.committed
    answers = sum(len(texts) for each in room.students for texts in each.committed.values())
    print(f"{answers} committed answers; {dict(sorted(room.happened.items()))}")
    assert answers > 10
    assert {f"request {fate}" for fate in FATES} | {"move", "close_the_tab"} <= set(room.happened)
