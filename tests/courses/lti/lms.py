"""Drive the platform of edx_platform.py, and launch from it as a browser would."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import requests

from app.courses.lti.platforms import Platform
from app.courses.lti.queries import platforms
from tests.markup import Document, Page
from tests.support import ROOT, Browser, Teacher, wait_until


class Instructor(Teacher):
    """One who is to get their course from a launch, and so makes none of their own."""

    def __init__(self, app):
        Browser.__init__(self, app)


class Lms:
    def __init__(self):
        command = [sys.executable, "-P", Path(__file__).with_name("edx_platform.py")]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        # The workshop is at 127.0.0.1, so a browser takes this for another site.
        self.url = f"http://localhost:{int(self.process.stdout.readline())}"
        urls = (f"{self.url}/{name}" for name in ("auth", "token", "keys"))
        self.platform = Platform(self.url, "workshop", ["1"], *urls)

    def close(self):
        self.process.kill()
        self.process.communicate()

    def set(self, **changes):
        return requests.post(f"{self.url}/control", json=changes, timeout=10).json()

    @property
    def options(self):
        """For `baserate lti add`."""
        urls = (f"--{name}-url={self.url}/{name}" for name in ("auth", "token", "keys"))
        return [f"--issuer={self.url}", "--client-id=workshop", "--deployment=1", *urls]

    def connect(self, app):
        platforms.add(app.extensions["db"], self.platform)
        keys = app.test_client().get("/lti/keys").json
        self.set(reset=True, tool="http://localhost", tool_keys=keys)

    def connect_server(self, server, tool=None):
        """A `Remote` names the host localhost, whichever server it asks."""
        command = [sys.executable, "-m", "app", "lti", "add", f"--data-dir={server.data_dir}"]
        subprocess.run([*command, *self.options], env=server.env, cwd=ROOT, check=True)
        keys = tool and requests.get(f"{server.url}/lti/keys", timeout=10).json()
        self.set(reset=True, tool=tool or server.url, tool_keys=keys)

    def course(self, user, role="student", **more):
        return f"{self.url}/course?{urlencode({'user': user, 'role': role, **more})}"

    def message(self, browser, user, role="student", **more):
        """Log in, and give the form that the platform would then post."""
        login = requests.get(self.course(user, role, **more), allow_redirects=False, timeout=10)
        to_platform = browser.client.get(f"/lti/login?{urlsplit(login.headers['Location']).query}")
        form = Document(requests.get(to_platform.location, timeout=10).text)
        return {each["name"]: each["value"] for each in form.select("input")}

    def launch(self, browser, user, role="student", **more):
        return post_launch(browser, self.message(browser, user, role, **more))

    def student(self, app, user, **more):
        browser = Browser(app)
        assert self.launch(browser, user, **more).path.startswith("/class/")
        return browser

    def set_up(self, browser, *forms, user="professor", **more):
        """Open a new link as an instructor, and send these forms. Gives the last page."""
        message = self.message(browser, user, "instructor", **more)
        page = post_launch(browser, message)
        for form in forms:
            page = browser.post(f"/lti/continue?state={message['state']}", form)
        return page

    def instructor(self, app, **more):
        """They have given the link new homework from the whole guide, which has 82 points."""
        browser = Instructor(app)
        page = self.set_up(browser, {"title": "Homework 1", "new": "guide"}, **more)
        browser.root = page.path.removesuffix("/homework")
        return browser

    def link(self, teacher, **more):
        """Let the link open the assignment that this teacher is looking at."""
        chosen = {"existing": teacher.id[:12], "assignment": teacher.id}
        assert self.set_up(teacher, chosen, **more).path == f"{teacher.root}/homework"

    def gradebook(self):
        """Each student's latest score."""
        return {each["userId"]: each["scoreGiven"] for each in self.set()["scores"]}

    def wait_for(self, gradebook):
        wait_until(lambda: self.gradebook() == gradebook)


def post_launch(browser, message):
    """The post comes from another site, so it has no cookies. The redirect after it has them."""
    reply = browser.app.test_client().post("/lti/launch", data=message)
    assert "Set-Cookie" not in reply.headers
    return browser.open(reply.location) if reply.location else Page(reply)
