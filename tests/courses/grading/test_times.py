from datetime import UTC, datetime

import pytest

from app.courses.grading.times import as_entry, days_late, in_full, read_time, read_zone
from app.parsing.numerals import Unreadable

LONDON, NEW_YORK, SYDNEY = "Europe/London", "America/New_York", "Australia/Sydney"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("zone", "typed", "in_utc"),
    [
        (LONDON, "2027-03-27T23:59", "2027-03-27 23:59"),
        (LONDON, "2027-03-28T23:59", "2027-03-28 22:59"),
        (NEW_YORK, "2027-11-06T23:59", "2027-11-07 03:59"),
        (NEW_YORK, "2027-11-07T23:59", "2027-11-08 04:59"),
        (SYDNEY, "2027-04-03T12:00", "2027-04-03 01:00"),
        (SYDNEY, "2027-04-04T12:00", "2027-04-04 02:00"),
    ],
)
def test_a_time_is_that_of_the_zones_clocks_on_its_own_day(zone, typed, in_utc):
    assert read_time(typed, zone) == utc(in_utc)
    assert as_entry(utc(in_utc), zone) == typed


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2027-03-14T02:30", "go forward"),
        ("2027-11-07T01:30", "comes twice"),
        ("2027-03-14", "both a date and a time"),
        ("03/04/2027 12:00", "both a date and a time"),
        ("2027-02-30T12:00", "both a date and a time"),
        ("2027-03-01 11:59 PM", "24-hour"),
        ("2027-03-01 9:00 pm", "date and a time"),
        ("2027-03-01T12:00Z", "no time zone"),
        ("0027-03-01T12:00", "year"),
    ],
)
def test_a_time_that_is_not_one_moment_is_refused(typed, words):
    with pytest.raises(Unreadable, match=words):
        read_time(typed, NEW_YORK)


@pytest.mark.parametrize(
    ("due", "at", "days"),
    [
        ("2027-03-13T23:59", "2027-03-14 04:59:59", 0),
        ("2027-03-13T23:59", "2027-03-14 05:00:00", 1),
        # The clocks go forward, and the first late day has 23 hours.
        ("2027-03-13T23:59", "2027-03-15 03:59:59", 1),
        ("2027-03-13T23:59", "2027-03-15 04:00:00", 2),
        # They go back, and it has 25.
        ("2027-11-06T23:59", "2027-11-08 04:59:59", 1),
        ("2027-11-06T23:59", "2027-11-08 05:00:00", 2),
        ("2027-03-01T09:00", "2027-03-31 13:00:59", 30),
        ("2027-03-01T09:00", "2027-03-31 13:01:00", 31),
    ],
)
def test_a_late_day_ends_at_the_due_time_on_the_local_clock(due, at, days):
    assert days_late(utc(at), read_time(due, NEW_YORK), NEW_YORK) == days


def test_a_time_is_written_with_its_zone():
    assert in_full(utc("2027-03-15 03:59"), NEW_YORK) == (
        "Sunday 14 March 2027 at 23:59 (New York time)"
    )


@pytest.mark.parametrize("typed", ["America/New_York", " america/new york ", "New York"])
def test_a_zone_can_be_typed_as_people_write_it(typed):
    assert read_zone(typed) == NEW_YORK


@pytest.mark.parametrize("typed", ["", "EST", "UTC+1", "../etc/passwd", "Cordoba"])
def test_a_zone_that_is_unknown_or_unclear_is_refused(typed):
    with pytest.raises(Unreadable):
        read_zone(typed)
