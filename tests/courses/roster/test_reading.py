import csv
import io
import zipfile

import openpyxl
import pytest

from app.courses.roster.columns import guess_columns, guess_heading_line
from app.courses.roster.entry import claim_key
from app.courses.roster.reading import read_list
from app.engine.edit import Refused
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import read_rows
from tests.support import list_file

ZOE = ("Zoë Ørsted", {"12345", "zoe@example.edu"})
B = ("Student B O'Brien", {"12346", "sb@example.edu"})
C = ("Student C Müller", {"12347", "sc@example.edu"})
EXPECTED = {
    "plain": ("other", [ZOE, B, C]),
    "moodle": ("Moodle", [ZOE, B, (C[0], {"sc@example.edu"})]),
    "canvas": (
        "Canvas",
        [("Ørsted, Zoë", ZOE[1]), ("O'Brien, Student B", B[1]), ("Müller, Student C", C[1])],
    ),
}


def read(data):
    rows = read_rows(data.encode() if isinstance(data, str) else data)
    return read_list(rows, guess_columns(rows, guess_heading_line(rows)))


def students(data):
    return [(entry.name, entry.keys) for entry in read(data).entries]


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows, far_cell=""):
    """As Excel saves it: an id becomes a number, and the first sheet is a note."""
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Exported for the spring term"])
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    if far_cell:
        sheet[far_cell] = "x"
    workbook.save(data)
    return data.getvalue()


def as_ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Grades">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


SAVED = {
    "as it is": as_csv,
    "with a byte order mark": lambda rows: as_csv(rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "by a German Excel": lambda rows: as_csv(rows, "utf-8-sig", delimiter=";"),
    "as Unicode text": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "by an old Mac": lambda rows: as_csv(rows, lineterminator="\r"),
    "with a title and gaps": lambda rows: as_csv([["Statistics 201"], [], *rows, [], ["", ""]]),
    "with a separator line": lambda rows: b"sep=;\n" + as_csv(rows, delimiter=";"),
    "with a total": lambda rows: as_csv([*rows, ["Total", "3", "24691"]]),
    "with capitals": lambda rows: as_csv([[it.upper() for it in rows[0]], *rows[1:]]),
    "with its columns moved": lambda rows: as_csv([[*row[1::-1], *row[2:]] for row in rows]),
    "with spaces": lambda rows: as_csv([[f" {cell}\xa0" for cell in row] for row in rows]),
    "twice over": lambda rows: as_csv(rows * 2),
    "as xlsx": as_xlsx,
    "as ods": as_ods,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_list_is_read_the_same_however_it_was_saved(name, saved):
    data = SAVED[saved](list(csv.reader(io.StringIO(list_file(name).decode()))))
    assert (read(data).layout.system, students(data)) == EXPECTED[name]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a@example.edu\nb@example.edu", [("", {"a@example.edu"}), ("", {"b@example.edu"})]),
        ("Sam,1001\nKim,1002", [("Sam", {"1001"}), ("Kim", {"1002"})]),
        ("Vorname,Nummer\nKim,1001\nSid,1002", [("Kim", {"1001"}), ("Sid", {"1002"})]),
        (
            "Kim,1001,Auditor\nSam,1002,Student",
            [("Kim", {"1001"}), ("Sam", {"1002"})],
        ),
        ("First,Last,ID\nSum,B,1001", [("Sum B", {"1001"})]),
        ("Nom,Email,HW2024\nKim,k@example.edu,7", [("Kim", {"k@example.edu"})]),
        ("Name,ID\nMean,1001\nTotal,1 student", [("Mean", {"1001"})]),
        ("s1001\ns1002", [("", {"s1001"}), ("", {"s1002"})]),
        ("Nom;Numéro\nSam;1001\nKim;1002", [("Sam", {"1001"}), ("Kim", {"1002"})]),
        ("Surname,Forename,NetID\nB,Sam,sb1", [("Sam B", {"sb1"})]),
        ('ID,Name\n="007",Sam\nN/A,Kim\nTotal: 2 students,', [("Sam", {"7"})]),
        ("LastName,FirstName,ID,Section\nB,Sam,31,A\nB,Sam,31,C", [("Sam B", {"31"})]),
        (
            "Name,Email\nSam,a@example.edu\nSam,b@example.edu",
            [("Sam", {f"{n}@example.edu"}) for n in "ab"],
        ),
    ],
)
def test_other_lists_are_read(text, expected):
    assert students(text) == expected


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Jürgen Groß", "Käthe Müller", "Sören Weiß"]),
        ("cp1251", ["Анна Петрова", "Сергей Иванов", "Ольга Смирнова"]),
        ("cp932", ["佐藤 さくら", "鈴木 太郎", "高橋 花子"]),
    ],
)
def test_a_list_in_an_older_encoding_is_read(encoding, names):
    """The encoding is a library's guess, and a list with few such letters can defeat it."""
    rows = [["Name", "ID"], *([name, str(1000 + n)] for n, name in enumerate(names * 10))]
    assert [entry.name for entry in read(as_csv(rows, encoding)).entries] == names * 10


