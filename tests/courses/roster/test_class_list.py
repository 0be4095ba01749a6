import csv
import io
import re
import time
from itertools import chain

import pytest

from app.courses.roster.queries import expiry
from app.db.schema import uploads
from tests.support import HTMX, Browser, Remote, Teacher, everything_stored, list_file, wait_until
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"
LISTED = ("Ørsted", "Brien", "Müller", "0012346", "sb@example.edu")


def claim(teacher, id, name="Zoe", browser=None):
    browser = browser or Browser(teacher.app)
    second_page = browser.post("/join", {"code": teacher.code, "name": name})
    return browser, browser.submit(second_page, "/join", student_id=id)


def address_of_file(teacher, query):
    """The form names its entries after the assignment."""
    query = re.sub("(column|out_of)=", rf"\1-{teacher.id}=", query)
    return f"{teacher.root}/gradebook.csv?{query}"


def gradebook(teacher, query=""):
    data = teacher.client.get(address_of_file(teacher, query)).data
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.fixture
def listed(teacher):
    teacher.set_homework()
    teacher.use_list(list_file("canvas"))
    return teacher


def test_an_upload_is_shown_and_changes_nothing_until_it_is_confirmed(teacher):
    page = teacher.upload_list(list_file("canvas"))
    assert "from Canvas. It has 3 students" in page.words("#found")
    assert "Line 7" in page.words("#left-out")
    teacher.admit("Joins without an id")
    teacher.submit(page, "/review", discard="")
    assert "no longer waiting" in teacher.submit(page, "/review").words(".banner")
    assert not teacher.look("/list").select("#places")


def test_the_reading_can_be_corrected(teacher):
    page = teacher.upload_list(
        b"Who,Code,Tutor's email\nSam,x1,t@example.edu\nKim,x2,t@example.edu"
    )
    assert "Tick at least one" in page.words("#reading-error")
    query = f"upload={page.value('upload')}&heading_line=1&ticked_for=1&names=0&ids=1"
    corrected = teacher.open(f"{teacher.root}/list/review?{query}", headers=HTMX)
    assert corrected.words("#students td") == "Sam x1 Kim x2"
    teacher.submit(corrected, "/review")
    assert claim(teacher, "X2")[1].path == "/class/guide"


POLISH = "Name,ID\nAnna Wilczyńska,1001\nPaweł Bąk,1002".encode("cp1250")


def reread(teacher, page, encoding):
    query = f"upload={page.value('upload')}&encoding={encoding}"
    return teacher.open(f"{teacher.root}/list/review?{query}", headers=HTMX)


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1250", "Paweł Bąk"), ("windows-1252", "Pawe³ B¹k")]
)
@pytest.mark.own_language
def test_the_list_is_saved_in_the_encoding_that_is_shown(teacher, encoding, name):
    page = reread(teacher, teacher.upload_list(POLISH), encoding)
    assert name in page.words("#students")
    assert page.words("option[value=windows-1250]") == "Central European: Wilczyńska, Paweł"
    assert name in teacher.submit(page, "/review").words("#places")


@pytest.mark.own_language
def test_every_encoding_that_is_offered_gives_a_list_or_a_reason(teacher):
    page = teacher.upload_list(POLISH + b'\n"Lee, Zo\xeb",1003')
    for encoding in (*(it["value"] for it in page.select("#field-encoding option")), "%00"):
        shown = reread(teacher, page, encoding)
        assert (shown.status, len(shown.select("#found, #reading-error"))) == (200, 1)


@pytest.mark.own_language
def test_no_encoding_is_offered_for_unicode_or_for_an_upload_without_its_file(teacher, db):
    assert not teacher.upload_list(list_file("plain")).select("#field-encoding")
    page = teacher.upload_list(POLISH)
    with db.write() as connection:
        connection.execute(uploads.update().values(file=None))
    page = reread(teacher, page, "windows-1251")
    assert not page.select("#field-encoding")
    assert teacher.submit(page, "/review").words("#claimed") == "0 of 2 places claimed"


WITH_GRADE = list_file("canvas").replace(b"57.50", b"Secret grade")


def has_the_grade(db):
    """A row's own repr is cut short."""
    return any("Secret grade" in repr(tuple(it)) for it in chain(*everything_stored(db).values()))


def test_other_grades_in_the_file_are_not_kept(teacher, db):
    page = teacher.upload_list(WITH_GRADE)
    assert has_the_grade(db)
    teacher.submit(page, "/review")
    assert not has_the_grade(db)


