import re
from io import BytesIO
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.markup import Page
from tests.support import everything_stored

COWS = {"positives": "45", "n": "150", "sensitivity": "96%", "specificity": "89%"}
COUNTED = {
    "rates": "counted",
    "true_positives": "48",
    "with_condition": "50",
    "true_negatives": "89",
    "without_condition": "100",
}
GRID = {"name": ["cat", "dog"], "count": [80, 20, 5, 95], "new": [300, 700]}
THREE = {"name": list("abc"), "count": [8, 1, 1, 1, 8, 1, 0, 0, 0], "new": [5, 4, 1]}


def survey(browser, **changes):
    return browser.open(f"/estimate?{urlencode(COWS | changes)}")


def classifier(browser, **changes):
    return browser.open(f"/estimate/classifier?{urlencode(GRID | changes, doseq=True)}")


def cells(page, name):
    return [each["value"] for each in page.select(f"#numbers [name={name}]")]


def test_it_is_in_the_main_navigation(student):
    assert (
        student.open("/").select_one('nav[aria-label=Site] [href="/estimate"]').text == "Your data"
    )


def test_a_survey_gets_its_prevalence_and_both_predictive_values(student):
    page = survey(student, method="blaker")
    assert page.words("#prevalence") == "22.4%"
    assert [cell.text for cell in page.select("#quantities td")] == [
        *("30.0%", "22.8% to 37.9%", "22.4%", "13.9% to 31.7%"),
        *("71.5%", "58.5% to 80.2%", "98.7%", "98.0% to 99.3%"),
    ]
    methods = page.words("#methods")
    assert "Blaker, H. (2000)" in methods
    assert "Clopper" not in methods
    assert "We assumed" in methods


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"specificity": "3%"}, "usually means a slip"),
        ({"sensitivity": "80%", "specificity": "11%"}, "the specificity is 89%"),
        ({"specificity": "11%"}, "the specificity is 89%"),
        ({"positives": "3"}, "would give 16.5 positives among 150, on average. You found 3."),
        ({"positives": "31%"}, "rounded to 47 positives"),
        ({"sensitivity": "48/50"}, "taken as exact"),
        ({"sensitivity": "４８／５０"}, "taken as exact"),
        ({"sensitivity": "30%", "specificity": "70%"}, "the test is blind"),
        (COUNTED | {"true_positives": 1, "with_condition": 1, "true_negatives": 10}, "misses the"),
        (COUNTED | {"true_negatives": "4"}, "does not prove that the test is blind"),
    ],
)
def test_a_survey_says_what_is_odd_about_it(student, changes, words):
    assert words in survey(student, **changes).words("#result")
    assert words not in survey(student).words("#result")


def test_a_refused_survey_keeps_what_was_typed_and_shows_no_result(student):
    page = survey(student, **COUNTED | {"true_positives": "51", "n": "many"})
    assert "more than the 50" in page.words("#note-true_positives")
    assert (page.value("n"), page.verdict("n"), page.select("#result")) == (
        "many",
        "unreadable",
        [],
    )


def test_the_saved_table_holds_the_numbers_and_what_they_came_from(student):
    rows = student.download(survey(student, **COUNTED).select_one("#save-table")["href"])
    table = {row["quantity"]: row for row in rows}
    assert table["True prevalence"]["estimate"] == "0.223529"
    assert table["True prevalence"]["method"] == "Lang–Reiczigel"
    assert [table[name]["estimate"] for name in ("Tested", "Specificity")] == ["150", "0.89"]


def test_the_saved_figure_draws_the_bars_to_scale_and_keeps_names_as_text(student):
    page = classifier(student, name=["<b>&cat", "dog"])
    reply = student.client.get(page.select_one("#save-figure")["href"])
    figure = ElementTree.fromstring(reply.data)
    assert reply.mimetype == "image/svg+xml"
    assert "<b>&cat" in [each.text for each in figure.findall(".//{*}text")]
    widths = [float(bar.get("width")) for bar in figure.findall("{*}g/{*}rect")]
    assert [width / widths[0] * 0.3 for width in widths] == pytest.approx(
        [0.3, 1 / 3, 0.7, 2 / 3], abs=0.001
    )


def test_a_name_stays_text_in_the_saved_table(student):
    rows = student.download(
        classifier(student, name=["=1+1", "0"]).select_one("#save-table")["href"]
    )
    assert [(row["class"], row["corrected_share"], row["weight"]) for row in rows] == [
        ("'=1+1", "0.333333", "0.666667"),
        ("0", "0.666667", "1.33333"),
    ]