def test_every_line_that_is_left_out_is_reported():
    found = read(list_file("canvas"))
    assert [each.line for each in found.left_out] == [2, 3, 7]
    assert found.layout.assignments == {
        "Problem set 1 (4711)": "20.00",
        "Base rates (4712)": "10.00",
    }


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n1 0 obj", "not a table"),
        (bytes(range(256)) * 4, "not a table"),
        (b"PK\x03\x04 and no more", "workbook cannot be read"),
        ("Name,ID\n", "no students"),
        ("Name\nSam\nKim", "Tick at least one"),
        ("Name,ID\nSam,1001\nKim,01001", "Lines 2 and 3 both have"),
        ("Name,ID\nSam,1.23457E+11", "Line 2 .* rounded"),
        ("Name,ID\nSam,=cmd|x", "Line 2 has a formula"),
        ('Name,ID\n"Lee, Sam,1001\nKim,1002\n', "never closed"),
        ('Name,ID\nAl,1000\n"Lee, Sam,1001\nKim,1002', "Line 3 .* never closed"),
        ("ID\n" + "\n".join(map(str, range(1001))), "limit is 1,000"),
        ("ID\n" + "1\n" * 2001, "2,000 rows"),
        ("ID\n1\n" + "\n" * 30_000 + "2\n", "2,000 rows"),
        (b"x" * (2 * 1024 * 1024 + 1), "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_list_that_cannot_be_used_is_refused_with_its_cause(data, words):
    with pytest.raises((Refused, Unreadable), match=words):
        read(data)


@pytest.mark.parametrize(
    "cell", [b"http://" + b"a." * 9000, b"+2AA-x +AOk-l+AOk- Zo+AOs-"], ids=["address", "UTF-7"]
)
def test_an_odd_cell_does_not_break_the_reading(cell):
    [entry] = read(b"Name,Email\n" + cell + b",a@example.edu\n").entries
    assert entry.keys == {"a@example.edu"}


def test_a_workbook_that_would_fill_the_memory_is_refused():
    data = as_xlsx([["ID"], ["1001"]], far_cell="XFD1048576")
    with pytest.raises(Unreadable):
        read(data)


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("0012345", ["12345", " 0012 345 ", "１２３４５", "#12345", "12-345", "12345.0"]),
        (
            "Zoe@Example.edu",
            ["zoe@example.edu ", "Zoë <ZOE@example.edu>", "mailto:zoe@example.edu."],
        ),
        ("S1234567", ["s1234567", "S 123 4567"]),
    ],
)
def test_an_id_matches_as_people_type_it(listed, typed):
    assert {claim_key(each) for each in typed} == {claim_key(listed)}


def test_different_ids_stay_different():
    ids = ["1230", "123", "12300", "s123", "a.b@example.edu", "ab@example.edu", "1.000", "1"]
    assert len(set(map(claim_key, ids))) == len(ids)
