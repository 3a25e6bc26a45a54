"""Amounts of men or gold: `40`, `1,200`, `1.2k`, `75%`, `half`, `all`."""

import re
import unicodedata
from fractions import Fraction

from bot.chat.reading.errors import NotUnderstood
from bot.chat.reading.names import bare
from game.orders import Build, Hire
from game.troops import Troop
from game.view import View
from words import lazy, tr

FORMS = lazy("Give a whole number above 0, such as `40`, `1,200` or `1.2k`, or a share: `75%`, `half`, `all`.")
WORDS = {"all": "100%", "max": "100%", "half": "50%", "quarter": "25%"}
SCALES = {"": 1, "k": 1000, "m": 1_000_000}
GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, '_]\d{3}){1,3}", re.ASCII)
AMBIGUOUS = re.compile(r"[1-9]\d{0,2}\.\d{3}|\d+,\d{3} ?[km]", re.ASCII)
DECIMAL = r"\+?(\d{1,12}(?:[.,]\d{1,6})?|\.\d{1,6})"
NUMBER, SHARE = re.compile(DECIMAL + " ?([km]?)", re.ASCII), re.compile(DECIMAL + " ?%", re.ASCII)


def read_amount(typed: str | None, available: int, most: int | None = None) -> int | None:
    """A number, or a share of what is available, up to `most`. None means all that there is when the order runs."""
    if typed is None:
        return None
    text = _plain(typed)
    if not (share := SHARE.fullmatch(WORDS.get(text, text))):
        return read_number(typed)
    percent = Fraction(share[1].replace(",", "."))
    if not 0 < percent <= 100:
        raise NotUnderstood(typed, tr("A share is more than `0%` and at most `100%`."))
    portion = int(available * percent / 100)
    return None if percent == 100 else max(1, portion if most is None else min(portion, most))


def read_hire(view: View, source: int, men: str | None, troop: Troop | None) -> Hire:
    return Hire(source, read_amount(men, view.land(source).affordable_men(view.rules)), troop)


def read_build(view: View, source: int, gold: str | None) -> Build:
    """A share of the gold builds no further than the cap."""
    land = view.land(source)
    return Build(source, read_amount(gold, land.gold, land.affordable_economy(view.rules) * view.rules.economy_price))


def read_number(typed: str) -> int:
    text = _plain(typed)
    if GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if AMBIGUOUS.fullmatch(text):
        raise NotUnderstood(typed, tr("That separator could mark thousands or a fraction. Write it in plain digits."))
    match = NUMBER.fullmatch(text)
    amount = Fraction(match[1].replace(",", ".")) * SCALES[match[2]] if match else 0
    if amount.denominator != 1 or amount == 0:
        raise NotUnderstood(typed, str(FORMS))
    return int(amount)


def _plain(typed: str) -> str:
    return re.sub(r" ?(men|man|gold)$", "", unicodedata.normalize("NFKC", bare(typed)).casefold())
