import pytest

from app.classes.export import as_text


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
