import pytest

from app.core.mixture import solve
from app.learn.generator import SEEDS, Case, generate, seed_for
from app.learn.practice.rules import SPECIAL_SKILLS
from tests.support import Browser
from tests.walkthrough import answers


def solved(seed):
    solution = solve(generate(seed).problem)
    return answers(solution.kind, str(solution.t), str(solution.posterior))


def test_a_practice_link_gives_everyone_the_same_problem(app, student):
    page = student.open("/practice")
    assert Browser(app).open(page.path).words(".lead") == page.words(".lead")


def test_practice_hides_the_panels_and_fixes_the_problem(student):
    page = student.edit("/practice/1", "panel-forward=open", "a=1", "preset=weak")
    assert not page.select(".chart")
    assert len(page.select("[data-refused]")) == 2


def test_mastery_survives_a_restart_and_a_reveal_earns_none(student, make_app):
    first, second = (seed_for(name, [Case.REVERSED]) for name in "xy")
    student.edit(f"/practice/{first}", *solved(first), "check", "solution=open")
    restarted = make_app()
    cookie = student.client.get_cookie(restarted.config["SESSION_COOKIE_NAME"])
    student = Browser(restarted, cookie=(cookie.key, cookie.value))
    assert "A reversed detector 1 of 2" in student.open("/practice").words("#mastery")
    page = student.edit(f"/practice/{second}", "solution=open", *solved(second), "check")
    assert "A reversed detector missed" in page.words("#mastery")


def test_a_revealed_problem_is_not_served_again(app):
    for _ in range(12):
        student = Browser(app)
        student.edit("/practice/2", "solution=open")
        following = int(student.open("/practice/next?after=2").path.rpartition("/")[2])
        assert generate(following).problem != generate(2).problem


@pytest.mark.whole_page
def test_the_result_says_what_the_list_of_skills_shows(student):
    seed = seed_for("x", [Case.UNIQUE])
    path, (kind, t, posterior) = f"/practice/{seed}", solved(seed)
    student.edit(path, kind, t, "check", "solution=open")
    page = student.edit(path, posterior, f"candidate={t.removeprefix('t=')}", "check")
    assert "Find the base rate 1 of 2 Find the forecast missed" in page.words("#mastery")
    assert page.words("#takeaway p").endswith("counts toward “Find the base rate”.")


def test_a_later_miss_on_an_earlier_problem_ends_the_run(student):
    early, *later = (seed_for(name, [Case.ENDPOINT]) for name in "xyz")
    student.edit(f"/practice/{early}", "class=unique", "check")
    for seed in later:
        page = student.edit(f"/practice/{seed}", *solved(seed), "check")
    assert "Special cases, mixed 1 of 5" in page.words("#mastery")
    page = student.edit(f"/practice/{early}", "t=1/7", "check")
    assert "Special cases, mixed 0 of 5" in page.words("#mastery")


def test_any_skill_can_be_chosen_at_once(student):
    link = student.open("/practice").with_text("a", "A reversed detector")["href"]
    assert generate(int(student.open(link).path.rpartition("/")[2])).case is Case.REVERSED


def test_the_special_cases_are_chosen_together_and_come_mixed(student):
    link = student.open("/practice").with_text("a", "Special cases, mixed")["href"]
    paths = (student.open(f"{link}&after={n}").path for n in range(30))
    served = {generate(int(path.rpartition("/")[2])).case for path in paths}
    assert served == {case for skill in SPECIAL_SKILLS for case in skill.cases}


@pytest.mark.parametrize("skill", SPECIAL_SKILLS, ids=lambda skill: skill.id)
def test_no_special_case_is_named_or_can_be_asked_for_before_it_is_solved(student, skill):
    missed, seed = (seed_for(name, skill.cases) for name in "xy")
    student.edit(f"/practice/{missed}", "solution=open")
    source = student.open(f"/practice/{seed}").source
    assert skill.name not in source
    assert f"skill={skill.id}" not in source
    paths = (student.open(f"/practice/next?skill={skill.id}&after={n}").path for n in range(15))
    assert len({generate(int(path.rpartition("/")[2])).case for path in paths}) > 1


@pytest.mark.parametrize("seed", range(SEEDS, SEEDS + 8))
def test_a_percent_without_its_sign_costs_no_streak(student, seed):
    t, forecast = (f"{float(100 * share):.3g}" for share in generate(seed).story.answers)
    path = f"/practice/{seed}"
    page = student.edit(path, "class=unique", f"t={t}", f"posterior={forecast}", "check")
    assert all("add %" in page.words(f"#note-{name}") for name in ("t", "posterior"))
    page = student.edit(path, f"t={t}%", f"posterior={forecast}%", "check")
    assert "Find the base rate 1 of 2 Find the forecast 1 of 2" in page.words("#mastery")


def test_a_beats_check_leaves_a_draft_on_another_beat_unchecked(student):
    page = student.edit("/practice/1", "t=1/7", "class=incompatible", "check=class")
    assert page.verdict("class") in ("correct", "wrong")
    assert page.verdict("t") == "empty"


def test_no_count_gives_a_verdict_away_during_a_pause(teacher):
    teacher.do("/plan", add="practice")
    sam, path = teacher.admit("Sam"), f"/class/practice/{SEEDS}"
    sam.edit(path, "layout=beats")
    teacher.set("paused=on")
    page = sam.edit(path, *solved(SEEDS), "check")
    assert not page.select("#mastery")
    assert "solved" not in page.words("#sheet")
    teacher.set("paused=off")
    assert "1 of 3 solved" in sam.open(path).words("#sheet")


@pytest.mark.own_language
def test_a_checked_keyword_is_not_a_draft_in_another_language(student, pseudo_language):
    seed = seed_for("", [Case.OUT_OF_REACH])
    assert student.edit(f"/practice/{seed}", *solved(seed), "check").audit == "pass"
