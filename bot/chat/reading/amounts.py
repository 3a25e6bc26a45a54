"""Amounts of men or gold: `40`, `1,200`, `1.2k`, `75%`, `half`, `all`."""

import re
import unicodedata
from fractions import Fraction

from bot.chat.reading.errors import Unreadable
from bot.chat.reading.names import bare

FORMS = "Give a whole number above 0, such as `40`, `1,200` or `1.2k`, or a share: `75%`, `half`, `all`."
WORDS = {"all": "100%", "max": "100%", "half": "50%", "quarter": "25%"}
SCALES = {"": 1, "k": 1000, "m": 1_000_000}
GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, '_]\d{3}){1,3}", re.ASCII)
NUMBER = re.compile(r"\+?(\d{1,12}(?:[.,]\d{1,6})?|\.\d{1,6}) ?([km%]?)", re.ASCII)


def read_amount(typed: str | None, available: int) -> int | None:
    """None means all that there is when the order runs."""
    if typed is None:
        return None
    text = re.sub(r" ?(men|man|gold)$", "", unicodedata.normalize("NFKC", bare(typed)).casefold())
    if GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    match = NUMBER.fullmatch(WORDS.get(text, text))
    if not match:
        raise Unreadable(typed, FORMS)
    number, unit = Fraction(match[1].replace(",", ".")), match[2]
    if unit == "%":
        if not 0 < number <= 100:
            raise Unreadable(typed, "A share is more than `0%` and at most `100%`.")
        return None if number == 100 else max(1, int(available * number / 100))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}" if not unit else r"\d+,\d{3}", match[1]):
        raise Unreadable(typed, "That separator could mark thousands or a fraction. Write the number in plain digits.")
    amount = number * SCALES[unit]
    if amount.denominator != 1 or amount == 0:
        raise Unreadable(typed, FORMS)
    return int(amount)
