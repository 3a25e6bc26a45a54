"""Paces and lengths of absence."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime

from pytimeparse.timeparse import timeparse

from bot.chat.reading.errors import NotUnderstood
from bot.chat.reading.names import bare
from data.campaign import DAY, Pace
from words import duration, lazy, tr

SHORTEST_PACE, LONGEST_PACE = 60, 14 * DAY
LONGEST_ABSENCE = 90 * DAY
UNITS = {"d": DAY, "h": 3600, "m": 60, "s": 1}
PACES = lazy(
    "A pace is the time per turn, from `1m` to `14 days`, such as `2m`, `12h` or `1 day`; or `daily "
    "20:00 UTC`; or `none`."
)
HOURS = lazy("Give the hour in UTC, such as `daily 20:00 UTC`.")
CLOCK = (
    r"(?P<hour>\d{1,2})(?:[:.h](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)? ?(?P<noon>[ap]m)? ?(?P<zone>utc|gmt|z)?"
)
DATE = r"(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?)(?:(?P<iso>t)|,? (?:at )?)"
OFFSET = r" ?(?P<sign>[+-])(?P<zone_hours>0?\d|1[0-4])(?::?(?P<zone_minutes>[0-5]\d))?"
DAILY = re.compile(f"daily (?:at )?{CLOCK}", re.ASCII)
MOMENT = re.compile(f"(?:{DATE})?{CLOCK}(?:{OFFSET})?", re.ASCII)
STAMP = re.compile(r"<t:(\d{1,11})(:\w)?>")


def read_pace(typed: str) -> Pace:
    text = _plain(typed)
    if text in ("none", "off", "no deadline"):
        return Pace()
    if text.startswith("daily"):
        written = DAILY.fullmatch(text)
        if not written or (daily_at := _time_of_day(written)) is None:
            raise NotUnderstood(typed, str(HOURS))
        return Pace(daily_at=daily_at)
    seconds = _duration(text)
    if seconds is None or not SHORTEST_PACE <= seconds <= LONGEST_PACE:
        raise NotUnderstood(typed, str(PACES))
    return Pace(seconds=int(seconds))


def write_pace(pace: Pace) -> str:
    """As `read_pace` reads it."""
    if pace.daily_at is not None:
        return f"daily {pace.daily_at // 3600:02}:{pace.daily_at // 60 % 60:02} UTC"
    if not (seconds := pace.seconds):
        return "none"
    return next(f"{seconds // length}{unit}" for unit, length in UNITS.items() if seconds % length == 0)


def read_length(typed: str) -> int:
    seconds = _duration(_plain(typed))
    if seconds is None or not SHORTEST_PACE <= seconds <= LONGEST_PACE:
        raise NotUnderstood(typed, tr("Give a length from `1m` to `14 days`, such as `30m` or `2 days`."))
    return int(seconds)


def read_moment(typed: str, now: float) -> float:
    """A time ahead, in UTC or as a length from now."""
    text = _plain(typed).removeprefix("in ")
    seconds = _duration(text)
    if stamp := STAMP.fullmatch(text):
        seconds = int(stamp[1]) - now
    elif seconds is None and (written := MOMENT.fullmatch(text)):
        seconds = _until(written, now)
    if seconds is None:
        advice = tr("Give one time, such as `2h`, `20:00 UTC` or `{date} 20:00 UTC`.", date=_next_week(now))
        raise NotUnderstood(typed, advice)
    _check_ahead(typed, seconds, now)
    if seconds < SHORTEST_PACE:
        raise NotUnderstood(typed, tr("That is less than a minute from now. Give a later time."))
    return now + seconds


def read_return(typed: str, now: float) -> float | None:
    """When someone will be back; None for now."""
    text = _plain(typed)
    if text in ("back", "now", "off"):
        return None
    seconds = DAY if text == "tomorrow" else _duration(text)
    if (midnight := _midnight(text)) is not None:
        seconds = midnight - now
    if seconds is None:
        advice = tr("Give a length such as `3 days` or `2w`, a date such as `{date}`, or `back`.", date=_next_week(now))
        raise NotUnderstood(typed, advice)
    _check_ahead(typed, seconds, now)
    return now + seconds


def _check_ahead(typed: str, seconds: float, now: float) -> None:
    if seconds <= 0:
        advice = tr("That is not in the future. In UTC it is now `{now}`.", now=f"{_in_utc(now):%Y-%m-%d %H:%M}")
        raise NotUnderstood(typed, advice)
    if seconds > LONGEST_ABSENCE:
        latest = f"{_in_utc(now + LONGEST_ABSENCE):%Y-%m-%d}"
        advice = tr(
            "That is more than {most} ahead. The last day is `{date}`.", most=duration(LONGEST_ABSENCE), date=latest
        )
        raise NotUnderstood(typed, advice)


def _in_utc(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)


def _next_week(now: float) -> str:
    return f"{_in_utc(now + 7 * DAY):%Y-%m-%d}"


def _midnight(date: str) -> float | None:
    with suppress(ValueError):
        return datetime.strptime(re.sub("[/.]", "-", date), "%Y-%m-%d").replace(tzinfo=UTC).timestamp()
    return None


def _until(written: re.Match[str], now: float) -> float | None:
    """Seconds from now. With no date, to the next time that the clock reads so."""
    time_of_day = _time_of_day(written)
    could_be_a_length = not written["date"] and re.fullmatch(r"\d+(h\d+)?", written[0])  # as `2` and `2h30` could
    # A minus after a time is the start of a range, except in ISO 8601 or after "UTC".
    is_range = written["sign"] == "-" and not (written["iso"] or written["zone"])
    if time_of_day is None or could_be_a_length or is_range:
        return None
    offset = 3600 * int(written["zone_hours"] or 0) + 60 * int(written["zone_minutes"] or 0)
    in_utc = time_of_day + int(written["second"] or 0) + (offset if written["sign"] == "-" else -offset)
    if not written["date"]:
        return (in_utc - now) % DAY
    midnight = _midnight(written["date"])
    return None if midnight is None else midnight + in_utc - now


def _plain(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", bare(typed)).casefold().split())


def _duration(text: str) -> float | None:
    """`1:30` is refused: it could be ninety seconds or ninety minutes."""
    with suppress(ValueError):
        return None if ":" in text else timeparse(re.sub(r"(?<=\d),(?=\d\d?\D)", ".", text))
    return None


def _time_of_day(written: re.Match[str]) -> int | None:
    """Seconds after midnight, if there is such a time."""
    hour, noon = int(written["hour"]), written["noon"]
    if hour not in (range(1, 13) if noon else range(24)):
        return None
    return 3600 * (hour % 12 + 12 * (noon == "pm") if noon else hour) + 60 * int(written["minute"] or 0)
