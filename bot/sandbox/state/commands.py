"""The bot's slash commands."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.sandbox.protocol.commands import GROUP, Node
from bot.sandbox.protocol.errors import Code, NotPossible, Refusal, require
from bot.sandbox.protocol.parsing import Json, parse, require_unique
from bot.sandbox.protocol.users import BOT_ID
from bot.sandbox.state.world import Record, World


@dataclass(eq=False)
class Commands(Record):
    """The global commands, as last synced."""

    synced: list[Json]

    @staticmethod
    def of(world: World) -> "Commands":
        """The world's one list."""
        return world.all(Commands).get(BOT_ID) or world.add(Commands(world, BOT_ID, []))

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
