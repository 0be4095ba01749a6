"""Which columns hold the names and the ids. Every person here is invented."""

import csv
import io
import random

import pytest

from app.courses.roster.columns import guess_columns, guess_heading_line
from app.courses.roster.entry import claim_key
from tests.courses.roster.test_reading import read
from tests.support import ROOT, cases

EXPORTS = cases("lists/exports/expected.json")["cases"]
GIVEN, FAMILY = ["Mara", "Tobin", "Ines", "Kofi"], ["Quill", "Ashgrove", "Valdry", "Brandt"]
LOGINS = ["mquill", "tashgrove", "ivaldry", "kbrandt"]
NAMES = {
    "given": GIVEN,
    "family": FAMILY,
    "name": [f"{a} {b}" for a, b in zip(GIVEN, FAMILY, strict=True)],
    "sorted": [f"{b}, {a}".upper() for a, b in zip(GIVEN, FAMILY, strict=True)],
    "family2": ["Soto", "Vega", "Mora", "Rey"],
    "particle": ["van", "", "van der", ""],
    "hanzi": ["王小明", "李华", "张伟", "陈静"],
    "cyrillic": ["Петрова Анна", "Иванов Сергей", "Смирнова Ольга", "Орлов Павел"],
}
IDS = {
    "number": ["4410231", "4410877", "4411562", "4412049"],
    "internal": ["51200", "51213", "51226", "51239"],
    "short": ["101", "102", "103", "104"],
    "four": ["1001", "1002", "1003", "1004"],
    "lettered": ["A0123456X", "A0123881K", "A0124007M", "A0125310B"],
    "slashed": ["CS/2026/014", "CS/2026/027", "CS/2026/031", "CS/2026/058"],
    "dashed": ["26-914-001", "26-914-377", "25-708-112", "26-001-950"],
    "yearly": ["20260101", "20260102", "20260103", "20260104"],
    "sparse": ["", "4410877", "", ""],
    "login": LOGINS,
    "initials": ["mq42", "ta7", "iv113", "kb9"],
    "opaque": ["zx9ab", "qw3rt", "pl0km", "vb7nh"],
    "email": [f"{it}@example.edu" for it in LOGINS],
    "coded": [f"u{n}@example.edu" for n in (771, 802, 935, 990)],
    "private": ["sunny@example.com", "tob99@example.org", "iv@example.net", "kb@example.com"],
}
OTHERS = {
    "row": ["1", "2", "3", "4"],
    "shuffled": ["3", "1", "6", "2"],
    "mark": ["87", "92", "100", "64"],
    "decimal": ["87.50", "92.25", "100.00", "64.75"],
    "large": ["1340", "1510", "1220", "1475"],
    "year": ["2024", "2025", "2026", "2023"],
    "born": ["2004-03-17", "2005-11-02", "2003-07-29", "2004-12-08"],
    "dotted": ["17.03.2004", "02.11.2005", "29.07.2003", "08.12.2004"],
    "packed": ["20040317", "20051102", "20030729", "20041208"],
    "serial": ["46279", "46280", "46286", "46291"],
    "seen": ["2026-09-14 08:15", "2026-09-15 10:02", "2026-09-21 17:40", "2026-09-22 09:11"],
    "phone": ["202-555-0143", "202-555-0178", "312-555-0110", "415-555-0196"],
    "mobile": ["07700900123", "07700900456", "07700900789", "07700900012"],
    "abroad": ["+44 7700 900123", "+1 202 555 0143", "+44 7700 900456", "+1 312 555 0110"],
    "digits": ["2025550143", "2025550178", "3125550110", "4155550196"],
    "zip": ["93106", "10027", "60637", "48109"],
    "constant": ["80412"] * 4,
    "crn": ["80412", "80412", "80413", "80413"],
    "course": ["STAT2010", "MATH1020", "PHYS1100", "CHEM2300"],
    "programme": ["Master Informatik", "Bachelor Physik", "Master Statistik", "Bachelor Chemie"],
    "major": ["Physics", "History", "Biology", "Economics"],
    "role": ["Student"] * 4,
    "letter": ["A", "B+", "C", "A-"],
    "nick": ["Mo", "Toby", "Nes", "Kof"],
    "middle": ["Jane", "", "Sofia", "Yaw"],
    "adviser": ["Rhea Donnel", "Ulf Marsk", "Petra Osei", "Yann Corbel"],
    "advisers": [f"{it}@example.edu" for it in ("rdonnel", "umarsk", "posei", "ycorbel")],
    "teacher": ["rdonnel@example.edu"] * 4,
    "yes": ["Yes", "No", "Yes", "Yes"],
}
VALUES = NAMES | IDS | OTHERS

