"""The shape and limits of application commands."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.sandbox.protocol.errors import require
from bot.sandbox.protocol.parsing import Short, require_unique

SUBCOMMAND, GROUP = 1, 2
SLASH_COMMAND, USER_COMMAND = 1, 2


class Offer(Struct):
    """A fixed choice, or one offered by autocomplete."""

    name: Short
    value: Annotated[str, Meta(max_length=100)] | int | float


class Offers(Struct):
    choices: Annotated[list[Offer], Meta(max_length=25)]


class UserCommand(Struct):
    """A command in a member's context menu. Its name may have capitals and spaces."""

    name: Annotated[str, Meta(min_length=1, max_length=32)]
    description: Literal[""] = ""
    options: Annotated[list[object], Meta(max_length=0)] = []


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
