"""Which language a page is in."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

from app.config import folder_of
from tests.markup import Document
from tests.support import HTMX, Browser, Server, Teacher

pytestmark = pytest.mark.own_language

MENU = {"en": "Menu", "es": "Menú", "zh-Hans": "菜单"}


def accepting(tags):
    return {"Accept-Language": tags}


def language_of(page):
    tag = page.node.attributes["lang"]
    assert page.words(".menu summary") == MENU["es" if tag.startswith("es-") else tag]
    return tag


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es-MX"),
        ("es-419", "es-419"),
        ("es-AR", "es"),
        ("es-XX", "es"),
        ("en-DE", "en"),
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("zh-TW", "zh-Hans"),
        ("en-GB,es;q=0.9", "en"),
        ("de,es;q=0.5,en;q=0.4", "es"),
        ("de,es;q=0", "en"),
        ("*", "en"),
        (";;,", "en"),
    ],
)
def test_the_browsers_language_is_the_default(student, accepted, tag):
    assert language_of(student.open("/learn", headers=accepting(accepted))) == tag


@pytest.mark.parametrize(("asked", "tag"), [("es", "es"), ("zh", "zh-Hans"), ("ZH_cn", "zh-Hans")])
def test_a_link_chooses_a_language_for_the_pages_that_follow(student, asked, tag):
    assert language_of(student.open(f"/guide/1?lang={asked}", headers=accepting("en"))) == tag
    assert language_of(student.open("/labs", headers=accepting("en"))) == tag


def test_a_language_that_is_not_shipped_changes_nothing(student):
    student.open("/learn?lang=es")
    assert language_of(student.open("/learn?lang=../../de")) == "es"


def test_the_switch_keeps_the_page_and_what_its_address_holds(student):
    page = student.open("/estimate?n=100&lang=es")
    assert page.select_one(".languages [lang=zh-Hans]")["href"] == "?n=100&lang=zh-Hans"


def test_the_switch_on_a_reply_to_a_post_leads_to_the_page_that_has_the_form(teacher):
    for page, path in (
        (teacher.post("/join", {"code": "x"}), "/join"),
        (teacher.do("/manage/staff/name"), f"{teacher.root}/manage"),
        (teacher.post("//elsewhere.example/nothing"), "/"),
    ):
        assert page.select_one(".languages [lang=es]")["href"] == f"{path}?lang=es"


def test_switching_keeps_an_unfinished_practice_problem(student):
    path = student.open("/practice").path
    student.edit(path, "t=1/3")
    assert student.open("/practice?lang=es").path == path


def test_a_link_with_a_language_still_sets_up_its_problem(app):
    page = Browser(app, whole_page=True).open("/?a=1/2&lang=es")
    assert (language_of(page), page.value("a")) == ("es", "1/2")


def test_a_reply_is_in_its_pages_language_whatever_another_tab_has_chosen(student):
    student.open("/guide/1?lang=zh")
    reply = student.post("/guide/1", {"tab": "a"}, HTMX | {"Page-Language": "es"})
    assert reply.words("#undo") == "Deshacer"


@pytest.mark.slow
def test_students_in_three_languages_share_one_worker_at_once(tmp_path):
    def headings(tag):
        pages = (urlopen(f"{server.url}/{path}?lang={tag}").read().decode() for path in paths * 5)
        return {Document(page).words("#title, #prompt, .menu summary") for page in pages}

    paths = ["guide/1", "start", "labs/response"]
    with Server(tmp_path / "data", "--workers=1") as server, ThreadPoolExecutor(3) as students:
        seen = dict(zip(MENU, students.map(headings, MENU), strict=True))
    assert [len(each) for each in seen.values()] == [len(paths)] * 3
    assert all(text.startswith(MENU[tag]) for tag, texts in seen.items() for text in texts)
    prompts = {text.removeprefix(MENU[tag]) for tag, texts in seen.items() for text in texts}
    assert len(prompts) == 3 * len(paths)


def test_a_page_holds_no_other_languages_text(student):
    source = student.open("/guide/1?lang=es").source
    assert re.findall(r"[\u4e00-\u9fff]+", source) == ["中文", "简体"]


def test_the_api_is_the_same_in_every_language(student):
    for query in ("a=3/4&b=1/4&r=3/8&t=0.3&class=unique", "a=2&b=0&r=0"):
        english = student.client.get(f"/api/audit?{query}").data
        assert student.client.get(f"/api/audit?{query}", headers=accepting("es")).data == english


def test_an_error_that_the_framework_raises_is_translated(student):
    page = student.open("/no-such-page?lang=es")
    assert (page.status, language_of(page)) == (404, "es")
    assert "There is no page" not in page.source


def set_language(teacher, tag):
    return teacher.fill_in(teacher.look("/manage"), "#course", language=tag)


def test_a_courses_language_comes_before_the_browsers_and_after_a_persons_choice(teacher):
    student = teacher.admit("Sam")
    assert language_of(set_language(teacher, "es")) == "es"
    assert language_of(student.open("/class", headers=accepting("zh-CN"))) == "es"
    assert language_of(student.open("/labs", headers=accepting("zh-CN"))) == "zh-Hans"
    student.open("/labs?lang=en")
    assert language_of(student.open("/class")) == "en"


def test_the_projector_and_the_paper_keep_the_courses_language(teacher):
    teacher.open("/labs?lang=zh")
    pages = ("", "/projector", "/projector/guide/1", "/worksheet")

    def shown():
        return [teacher.look(each).node.attributes["lang"] for each in pages]

    assert shown() == ["zh-Hans"] * 4
    set_language(teacher, "es")
    assert shown() == ["zh-Hans", "es", "es", "es"]


def test_a_course_can_leave_the_language_to_the_browsers_again(teacher):
    set_language(teacher, "zh-Hans")
    page = set_language(teacher, "")
    assert (language_of(page), page.words(".banner.done")) == ("en", "Your changes are saved.")


def test_a_course_cannot_have_a_language_that_is_not_shipped(teacher):
    assert set_language(teacher, "de").status == 400
    assert teacher.look("/manage").select_one("[name=language][checked]")["value"] == ""


def test_a_copy_of_a_course_has_its_language(teacher):
    set_language(teacher, "es")
    copy = teacher.post("/teach", {"title": "Next term", "start": teacher.id})
    assert (copy.path != teacher.root, language_of(copy)) == (True, "es")


def test_one_courses_language_does_not_reach_another(app):
    first, second = Teacher(app), Teacher(app)
    set_language(first, "es")
    assert (language_of(first.look()), language_of(second.look())) == ("es", "en")


def test_no_script_or_style_has_words_of_its_own():
    def read(pattern):
        return "\n".join(path.read_text("utf-8") for path in folder_of("static").glob(pattern))

    code = re.sub(r"//.*|new Error\(.*|Source Sans", "", read("js/*/*.js"))
    assert re.findall(r"""["'`][A-Z][a-z]+[ .…].*""", code) == []
    assert re.findall(r'(?:content|--sign): *"[^"]*[a-z].*', read("css/*.css")) == [
        'content: "x" / "") {'
    ]


