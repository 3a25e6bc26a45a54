"""Names as people type them."""

from collections import Counter
from functools import lru_cache

from anyascii import anyascii


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Without letter case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, anyascii(name))).lower()


def told_apart(names: list[str]) -> list[str]:
    """Those that are alike get their numbers."""
    alike = Counter(map(fold, names))
    numbered = [name if alike[fold(name)] == 1 else f"{name} #{index + 1}" for index, name in enumerate(names)]
    return numbered if len(set(numbered)) == len(names) else told_apart(numbered)


def player_names(players: list[tuple[str, str]]) -> list[str]:
    """From each one's name and username, which an AI leader lacks. Those of one name get their usernames too."""
    alike = Counter(fold(name) for name, _ in players)
    return told_apart([f"{name} ({user})" if user and alike[fold(name)] > 1 else name for name, user in players])