# Each column is “heading=values”. A minus before the values means that it must not be chosen.
LAYOUTS = [
    (
        "Last Name=family|First Name=given|Username=login|Student ID=number|Last Access=seen"
        "|Availability=yes|Total [Total Pts: 100 Score]=decimal"
    ),
    (
        "Name=name|SID=number|Email=email|Total Score=decimal|Submission ID=-internal"
        "|Submission Time=seen"
    ),
    "Student ID=login|Name=sorted|Section=crn|Quiz 1 [10]=mark",
    (
        "Record Number=row|Student Name=sorted|ID=number|Registration Status=role"
        "|Level=letter|Credit Hours=mark|CRN=crn"
    ),
    (
        "Notify=yes|Photo=role|EMPLID=number|Name=sorted|Grade Basis=letter"
        "|Program and Plan=programme|Class Nbr=-internal"
    ),
    "Timestamp=seen|Email Address=email|Your full name=name|Your student number=number",
    "identifier=internal|github_username=opaque|name=name",
    "UID=email|UIN=number|Name=name|Role=role",
    (
        "STUDENT_ID=number|STU_FIRST_NAME=given|STU_LAST_NAME=family|ADVISOR_NAME=adviser"
        "|ADVISOR_EMAIL=advisers"
    ),
    "studentId=number|firstName=given|lastName=family|emailAddress=email|phoneNumber=digits",
    "Instructor Name=adviser|Instructor Email=teacher|Student=name|Student Email=email",
    (
        "Adviser first name=nick|Adviser last name=major|First name=given|Last name=family"
        "|NetID=initials"
    ),
    "Course Name=programme|Course ID=course|Name=name|Campus ID=number|Parent e-mail=advisers",
    (
        "Preferred Name=nick|Legal First Name=given|Middle Name=middle|Legal Last Name=family"
        "|E-mail=email"
    ),
    "Preferred First Name=nick|First Name=given|Last Name=family|ID=number",
    "Preferred name=given|Surname=family|Candidate number=internal",
    "Nickname=nick|Full name=name|University e-mail=email|Personal e-mail=private",
    "Name (Last, First)=sorted|First language=major|Perm=number",
    "Name=name|First name=-given|Email=email",
    "Name of club=major|Name of student=name|Matric=lettered",
    "#=row|Name=name|Email=email|Midterm=mark",
    "No.=shuffled|Name=name|Reg. No.=slashed",
    "ID=row|Name=name|Email=email",
    "S/N=row|Name=name|Roll No=short|Mobile No=digits",
    "Student ID=short|Name=name|Email=email|SAT=large|Cohort=year",
    "Name=name|Email=email|Exam number=internal|Exam 2026=large|Exam total=zip",
    "Name=name|Email=email|ID check quiz=mark|Email sent=yes|Last login=seen",
    "Name=name|ID=constant|Email=email",
    "Name=name|ID number=sparse|Email=email",
    "Name=name|Email=email|Contact=phone|Home=mobile|Away=abroad|Born=packed|Zip=zip",
    "Name=name|Email=email|SSN=-dashed|Password=-opaque|PIN=-four",
    "Name=name|Wolverine=number|Handle=login|Offering=course|Sitting=crn",
    "Name=name|Student number=yearly|Year=year",
    "Student=number|Name=name",
    "User=login|Name=name",
    "Name (as in passport)=name|Index Number=number|Mailbox=zip|Uni=major",
    (
        "Index=row|Name (First)=given|Name (Last)=family|Staff/Student No.=number"
        "|Institution ID=internal"
    ),
    "First name=given|Clan=family|Class list student ID=number",
    "Name=name|Buddy=adviser|Buddy e-mail=advisers|E-mail=coded",
    "氏名=hanzi|Romaji=-name|Email=email",
    "Name=name|Email=email|Ref=yearly|Enrolled=serial",
    (
        "Lfd. Nr.=row|Matrikelnummer=dashed|Name=family|Vorname=given|Studiengang=programme"
        "|Geburtsdatum=dotted"
    ),
    (
        "Nachname=family|Vorname=given|Nutzerkennung=opaque|E-Mail-Adresse=email"
        "|Betreuer=adviser|Telefonnummer=digits"
    ),
    "N°=row|Nom=family|Prénom=given|N° étudiant=number|Courriel=email|Note=decimal",
    "Filière=programme|Nom et prénom=name|Identifiant=login|Enseignant=adviser",
    "Nom de famille=family|Prénom=given|Numéro d’identification=number|Adresse de courriel=email",
    (
        "Primer apellido=family|Segundo apellido=family2|Nombre=given|DNI=lettered"
        "|Correo electrónico=email|Teléfono=digits"
    ),
    "Carrera=major|Apellidos y nombre=sorted|Código=four|Correo del tutor=advisers",
    "Matricola=number|Cognome=family|Nome=given|Voto=mark",
    "Nome do aluno=name|Matrícula=number|Turma=crn",
    "Studentnummer=number|Voornaam=given|Tussenvoegsel=particle|Achternaam=family",
    "Lp.=row|Nazwisko=family|Imię=given|Nr albumu=internal",
    "Efternamn=family|Förnamn=given|E-post=email",
    "Öğrenci No=number|Adı=given|Soyadı=family",
    "№=row|ФИО=cyrillic|Группа=crn|Номер зачётной книжки=internal|Телефон=digits",
    "序号=row|学号=yearly|姓名=hanzi|手机号码=digits|成绩=mark",
    "学籍番号=lettered|氏名=hanzi|メールアドレス=coded|担当教員=adviser",
    "번호=row|학번=number|이름=hanzi|연락처=digits",
    "Α/Α=row|Τμήμα=programme|Μητρώο=number|Επώνυμο=family|Όνομα=given|Ταχυδρομείο=email|Έτος=year",
    "Rhif=number|Rhaglen=programme|Cyfenw=family|Enw=given|Cyfeiriad=coded|2026=mark",
    "Mshauri=adviser|Anwani=advisers|Jina=name|Namba=number|Barua pepe=email|Sifa=login",
    "=row|=family|=given|=number|=email|=mark",
    "=number|=family|=given|=letter|=crn|=email|=login",
    "=programme|=name|=number|=phone|=born",
    "=constant|=role|=sorted|=lettered|=year|=decimal",
    "=name|=major|=four|=email",
    "=name|=login",
    "=name|=initials|=mark",
    "=email|=given|=family|=teacher",
    "=name|=email|=adviser|=advisers",
    "=hanzi|=number|=mobile",
]


