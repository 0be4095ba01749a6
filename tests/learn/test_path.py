import pytest

from tests import walkthrough
from tests.support import Browser

PAGES = """/ /learn /start /guide /guide/3 /examples /lesson /lesson/shift /practice /labs
    /labs/states /diagnosis/second-test /estimate /join /teach"""


def way_on(student):
    link = student.open("/learn").select_one("#continue")
    return link.text, link["href"]


def statuses(student):
    return [each.text for each in student.open("/learn").select(".stop-status")]


def test_the_menu_has_six_entries(student):
    menu = student.open("/").words(".masthead nav > a")
    assert menu == "Learn Board Labs Your data Join Teach"


@pytest.mark.parametrize(
    "path", ["/learn", "/start", "/guide/2", "/examples", "/lesson", "/practice"]
)
def test_every_page_of_the_path_is_under_learn(student, path):
    assert student.open(path).words(".masthead nav > [aria-current]") == "Learn"


def test_a_newcomer_starts_with_the_story(student):
    assert way_on(student) == ("Start", "/start")
    assert statuses(student) == ["10 min", "45 min", "15 min", "20 min", "0 of 9 skills"]


def test_it_continues_where_the_student_stopped(student):
    student.edit("/start", "beat=why")
    assert way_on(student) == ("Continue", "/start")
    student.edit("/guide/2", "prediction=rise")
    assert way_on(student) == ("Continue at step 2", "/guide/2")
    student.edit("/guide/2", *walkthrough.GUIDE["guide/2"])
    assert way_on(student) == ("Continue at step 3", "/guide/3")
    student.edit("/labs/shift", "beat=survivor")
    assert way_on(student) == ("Continue at step 3", "/guide/3")
    student.edit("/practice/7", "t=1/2")
    assert way_on(student) == ("Continue", "/practice")
    student.edit("/diagnosis/second-test/7", "ppv-1=1/2")
    assert way_on(student) == ("Continue", "/diagnosis/second-test")
    assert statuses(student)[:3] == ["Started", "1 of 9 pages done", "15 min"]


def test_a_finished_stop_leads_to_the_next(student):
    student.edit("/start", "common_sick=200", "repeats_repeats=1", "matched_sick=200")
    student.edit("/start", "coin_sick=0", "impossible_sick=0")
    assert (statuses(student)[0], way_on(student)) == ("Done", ("Start", "/guide"))


@pytest.mark.parametrize("path", PAGES.split())
def test_a_page_has_a_description_and_a_preview(student, path):
    page = student.open(path)
    said = {it.get("property") or it.get("name"): it.get("content") for it in page.select("meta")}
    assert said["description"] == said["og:description"]
    assert 30 < len(said["description"]) < 300
    assert said["og:title"]
    assert student.client.get(said["og:image"]).data.startswith(b"\x89PNG")


def test_the_preview_has_the_public_address(make_app):
    page = Browser(make_app(public_url="https://example.edu/rates")).open("/rates/start")
    image = page.select_one("[property='og:image']")["content"]
    assert image.startswith("https://example.edu/rates/static/")


def test_the_path_names_each_thing_as_its_own_page_does(student):
    path = student.open("/learn")
    _, guide, _, lesson, _ = (each.text for each in path.select(".stop h2 a"))
    assert guide in student.open("/guide").words("head title")
    assert lesson == student.open("/lesson").words("h1")
    assert path.select("main a[href='/lesson/shift']")


def test_the_labs_say_which_are_started(student):
    student.edit("/labs/shift", "beat=survivor")
    assert student.open("/labs").words(".labs .tag") == "started"
