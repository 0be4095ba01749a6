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
