"""A paced class, for Locust. `bench.hall` runs it, and passes its plan in the environment."""

import json
import os
import re
import time
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random

import gevent
from locust import FastHttpUser, events, task

PLAN = json.loads(os.environ["PLAN"])
HTMX = {"HX-Request": "true", "Accept-Encoding": "gzip"}
STEP_EDITS = [
    *(f"marker-{number}={place}" for number in range(1, 9) for place in "SN"),
    *("class=unique", "class=not identified", "class=incompatible"),
]
LAB_EDITS = {
    "labs/shift": lambda rng: f"q1{rng.randint(1, 4)}={rng.randint(1, 200)}",
    "labs/response": lambda rng: f"c={rng.randint(0, 100)}/100",
    "labs/case-control": lambda rng: f"ratio={rng.randint(1, 50)}/5",
    "labs/decisions": lambda rng: f"g{rng.randint(1, 4)}={rng.randint(0, 20)}/20",
    "labs/learners": lambda rng: f"learner={rng.choice(['logit', 'lda', 'hard', 'network'])}",
    "labs/samples": lambda rng: f"n={rng.randint(10, 1000)}",
    "labs/states": lambda rng: f"weight={rng.randint(1, 50)}/10",
}

room = {}
numbers = count(1)
typed = defaultdict(dict)  # by student and page, the last value given to each field
tally = {"joined": 0, "edits": 0, "after_a_move": 0, "stopping": False}


def found(pattern, text):
    return re.search(pattern, text)[1]


class Person(FastHttpUser):
    abstract = True

    def open(self, path, name):
        text = self.client.get(path, name=name).text
        self.token = found(r'name="csrf_token" value="([^"]+)"', text)
        return text

    def post(self, path, name, /, **form):
        return self.client.post(path, data={"csrf_token": self.token, **form}, name=name)

    def poll(self, path, name, stamp):
        reply = self.client.get(f"{path}stamp={stamp}", name=name, headers=dict(HTMX))
        changed = reply.status_code == 200
        return reply, found(r'name="stamp" value="(\w+)"', reply.text) if changed else stamp


class Instructor(Person):
    fixed_count = 1

    def watch(self, path, name):
        stamp = ""
        while True:
            started = time.time()
            _, stamp = self.poll(path, name, stamp)
            gevent.sleep(max(0, started + 1 - time.time()))

    @task
    def teach(self):
        self.open("/teach", "page")
        text = self.post("/teach", "set-up", title="Bench").text
        root = found(r'href="(/teach/\w+)"', text)
        for page in LAB_EDITS.keys() & set(PLAN["pages"]):
            self.post(f"{root}/plan", "set-up", add=page)
        self.post(root, "set-up", set=f"pace={PLAN['pages'][0]}")
        room["code"] = found(r"data-join-code>([^<]+)", text)
        views = [(f"{root}?", "dashboard"), (f"{root}/projector?", "projector")]
        watchers = [gevent.spawn(self.watch, *view) for view in views]
        while tally["joined"] < PLAN["students"]:
            gevent.sleep(0.2)
        for page in PLAN["pages"]:
            for control in (f"pace={page}", "results=on"):
                form = {"csrf_token": self.token, "set": control}
                self.client.post(root, data=form, headers=dict(HTMX), name="control")
            gevent.sleep(PLAN["seconds"])
        tally["stopping"] = True
        gevent.sleep(3)  # edits in flight get their replies
        gevent.killall(watchers)
        gevent.spawn(self.environment.runner.quit)
        gevent.sleep(60)


class Student(Person):
    def wait_time(self):
        """Every 2 s, at the student's own moment. Locust's pacing would line everyone up."""
        return (self.moment - time.time()) % 2

    def on_start(self):
        self.name, self.sequence = f"Student {next(numbers)}", count(1)
        self.rng, self.sending = Random(self.name), False
        self.moment = self.rng.uniform(0, 2)
        gevent.sleep(self.moment)
        while "code" not in room:
            gevent.sleep(0.1)
        self.open("/join", "page")
        self.show(self.post("/join", "join", code=room["code"], name=self.name).text)
        tally["joined"] += 1
        self.follower = gevent.spawn(self.follow)
        self.wait()

    def on_stop(self):
        self.follower.kill()

    def show(self, text):
        self.path = found(r'id="activity"\s+method="post"\s+action="([^"]+)"', text)
        self.stamp = found(r'name="stamp" value="(\w+)"', text)
        self.last_news = time.time()

    def follow(self):
        """As static/js/page/live.js does: ask after 2 s without news, looking every 300 ms."""
        while True:
            gevent.sleep(0.3)
            if time.time() - self.last_news < 2 or self.sending:
                continue
            self.last_news = time.time()
            page = self.path.removeprefix("/class/")
            reply, self.stamp = self.poll(f"/class/pacing?page={page}&", "pacing", self.stamp)
            if reply.headers and (moved := reply.headers.get("HX-Redirect")):
                self.show(self.open(moved, "page"))

    def choose(self, page):
        if page in LAB_EDITS:
            turning = self.rng.random() < 0.2  # to another task, and so to another picture
            return f"task={self.rng.randint(1, 4)}" if turning else LAB_EDITS[page](self.rng)
        if self.rng.random() < 0.25:
            return f"{self.rng.choice(['t', 'posterior'])}={self.rng.randint(0, 32)}/32"
        return self.rng.choice(STEP_EDITS)

    @task
    def edit(self):
        if tally["stopping"]:
            return
        path = self.path
        page = path.removeprefix("/class/")
        field, _, value = self.choose(page).partition("=")
        form = {
            "csrf_token": self.token,
            "tab": "a",
            f"edit.{next(self.sequence)}.0.{field}": value,
        }
        self.sending = True
        typed[f"{self.name}|{page}"][field] = value
        with self.client.post(
            path, data=form, name="edit", headers=dict(HTMX), catch_response=True
        ) as reply:
            self.sending = False
            if reply.status_code == 200 and "data-refused" not in reply.text:
                tally["edits"] += 1
                tally["after_a_move"] += 'id="sheet"' not in reply.text
                self.last_news = time.time() * (f'data-pacing="{self.stamp}"' in reply.text)
            else:
                reply.failure(f"status {reply.status_code}, or refused")


@events.quitting.add_listener
def write_results(environment):
    stats = environment.stats
    results = {
        "p95_ms": {
            e.name: round(e.get_response_time_percentile(0.95)) for e in stats.entries.values()
        }
        | {"all": stats.total.get_response_time_percentile(0.95)},
        "edit_p50_ms": stats.get("edit", "POST").median_response_time,
        "requests": stats.total.num_requests,
        "errors": stats.total.num_failures + len(environment.runner.exceptions),
        "finished": tally.pop("stopping"),
        **tally,
        "typed": typed,
    }
    Path(PLAN["results"]).write_text(json.dumps(results))
