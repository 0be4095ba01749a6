"""Store a used database of the current schema in stored/. Run once for each released schema:

python -m tests.store.keep_database
"""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from app import create_app
from app.store import maintenance
from app.store.schema import REVISION, settings
from tests.support import Teacher
from tests.walkthrough import GUIDE, LABS, answers

STORED = Path(__file__).parent / "stored"
WORK = GUIDE | LABS | {"guide/conclusion": ["source=Zoë wrote\ntwo lines"]}
WORK |= {"guide/unseen": ["t=1/7", "hint=1", "check", "solution=open"]}
OWN = {"": ["r=13/32", "candidate=5/16", *answers("unique", "0.3125", "3/4"), "panel-forward=open"]}
OWN |= {"lesson": ["solution=open"], "practice/7": ["t=1/7", "check"]}


def seen(page):
    """What a student would say is on their page."""
    controls = page.select("#sheet :is([type=text], [checked], textarea)")
    fields = {each["name"]: each.get("value", each.text) for each in controls}
    return {"fields": fields, "markers": page.places, "revision": page.value("revision")}


def main():
    os.environ["DATABASE_URL"] = ""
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
        user.do("/problems", a="3/4", b="1/2", r="19/32")
        user.do("/problems", generated="")
        for id in LABS:
            user.do("/labs", lab=id)
        user.admit("007").edit("/class/guide/1", "t=3/8")
        user.post("/join", {"code": user.code, "name": "Zoë"})
        work("/class", WORK | {f"problems/{n}": ["t=3/8", "check"] for n in (1, 2)})
        user.set("solutions=on", "joining=off", "paused=on")
        cookie = user.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
        record = {"cookie": [cookie.key, cookie.value], "class": user.root, "pages": pages}
        record["exports"] = {table: user.export(table) for table in ("students", "attempts")}
        maintenance.back_up(app.extensions["db"], STORED / f"{REVISION}.sqlite3")
        text = json.dumps(record, ensure_ascii=False, indent=1)
        (STORED / f"{REVISION}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