@pytest.mark.parametrize(
    ("changes", "case", "words"),
    [
        ({}, "Unique", "Yes. The predictions on the new cases differ"),
        ({"new": [85, 115]}, "Unique", "do not show that they did"),
        ({"new": [2, 98]}, "No mix fits exactly", "no more than chance explains"),
        ({"new": [999, 1]}, "Incompatible", "The data contradict the classifier"),
        ({"new": [1, 999]}, "Incompatible", "no true class gives it less often than 5%"),
        (
            {"count": [5, 5, 9, 9], "new": [1, 1]},
            "Not identified",
            "“cat” and “dog” cannot be told",
        ),
        ({"count": [11, 9, 9, 11], "new": [1, 1]}, "Unique", "do not rely on the result"),
    ],
)
def test_a_classifier_says_which_case_holds(student, changes, case, words):
    page = classifier(student, **changes)
    assert page.words("#case").startswith(case)
    assert words in page.words("#result")


def test_a_negative_share_stays_in_view_under_the_most_likely_mix(student):
    page = classifier(student, new=[2, 98])
    assert [it.text for it in page.select("#shares b")] == ["0%", "100%"]
    exact, predicted, residual = (it.text.split()[0] for it in page.select("#solution td")[:3])
    assert (exact, predicted, residual) == ("−4.0%", "2", "−3.0")
    assert not re.search("contradict|incompatible", page.words("#result"), re.IGNORECASE)


def test_one_page_takes_a_paste_files_or_typed_counts(student):
    for address in ("classifier", "paste", "files"):
        page = student.open(f"/estimate/{address}")
        assert [len(page.select(it)) for it in ("textarea", "[type=file]", "#numbers")] == [2, 2, 1]
        assert [it.text for it in page.select(".estimate-tabs [aria-current]")] == ["A classifier"]


def test_a_zero_row_gets_its_message_and_its_class_can_be_removed(student):
    page = classifier(student, **THREE)
    assert "No labelled case is truly “c”" in page.words("#note-grid")
    assert not page.select("#result")
    page = classifier(student, **THREE, change="remove-2")
    assert (cells(page, "count"), cells(page, "new")) == (["8", "1", "1", "8"], ["5", "4"])
    assert "remove" not in page.select_one("#save-table")["href"]


def test_the_grid_can_be_turned_round_and_made_larger(student):
    assert cells(classifier(student, change="swap"), "count") == ["80", "5", "20", "95"]
    page = classifier(student, change="add")
    assert cells(page, "count") == ["80", "20", "", "5", "95", "", "", "", ""]
    assert not page.select("#result")


def test_an_address_that_was_cut_short_says_so(student):
    page = classifier(student, new=[300])
    assert page.status == 400
    assert "cut short" in page.words("main")


@pytest.mark.own_language  # the example has its own names
def test_a_paste_is_shown_for_checking_and_is_not_solved(student):
    page = student.open(student.open("/estimate/paste").select_one("#example")["href"])
    assert (cells(page, "name"), cells(page, "new")) == (
        ["cat", "dog", "fox"],
        ["150", "290", "560"],
    )
    assert not page.select("#result, #shares")


def test_a_paste_with_an_open_question_has_no_grid_to_confirm(student):
    form = {"matrix": ",yes,no\nyes,45,10\nno,5,40", "rows": "states", "reports": "0 300\n1 700"}
    page = student.post("/estimate/paste", form)
    assert not page.select("#numbers")
    (option,) = (
        it.select_one("input") for it in page.select(".open label") if "“0” is “no”" in it.text
    )
    page = student.post("/estimate/paste", form | {option["name"]: option["value"]})
    assert cells(page, "new") == ["700", "300"]


def test_two_files_are_counted_with_no_cookie_and_nothing_stored(app, db):
    before = everything_stored(db)
    files = {"labelled": b"y_true,y_pred\n0,0\n0,1\n1,1\n1,1\n0,0", "new": b"y_pred\n1\n1\n0"}
    data = {name: (BytesIO(text), "a.csv") for name, text in files.items()}
    reply = app.test_client().post("/estimate/files", data=data)
    assert (cells(Page(reply), "count"), cells(Page(reply), "new")) == (list("2102"), list("12"))
    assert "Set-Cookie" not in reply.headers
    assert everything_stored(db) == before


