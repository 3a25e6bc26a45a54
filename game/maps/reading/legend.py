"""Reads a painting's legend: a CSV table with a row for each colour."""

import csv
import io
import re
from collections import Counter

from game.maps.errors import BadMapFile
from game.maps.importing.limits import LEGEND_TOO_LARGE, MOST_LEGEND_BYTES
from game.maps.names import tidy
from game.maps.reading.properties import NAME_KEY
from game.names import fold
from words import lazy

Legend = dict[int, dict[str, str]]  # by colour, as 0xRRGGBB: the rest of its row, by heading
Row = tuple[int, list[str]]  # its line, and its cells

SEPARATORS = ",;\t|"
COLOUR_HEADING = re.compile(r"(hex)?colou?r(code|hex)?|hex|rgb")
USUAL_HEADINGS = ["colour", "name", "region"]


def hex_of(colour: int) -> str:
    return f"#{colour:06x}"


def read_legend(content: bytes) -> Legend:
    """Columns may come in any order under their headings. With no headings, they are colour, name and region."""
    rows = _rows(content)
    headings = USUAL_HEADINGS
    for place, (_, cells) in enumerate(rows):
        if any(_colour(cell) is not None for cell in cells):
            break
        if len(cells) > 1 and any(map(_is_colour_heading, cells)):
            headings, rows = [_heading(cell) for cell in cells], rows[place + 1 :]
            break
    if repeated := [heading for heading, count in Counter(headings).items() if heading and count > 1]:
        raise BadMapFile(lazy("The legend has two columns for “{heading}”. Remove one.", heading=tidy(repeated[0])))
    legend: Legend = {}
    for line, cells in rows:
        if any(cells[len(headings) :]):
            raise BadMapFile(
                lazy(
                    "Line {line} of the legend has more cells than there are headings. "
                    "Begin with a row such as colour,name,region, and put quotes round a name with a comma.",
                    line=str(line),
                )
            )
        row = dict(zip(headings, cells, strict=False))
        text = row.pop("colour", "")
        if (colour := _colour(text)) is None:
            raise BadMapFile(
                lazy(
                    "Line {line} of the legend has “{text}” where a colour should be. Write it like #1a2b3c.",
                    line=str(line),
                    text=tidy(text),
                )
            )
        if legend.setdefault(colour, row) != row:
            raise BadMapFile(
                lazy("Line {line} of the legend repeats the colour {colour}.", line=str(line), colour=hex_of(colour))
            )
    if not legend:
        raise BadMapFile(lazy("The legend lists no colours. Give it rows such as #1a2b3c,Avon,North."))
    return legend


def _rows(content: bytes) -> list[Row]:
    """Those that are not blank, split at whichever separator sets the most colours apart."""
    if len(content) > MOST_LEGEND_BYTES:
        raise BadMapFile(LEGEND_TOO_LARGE)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadMapFile(lazy("The legend is not text in UTF-8. Save it as “CSV UTF-8”.")) from None
    tables = []
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        tables.append([(line, cells) for line, cells in rows if any(cells)])
    rows = max(tables, key=lambda rows: sum(any(_colour(cell) is not None for cell in cells) for _, cells in rows))
    if unclosed := [line for line, cells in rows if any(re.search(r"[\r\n]#\w{6}\b", cell) for cell in cells)]:
        raise BadMapFile(lazy("A quote in the legend is still open at line {line}.", line=str(unclosed[0])))
    return rows


def _is_colour_heading(cell: str) -> bool:
    return bool(COLOUR_HEADING.fullmatch(fold(cell)))


def _heading(cell: str) -> str:
    if _is_colour_heading(cell):
        return "colour"
    return "name" if NAME_KEY.fullmatch(cell.casefold()) else cell.casefold()


def _colour(text: str) -> int | None:
    """Fewer than six digits need their #, since a spreadsheet makes 000080 into 80."""
    if found := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6})(?:ff)?|#([0-9a-f]{3})", text.lower()):
        return int(found[1] or "".join(digit * 2 for digit in found[2]), 16)
    if found := re.fullmatch(r"(?:rgb)?\(?([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3})\)?", text.lower()):
        red, green, blue = map(int, found.groups())
        return red << 16 | green << 8 | blue if max(red, green, blue) < 256 else None
    return None
