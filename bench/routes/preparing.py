"""What must be in place before a request, and the entries that it then sends."""

import re
from io import BytesIO
from math import ceil

from lxml import html
from openpyxl import Workbook

from app.courses.plans.file import write_plan
from app.courses.queries import staff
from app.courses.roster.queries import class_lists, enrollments, entries, requests
from app.db import schema
from app.learn.guide.steps import STEPS
from bench.routes import data, platform
from bench.routes.site import Site


def file(content: bytes | str, name: str = "file") -> dict:
    return {name: (BytesIO(content if isinstance(content, bytes) else content.encode()), "a.csv")}


def _students(site: Site) -> list:
    return enrollments.students(site.db, site.names["c"])


def newcomer(site: Site) -> None:
    """A course has at most 1,000 students, so the last one makes room."""
    enrollments.remove(site.db, site.names["c"], _students(site)[-1].id)
    site.visitor = site.browser()


def arriving(site: Site) -> None:
    platform.connected(site)
    newcomer(site)
    site.send("POST /lti/launch", **platform.message(site))


def picking(site: Site) -> dict:
    platform.connected(site)
    site.send("POST /lti/launch", **platform.message(site, "Instructor", is_picking=True))
    return site.hidden()


def signed_in(site: Site) -> dict:
    site.student = site.visitor = site.browser(0)
    return site.hidden("GET /sign-out")


def class_list(site: Site, columns: int = 10, name: str = "Student {}") -> dict:
    """As Canvas exports it, with a column for each assignment."""
    heading = "Student,ID,SIS User ID,SIS Login ID,Section"
    lines = [heading + "".join(f",Quiz {n} ({n + 100})" for n in range(columns))]
    for n in range(1, site.names["last"] + 1):
        grades = "".join(f",{site.rng.randrange(10**4, 10**5)}" for _ in range(columns))
        lines.append(f'"{name.format(n)}",{n + 5000},{n + 100_000},s{n}@example.edu,A{grades}')
    return file("\n".join(lines))


def workbook(site: Site, far_cell: str = "") -> dict:
    book, saved = Workbook(), BytesIO()
    for line in class_list(site)["file"][0].read().decode().splitlines():
        book.active.append(line.replace('"', "").split(","))
    if far_cell:
        book.active[far_cell] = "x"
    book.save(saved)
    return file(saved.getvalue())


def uploaded(site: Site, **options: object) -> dict:
    site.send("POST /teach/{c}/list/upload", **class_list(site, **options))
    return {"upload": class_lists.upload_id(site.db, site.names["c"])}


def reviewed(site: Site) -> dict:
    site.send("GET /teach/{c}/list/review", **uploaded(site))
    return site.hidden(form="form[@id='confirm']")


def listed(site: Site) -> None:
    """The course has a list, on which every student has their place."""
    if not class_lists.layout(site.db, site.names["c"]):
        site.send("POST /teach/{c}/list/review", **reviewed(site))
        roster = class_lists.roster(site.db, site.names["c"])
        with site.db.write() as connection:
            for entry, student in zip(roster.entries, roster.students, strict=True):
                entries.set_holder(connection, site.names["c"], entry.id, student.id)


def unplaced(site: Site) -> dict:
    listed(site)
    site.do("POST /teach/{c}/list/places release=1")
    return {"place": class_lists.roster(site.db, site.names["c"]).entries[0].id}


def asking(site: Site) -> dict:
    site.visitor = site.browser()
    site.do("POST /join/ask code={code}&name=Student {n}")
    return {"request": requests.of_course(site.db, site.names["c"])[-1].hash}


def let_in(site: Site) -> dict:
    hash, helper = asking(site)["request"], next(iter(staff.of_course(site.db, site.names["c"])))
    helper = helper._replace(role="assistant")
    requests.approve(site.db, site.names["c"], hash, _students(site)[0].id, helper)
    return {"request": hash}


def invited(site: Site) -> dict:
    site.do("POST /teach/{c}/manage/staff name=Helper {n}&role=assistant")
    return {"member": list(staff.of_course(site.db, site.names["c"]))[-1].id}


def merging(site: Site) -> dict:
    line = f"GET /teach/{{c}}/students/1/merge duplicate={site.names['n'] + 1}"
    radios = html.fromstring(site.send(line).text).xpath("//input[@type='radio']")
    chosen = {each.name: each.get("value") for each in radios} | {"duplicate": site.names["n"] + 1}
    page = html.fromstring(site.send(line, **chosen).text)
    return chosen | {"confirmed": page.xpath("//*[@name='confirmed']/@value")[0]}