@pytest.mark.parametrize("restarts", [False, True])
def test_the_server_itself_deletes_an_upload_that_has_waited_an_hour(
    app, make_app, teacher, db, monkeypatch, restarts
):
    monkeypatch.setattr(expiry.UploadExpiry, "seconds", 0.01)
    fresh = Teacher(app)
    fresh.upload_list(list_file("plain"))
    teacher.upload_list(WITH_GRADE)
    if restarts:
        app.extensions["uploads"].close()
    with db.write() as connection:
        left = uploads.update().filter_by(course_id=teacher.id)
        connection.execute(left.values(at=time.time() - 3601))
    if restarts:
        make_app()
    wait_until(lambda: not has_the_grade(db))
    assert "not in use yet" in fresh.look("/list").text


def test_a_file_that_is_refused_leaves_the_list_as_it_was(listed):
    page = listed.upload_list(b"%PDF-1.7")
    assert (page.status, page.words("#claimed")) == (400, "0 of 3 places claimed")
    assert "limit is 2 MB" in listed.upload_list(b"x" * 3_000_000).text


@pytest.mark.slow
def test_a_real_server_takes_the_gradebook_of_a_thousand_students(own_server):
    teacher, grades = Teacher(Remote(own_server)), ",17.50" * 100
    lines = [f"Student {number},s{number:04}{grades}" for number in range(1000)]
    data = "\n".join(["Name,Student ID" + ",Quiz" * 100, *lines]).encode()
    assert len(data) > 600_000
    assert teacher.use_list(data).words("#claimed") == "0 of 1,000 places claimed"
    assert teacher.do("/plan", add="x" * 300_000).status == 413


@pytest.mark.parametrize("id", ["12345", " ZOE@example.edu "])
def test_a_student_claims_their_place_and_is_shown_nothing_of_the_list(listed, id):
    student, page = claim(listed, id)
    seen = page.text + "".join(student.open(f"/class/{it}").source for it in ("seat", "score"))
    assert (page.path, [each for each in LISTED if each in seen]) == ("/class/guide", [])
    assert listed.look("/list").words("#claimed") == "1 of 3 places claimed"


def test_a_claim_that_is_sent_twice_makes_one_student(listed):
    student = Browser(listed.app)
    student.open("/join")
    second_page = student.post("/join", {"code": listed.code, "name": "Zoe"})
    with student.losing_replies():
        student.submit(second_page, "/join", student_id="12345")
    assert student.submit(second_page, "/join", student_id="12345").path == "/class/guide"
    assert len(listed.export("students")) == 1


def test_guesses_are_limited_for_a_browser_and_for_an_address(listed):
    guesser = Browser(listed.app)
    statuses = [claim(listed, f"9{n}", browser=guesser)[1].status for n in range(8)]
    assert statuses == [400] * 6 + [429] * 2
    assert claim(listed, "12345", browser=guesser)[1].status == 429
    assert claim(listed, "12345")[1].status == 200  # a classmate is not held up
    form = {"code": listed.code, "name": "Sam", "student_id": "9"}
    assert 429 in (Browser(listed.app).post("/join", form).status for _ in range(150))


def test_a_class_that_is_closed_says_nothing_of_its_list(listed):
    listed.set("joining=off")
    for id in ("12346", "99999"):
        form = {"code": listed.code, "name": "Zoe", "student_id": id}
        assert (
            Browser(listed.app).post("/join", form).words(".note").startswith("Joining is closed")
        )


def test_only_the_instructor_can_let_unlisted_students_in(listed):
    form = {"code": listed.code, "name": "Guest", "unlisted": ""}
    assert Browser(listed.app).post("/join", form).path == "/join"
    listed.use_list(list_file("canvas"), anyone="on")
    assert Browser(listed.app).post("/join", form).select("#needs-place")


def test_a_student_who_joined_before_the_list_is_asked_to_claim_one_place(teacher):
    student = teacher.admit("Zoe")
    teacher.use_list(list_file("moodle"))
    assert student.open(STEP).select("#needs-place")
    assert student.post("/class/place", {"student_id": "nobody"}).status == 400
    assert not student.post("/class/place", {"student_id": "12345"}).select("#needs-place")
    student.post("/class/place", {"student_id": "12346"})
    assert teacher.look("/list").words("#claimed") == "1 of 3 places claimed"


