"""The shipped languages. Each is one gettext file in `locales/`, named for its locale: `pt_BR.po`."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from words.language import ENGLISH, Language

LOCALES = Path(__file__).parent / "locales"


@cache
def languages(folder: Path = LOCALES) -> dict[str, Language]:
    """By code."""
    return {ENGLISH.code: ENGLISH} | {path.stem: _read(path) for path in sorted(folder.glob("*.po"))}


def compiled(code: str, catalog: Catalog) -> Language:
    binary = BytesIO()
    write_mo(binary, catalog)
    binary.seek(0)
    return Language(code, Locale.parse(catalog.locale), GNUTranslations(binary))


def _read(path: Path) -> Language:
    with path.open("rb") as file:
        return compiled(path.stem, read_po(file, locale=path.stem, abort_invalid=True))
