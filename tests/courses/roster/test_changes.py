import random
from itertools import permutations

import pytest

from app.courses.course import Enrollment
from app.courses.roster.changes import compare
from app.courses.roster.columns import Columns
from app.courses.roster.entry import RosterEntry
from app.courses.roster.names import Name, NameIndex
from app.courses.roster.reading import read_list
from app.courses.roster.roster import Roster

CANVAS = "Student|ID|SIS User ID|SIS Login ID|Section"


def listed(*lines, headings="Name|Id|Email"):
    width = headings.count("|") + 1
    rows = [(line.split("|") + [""] * width)[:width] for line in (headings, *lines)]
    return read_list(rows, Columns(1, [0], [2, 3] if headings == CANVAS else [1, 2]))


def changes(old, new, joined_as=None, headings="Name|Id|Email"):
    """Every old place is claimed, or only those for which `joined_as` has a name."""
    before = listed(*old, headings=headings)
    names = joined_as or [entry.name or "Someone" for entry in before.entries]
    students = [Enrollment(f"s{n}", n, name) for n, name in enumerate(names, 1)]
    entries = [
        it._replace(holder=f"s{n}" if n <= len(names) else None)
        for n, it in enumerate(before.entries, 1)
    ]
    return compare(Roster(before.layout, entries, students), listed(*new, headings=headings))


def outcome(found):
    return len(found.kept), len(found.doubtful), len(found.lost)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Zoë Ørsted", "ORSTED, ZOE"),
        ("Jürgen Groß", "Gross, Juergen"),
        ("Ana Muńoz", "Ana Muñoz"),
        ("Mary-Jo O'Brien", "OBrien, MaryJo"),
        ("Ann Lee", "Lee, Ann Marie"),
        ("Ann M. Lee", "Ann Marie Lee"),
        ("Łukasz van der Berg", "Berg, Lukasz van der"),
        ("佐藤 さくら", "佐藤さくら"),
        ("Madonna", "MADONNA"),
    ],
)
def test_a_respelled_name_keeps_its_claim_unasked(old, new):
    assert outcome(changes([f"{old}|1001"], [f"{new}|1001"])) == (1, 0, 0)


@pytest.mark.parametrize("other_id", ["", "a@example.edu"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ann Lee", "Omar Haddad"),
        ("Ann Lee", "Bob Lee"),
        ("Ann Lee", "Ann Kim"),
        ("Mario Rossi", "Maria Rossi"),
        ("Daniel Rossi", "Daniela Rossi"),
        ("Ana Silva", "Ada Silva"),
        ("Maria Garcia Lopez", "Jose Garcia Lopez"),
        ("Ann M. Lee", "Ann K. Lee"),
        ("A. Lee", "Adam Lee"),
        ("Lee", "Bob Lee"),
        ("王伟", "王芳"),
        ("रीता शर्मा", "रीतू शर्मा"),
    ],
)
def test_an_id_under_another_name_is_asked_about(old, new, other_id):
    found = changes([f"{old}|1001|{other_id}"], [f"{new}|1001|{other_id}"], ["Ann Lee"])
    assert (outcome(found), found.holders({})) == ((0, 1, 0), {})


def test_a_corrected_letter_needs_a_second_id_to_confirm_it():
    old, new = "Katherine Quill|1001", "Katharine Quill|1001"
    assert outcome(changes([old], [new])) == (0, 1, 0)
    assert outcome(changes([old + "|k@x.edu"], [new + "|k@x.edu"])) == (1, 0, 0)