def confirmed(browser, page, **changes):
    entries = [(it["name"], it["value"]) for it in page.select("#numbers input")]
    return browser.open(f"/estimate/classifier?{urlencode([*entries, *changes.items()])}")


def test_rows_that_were_left_out_are_in_the_result_its_address_and_its_files(student):
    files = {
        "labelled": b"y_true,y_pred\n0,0\n0,1\n1,1\n1,1\n0,0\n,1\n1,\n0,",
        "new": b"id,y_pred\n1,1\n2,1\n3,0\n4,",
    }
    page = student.post("/estimate/files", {it: (BytesIO(files[it]), "a.csv") for it in files})
    page = confirmed(student, confirmed(student, page, change="swap"), change="swap")
    assert "Cases left out: 3 labelled, and 1 new." in page.words("#result .banner")
    assert "left out: 3 labelled and 1 new" in page.words("#methods")
    row = student.download(page.select_one("#save-table")["href"])[0]
    assert (row["all_labelled_left_out"], row["all_new_left_out"]) == ("3", "1")
    assert (
        "3 labelled, and 1 new" in student.client.get(page.select_one("#save-figure")["href"]).text
    )
    assert "left out" not in classifier(student).words("main")


def test_the_cases_of_a_removed_class_are_added_to_those_left_out(student):
    page = classifier(student, **THREE, left_out_labelled=5, change="remove-2")
    assert "left out: 7 labelled and 1 new" in page.words("#methods")
    assert "left out: 7 labelled" in confirmed(student, page).words("#methods")


def test_a_number_left_out_that_is_no_count_gives_no_result(student):
    page = classifier(student, left_out_new="-3")
    assert not page.select("#result")
    assert page.select_one("#left_out_new")["aria-invalid"] == "true"


def test_a_damaged_workbook_is_refused_by_its_own_entry(student):
    files = {"labelled": (BytesIO(b"PK\x03\x04 torn"), "a.xlsx"), "new": (BytesIO(b""), "b.csv")}
    page = student.post("/estimate/files", files)
    assert "may be damaged" in page.words("#note-matrix")


@pytest.mark.slow
def test_any_counts_give_a_page_and_its_files(student):
    counts = st.sampled_from([0, 0, 1, 2, 50, 10**9])
    rates = st.sampled_from(["0", "1", "1/2", "0.5000001", "1e-30", "0.97"])

    def check(page):
        assert page.status == 200
        assert "nan" not in page.words("#result").lower().split()
        for link in page.select("#take-away a"):
            assert student.client.get(link["href"]).status_code == 200

    @settings(max_examples=100)
    @given(st.lists(counts, min_size=12, max_size=12), rates, rates)
    def both(numbers, sensitivity, specificity):
        check(classifier(student, name=list("abc"), count=numbers[:9], new=numbers[9:]))
        hits, right, also_right = (sorted(numbers[n : n + 2]) for n in (0, 2, 4))
        sample = dict(zip(("positives", "n"), hits, strict=True))
        check(survey(student, **sample, sensitivity=sensitivity, specificity=specificity))
        check(
            survey(
                student,
                **sample,
                **dict(zip(COUNTED, ["counted", *right, *also_right], strict=True)),
            )
        )

    both()


@pytest.mark.whole_page
def test_lab_6_leads_to_the_same_estimate(student):
    link = student.edit("/labs/samples", "own-counts_own-hits=60").select_one("#leads-to")["href"]
    page = student.open(link)
    assert (page.value("positives"), page.value("true_negatives")) == ("60", "3308")
    assert page.words("#prevalence") == "1.6%"


@pytest.mark.whole_page
def test_lab_7_passes_the_paste_in_a_link_on(student):
    lab = student.open("/labs/states?task=3&matrix=40+5%0A10+45&rows=reports&reports=3+7")
    page = student.open(lab.select_one("#leads-to")["href"])
    assert cells(page, "count") == ["40", "10", "5", "45"]


def test_a_mix_that_fits_exactly_has_one_interval_for_each_class(student):
    counts = "".join(f"&count={it}" for it in (80, 10, 10, 10, 80, 10, 10, 10, 80))
    path = f"/estimate/classifier?name=a&name=b&name=c{counts}&new=300&new=300&new="
    fitting, negative = (student.open(f"{path}{last}").words("#exact") for last in (400, 5))
    assert ("% to " in fitting, "not limited" in fitting) == (False, False)
    assert ("% to " in negative, "not limited" in negative) == (True, True)