def test_a_released_place_can_be_claimed_or_given_and_the_work_stays(listed):
    mistaken, _ = claim(listed, "12345", "Student B")
    mistaken.edit(STEP, *GUIDE["guide/1"])
    listed.submit(listed.look("/students"), "/claims")
    assert listed.look("/list").words("#places .tag").startswith("the names differ")
    page = listed.do("/list/places", release="1")
    assert claim(listed, "12345")[1].status == 200
    listed.do("/list/places", release="1")  # a second click frees nobody else's place
    taken, free = (each["value"] for each in page.select("#field-place option")[1:3])
    assert listed.do("/list/places", student="1", place=taken).status == 400
    listed.do("/list/places", student="1", place=free)
    assert [row[-1] for row in gradebook(listed)[2:]] == ["0", "10"]


def test_removing_a_student_frees_their_place(listed):
    claim(listed, "12345")
    listed.do("/students/1/remove", sure="on")
    assert claim(listed, "12345")[1].status == 200


def test_a_newer_list_keeps_claims_and_says_which_it_loses(listed):
    for id, name in (("12345", "Zoe"), ("12347", "Student C")):
        claim(listed, id, name)
    page = listed.upload_list(b"Email\nnew@example.edu\nzoe@example.edu")
    assert page.words("#kept").startswith("1 student who has joined")
    assert page.words("#lost bdi") == "Müller, Student C (0012347)"
    assert page.words("#dropped bdi") == "O'Brien, Student B (0012346)"
    assert listed.submit(page, "/review").words("#claimed") == "1 of 2 places claimed"
    listed.do("/list/remove", sure="on")
    listed.admit("Joins without an id")


def test_the_file_for_canvas_has_its_columns_and_its_points_possible(listed):
    claim(listed, "12345")[0].edit(STEP, *GUIDE["guide/1"])
    assert gradebook(listed) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Statistics 201"],
        ["Points Possible", "", "", "", "", "82"],
        ["Ørsted, Zoë", "3101", "0012345", "zoe@example.edu", "STAT 201-A", "10"],
    ]
    last = [row[-1] for row in gradebook(listed, "column=Base rates (4712)&zeros=on")]
    assert last == ["Base rates (4712)", "10", "1.22", "0", "0"]
    for query in ("column=Another (1)", "out_of=0", "out_of=many"):
        assert listed.open(address_of_file(listed, query)).status == 400


def refuses_zeros(teacher, query=""):
    page = teacher.open(address_of_file(teacher, f"zeros=on&{query}"))
    return page.status == 400 and "could get a 0" in page.words("#note-zeros")


@pytest.mark.parametrize("name", ["Elizabeth Lee", "Liz Lee", "李"])
def test_no_zeros_are_given_while_a_student_who_has_worked_has_no_place(teacher, name):
    teacher.set_homework()
    student = teacher.admit(name)
    student.edit(STEP, *GUIDE["guide/1"])
    teacher.admit("Has no work")
    page = teacher.use_list(b"Name,ID\nElizabeth Lee,1002\nAna Ruiz,1003")
    assert refuses_zeros(teacher)
    assert teacher.look("/grades").words("#unplaced").endswith(f": {name}.")
    teacher.do("/list/places", student="1", place=page.select("#field-place option")[1]["value"])
    assert [row[1:] for row in gradebook(teacher, "zeros=on")[1:]] == [
        ["1002", "10"],
        ["1003", "0"],
    ]


def test_only_the_guests_whom_the_instructor_saw_do_not_hold_zeros_up(teacher):
    teacher.set_homework()
    teacher.admit("An auditor").edit(STEP, *GUIDE["guide/1"])
    later = teacher.admit("Liz Lee")
    teacher.use_list(b"Name,ID\nElizabeth Lee,1002")
    guests = f"guests={teacher.look('/grades').select_one('[name=guests]')['value']}"
    assert gradebook(teacher, f"zeros=on&{guests}")[1:] == [["Elizabeth Lee", "1002", "0"]]
    later.edit(STEP, *GUIDE["guide/1"])
    assert refuses_zeros(teacher, guests)


def test_a_classmate_does_not_get_the_score_of_a_student_who_typed_their_id(teacher):
    teacher.set_homework()
    teacher.use_list(b"Name,ID\nGus Stone,1001\nElizabeth Lee,1002\nAna Ruiz,1003")
    for id, name in (("1001", "Ana Ruiz"), ("1002", "Liz Lee")):
        claim(teacher, id, name)[0].edit(STEP, *GUIDE["guide/1"])
        teacher.submit(teacher.look("/students"), "/claims")
    assert gradebook(teacher)[1:] == [["Elizabeth Lee", "1002", "10"]]
    assert refuses_zeros(teacher, "guests=")
    assert not teacher.look("/grades").select("[name=guests]")
    assert teacher.look("/grades").words("#misplaced bdi") == "Ana Ruiz Gus Stone (1001)"


