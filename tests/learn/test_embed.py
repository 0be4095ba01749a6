import json
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from app.learn.labs import LABS
from tests.markup import Document, Page
from tests.pseudo_language import offer
from tests.support import HTMX, everything_stored
from tests.walkthrough import GUIDE

SURVEY = "estimate?positives=45&n=150&sensitivity=0.96&specificity=0.89"
CLASSIFIER = "estimate/classifier?name=a&name=b&count=80&count=20&count=5&count=95&new=300&new=700"
MOVABLE = [
    "",
    "start",
    "guide",
    "guide/3",
    "examples",
    "examples/fraud",
    "lesson",
    "lesson/shift",
    "practice",
    "practice/7",
    *LABS,
]


@pytest.fixture
def client(app):
    return app.test_client()


def edit(client, page, text):
    return Page(
        client.post(page.path, data={"state": page.value("state"), "edit": text}, headers=HTMX)
    )


def another_stop(page):
    if not (handle := page.select_one("[data-handle]")) or page.select(
        "[data-marker]:not([hidden] *)"
    ):
        return page.select_one("[data-marker]")["value"]
    return json.loads(handle["data-stops"])[int(handle["aria-valuenow"]) - 1][0]


@pytest.mark.parametrize("address", MOVABLE)
def test_a_frame_has_a_picture_that_moves_with_no_cookie_and_nothing_stored(client, db, address):
    before, reply = everything_stored(db), client.get(f"/embed/{address}")
    page = Page(reply)
    assert "frame-ancestors" not in reply.headers["Content-Security-Policy"]
    assert len(page.select("[data-picture]")) == 1
    assert not page.select(".masthead, #audit, [name=csrf_token]")
    moved = edit(client, page, another_stop(page))
    assert moved.select_one("[data-picture]") != page.select_one("[data-picture]")
    assert edit(client, moved, "").select_one("[data-picture]") == moved.select_one(
        "[data-picture]"
    )
    assert "Set-Cookie" not in reply.headers
    assert not client._cookies
    assert everything_stored(db) == before


@pytest.mark.parametrize("address", [SURVEY, CLASSIFIER, "diagnosis/second-test/3"])
def test_a_picture_without_handles_can_be_framed_too(client, student, address):
    code = student.open(f"/{address}").select_one("[data-text]")["data-text"]
    reply = client.get(Document(code).select_one("iframe")["src"])
    assert Page(reply).select("[data-picture]")
    assert "frame-ancestors" not in reply.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in reply.headers


@pytest.mark.parametrize(
    ("path", "edits"),
    [
        ("/", ["a=90%", "b=5%", "r=22%", "candidate=20%"]),
        ("/labs/response", ["traded_c=2/3"]),
        ("/start", ["common_sick=400"]),
        ("/examples/spam", ["beat=curve"]),
    ],
)
def test_the_code_on_a_page_frames_the_picture_that_it_shows(client, student, path, edits):
    page = student.edit(path, *edits)
    framed = Page(client.get(unescape(page.select_one("[data-text]")["href"])))
    words = "[data-picture] :is(.figure-title, .crowd, .population, figcaption, .figure-caption)"
    assert framed.words(words) == page.words(words) != ""


@pytest.mark.parametrize("id", [*GUIDE, "guide/conclusion"])
def test_a_page_of_the_guide_offers_only_a_frame_that_opens(client, student, id):
    links = student.open(f"/{id}").select(".save-menu a")
    assert [client.get(link["href"]).status_code for link in links] == [200] * len(links)


def test_each_picture_of_a_lesson_has_a_frame_of_its_own(client, student):
    for path in ("/lesson", "/lesson/shift"):
        for card in student.open(path).select(".card.figure"):
            framed = Page(client.get(card.select_one("[data-text]")["href"]))
            assert framed.select_one("[data-picture]")["id"] == card["id"]


def test_a_frame_shows_nothing_of_the_work_in_its_browser(client, teacher):
    student = teacher.admit("Ada")
    student.edit("/start", "guess=9/10", "beat=sorted")
    reply = student.client.get("/embed/start?beat=sorted")
    assert reply.text == client.get("/embed/start?beat=sorted").text
    assert "Set-Cookie" not in reply.headers


@pytest.mark.parametrize(
    "text", ["t=1/4", "solution=open", "hint=1", "beat=end", "marker-1=X", "x"]
)
def test_a_frame_takes_only_the_settings_of_its_picture(client, text):
    assert edit(client, Page(client.get("/embed/guide/1")), text).status == 400


def test_a_frame_refuses_the_state_of_another_picture(client):
    state = Page(client.get("/embed/start")).value("state")
    assert client.post("/embed/guide/1", data={"state": state}).status_code == 400


@pytest.mark.parametrize(
    "address",
    [
        "teach",
        "join",
        "class/guide/1",
        "guide/summary",
        "guide/unseen",
        "labs",
        "nothing",
        "lesson?picture=%00'",
        "cookie",
    ],
)
def test_other_addresses_have_no_frame(client, address):
    reply = client.get(f"/embed/{address}")
    assert (reply.status_code, reply.mimetype) == (404, "text/plain")
    assert "Set-Cookie" not in reply.headers


@pytest.mark.parametrize("path", ["/", "/start", "/labs/decisions", "/teach", "/join", "/embedded"])
def test_other_pages_still_refuse_a_frame(client, path):
    assert "frame-ancestors 'none'" in client.get(path).headers["Content-Security-Policy"]


def test_a_page_of_a_class_offers_no_frame(teacher):
    page = teacher.admit("Ada").open("/class/guide/1")
    assert (len(page.select("[data-save]")), page.select("[data-text]")) == (2, [])


@pytest.mark.own_language
@pytest.mark.parametrize("path", ["/start?", "/lesson?", f"/{SURVEY}&"])
@pytest.mark.parametrize(("tag", "carried"), [("en", []), ("en-US", ["en-US"])])
def test_the_code_carries_its_pages_language_unless_that_is_english(
    monkeypatch, pseudo, student, path, tag, carried
):
    offer(monkeypatch, pseudo)
    code = student.open(f"{path}lang={tag}").select_one("[data-text]")["data-text"]
    query = urlsplit(Document(code).select_one("iframe")["src"]).query
    assert parse_qs(query).get("lang", []) == carried


@pytest.mark.own_language
@pytest.mark.parametrize(("query", "accepted"), [("?lang=en-US", "en"), ("", "en-US")])
def test_a_frame_keeps_its_language_without_scripts_or_cookies(
    monkeypatch, pseudo, client, query, accepted
):
    offer(monkeypatch, pseudo)
    address, headers = f"/embed/guide/1{query}", {"Accept-Language": accepted}
    page = Page(client.get(address, headers=headers))
    assert not page.select("form[action], [formaction]")  # so the form posts to the same address
    form = {"state": page.value("state"), "edit": another_stop(page)}
    moved = Page(client.post(address, data=form, headers=headers))
    assert moved.node.attributes["lang"] == "en-US"
    assert moved.select_one("#frame-tools a")["href"] == "/guide/1?lang=en-US"
    assert not client._cookies
