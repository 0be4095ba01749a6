"""Times as an instructor types them and a student reads them, in the course's time zone."""

from datetime import UTC, date, datetime, timedelta
from functools import cache, partial
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global
from babel.dates import format_date, format_skeleton, get_timezone_location
from babel.units import format_unit

from app.i18n import _, cache_per_language, language, with_commas
from app.parsing.numerals import Unreadable
from app.parsing.words import folded

MINUTE = 60
YEARS = range(2000, 2100)
_REGIONS = (
    "Africa/",
    "America/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)


@cache
def zone_names() -> list[str]:
    """Names such as EST are left out, because they ignore daylight saving."""
    return [*sorted(it for it in available_timezones() if it.startswith(_REGIONS)), "UTC"]


def _as_in_a_zone(text: str) -> str:
    return "_".join(folded(text).split())


def _zones_of_local_city(wanted: str) -> list[str]:
    city_of = partial(get_timezone_location, locale=language.get().locale, return_city=True)
    names = (it for it in zone_names() if it not in get_global("zone_aliases"))
    return [it for it in names if _as_in_a_zone(city_of(_zone(it))) == wanted]


def read_zone(text: str) -> str:
    """A zone's name, or only its city, in any case. The city may be in the reader's language."""
    wanted = _as_in_a_zone(text)
    if not wanted:
        raise Unreadable(_("Type a time zone, such as Europe/London."))
    found = [it for it in zone_names() if wanted in (it.lower(), it.lower().rpartition("/")[2])]
    found = found or _zones_of_local_city(wanted)
    if len(found) > 1:
        raise Unreadable(_("Choose one of these: %(options)s.", options=with_commas(found)))
    if not found:
        raise Unreadable(
            _(
                "No time zone has that name. Type a large city near you, such as Chicago, "
                "and choose its zone from the list."
            )
        )
    return found[0]


def read_time(text: str, zone: str) -> float:
    """The moment at which the zone's clocks show a time such as 2027-03-28T23:59."""
    try:
        shown = datetime.strptime(" ".join(text.replace("T", " ").split())[:16], "%Y-%m-%d %H:%M")
    except ValueError as cause:
        raise Unreadable(_("Give both a date and a time, as in 2027-03-28 23:59.")) from cause
    if text.strip()[16:] not in ("", ":00"):
        raise Unreadable(_("Give the time on a 24-hour clock, with no seconds and no time zone."))
    _require_year(shown.year)
    first, second = (shown.replace(tzinfo=_zone(zone), fold=fold).timestamp() for fold in (0, 1))
    time = f"{shown:%H:%M}"
    if first > second:
        raise Unreadable(
            _(
                "The clocks in %(zone)s go forward that night, so there is no %(time)s. "
                "Choose another time.",
                zone=zone,
                time=time,
            )
        )
    if first < second:
        raise Unreadable(
            _(
                "The clocks in %(zone)s go back that night, so %(time)s comes twice. Choose "
                "another time.",
                zone=zone,
                time=time,
            )
        )
    return first


def _zone(name: str) -> ZoneInfo:
    return ZoneInfo(name or "UTC")


def _local(at: float, zone: str) -> datetime:
    return datetime.fromtimestamp(at, _zone(zone))


def local_date(at: float, zone: str) -> date:
    return _local(at, zone).date()


def same_clock_time(at: float, zone: str, new_zone: str, days: int) -> float:
    """A time that the new zone skips on that night comes an hour later."""
    return (_local(at, zone) + timedelta(days)).replace(tzinfo=_zone(new_zone)).timestamp()


def read_date(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError as cause:
        raise Unreadable(_("Give a date, as in 2027-09-14.")) from cause
    _require_year(day.year)
    return day


def _require_year(year: int) -> None:
    if year not in YEARS:
        raise Unreadable(
            _("The year must be from %(first)s to %(last)s.", first=YEARS[0], last=YEARS[-1])
        )


def as_entry(at: float | None, zone: str) -> str:
    """The text that `read_time` reads back. It is empty for no time."""
    return "" if at is None else f"{_local(at, zone):%Y-%m-%dT%H:%M}"


def _is_english() -> bool:
    return language.get().locale.partition("_")[0] == "en"


@cache_per_language(1024)
def _write_day(day: date, english: str, skeleton: str = "") -> str:
    """Babel's own English would put the month first. With no skeleton, it is the full date."""
    locale = language.get().locale
    if _is_english():
        return format_date(day, english, locale)
    if skeleton:
        return format_skeleton(skeleton, day, locale=locale)
    return format_date(day, "full", locale)


@cache_per_language(256)
def _write_zone(zone: str) -> str:
    """By its city, because letters such as CST stand for several zones."""
    if not zone.startswith(("Antarctica/", "Arctic/", *_REGIONS)):
        return zone or "UTC"
    city = get_timezone_location(_zone(zone), locale=language.get().locale, return_city=True)
    # Translators: A time zone, as in “London time”.
    return _("%(city)s time", city=city)


def in_full(at: float, zone: str) -> str:
    local = _local(at, zone)
    day, time = _write_day(local.date(), "EEEE d MMMM y"), f"{local:%H:%M}"
    # Translators: As in “Sunday 14 March 2027 at 23:59 (London time)”. It follows “on”.
    return _("%(day)s at %(time)s (%(zone)s)", day=day, time=time, zone=_write_zone(zone))


def entry_in_full(entry: str, zone: str) -> str:
    """For a text that `as_entry` wrote."""
    return in_full(datetime.fromisoformat(entry).replace(tzinfo=_zone(zone)).timestamp(), zone)


def in_short(at: float, zone: str) -> str:
    local = _local(at, zone)
    day, time = _write_day(local.date(), "EEE d MMM", "MMMEd"), f"{local:%H:%M}"
    # Translators: As in “Sun 14 Mar, 23:59 (London time)”.
    return _("%(day)s, %(time)s (%(zone)s)", day=day, time=time, zone=_write_zone(zone))


def entry_in_words(entry: str) -> str:
    """For a text that `as_entry` wrote, beside an input whose zone is known."""
    shown = datetime.fromisoformat(entry)
    day, time = _write_day(shown.date(), "d MMMM y", "yMMMMd"), shown.strftime("%H:%M")
    return _("%(day)s at %(time)s", day=day, time=time)


def day_of(at: float, zone: str) -> str:
    return _write_day(local_date(at, zone), "d MMMM", "MMMMd")


def day_with_weekday(at: float, zone: str) -> str:
    return _write_day(local_date(at, zone), "EEEE d MMMM", "MMMMEEEEd")


def in_utc(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")


def days_late(at: float, due: float | None, zone: str) -> int:
    """Each day that has begun counts. The whole minute of the due time is still on time.

    A day ends at the due time on the local clock, so it may last 23 or 25 hours.
    """
    if due is None or at < due + MINUTE:
        return 0
    local_due = _local(due, zone)
    days = max((_local(at, zone).date() - local_due.date()).days - 1, 1)
    while at >= (local_due + timedelta(days)).timestamp() + MINUTE:
        days += 1
    return days


def time_left(seconds: float) -> str:
    """Rounded down, so that nobody is told of more time than they have."""
    locale = language.get().locale
    for unit, length in (("day", 24 * 60 * MINUTE), ("hour", 60 * MINUTE), ("minute", MINUTE)):
        if seconds >= 2 * length:
            count = int(seconds // length)
            return format_unit(count, f"duration-{unit}", format="0", locale=locale)
    return _("less than 2 minutes")
