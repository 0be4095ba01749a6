"""A scriptless stand-in for a browser, and a real server process."""

import codecs
import csv
import io
import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from copy import copy
from functools import cache
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from urllib.request import urlopen

import psutil
from sqlalchemy import select
from werkzeug import Client, Request, Response

from app.courses.queries import assignments, members
from app.db.schema import metadata
from app.web.jobs import JobStatus
from tests.authored import no_story
from tests.markup import Page

ROOT = Path(__file__).parents[1]
HTMX = {"HX-Request": "true"}


def cases(name):
    return json.loads((ROOT / "tests/cases" / name).read_text(encoding="utf-8"))


def list_file(name):
    return (ROOT / f"tests/cases/lists/{name}.csv").read_bytes()


def everything_stored(db):
    with db.read() as connection:
        return {
            table.name: connection.execute(select(table)).all() for table in metadata.sorted_tables
        }


def wait_until(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


@contextmanager
def locked(db):
    """Hold the lock that an edit needs, as another program might."""
    with db.read() as connection:
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if db.file else "BEGIN; LOCK workspaces IN SHARE MODE"
        )
        yield
        connection.rollback()


class ImmediateJobs:
    """It runs a job in the request itself, once for all tests. tests/server tests the real one."""

    finished = 0

    @staticmethod
    @cache
    def run(function, *arguments):
        return JobStatus(function(*arguments))


class Browser:
    """One cookie jar and one tab. Pass `like` for a second tab of the same browser.

    It sees one beat at a time, as a student does, unless it or its test asks for the `whole_page`.
    """

    whole_page = False

    def __init__(self, app, like=None, cookie=None, whole_page=False):
        self.app = app
        self.client = like.client if like else app.test_client()
        if whole_page or self.whole_page:
            self.client.set_cookie("layout", "whole")
        if cookie:
            self.client.set_cookie(*cookie)
        self.tab, self.sequence, self.seen = secrets.token_hex(4), 0, {}
        self.token = re.search(r'"csrf_token" value="([^"]+)"', self.client.get("/join").text)[1]

    def restart(self, app):
        """Go on with the same cookies, against a server that has just started."""
        self.app = self.client.application = app

    def _read(self, response):
        page = Page(response)
        if revision := re.search(r'data-revision="(\d+)"', page.source):
            self.seen[page.path] = revision[1]
        return page

    def open(self, path, **options):
        return self._read(self.client.get(path, follow_redirects=True, **options))

    def post(self, path, form=(), headers=None):
        data = {"csrf_token": self.token, **dict(form)}
        return self._read(self.client.post(path, data=data, headers=headers, follow_redirects=True))

    def download(self, path):
        data = self.client.get(path).data
        assert data.startswith(codecs.BOM_UTF8) or path.endswith("/gradebook.csv")  # not Canvas's
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))

    def submit(self, page, action, **values):
        """Send the page's form whose address ends so, with its hidden fields."""
        form = page.select_one(f'form[action$="{action}"]')
        hidden = {}
        for each in form.select("[type=hidden]"):
            hidden.setdefault(each["name"], []).append(each["value"])
        return self.post(form["action"], hidden | values)

    def fill_in(self, page, selector, **changes):
        """Send the whole form as a browser would, with these entries changed or pressed."""
        form = page.select_one(selector)
        controls = form.select(
            "input[name]:not([type=radio], [type=checkbox]), [checked], textarea"
        )
        shown = {it["name"]: it.get("value", it.text) for it in controls}
        return self.post(form["action"], shown | changes)

    @contextmanager
    def losing_replies(self):
        """The requests reach the server, but the browser gets no new cookie."""
        cookie = self.client.get_cookie(self.client.application.config["SESSION_COOKIE_NAME"])
        yield
        self.client.set_cookie(cookie.key, cookie.value)

    def vote(self, answer, ballot=None):
        """Answer the question that is put to the room, or the one on an earlier page."""
        asked = (ballot or self.open("/class/vote")).value("asked")
        return self.post("/class/vote", {"asked": asked, "answer": answer}, HTMX)

    def score(self, root="/class"):
        return self.open(f"{root}/score").words("#score").removesuffix(" points")

    def type(self, path, *changes):
        """Send edits that the student has not committed."""
        return self.edit(path, *changes, kind="typing")

    def edit(self, path, *changes, kind="edit"):
        """Send `field=value` edits as the outbox does."""
        form = {"tab": self.tab}
        for change in changes:
            field, _, value = change.partition("=")
            self.sequence += 1
            form[f"{kind}.{self.sequence}.{self.seen.get(path, 0)}.{field}"] = value
        return self.post(path, form, HTMX)

    def sign_out(self):
        form_id = self.open("/sign-out").value("form_id")
        assert self.post("/sign-out", {"form_id": form_id, "sure": "y"}).status == 200


