"""What each kind of database provides. Statements are in SQLite's dialect."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from words import Phrase

Values = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Values]


class Transaction(ABC):
    @abstractmethod
    async def execute_fetchall(self, statement: str, values: Values = ()) -> list[Any]: ...

    @abstractmethod
    async def run(self, statements: Iterable[Statement]) -> None: ...

    async def execute(self, statement: str, values: Values = ()) -> None:
        await self.run([(statement, values)])

    async def executemany(self, statement: str, rows: Iterable[Values]) -> None:
        await self.run((statement, values) for values in rows)


class Connection(Transaction):
    """One transaction at a time, and reads beside it that see only what is committed and never wait for a commit."""

    @abstractmethod
    async def read(self, query: str, values: Values) -> list[Any]: ...

    async def look_up(self, query: str, values: Values) -> list[Any]:
        """A read of one row by an index."""
        return await self.read(query, values)

    @abstractmethod
    async def begin(self, exclusive: bool) -> None:
        """While an exclusive one lasts, no other process writes."""

    @abstractmethod
    async def commit(self) -> None: ...

    @abstractmethod
    async def rollback(self) -> None: ...

    async def write(self, statements: Sequence[Statement]) -> None:
        """A whole transaction, which the caller rolls back if it fails."""
        await self.begin(exclusive=False)
        await self.run(statements)
        await self.commit()

    @abstractmethod
    async def empty_log(self) -> None:
        """Drop the old pages that a write-ahead log holds, where that is in our power."""

    @abstractmethod
    def outside_cause(self, error: Exception) -> Phrase | None:
        """What is wrong, if it is no fault of the program's and may pass."""