def table(layout):
    """The rows, and the columns of names and of ids."""
    headings, kinds = zip(*(each.split("=") for each in layout), strict=True)
    body = [list(row) for row in zip(*(VALUES[it.lstrip("-")] for it in kinds), strict=True)]
    names, ids = ({n for n, it in enumerate(kinds) if it in each} for each in (NAMES, IDS))
    return [list(headings)] * any(headings) + body, names, ids


def guessed(rows):
    line, names, ids = guess_columns(rows, guess_heading_line(rows))
    return line, set(names), set(ids)


@pytest.mark.parametrize("file", EXPORTS)
def test_an_export_gives_each_student_their_name_and_every_id(file):
    entries = read((ROOT / "tests/cases/lists/exports" / file).read_bytes()).entries
    for entry, student in zip(entries, EXPORTS[file]["students"], strict=True):
        words = entry.name.lower().replace(",", " ").split()
        assert sorted(words) == sorted(student["name"].lower().split())
        assert set(map(claim_key, student["ids"])) <= entry.keys


@pytest.mark.parametrize("layout", LAYOUTS)
def test_names_and_ids_are_found_and_nothing_else_is_taken_for_one(layout):
    rows, names, ids = table(layout.split("|"))
    assert guessed(rows) == (len(rows) - 4, names, ids)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_title_above_the_table_changes_nothing(layout):
    rows, names, ids = table(layout.split("|"))
    titles = [[text] + [""] * (len(rows[0]) - 1) for text in ("Students", "Autumn 2026", "")]
    assert guessed(titles + rows) == (4 * (len(rows) - 4), names, ids)


@pytest.mark.parametrize("layout", LAYOUTS[:35])
def test_the_order_of_headed_columns_changes_nothing(layout):
    columns = layout.split("|")
    for seed in range(5):
        rows, names, ids = table(random.Random(seed).sample(columns, len(columns)))
        assert guessed(rows) == (1, names, ids)


@pytest.mark.parametrize("heading", ["", "Wert", "No."])
@pytest.mark.parametrize("kind", ["row", "shuffled", "mark", "decimal", "year", "born", "constant"])
def test_a_mark_or_a_row_number_is_no_id_even_if_there_is_no_other(heading, kind):
    rows, _, _ = table([f"{heading and 'Name'}=name", f"{heading}={kind}"])
    assert guessed(rows)[2] == set()


def keys(text):
    return [entry.keys for entry in read(text).entries]


def test_a_column_whose_ids_belong_to_other_students_in_another_is_left_out():
    assert keys("Name,Student ID,Ref\nAnn,50001,50002\nBob,50002,50003") == [{"50001"}, {"50002"}]


def test_a_code_for_each_row_does_not_split_a_student_who_has_two():
    text = "Name,Ref,Email\nAnn,70001,a@x.edu\nAnn,70002,a@x.edu\nBob,70003,b@x.edu"
    assert keys(text) == [{"a@x.edu"}, {"b@x.edu"}]


def test_a_repeat_far_down_the_list_rules_out_a_column_that_only_looks_like_ids():
    lines = [f"Student {n},{70000 + n % 199},s{n}@x.edu" for n in range(200)]
    assert keys("\n".join(["Name,Ref,Email", *lines]))[0] == {"s0@x.edu"}


def test_details_of_the_course_above_the_table_are_not_its_headings():
    above = "Course name,Statistics\nName,Rhea Donnel\nEmail,rdonnel@example.edu\nCRN,80412\n\n"
    assert keys(above + "Name,ID,Level\nAnn,1001,UG\nBob,1002,UG") == [{"1001"}, {"1002"}]


def test_the_largest_table_is_judged_to_its_last_column():
    draw, text = random.Random(0), io.StringIO()
    rows = [
        [f"Name {n}", *(draw.randrange(10**4, 10**5) for _ in range(300)), f"s{n}@x.edu"]
        for n in range(1000)
    ]
    csv.writer(text).writerows([["Name", *(f"V{n}" for n in range(300)), "Email"], *rows])
    assert keys(text.getvalue())[0] >= {"s0@x.edu"}
