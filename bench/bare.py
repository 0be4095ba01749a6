"""The barest edit in Flask: a signed cookie, a read, a compare-and-set and a small fragment."""

import json
import sqlite3
from pathlib import Path

from flask import Flask, render_template, request, session

_TABLE = """
<table>
  {% for name, text in state.items() %}<tr><th>{{ name }}</th><td>{{ text }}</td></tr>{% endfor %}
</table>"""


def create_bare_app(folder: str) -> Flask:
    app = Flask(__name__)
    app.secret_key = "only for the benchmark"
    table = app.jinja_env.from_string(_TABLE)
    db = sqlite3.connect(Path(folder, "bare.sqlite3"), isolation_level=None)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "CREATE TABLE work (learner TEXT PRIMARY KEY, revision INTEGER, state TEXT);"
        "INSERT INTO work VALUES ('a', 0, '{}');"
    )

    @app.get("/")
    def sign_in() -> str:
        session["learner"] = "a"
        return ""

    @app.post("/")
    def edit() -> str:
        query = "SELECT revision, state FROM work WHERE learner = ?"
        revision, stored = db.execute(query, (session["learner"],)).fetchone()
        state = json.loads(stored) | {request.form["field"]: request.form["value"]}
        db.execute(
            "UPDATE work SET revision = revision + 1, state = ? WHERE learner = ? AND revision = ?",
            (json.dumps(state), session["learner"], revision),
        )
        return render_template(table, state=state)

    return app
