"""A lecture of the instructor's own: the editors, the plan, the projector and the votes."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from app.courses.plans.kinds.question import rules as question
from app.courses.plans.kinds.scenario import rules as scenario
from tests.authored import CHOICE, SCENARIO, TEXT
from tests.browser.driving import PHONE, WALL, by_touch, join, meets_the_standards, press, teach
from tests.support import Remote, Teacher

# The parts of the projector that are off the wall, or that overflow the room they were given.
OFF_THE_WALL = """() => {
  const outside = (box, room) => box.bottom > room.bottom + 1 || box.right > room.right + 1
      || box.top < room.top - 1;
  const wall = document.getElementById("wall").getBoundingClientRect();
  const screen = {top: 0, bottom: innerHeight, right: innerWidth};
  const check = (selector, room) => [...document.querySelectorAll(selector)].filter(
      each => each.checkVisibility() && outside(each.getBoundingClientRect(), room));
  const parts = "#wall :is(h1, p, li:not(.wall-texts *), .wall-texts, tr, .still)";
  return [...check(parts, wall), ...check("#live > *, button", screen)]
      .map(each => each.textContent.slice(0, 40));
}"""


def fill(page, entries):
    for name, text in entries.items():
        if (radio := page.locator(f'[type=radio][name={name}][value="{text}"]')).count():
            radio.check()
        else:
            page.fill(f"[name={name}]", text)


def on_the_wall(teacher, root):
    projector = teacher.context.new_page()
    projector.set_viewport_size(WALL)
    projector.goto(f"{root}/projector")
    return projector


def click(projector, expected, key="PageDown"):
    """Press the clicker, once its button says what is expected."""
    expect(projector.locator("#next")).to_contain_text(expected)
    assert projector.evaluate(OFF_THE_WALL) == []
    projector.keyboard.press(key)


def counts(projector, label):
    return projector.locator("#results tr", has_text=label).locator("td b")


@pytest.fixture
def prepared(visit, server):
    """A class that is set up without a browser, and a browser that holds its key."""
    teacher = Teacher(Remote(server))
    link = teacher.look("/manage").words("[data-instructor-link]")
    page = visit(f"/teach/open#{link.partition('#')[2]}", viewport=WALL)
    page.wait_for_url(f"**{teacher.root}")
    return teacher, page


def test_a_lecture_on_the_instructors_own_scenario_with_two_votes(visit):
    teacher, code = teach(visit)
    root = teacher.url
    teacher.get_by_role("link", name="Plan").click()
    teacher.get_by_role("link", name="Write a scenario").click()
    fill(teacher, SCENARIO | {"rate": "5"})
    expect(teacher.locator("#faults")).to_contain_text("For a percent, add %")
    teacher.locator("[name=rate]").press_sequentially("%")
    expect(teacher.locator("#preview")).to_contain_text("“reactive” for 140 of 1,000 cases")
    expect(teacher.locator("#faults")).to_be_hidden()
    expect(teacher.locator("#preview-failed")).to_be_hidden()
    teacher.get_by_role("button", name="Add it to the plan").click()
    teacher.select_option("#far-move [name=place]", label="3")
    teacher.get_by_role("button", name="Move it").click()
    teacher.get_by_role("button", name="Move Step 1 down").click()
    expect(teacher.locator("#plan b").nth(1)).to_have_text("Scenario 1")
    expect(teacher.get_by_role("button", name="Move Step 1 down")).to_be_focused()

    projector = on_the_wall(teacher, root)
    phone = {"viewport": PHONE, "has_touch": True}
    students = [join(visit, code, f"Student {number}", **phone) for number in (1, 2, 3)]
    projector.get_by_role("button", name="Hold everyone here").click()
    click(projector, "start the vote")
    projector.get_by_role("button", name="End the vote").click()

    def vote(*choices):
        for student, choice in zip(students, choices, strict=True):
            student.get_by_role("button", name=choice, exact=True).tap()
            expect(student.locator("#counted")).to_contain_text(choice)
            expect(student.locator("#counted")).to_be_in_viewport()
        expect(projector.locator("#progress")).to_contain_text("3 of 3 have answered")

    click(projector, "vote on Scenario 1")
    for page in (projector, *students):
        expect(page.locator("#givens")).to_contain_text(SCENARIO["story"])
    vote("90%", "90%", "30%")
    click(projector, "show and discuss")
    expect(counts(projector, "90%")).to_have_text(["2"])
    expect(projector.locator(".mark")).to_have_count(0)
    expect(students[0].get_by_role("button", name="30%")).to_be_disabled()
    click(projector, "vote again", key="ArrowRight")
    vote("30%", "90%", "30%")
    meets_the_standards(students[2])
    click(projector, "reveal")
    expect(counts(projector, "30%")).to_have_text(["1", "2"])
    expect(counts(projector, "90%")).to_have_text(["2", "1"])
    expect(students[0].locator("#solution")).to_contain_text("30%. That is the nearest")
    meets_the_standards(projector)
    projector.set_viewport_size(WALL)

    click(projector, "back to the page")
    first = students[0]
    first.wait_for_url("**/class/scenarios/1")
    expect(first.locator("#beat")).to_have_attribute("data-beat", "match")
    by_touch(first, "candidate=5%", "beat=class", "class=unique", "check=class")
    by_touch(first, "beat=t", "t=14%")
    expect(first.locator("#note-t")).to_contain_text("cases that were reported as “reactive”")
    by_touch(first, "t=5%", "beat=posterior", "posterior=45/140")
    expect(first.locator("#feedback")).to_contain_text("Your guess was 90%")
    expect(projector.locator("#progress")).to_contain_text("1 of 3 done")
    projector.keyboard.press("b")
    expect(first.locator(".paused")).to_be_visible()
    expect(projector.locator("#states")).to_contain_text("Paused")


def test_a_typed_vote_survives_polls_and_a_lost_one_is_not_called_counted(visit, prepared):
    teacher, _ = prepared
    teacher.set("vote=first guide/1 t")
    student, other = join(visit, teacher.code, "Sam"), teacher.admit("Kim")
    student.locator("[name=answer]").press_sequentially("1/")
    other.vote("3/8")
    student.wait_for_timeout(2500)
    student.route(
        "**/class/vote*", lambda r: r.abort() if r.request.method == "POST" else r.fallback()
    )
    student.keyboard.type("4\n")
    expect(student.locator("#unconfirmed")).to_be_visible()
    expect(student.locator("#counted")).to_have_count(0)
    student.unroute("**/class/vote*")
    student.keyboard.press("Enter")
    expect(student.locator("#counted")).to_contain_text("1/4")
    expect(student.locator("#unconfirmed")).to_be_hidden()
    student.get_by_role("button", name="undefined").click()
    expect(student.locator("#counted")).to_contain_text("undefined")
    teacher.set("vote=second guide/1 t")
    expect(student.locator("[name=answer]")).to_have_value("")


def test_a_vote_that_was_typed_and_not_sent_is_kept_but_not_counted(visit, prepared):
    teacher, _ = prepared
    teacher.do("/questions/new", **TEXT)
    teacher.set("vote=first questions/1 answer")
    student = join(visit, teacher.code, "Sam")
    answer, unsent = student.locator("#ballot [name=answer]"), student.locator("#unsent-vote")
    answer.press_sequentially("Why is r not t")
    expect(unsent).to_be_hidden()
    teacher.set("vote=discuss questions/1 answer")
    expect(unsent).to_contain_text("Why is r not t")
    expect(unsent).to_be_visible()
    teacher.set("vote=second questions/1 answer")
    expect(answer).to_have_value("Why is r not t")
    expect(unsent).to_be_hidden()
    assert teacher.export("votes") == []
    answer.press("Enter")
    expect(student.locator("#counted")).to_contain_text("Why is r not t")

    answer.fill("Another thought")
    teacher.set("vote=")
    student.wait_for_url("**/class/guide")
    expect(unsent).to_contain_text("Another thought")
    unsent.get_by_role("button").click()
    student.reload()
    expect(unsent).to_be_hidden()
    assert [row["Answer"] for row in teacher.export("votes")] == ["Why is r not t"]


@pytest.mark.parametrize(("draw", "sent"), [(0, "yes"), (1, "yes"), (2, "yes"), (3, "no")])
def test_the_device_flips_the_coin_once_and_sends_only_its_reply(visit, prepared, draw, sent):
    teacher, _ = prepared
    teacher.do("/plan", add="labs/response")
    teacher.set("survey=ask asleep")
    student, posts = join(visit, teacher.code, "Sam"), []
    student.on("request", lambda it: it.method == "POST" and posts.append(parse_qs(it.post_data)))
    student.route(
        "**/class/vote*", lambda r: r.abort() if r.request.method == "POST" else r.fallback()
    )
    for coin in (draw, 3 - draw):  # the first reply is lost, and the page is loaded again
        student.evaluate(f"void (crypto.getRandomValues = numbers => numbers.fill({coin}))")
        student.get_by_role("button", name="Yes", exact=True).click()
        if coin == draw:
            expect(student.locator("#unconfirmed")).to_be_visible()
            student.unroute("**/class/vote*")
            student.reload()
    told = "chose the truth" if sent == "yes" else "chose a lie"
    expect(student.locator("#counted")).to_contain_text(told, use_inner_text=True)
    assert [post["reply"] for post in posts] == [[sent]] * 2
    assert posts[1].keys() == {"csrf_token", "owner", "stamp", "asked", "reply"}


def test_nothing_falls_off_the_wall(prepared):
    teacher, projector = prepared

    def words(length, start=0):
        return (f"{start} " + "Wide words grow " * length)[:length].strip()

    names = ("cases", "detector", "s", "n", "positive", "negative")
    longest = {name: words(scenario.MAX_NAME, n) for n, name in enumerate(names)}
    longest |= {"title": words(scenario.MAX_TITLE), "story": words(scenario.MAX_STORY)}
    asked = {"prompt": words(question.MAX_PROMPT), "explanation": words(question.MAX_EXPLANATION)}
    options = enumerate(question.OPTION_ENTRIES.values())
    teacher.do("/scenarios/new", **SCENARIO | longest)
    teacher.do(
        "/questions/new",
        **CHOICE | asked | {it: words(question.MAX_OPTION, n) for n, it in options},
    )
    teacher.do("/questions/new", **TEXT | asked)
    for id in ("labs/response", "labs/shift", "lesson/edges", "lesson/shift", "practice"):
        teacher.do("/plan", add=id)
    students = [teacher.admit("Sam") for _ in range(12)]
    wrong = ["3/8", "1/2", "3/4", "1/8", "2", "8", "1/3", "1/16", "0.375", "37.5%", "1/4", "1"]
    teacher.set("survey=ask asleep")
    for number, (student, text) in enumerate(zip(students, wrong, strict=True), 1):
        student.post("/class/vote", {"asked": "asleep", "reply": "yes"})
        for id in ("guide/1", "scenarios/1"):
            student.edit(f"/class/{id}", f"t={text}", f"posterior={text}", "check")
        student.edit("/class/guide/3", f"candidate={number}/13", "keep")
        student.edit("/class/questions/2", f"answer={words(question.MAX_WRITTEN, number)}")
    teacher.set("pace=guide", "paused=on", "solutions=off", "vote=second questions/1 answer")
    students[0].vote("A")

    shown = ["guide/1 t", "guide/1 posterior", "scenarios/1 posterior", "questions/2 answer"]
    voted = [*shown, "questions/1 answer", "labs/shift pair-A", "guide/1 forecast"]
    for control in (
        *(f"pace={id}" for id in teacher.plan()),
        *(f"answers={each}" for each in (*shown, "guide/3 ")),
        *(f"vote={stage} {each}" for each in voted for stage in ("first", "discuss", "reveal")),
        *("survey=ask asleep", "survey=count asleep"),
    ):
        teacher.set(control)
        projector.goto(f"{teacher.root}/projector")
        projector.evaluate("document.fonts.ready")
        assert projector.evaluate(OFF_THE_WALL) == [], control
        assert projector.evaluate("document.documentElement.scrollHeight") <= WALL["height"]


def test_the_wall_fits_again_when_a_poll_brings_more(prepared):
    teacher, projector = prepared
    long = {name: f"{name} " + "long words " * 8 for name in question.OPTION_ENTRIES.values()}
    teacher.do("/questions/new", **CHOICE | long | {"prompt": "A long question. " * 17})
    projector.goto(f"{teacher.root}/projector")
    teacher.set("vote=first questions/1 answer")
    expect(projector.locator("#stage")).to_be_visible()
    assert projector.evaluate(OFF_THE_WALL) == []


def test_the_menus_of_the_projector_choose_a_page_and_a_question(prepared):
    teacher, projector = prepared
    projector.goto(f"{teacher.root}/projector")
    projector.get_by_role("button", name="Pages").click()
    projector.wait_for_timeout(1200)  # a poll must not close it
    teacher.admit("Sam")
    expect(projector.locator("#progress")).to_contain_text("of 1")
    projector.get_by_role("button", name="Step 2").click()
    expect(projector.locator("#pages")).to_be_hidden()
    expect(projector.locator(".page-name")).to_have_text("Step 2")
    projector.get_by_role("button", name="Ask the room").click()
    projector.locator("#questions").get_by_role("button", name="Vote").first.click()
    expect(projector.locator("#givens")).to_contain_text("two rates swap")


def test_the_roster_follows_its_filter_as_it_is_typed(prepared):
    teacher, dashboard = prepared
    teacher.admit("Zoë")
    teacher.admit("Sam").edit("/class/guide/1", "t=1/2", "t=1/3", "t=1/5")
    names = dashboard.locator("#roster tbody bdi")
    dashboard.get_by_label("Search").press_sequentially("zoe")
    expect(names).to_have_text(["Zoë"])
    press(dashboard, "paused=on")
    expect(dashboard.get_by_role("button", name="Resume")).to_be_visible()
    assert names.all_inner_texts() == ["Zoë"]
    dashboard.get_by_label("Search").fill("")
    dashboard.get_by_label("Stuck only").check()
    expect(names).to_have_text(["Sam"])


def test_an_editor_warns_before_its_text_is_lost(prepared):
    teacher, page = prepared
    page.goto(f"{teacher.root}/questions/new")
    page.click("[name=prompt]")
    page.keyboard.type("Half a thought")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Dashboard").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    expect(page.locator("[name=prompt]")).to_have_value("Half a thought")


def test_the_new_pages_of_a_student_meet_the_standards(visit, prepared):
    teacher, _ = prepared
    teacher.do("/plan/ready", ready="90")
    for id in ("lesson/table", "lesson/shift", "practice"):
        teacher.do("/plan", add=id)
    student = join(visit, teacher.code, "Sam")
    for id in (
        "scenarios/1",
        "questions/1",
        "questions/3",
        "lesson/table",
        "lesson/shift",
        "practice",
    ):
        student.goto(f"/class/{id}")
        meets_the_standards(student)
    for control in ("survey=ask asleep", "vote=first scenarios/1 t"):
        teacher.set(control)
        student.goto("/class")
        meets_the_standards(student)