class Teacher(Browser):
    """A browser that has just created a course. It looks at the first assignment."""

    def __init__(self, app, title="Statistics 201", **form):
        super().__init__(app)
        page = self.post("/teach", {"title": title, **form})
        self.root, self.code = page.path.removesuffix("/schedule"), page.words("[data-join-code]")

    @property
    def id(self):
        return self.root.rpartition("/")[2]

    def schedule(self):
        """Each assignment's id, by its title."""
        rows = self.look("/schedule").select("#schedule [data-assignment]")
        return {row.words(".name a"): row["data-assignment"] for row in rows}

    def at(self, title):
        """The same browser, looking at another assignment."""
        tab = copy(self)
        tab.root = f"/teach/{self.schedule()[title]}"
        return tab

    def add(self, kind, title, start):
        """Gives the same browser, looking at the new assignment. Students cannot see that yet."""
        assert self.do(f"/schedule/{kind}", title=title, start=start).status == 200
        return self.at(title)

    def page(self, id=""):
        """The address at which students have a page of this assignment."""
        return f"/class/{self.id}/{id}".rstrip("/")

    def admit(self, name, **more):
        student, form = Browser(self.app), {"code": self.code, "name": name, **more}
        assert student.post("/join", form).path.startswith("/class/")
        return student

    def set(self, *controls):
        for control in controls:
            assert self.post(self.root, {"set": control}, HTMX).status == 200

    def look(self, path=""):
        return self.open(self.root + path)

    def do(self, path, **form):
        return self.post(self.root + path, form)

    def add_problem(self, a="", b="", r=""):
        """A scenario with no story. Without numbers, each student gets a random one."""
        return self.do("/scenarios/new", **no_story(a, b, r))

    def load_plan(self, data):
        return self.do("/plan/file", file=(io.BytesIO(data), "plan.json"))

    def set_homework(self, **changes):
        """Whatever is not named stays as the form shows it."""
        assert self.do("/homework", **{"kind": "homework", "is_on": "yes"} | changes).status == 200

    def upload_list(self, data):
        return self.do("/list/upload", file=(io.BytesIO(data), "list.csv"))

    def use_list(self, data, **options):
        return self.submit(self.upload_list(data), "/review", **options)

    def preview_merge(self, kept=1, duplicate=2, **replies):
        return self.do(f"/students/{kept}/merge", duplicate=duplicate, **replies)

    def confirm_merge(self, page):
        return self.fill_in(page, "#merge", confirmed=page.value("confirmed"))

    def merge(self, kept=1, duplicate=2, **replies):
        """Gives the page that says why, if it cannot be confirmed."""
        page = self.preview_merge(kept, duplicate, **replies)
        return self.confirm_merge(page) if page.select("#confirm") else page

    def stored(self, db):
        """The assignment and its students."""
        return assignments.with_id(db, self.id), members.students(db, self.id)

    def plan(self):
        return [row["data-page"] for row in self.look("/prepare").select("#plan li")]

    def invite(self, role, name=None):
        """Gives the new staff member's link."""
        name = name or f"{role} {secrets.token_hex(3)}"
        return self.do("/manage/staff", name=name, role=role).words("[data-staff-link]")

    def colleague(self, role, name=None):
        """A browser that has opened a new staff member's link."""
        browser = copy(self)
        Browser.__init__(browser, self.app)
        assert browser.post("/teach/open", {"key": self.invite(role, name)}).status == 200
        return browser

    def staff(self):
        """Each member's id, by their name."""
        rows = self.look("/manage").select("[data-staff]")
        return {row.words("b"): row["data-staff"] for row in rows}

    def change_staff(self, name, **form):
        return self.do("/manage/staff/change", member=self.staff()[name], **form)

    def assistant(self):
        return self.colleague("assistant")

    def statuses(self, number):
        """One for each page, from step 1 on."""
        return [cell["data-status"] for cell in self.look().select(f"#student-{number} td")][1:]

    def attempts(self):
        """The question, the text and the verdict of each."""
        rows = self.export("attempts")
        return [(row["Question"], row["Typed"].removeprefix("'"), row["Verdict"]) for row in rows]

    def export(self, table):
        return self.download(f"{self.root}/{table}.csv")


class Server:
    def __init__(self, data_dir, *options, env=(), command=(sys.executable, "-m", "app"), cwd=ROOT):
        self.data_dir, self.port, self.cwd = data_dir, 0, cwd
        self.command = [*command, "serve", "--data-dir", data_dir, "--workers=2", *options]
        self.env = {**os.environ, "DATABASE_URL": "", "BASERATE_PASSWORD": "", **dict(env)}
        self.log = data_dir.with_suffix(".log")

    def start(self):
        with self.log.open("w") as log:
            command = [*self.command, "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=self.env, cwd=self.cwd
            )
        for _ in range(1000):
            if found := re.search(r"http://127\.0\.0\.1:(\d+)", self.log.read_text()):
                self.url, self.port = found[0], int(found[1])
                if self.answers():
                    return self
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.03)
        raise TimeoutError(self.log.read_text())

    def answers(self):
        try:
            with urlopen(f"{self.url}/api/audit?a=1&b=0&r=1", timeout=5):
                return True
        except OSError:
            return False

    def stop(self, kill=False):
        if kill:
            for process in psutil.Process(self.process.pid).children(recursive=True):
                process.kill()
        self.process.kill() if kill else self.process.terminate()
        self.process.wait()
        for _ in range(200):
            if not self.answers():
                return
            time.sleep(0.02)
        raise TimeoutError("a worker outlived its server")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Remote:
    """Real servers, in place of an application. Each request goes to the next of them."""

    def __init__(self, *servers):
        self.servers = servers

    def test_client(self):
        turns = cycle(self.servers)

        @Request.application
        def forward(request):
            # A background process has the lowest priority, and the other tests fill every core.
            with closing(HTTPConnection("127.0.0.1", next(turns).port, timeout=120)) as connection:
                path, headers = request.full_path, dict(request.headers)
                connection.request(request.method, path, request.get_data(), headers)
                reply = connection.getresponse()
                return Response(reply.read(), reply.status, reply.getheaders())

        return Client(forward)