def test_every_text_that_a_script_asks_for_is_on_its_page_and_none_is_spare():
    scripts = " ".join(path.read_text("utf-8") for path in folder_of("static").glob("js/*/*.js"))
    template = (folder_of("templates") / "web/components/scripts.html").read_text("utf-8")
    states = {f"copy-{each}" for each in ("waiting", "copied", "failed")}
    assert set(re.findall(r'say\("([\w-]+)"', scripts)) | states == set(
        re.findall(r'"([\w-]+)": _\(', template)
    )


@pytest.mark.parametrize(
    ("query", "headers", "mark"),
    [
        ("", {"Accept-Language": "es-ES"}, ","),
        ("", {"Accept-Language": "es-MX"}, "."),
        ("?lang=es", {"Accept-Language": "en-US,es-US;q=0.9"}, "."),
        ("", {"Accept-Language": "es-ES", "Page-Language": "es-419"}, "."),
        ("", {"Accept-Language": "es-MX", "Page-Language": "es"}, ","),
    ],
)
def test_spanish_has_the_decimal_mark_of_the_browsers_region(student, query, headers, mark):
    student.edit("/examples/fraud", "beat=posterior", "solution=open")
    page = student.open(f"/examples/fraud{query}", headers=headers)
    assert f"1{mark}089" in page.words("#solution")
    assert page.words(".languages [aria-current]").startswith("Español")
    assert f"0{mark}286" in student.open(f"/{query}", headers=headers).words("#answers")


def test_a_choice_of_spanish_keeps_the_browsers_region(student):
    student.open("/learn?lang=es")
    assert language_of(student.open("/learn", headers=accepting("en,es-MX;q=0.5"))) == "es-MX"
