import pytest

from app.display.spreadsheet import as_name, as_text


@pytest.mark.parametrize(
    "cell",
    [
        "1/4",
        "007",
        "7",
        "=2+3",
        "+1",
        "-1",
        "@x",
        "\t=1",
        " =1",
        "1e3",
        "TRUE",
        "May 5",
        "'a",
        "＝1",
    ],
)
def test_what_a_spreadsheet_would_reinterpret_is_marked_as_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize(
    ("cell", "exported"),
    [("two\x00 words\n\tmore", "two words\n\tmore"), ("a\u202eb", "ab"), ("\x00=1", "'=1")],
)
def test_characters_that_would_disturb_a_file_are_left_out(cell, exported):
    assert as_text(cell) == exported


@pytest.mark.parametrize(
    "name", ["Student 1", "student1", "Maria 2", "Sam 3", "Zoë 22", "Team 4 May"]
)
def test_a_name_with_digits_that_is_no_date_needs_no_apostrophe(name):
    assert as_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["May 5", "Sept2", "Mär 3", "août 1", "Okt-7", "R 100", "USD 5", "мая 5", "1 Sam", "=Sam 1"],
)
def test_a_name_that_may_be_a_date_an_amount_or_a_formula_keeps_it(name):
    assert as_name(name) == f"'{name}"
