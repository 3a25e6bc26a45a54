"""Telling other parts that something has happened, without knowing them."""

from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Signal(Generic[Value]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[Value], None]] = []

    def connect(self, listener: Callable[[Value], None]) -> None:
        self._listeners.append(listener)

    def emit(self, value: Value) -> None:
        for listener in self._listeners:
            listener(value)
