import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, meets_the_standards
from tests.scored import LABELLED_CSV, NEW_CSV

MEDICAL = "\tPositive\tNegative\nPositive\t45\t10\nNegative\t5\t40"


def field(page, name):
    return page.locator(f"#field-{name}")


def choose(page, option):
    page.locator("#questions label", has_text=option).click()


def pasted(visit, **options):
    page = visit("/estimate/paste", **options)
    field(page, "matrix").fill(MEDICAL)
    field(page, "reports").fill("Negative 300\nPositive 700")
    choose(page, "a true class")
    return page


def upload(page, name, text):
    file = {"name": "cases.csv", "mimeType": "text/csv", "buffer": text.encode()}
    field(page, name).set_input_files(file)


def test_a_survey_on_a_phone_from_typing_to_the_paper(visit):
    page = visit("/estimate", viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    typed = {"positives": "45", "n": "150", "sensitivity": "96%", "specificity": "89%"}
    for name, text in typed.items():
        field(page, name).fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#prevalence")).to_be_in_viewport()
    page.click("#copy-methods")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert "true prevalence of 22.4%" in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        page.click("#save-figure")
    assert download.value.suggested_filename == "prevalence.svg"
    with page.expect_download() as download:
        page.click("[data-save=png]")
    assert download.value.suggested_filename == "prevalence.png"
    meets_the_standards(page)


@pytest.mark.parametrize(
    ("path", "control"),
    [
        ("/estimate?positives=45&n=150&sensitivity=.96&specificity=.89&method=wilson", "#field-n"),
        (
            "/estimate/classifier?name=a&name=b&count=8&count=2&count=1&count=9&new=3&new=7",
            "#name-0",
        ),
    ],
)
def test_a_result_is_hidden_while_the_form_differs_from_it(visit, path, control):
    page = visit(path)
    figure, before = page.locator("[data-picture]"), page.input_value(control)
    expect(figure).to_be_visible()
    page.fill(control, "200")
    expect(figure).to_be_hidden()
    expect(page.locator("#save-table")).to_be_hidden()
    page.fill(control, before)
    expect(figure).to_be_visible()


def test_a_paste_is_asked_about_corrected_and_then_solved(visit):
    page = pasted(visit)
    field(page, "reports").fill("0    300\n1    700")
    expect(page.locator(".open")).to_contain_text("Which is which?")
    meets_the_standards(page)
    choose(page, "“0” is “Negative”")
    page.fill("#count-0-0", "40")
    meets_the_standards(page)
    page.keyboard.press("Enter")
    expect(page.locator("#shares b").first).to_have_text("85.5%")
    meets_the_standards(page)


def test_a_correction_outlasts_a_new_list_and_a_reload_but_not_a_new_matrix(visit):
    page = pasted(visit)
    page.fill("#count-0-0", "44")
    field(page, "reports").fill("Negative 1\nPositive 2")
    expect(page.locator("#new-0")).to_have_value("2")
    expect(page.locator("#count-0-0")).to_have_value("44")
    page.reload()
    expect(page.locator("#count-0-0")).to_have_value("44")
    field(page, "matrix").fill(MEDICAL.replace("10", "11"))
    expect(page.locator("#count-0-0")).to_have_value("45")


def test_an_old_reading_is_hidden_until_the_server_answers_for_the_new_text(visit):
    page = pasted(visit)
    expect(page.locator("#estimate")).to_be_visible()
    page.route("**/estimate/files", lambda route: route.abort())
    field(page, "reports").fill("Negative 1\nPositive 2")
    expect(page.locator("#progress")).to_contain_text("did not answer")
    expect(page.locator("#estimate")).to_be_hidden()
    page.unroute("**/estimate/files")
    page.click("#retry button")
    expect(page.locator("#estimate")).to_be_visible()
    expect(page.locator("#new-0")).to_have_value("2")


def test_a_late_reply_for_older_text_is_not_shown(visit):
    page, held = pasted(visit), []
    expect(page.locator("#estimate")).to_be_visible()
    page.route("**/estimate/files", lambda route: held.append(route))
    with page.expect_request("**/estimate/files"):
        field(page, "reports").fill("Negative 1\nPositive 2")
    field(page, "reports").fill("Negative 1\nPositive 25")
    with page.expect_request("**/estimate/files"):
        held[0].continue_()
    expect(page.locator("#estimate")).to_be_hidden()
    expect(page.locator("#new-0")).to_have_value("700")


def test_files_are_read_again_when_another_column_is_chosen(visit):
    page = visit("/estimate/files")
    upload(page, "labelled", "y,first,second\na,a,b\na,a,a\nb,b,b\nb,a,b\n")
    expect(page.locator("#next-step")).to_contain_text("Now give the new cases")
    upload(page, "new", "pred\na\nb\nb\n")
    choose(page, "first")
    expect(page.locator("#count-0-0")).to_have_value("2")
    choose(page, "second")
    expect(page.locator("#count-0-0")).to_have_value("1")
    meets_the_standards(page)


def test_a_file_past_the_limit_is_not_sent(visit, tmp_path):
    page, large = visit("/estimate/files"), tmp_path / "large.csv"
    with large.open("wb") as file:
        file.truncate(101 * 1024**2)
    field(page, "labelled").set_input_files(large)
    expect(page.locator("#progress")).to_contain_text("more than 100 MB, so nothing was sent")


def test_a_paste_works_without_scripts(visit):
    page = visit("/estimate/paste", java_script_enabled=False)
    field(page, "matrix").fill(MEDICAL)
    field(page, "reports").fill("700 300")
    page.click("text=Read them")
    choose(page, "a true class")
    page.click("text=Read them")
    page.click("#estimate")
    expect(page.locator("#case")).to_contain_text("Unique")


def test_scores_on_a_phone_from_two_files_to_the_saved_probabilities(visit):
    page = visit("/estimate/classifier", viewport=PHONE)
    upload(page, "labelled", LABELLED_CSV)
    upload(page, "new", NEW_CSV)
    page.click("text=See the result")
    expect(page.locator("#fit")).to_be_in_viewport()
    meets_the_standards(page)
    for button, name, lines in (("probabilities", "probabilities", 401), ("table", "class-mix", 4)):
        with page.expect_download() as download:
            page.click(f"#save-{button}")
        assert download.value.suggested_filename == f"{name}.csv"
        assert len(download.value.path().read_bytes().splitlines()) == lines
    page.route("**/estimate/files", lambda route: route.abort())
    page.click("#save-probabilities")
    expect(page.locator("#saving")).to_contain_text("could not be made")
    expect(page.locator("#shares")).to_be_visible()


def test_a_paste_comes_back_when_the_file_in_its_place_is_removed(visit):
    page = pasted(visit)
    upload(page, "new", "pred\nPositive\nPositive\nNegative\n")
    expect(page.locator("#new-0")).to_have_value("2")
    expect(field(page, "reports")).to_be_hidden()
    page.click("[data-removes=field-new]")
    expect(page.locator("#new-0")).to_have_value("700")


def with_scores(page):
    upload(page, "labelled", LABELLED_CSV)
    upload(page, "new", NEW_CSV)
    expect(page.locator("#fit")).to_be_visible()
    return page


def to_spanish(page):
    page.click(".languages summary")
    page.click(".languages [lang=es]")


@pytest.mark.parametrize("path", ["/estimate/classifier", "/estimate/paste?example=counts"])
def test_files_and_their_result_outlast_a_change_of_language(visit, path):
    page = with_scores(visit(path))
    field(page, "level").select_option("90")
    expect(page.locator("#methods")).to_contain_text("90% intervals")
    share = page.locator("#shares b").first.inner_text()
    to_spanish(page)
    expect(page.locator("#shares b").first).to_contain_text(share[:-1].replace(".", ","))
    expect(field(page, "level")).to_have_value("90")
    assert page.evaluate("indexedDB.databases()") == []
    with page.expect_download() as download:
        page.click("#save-probabilities")
    assert len(download.value.path().read_bytes().splitlines()) == 401


def test_a_browser_that_cannot_keep_the_files_asks_before_it_changes_the_language(visit):
    page = with_scores(visit("/estimate/classifier"))
    page.evaluate("() => { indexedDB.open = () => { throw new Error('blocked'); }; }")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    with page.expect_event("dialog"):
        to_spanish(page)
    expect(page.locator("#fit")).to_contain_text("fits")
    assert "choose them again" in asked[0]