def test_a_fuller_name_is_confirmed_by_the_name_that_the_student_typed():
    assert outcome(changes(["Lee|1001"], ["Ann Lee|1001"], ["ann lee"])) == (1, 0, 0)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Lee", "Bob Lee"),
        ("Omar Ali", "Omar Ali Hassan"),
        ("Thúy Lê", "Thủy Lê"),
        ("Li Wei", "Wei Li"),
    ],
)
def test_swapped_ids_are_asked_about_however_like_the_names_are(one, other):
    found = changes([f"{one}|1", f"{other}|2"], [f"{one}|2", f"{other}|1"])
    assert outcome(found) == (0, 2, 0)
    assert [{it.name for it in claim.options} for claim in found.doubtful] == [{one, other}] * 2


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["Ann Lee|1|a@x.edu"], ["Ann Lee|1|new@x.edu"], (1, 0, 0)),
        (["Ann Lee|1|a@x.edu"], ["Ann Lee|1|b@x.edu", "Bob Kim|2|a@x.edu"], (0, 1, 0)),
        (["Ann Lee|1", "Ann Lee||a@x.edu"], ["Ann Lee|1|a@x.edu"], (0, 2, 0)),
        (["Ann Lee|1"], ["Ann Lee|7"], (0, 1, 0)),
        (["Ann Lee|1"], ["Bob Kim|7"], (0, 0, 1)),
        (["Ann Lee|1", "Ann Lee|2"], ["Ann Lee|2"], (1, 0, 1)),
        (["Ann Lee|1|a@x.edu"], ["||a@x.edu"], (1, 0, 0)),
        (["Ann Lee|1|a@x.edu"], ["|1|b@x.edu"], (0, 1, 0)),
        (["|1|a@x.edu"], ["|1|b@x.edu"], (0, 1, 0)),
        (["|1"], ["Ann Lee|1"], (1, 0, 0)),
        (["|1"], ["Bob Lee|1"], (0, 1, 0)),
    ],
)
def test_a_claim_is_kept_only_if_nothing_speaks_against_it(old, new, expected):
    assert outcome(changes(old, new, ["Ann Lee"] * len(old))) == expected


def test_namesakes_in_canvas_are_told_apart_by_its_own_number():
    old, new = ["Lee, Sam|31|1001", "Lee, Sam|32|1002"], ["Lee, Sam|31|1002", "Lee, Sam|32|1001"]
    assert outcome(changes(old, new, headings=CANVAS)) == (0, 2, 0)


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("Ann Lee", ["1"], (1, 0, 0)),
        ("Bob Lee", ["1"], (0, 1, 0)),
        ("Ann Lee", ["2", "a@x.edu"], (0, 1, 0)),
        ("Student 1", ["a@x.edu"], (1, 0, 0)),
        ("Student 1", ["1"], (0, 1, 0)),
        ("Ann Lee", ["9"], (0, 0, 0)),
    ],
)
def test_signed_ids_take_a_place_unasked_only_if_it_is_plainly_theirs(name, keys, expected):
    roster = Roster(None, [], [Enrollment("s1", 1, name, signed_keys=" ".join(keys))])
    assert outcome(compare(roster, listed("Lee, Ann|1|a@x.edu", "Omar Haddad|2"))) == expected


@pytest.mark.parametrize(
    ("typed", "differs"),
    [("Ann", False), ("ann l.", False), ("Lee Ann", False), ("Bob Lee", True), ("Omar", True)],
)
def test_a_shared_surname_does_not_hide_that_a_typed_name_differs(typed, differs):
    assert RosterEntry("p", 1, "Lee, Ann Marie", ["1"], []).has_other_name_than(typed) == differs


@pytest.mark.parametrize("seed", range(40))
def test_no_shuffling_of_columns_gives_a_claim_to_another_person(seed):
    draw = random.Random(seed)
    everyone = [
        f"{a} {b}" for a in ("Ann", "Anna", "Ann Marie", "Jon", "John") for b in ("Lee", "Li")
    ]
    columns = [draw.sample(everyone, 6), [*"123456"], [f"{n}@x.edu" for n in "abcdef"]]
    old = ["|".join(row) for row in zip(*columns, strict=True)]
    for column in draw.sample(columns, draw.randint(1, 2)):
        column[:4] = draw.sample(column[:4], 4)
    new = ["|".join(row) for row in zip(*columns, strict=True)]
    found, names = changes(old, new), {it.id: it.name for it in listed(*new).entries}
    assert sum(outcome(found)) == 6
    assert len(found.kept) >= 2
    assert all(names[id] == claim.old.name for id, claim in found.kept.items())


def test_a_thousand_respelled_names_all_keep_their_places():
    old = [f"Given{n} Family{n % 9}|{n}" for n in range(1000)]
    new = [f"Family{n % 9}, Given{n}|{n}" for n in range(1000)]
    assert outcome(changes(old, new)) == (1000, 0, 0)


def test_an_index_of_names_finds_what_comparing_each_pair_finds():
    words = ("Ann", "A.", "Lee", "Müller", "Mueller", "Mary-Jo", "Maryjo")
    names = [Name(" ".join(it)) for size in range(4) for it in permutations(words, size)]
    index = NameIndex(names)
    for name in names:
        assert index.places_of(name) == [n for n, it in enumerate(names) if name.is_same_as(it)]
