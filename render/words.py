"""Names and numbers as the pictures write them, and what goes in and out of a picture."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from anyascii import anyascii
from msgspec import Struct

from game.rules import NEUTRAL
from render.text import Style, fitted, font_for
from words import lazyc

ALT_LIMIT = 1024
TROOP_NAMES = (lazyc("troop type", "spears"), lazyc("troop type", "cavalry"), lazyc("troop type", "archers"))


class Player(Struct, frozen=True):
    name: str
    username: str = ""  # drawn where the fonts lack the name's script


class Picture(Struct, frozen=True):
    data: bytes
    alt: str
    extension: str = "png"


@lru_cache(maxsize=4096)
def drawable(name: str, otherwise: str = "") -> str:
    """The name less its emoji. Where the fonts lack its letters it is `otherwise`, or else spelt in Latin ones."""
    name = unicodedata.normalize("NFKC", name)
    lacking = any(each.isalnum() and not font_for(each) for each in name)
    if otherwise and (lacking or not any(map(str.isalnum, name))):
        return drawable(otherwise)
    words = "".join(each for each in name if _is_kept(each, lacking)).split()
    return " ".join(filter(None, map(_spelt, words))) or _in_words(name) or "?"


def _spelt(word: str) -> str:
    """A script with no capitals gets one, as names have in Latin letters."""
    letters = "".join(each if font_for(each) else anyascii(each) for each in word)
    return letters if font_for(word[0]) else letters[:1].upper() + letters[1:]


def _in_words(name: str) -> str:
    """With its emoji named."""
    words = re.split(r"[\s:_]+", "".join(filter(str.isprintable, anyascii(name))))
    return " ".join(word[0].upper() + word[1:] for word in words if word)


def _is_kept(character: str, marks: bool) -> bool:
    """Marks matter where they are a script's vowels; on Latin letters, those left after composing are scribble."""
    kind = unicodedata.category(character)[0]
    return kind in "LN" or character.isspace() or (marks if kind == "M" else kind in "PS" and bool(font_for(character)))


def leader_name(players: Sequence[Player], owner: int) -> str:
    """As it is drawn. Two who would look alike go by their usernames."""
    if owner == NEUTRAL:
        return "Neutral"
    player, drawn = players[owner], [drawable(each.name, each.username) for each in players]
    if any(name == drawn[owner] and other != player for name, other in zip(drawn, players, strict=True)):
        return drawable(player.username or _in_words(player.name))
    return drawn[owner]


@lru_cache(maxsize=512)
def told_apart(
    names: tuple[str, ...], style: Style, width: int, smallest: int | None = None
) -> tuple[tuple[str, Style], ...]:
    """Each name fitted to the width; those that the cut makes alike lose their common start instead."""
    short = [fitted(name, style, width, smallest) for name in names]
    result = []
    for name, cut in zip(names, short, strict=True):
        twins = [other for other, same in zip(names, short, strict=True) if same == cut and other != name]
        common = max((_common_start(name, twin) for twin in twins), default=0)
        result.append(fitted(f"{name[:2]}…{name[common - 1 :][:6]}", style, width, smallest) if common > 3 else cut)
    return tuple(result)


def _common_start(name: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(name, other, strict=False)) if a != b), min(len(name), len(other)))


def spoken(players: Sequence[Player], owner: int) -> str:
    """As alt text has it."""
    return "neutral forces" if owner == NEUTRAL else players[owner].name


def compact(number: int) -> str:
    """At most four characters, rounded down: 999, 1.2k, 12k, 123k, 1.2M."""
    if number < 1000:
        return str(number)
    power = min((len(str(number)) - 1) // 3, 4)
    whole, tenth = divmod(number * 10 // 1000**power, 10)
    return f"{whole}.{tenth}{' kMBT'[power]}" if whole < 10 and tenth else f"{whole}{' kMBT'[power]}"


def percent(chance: float) -> str:
    """No battle is certain, so it never says 0% or 100%."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def alt_text(sentences: Iterable[str]) -> str:
    """As many whole sentences as Discord allows, so the weightiest must come first."""
    text = ""
    for sentence in sentences:
        if len(text) + len(sentence) > ALT_LIMIT:
            return text.rstrip() or sentence[:ALT_LIMIT]
        text += sentence + " "
    return text.rstrip()