def voting(site: Site, assignment: str = "lec", stage: str = "first") -> dict:
    asked = f"{stage} " + (f"{data.QUESTION} answer" if assignment == "lec" else "guide/1 forecast")
    site.do(*(f"POST /teach/{{{assignment}}} set={it}" for it in ("state=open", f"vote={asked}")))
    return {"asked": asked, "vote": asked}


def polling(site: Site, line: str, editing: float = 0) -> dict:
    """The page is open, and that share of the students have answered since."""
    stamp = re.search(r'name="stamp" value="(\w+)"', site.send(line).text)[1]
    with site.db.write() as connection:
        members = schema.members.c
        ids = [each.id for each in _students(site)][: ceil(editing * site.names["last"])]
        changed = schema.members.update().where(members.id.in_(ids))
        connection.execute(changed.values(revision=members.revision + 1))
    return {"stamp": stamp}


def more_attempts(site: Site) -> None:
    events = schema.events.c
    on_steps = events.assignment_id == site.names["c"], events.activity.in_(it.id for it in STEPS)
    for copy in range(1, site.scale if site.names["n"] == 1 else 0):
        changes = {"answer": events.answer.concat(f" {copy}"), "first": events.first & False}
        data.repeat_rows(site.db, schema.events, changes, *on_steps, ~events.answer.contains(" "))


def upgraded(site: Site) -> None:
    with site.db.write() as connection:
        connection.execute(schema.members.update().values(summary_for=""))


def overridden(site: Site) -> None:
    for number in range(1, 10 * site.scale if site.names["n"] == 1 else 0):
        site.do(f"POST /teach/{{c}}/scores/{number} points-total=1")


def added(site: Site) -> None:
    site.do("POST /teach/{c}/schedule/homework title=New {n}&start=homework")
    site.names["new"] = site.last.location.split("/")[2]


def plan_file(site: Site) -> dict:
    added(site)
    return file(write_plan(data.own_pages(data.OWN_PAGES * site.scale, site.rng)))


def scenario(site: Site) -> dict:
    return dict(data.own_pages(2, site.rng)[1].entries)


def practice_answer(site: Site) -> dict:
    n = site.names["n"]
    return {"tab": "a", f"edit.{2 * n}.999.t": f"{n}/97", f"edit.{2 * n + 1}.999.check": ""}


def survey(site: Site) -> dict:
    size = 1000 * site.scale
    rates = {"sensitivity": "90%", "specificity": "95%"}
    return {"n": size, "positives": site.rng.randint(size // 10, size // 2), **rates}


def grid(site: Site) -> dict:
    """Six classes, and then twenty, which is the limit and has eleven times as many cells."""
    classes = range(6 if site.scale == 1 else 20)
    counts = [site.rng.randint(1, 9) + 200 * (i == j) for i in classes for j in classes]
    new = [site.rng.randint(100, 900) for _ in classes]
    return {"name": [f"class{n}" for n in classes], "count": counts, "new": new}


def paste(site: Site) -> dict:
    _, counts, new = grid(site).values()
    rows = (" ".join(map(str, counts[n : n + len(new)])) for n in range(0, len(counts), len(new)))
    return {"matrix": "\n".join(rows), "rows": "states", "reports": " ".join(map(str, new))}


def predictions(site: Site) -> str:
    pairs = ((n % 5, site.rng.choice([n % 5] * 9 + [0, 1])) for n in range(10_000 * site.scale))
    return "actual,predicted\n" + "".join(f"class {a},class {b}\n" for a, b in pairs)


def unclosed_quotes(site: Site) -> str:
    rows = predictions(site).replace(",", "\t").splitlines()
    return "".join(f"a\t{it}\tc\n" if n < 30 else f'a"\t{it}\t"c\n' for n, it in enumerate(rows))


def scores(site: Site) -> str:
    pairs = ((n % 2, site.rng.betavariate(2 + 3 * (n % 2), 3)) for n in range(10_000 * site.scale))
    return "actual,p_1\n" + "".join(f"{truth},{score:.6f}\n" for truth, score in pairs)


def checks_closed(site: Site) -> None:
    site.do(*(f"POST /teach/{id}/state state=ended" for id in site.names["checks"]))


def rubric(site: Site) -> dict:
    return {"name-1": f"Good {site.names['n']}", "percent-1": 100, "name-2": "No", "percent-2": 0}
