import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.parsing.delimited import delimited_rows
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import ENCODINGS, file_encoding, read_rows


def names_file(names, encoding):
    lines = (f"{name},s{n}@example.edu\r\n" for n, name in enumerate(names))
    return ("Name,Email\r\n" + "".join(lines)).encode(encoding)


def names_in(data, encoding=None):
    return [row[0] for row in read_rows(data, encoding)[1:]]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Niccolò Rossi", "Ada Neri"]),
        ("cp1252", ["Ana Muñoz", "Sam Lee"]),
        ("cp1252", ["Søren Kjær", "Zoë O’Neil"]),
        ("cp1251", ["Анна Петрова", "Сергей Иванов"]),
        ("cp874", ["สมชาย ใจดี", "สุดา รักเรียน"]),
        ("gbk", ["王小明", "张伟", "李娜", "刘洋"]),
    ],
)
def test_a_short_list_in_an_older_encoding_is_read(encoding, names):
    assert names_in(names_file(names, encoding)) == names
    assert file_encoding(names_file(names, encoding)) in ENCODINGS


def test_a_chosen_encoding_replaces_the_guess():
    data = names_file(["Ana Muńoz"], "cp1250")
    assert (file_encoding(data), names_in(data)) == ("windows-1252", ["Ana Muñoz"])
    assert file_encoding(data, "windows-1250") == "windows-1250"
    assert names_in(data, "windows-1250") == ["Ana Muńoz"]
    assert file_encoding(data, "no such encoding") == "windows-1252"
    assert all(names_in(data, each)[0].startswith("Ana Mu") for each in ENCODINGS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "Sam"])
def test_unicode_needs_no_choice_and_ignores_one(encoding, name):
    data = names_file([name], encoding)
    assert (file_encoding(data), names_in(data, "windows-1251")) == (None, [name])


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><th>ID</th><th>Name</th></tr><tr><td>07</td><td>Quill, Zoë</td></tr></table>",
        "\n<HTML><TABLE><TR><TH>ID<TH>Name<TR><TD>07<TD><b>Quill</b>,<br>Zo&euml;<!-- x -->",
        '<?xml version="1.0" encoding="latin1"?><html><table><tr><td>Report</td></tr><tr><td>'
        "</table><table><tr><td><table><thead><tr><th>ID<th>Name<tbody><tr><td>07<td>"
        "Quill,&nbsp;Zoë<script>x</script><tr></table></table>",
    ],
)
def test_a_web_pages_longest_table_is_read(page):
    assert read_rows(page.encode()) == [["ID", "Name"], ["07", "Quill, Zoë"]]


def test_a_merged_cell_moves_no_other_cell():
    page = b"<table><tr><td colspan=2>a<td>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td>g"
    assert read_rows(page) == [["a", "", "b"], ["c", "d", "e"], ["", "f", "g"]]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (b"<html><p>Please sign in", "holds none"),
        (b"<table><tr><td>a<tr><td>" + b"<div>" * 5000 + b"<tr><td>b", "cannot be read"),
        (b"<table><tr>" + b"<td colspan=400>" * 100_000, "500 columns"),
    ],
    ids=["no table", "too deep", "too wide"],
)
def test_a_web_page_that_cannot_be_read_whole_is_refused(page, cause):
    with pytest.raises(Unreadable, match=cause):
        read_rows(page)


BARE = ['"It opens', 'it drags"', '"Superb" said one', 'a 5" disk', '"', 'so "good"', "plain"]


@given(st.lists(st.sampled_from(BARE), min_size=2), st.sampled_from("\t,;"), st.integers(0, 2))
def test_a_bare_quotation_mark_hides_no_line(texts, delimiter, column):
    rows = [["id", "label"], *([str(n), "cat"] for n in range(len(texts)))]
    for row, text in zip(rows, ["text", *texts], strict=True):
        row.insert(column, text)
    assert read_rows("\n".join(map(delimiter.join, rows)).encode()) == rows


PROSE = ["a, b\nc", 'say "hi", then\n\ngo, now, please\nok', "one; two", '"', "x\ny", "a\\", "ok"]


@given(st.lists(st.sampled_from(PROSE), min_size=2), st.sampled_from("\t,;"), st.integers(0, 1))
def test_properly_quoted_cells_may_hold_anything(texts, delimiter, column):
    rows = [[text, label][:: 1 - 2 * column] for text, label in [("text", "label")]]
    rows += [[text, "cat"][:: 1 - 2 * column] for text in texts]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows)
    assert list(delimited_rows(file.getvalue())) == rows


def test_a_quotation_mark_after_a_backslash_is_read():
    text = '"text","label"\n"say \\"hi\\", Sam","cat"\n"ok","dog"\n'
    assert [row[1] for row in read_rows(text.encode())] == ["label", "cat", "dog"]


def test_a_quotation_mark_that_leaves_no_whole_row_is_refused():
    with pytest.raises(Unreadable, match=r"Line 3 .* never closed"):
        read_rows(b'Name,ID\nAl,1000\n"Lee, Sam,1001\nKim,1002')


def test_marks_that_never_close_join_no_rows():
    assert sum(1 for _ in delimited_rows("a\tb\tc\n" * 30 + 'a"\tb\t"c\n' * 20_000)) == 20_030
