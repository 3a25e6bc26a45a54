"""The bot's slash commands, and the limits on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from bot.sandbox.errors import Code, NotPossible, Refusal, require
from bot.sandbox.limits import Short, parse, require_unique
from bot.sandbox.records import BOT_ID, Json, Record

SUBCOMMAND, GROUP = 1, 2


class Offer(Struct):
    """A fixed choice, or one offered by autocomplete."""

    name: Short
    value: Annotated[str, Meta(max_length=100)] | int | float


class Offers(Struct):
    choices: Annotated[list[Offer], Meta(max_length=25)]


class Node(Struct):
    """A command, group, subcommand or option."""

    name: Annotated[str, Meta(pattern=r"^[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}\Z")]
    description: Short
    type: Annotated[int, Meta(ge=1, le=11)] = SUBCOMMAND
    options: Annotated[list["Node"], Meta(max_length=25)] = []
    choices: Annotated[list[Offer], Meta(max_length=25)] = []
    required: bool = False
    autocomplete: bool = False
    max_length: Annotated[int, Meta(ge=1, le=6000)] | None = None

    def __post_init__(self) -> None:
        require(self.name == self.name.lower(), f"{self.name} must be in lower case")
        require(not (self.choices and self.autocomplete), f"{self.name} has both choices and autocomplete")
        require_unique([option.name for option in self.options], f"the options of {self.name}")
        needed = [option.required for option in self.options]
        require(needed == sorted(needed, reverse=True), f"the required options of {self.name} must come first")
        branches = [option.type <= GROUP for option in self.options]
        require(all(branches) or not any(branches), f"{self.name} mixes subcommands and options")

    def size(self) -> int:
        """The characters that count towards a command's 8000."""
        choices = sum(len(choice.name) + len(str(choice.value)) for choice in self.choices)
        return len(self.name) + len(self.description) + choices + sum(option.size() for option in self.options)

    def well_nested(self, deepest: int = GROUP) -> bool:
        """Whether groups hold only subcommands, and subcommands only options."""
        branches = [option for option in self.options if option.type <= GROUP]
        return all(branch.type <= deepest and branch.well_nested(branch.type - 1) for branch in branches)


@dataclass(eq=False)
class Commands(Record):
    """The global commands, as last synced."""

    synced: list[Json]

    def attach(self) -> None:
        self.world.commands = self

    def replace(self, body: object) -> None:
        """Overwrite them all. A command keeps its id for as long as it keeps its name."""
        nodes = parse(body, list[Node])
        if len(nodes) > 100:
            raise Refusal(Code.TOO_MANY_COMMANDS)
        require_unique([node.name for node in nodes], "command names")
        for node in nodes:
            require(node.size() <= 8000, f"/{node.name} holds {node.size()} characters, over 8000")
            require(node.well_nested(), f"/{node.name} is nested too deeply")
        ids = {command["name"]: command["id"] for command in self.synced}
        self.synced = [
            {**command, "id": ids.get(command["name"]) or str(self.world.new_id()), "application_id": str(BOT_ID)}
            for command in parse(body, list[Json])
        ]
        self.world.save(self)

    def to_json(self) -> list[Json]:
        """The commands as Discord gives them back: with a version, permissions as text, and no empty options."""
        listed = []
        for command in self.synced:
            needed = command.get("default_member_permissions")
            added = {"version": command["id"], "default_member_permissions": None if needed is None else str(needed)}
            listed.append(_without_defaults(command) | added)
        return listed

    def runnable(self) -> dict[str, list[Json]]:
        """By its full name, each command that can be run, with the groups that lead to it."""
        return {" ".join(node["name"] for node in path): path for path in _paths(self.synced)}

    def find(self, name: str) -> list[Json]:
        """The path to a command, such as `campaign new`."""
        if path := self.runnable().get(name):
            return path
        raise NotPossible(f"There is no command /{name}.")


def _without_defaults(node: Json) -> Json:
    filled = node | {"options": [_without_defaults(option) for option in node.get("options", [])]}
    return {key: value for key, value in filled.items() if value or key not in ("options", "required")}


def _paths(nodes: list[Json]) -> Iterator[list[Json]]:
    for node in nodes:
        branches = [option for option in node.get("options", []) if option["type"] <= GROUP]
        yield from ([node, *path] for path in (_paths(branches) if branches else [[]]))
