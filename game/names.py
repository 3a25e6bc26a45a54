"""Names as people type them."""

from functools import lru_cache

from anyascii import anyascii


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Without letter case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, anyascii(name))).lower()