@pytest.mark.parametrize(
    ("title", "heading"),
    [("Stats (2027)", "Stats [2027]"), ("Final Score", "final score"), ("=1+1", "'=1+1")],
)
def test_a_title_is_never_taken_for_another_column_of_canvas(app, title, heading):
    teacher = Teacher(app, title)
    teacher.set_homework()
    teacher.use_list(list_file("canvas"))
    assert gradebook(teacher)[0][-1] == heading


def test_an_assignment_with_the_class_title_keeps_its_own_maximum(app):
    teacher = Teacher(app, "Base rates")
    teacher.set_homework()
    teacher.use_list(list_file("canvas"))
    assert teacher.look("/grades").words("#file [selected]").startswith("Base rates (4712)")
    assert [row[-1] for row in gradebook(teacher)[:2]] == ["Base rates (4712)", "10"]
    teacher.do("/manage", language="en")
    assert [row[-1] for row in gradebook(teacher, "column=")[:2]] == ["Base rates score", "82"]


@pytest.mark.parametrize("names", ["Student", "LastName,FirstName"])
def test_the_file_for_canvas_starts_with_its_first_heading(teacher, names):
    teacher.set_homework()
    headings = f"{names},ID,SIS User ID,SIS Login ID,Section"
    teacher.use_list(f"\ufeff{headings}\n{'Ørsted,' * len(names.split(','))}31,1001,zo,A".encode())
    assert teacher.client.get(f"{teacher.root}/gradebook.csv").data.startswith(headings.encode())


@pytest.mark.parametrize("possible", ['"1,640.00"', '"1.640,00"'])
def test_an_assignment_keeps_its_maximum(teacher, possible):
    teacher.set_homework()
    teacher.use_list(list_file("canvas").replace(b"10.00", possible.encode()))
    claim(teacher, "12345")[0].edit(STEP, *GUIDE["guide/1"])
    assert [row[-1] for row in gradebook(teacher, "column=Base rates (4712)")[1:]] == [
        "1640",
        "200",
    ]


@pytest.mark.parametrize("possible", [b"", b"0.00", b'"0,00"'])
def test_a_maximum_that_is_missing_or_zero_is_asked_for(teacher, possible):
    teacher.set_homework()
    teacher.use_list(list_file("canvas").replace(b"10.00", possible))
    claim(teacher, "12345")[0].edit(STEP, *GUIDE["guide/1"])
    query = "column=Base rates (4712)&out_of="
    for typed in ("", "0"):
        page = teacher.open(address_of_file(teacher, query + typed))
        assert (page.status, "maximum" in page.words(f"#note-out_of-{teacher.id}")) == (400, True)
    assert [row[-1] for row in gradebook(teacher, f"{query}41")[1:]] == ["41", "5"]


def test_the_file_for_moodle_is_out_of_100_and_leaves_out_students_with_no_score(teacher):
    teacher.set_homework()
    teacher.use_list(list_file("moodle"))
    claim(teacher, "sc@example.edu", "Student C")[0].edit(STEP, *GUIDE["guide/1"])
    assert gradebook(teacher) == [
        ["First name", "Last name", "ID number", "Email address", "Statistics 201"],
        ["Student C", "Müller", "", "sc@example.edu", "12.2"],
    ]
    assert gradebook(teacher, "out_of=41")[-1][-1] == "5"
    assert teacher.look("/grades").words("#without-score").startswith("2 students on the list")


def test_moodle_cannot_give_a_row_with_an_empty_id_to_the_student_above_it(teacher):
    teacher.set_homework()
    teacher.use_list(list_file("moodle"))
    assert [row[2] for row in gradebook(teacher, "zeros=on")[1:]] == ["", "0012345", "0012346"]


def test_ids_go_back_unchanged_and_nothing_else_can_run(teacher):
    teacher.set_homework()
    teacher.use_list(b"Name,ID,Email\n=SUM(A1),-007,+Tag@Example.edu\nB;@SUM(A1),1e3,b@example.edu")
    claim(teacher, "1e3", name="=EVIL()")
    teacher.submit(teacher.look("/students"), "/claims")
    assert gradebook(teacher, "zeros=on")[1:] == [
        ["'=SUM(A1)", "-007", "+Tag@Example.edu", "0"],
        ["B;'@SUM(A1)", "1e3", "b@example.edu", "0"],
    ]
