"""Where the database is: in an SQLite file, or at a PostgreSQL address."""

import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

LIKE_AN_ADDRESS = re.compile(r"://|^\s*postgres(ql)?:|^\s*[\w.-]{2,}:.*@|password\s*=", re.IGNORECASE)
ADDRESS = re.compile(
    r"""postgres(ql)?://
    ([^@/?#\[\]\s]*@)?
    (?P<hosts>(([\w.%-]+|\[[\w:.%]+\])(:\d{1,5})?(,|(?=[/?]|$)))*)
    (?P<name>/[^@/?#\s]*)?
    (\?(\w+=[^@&#\s]*(&(?!$)|$))+)?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Address:
    """It prints without its password."""

    url: str = field(repr=False)
    folder: Path  # for the copies that an upgrade or a restore sets aside

    def __post_init__(self) -> None:
        if not ADDRESS.fullmatch(self.url):  # a part of the password could be taken for the host, and be shown
            raise ValueError(
                "an address looks like postgresql://USER:PASSWORD@HOST:5432/NAME,"
                " with any @ / ? # [ ] % or space in the password percent-encoded"
            )
        if not (find_spec("asyncpg") and find_spec("sqlglot")):
            raise ValueError("PostgreSQL needs an extra that is missing. Install Hegemon as hegemon[postgres]")

    def __str__(self) -> str:
        return ADDRESS.sub(r"postgresql://\g<hosts>\g<name>", self.url)


Location = Path | Address


def home_of(location: Location) -> Path:
    """The file that copies are named after and set aside next to. For PostgreSQL it is only a name."""
    return location if isinstance(location, Path) else location.folder / "hegemon.db"
