"""Paces and lengths of absence."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime

from pytimeparse.timeparse import timeparse

from bot.chat.reading.errors import NotUnderstood
from bot.chat.reading.names import bare
from data.campaign import DAY, Pace

SHORTEST_PACE, LONGEST_PACE = 60, 14 * DAY
LONGEST_ABSENCE = 90 * DAY
PACES = (
    "A pace is the time per turn, from `1m` to `14 days`, such as `2m`, `12h` or `1 day`; "
    "or `daily 20:00 UTC`; or `none`."
)
HOURS = "Give the hour in UTC, such as `daily 20:00 UTC`."
ABSENCES = "Give a length up to 90 days, such as `3 days` or `2w`, or a date ahead such as `2027-08-15`; or `back`."
DAILY = re.compile(r"daily (?:at )?(\d{1,2})(?:[:.h]([0-5]\d))? ?([ap]m)? ?(?:utc|gmt|z)?", re.ASCII)


def read_pace(typed: str) -> Pace:
    text = _plain(typed)
    if text in ("none", "off", "no deadline"):
        return Pace()
    if text.startswith("daily"):
        return Pace(daily_at=_hour(typed, text))
    seconds = _duration(text)
    if seconds is None or not SHORTEST_PACE <= seconds <= LONGEST_PACE:
        raise NotUnderstood(typed, PACES)
    return Pace(seconds=int(seconds))


def read_length(typed: str) -> int:
    seconds = _duration(_plain(typed))
    if seconds is None or not SHORTEST_PACE <= seconds <= LONGEST_PACE:
        raise NotUnderstood(typed, "Give a length from `1m` to `14 days`, such as `30m` or `2 days`.")
    return int(seconds)


def read_moment(typed: str, now: float) -> float:
    """A time ahead, in UTC or as a length from now."""
    text = _plain(typed).removeprefix("in ").removesuffix("utc").strip()
    seconds = _duration(text)
    if stamp := re.fullmatch(r"<t:(\d{1,11})(:\w)?>", text):
        seconds = int(stamp[1]) - now
    elif clock := re.fullmatch(r"(\d{1,2}):([0-5]\d)", text, re.ASCII):
        seconds = (3600 * int(clock[1]) + 60 * int(clock[2]) - now) % DAY if int(clock[1]) < 24 else None
    elif re.match(r"\d{4}-\d\d-\d\d.\d", text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text.upper())
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - now
    if seconds is None or not SHORTEST_PACE <= seconds <= LONGEST_ABSENCE:
        raise NotUnderstood(typed, "Give a time in the next 90 days: `2h`, `20:00 UTC` or `2027-08-15 20:00 UTC`.")
    return now + seconds


def read_return(typed: str, now: float) -> float | None:
    """When someone will be back; None for now."""
    text = _plain(typed)
    if text in ("back", "now", "off"):
        return None
    seconds = DAY if text == "tomorrow" else _duration(text)
    with suppress(ValueError):
        seconds = datetime.strptime(re.sub("[/.]", "-", text), "%Y-%m-%d").replace(tzinfo=UTC).timestamp() - now
    if seconds is None or not 0 < seconds <= LONGEST_ABSENCE:
        raise NotUnderstood(typed, ABSENCES)
    return now + seconds


def _plain(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", bare(typed)).casefold().split())


def _duration(text: str) -> float | None:
    """`1:30` is refused: it could be ninety seconds or ninety minutes."""
    with suppress(ValueError):
        return None if ":" in text else timeparse(re.sub(r"(?<=\d),(?=\d\d?\D)", ".", text))
    return None


def _hour(typed: str, text: str) -> int:
    match = DAILY.fullmatch(text)
    if not match or int(match[1]) not in (range(1, 13) if match[3] else range(24)):
        raise NotUnderstood(typed, HOURS)
    hour = int(match[1]) % 12 + 12 * (match[3] == "pm") if match[3] else int(match[1])
    return 3600 * hour + 60 * int(match[2] or 0)
