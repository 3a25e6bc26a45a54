"""What players read, in their language: marked messages, and numbers, lists and durations to put in them."""

from words.formats import Listing, compact, decimal, duration, listing, percent, share
from words.language import ENGLISH, Language, cached_by_language, current_language, number, speaking
from words.messages import Phrase, lazy, lazyc, lazyn, tr, translated, trc, trn

__all__ = [
    "ENGLISH",
    "Language",
    "Listing",
    "Phrase",
    "cached_by_language",
    "compact",
    "current_language",
    "decimal",
    "duration",
    "lazy",
    "lazyc",
    "lazyn",
    "listing",
    "number",
    "percent",
    "share",
    "speaking",
    "tr",
    "translated",
    "trc",
    "trn",
]
