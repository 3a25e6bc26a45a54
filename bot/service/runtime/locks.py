"""Locks by kind and key, which exist only while someone holds or awaits them."""

import asyncio
from weakref import WeakValueDictionary


class KeyedLocks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    def get(self, kind: str, key: int) -> asyncio.Lock:
        return self._locks.setdefault((kind, key), asyncio.Lock())

    def of_kind(self, kind: str) -> list[asyncio.Lock]:
        return [lock for (its_kind, _), lock in self._locks.items() if its_kind == kind]
