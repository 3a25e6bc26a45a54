"""The shape and limits of a message, as Discord enforces them."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from bot.sandbox.errors import Code, Refusal, require

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
MAX_FILE, MAX_REQUEST, MAX_FILES = 10 * 2**20, 25 * 2**20, 10
PICTURE_TYPES = {f".{kind}": f"image/{kind}" for kind in ("png", "gif", "webp", "jpeg")} | {".jpg": "image/jpeg"}
LINK_STYLE = 5

# Look-alikes such as ✓, ★ and → are not emoji, and Discord refuses a component that has one.
PICTOGRAPH = (
    "[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾☀-☄☎☑☔☕☘☝☠☢☣☦☪☮☯☸-☺♀♂♈-♓♟♠♣♥♦♨♻♾♿⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾⛄⛅⛈"
    "⛎⛏⛑⛓⛔⛩⛪⛰-⛵⛷-⛺⛽✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤➕-➗➡➰➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙\U0001f004-\U0001faff]"
)
EMOJI = re.compile(f"(?:{PICTOGRAPH}[\ufe0f\u200d\U000e0020-\U000e007f]*)+|[0-9#*]\ufe0f?\u20e3")

Short = Annotated[str, Meta(min_length=1, max_length=100)]
T = TypeVar("T")


def parse(body: object, shape: type[T]) -> T:
    """The body in that shape, or a refusal that says where it differs."""
    try:
        return convert(body, shape)
    except ValidationError as error:
        raise Refusal(Code.INVALID_BODY, str(error)) from None


def require_unique(values: Sequence[object], what: str) -> None:
    """Refuse the body if a value is repeated."""
    require(len(set(values)) == len(values), f"{what} must be unique: {values}")


class Emoji(Struct):
    name: str = ""
    id: str | int | None = None

    def __post_init__(self) -> None:
        require(self.id or EMOJI.fullmatch(self.name), f"{self.name!r} is not an emoji")


class Button(Struct, tag=2):
    style: Literal[1, 2, 3, 4, 5]
    label: Annotated[str, Meta(max_length=80)] | None = None
    custom_id: Short | None = None
    url: Annotated[str, Meta(max_length=512, pattern="^(https?|discord)://")] | None = None
    emoji: Emoji | None = None
    disabled: bool = False

    def __post_init__(self) -> None:
        require(self.label or self.emoji, "a button needs a label or an emoji")
        is_link = self.style == LINK_STYLE
        require(bool(self.url) == is_link != bool(self.custom_id), "a link has a url, any other button a custom_id")


class Option(Struct):
    label: Short
    value: Short
    description: Annotated[str, Meta(max_length=100)] | None = None
    emoji: Emoji | None = None
    default: bool = False


class Select(Struct, tag=3):
    custom_id: Short
    options: Annotated[list[Option], Meta(min_length=1, max_length=25)]
    placeholder: Annotated[str, Meta(max_length=150)] | None = None
    min_values: Annotated[int, Meta(ge=0)] = 1
    max_values: Annotated[int, Meta(ge=1)] = 1
    disabled: bool = False

    def __post_init__(self) -> None:
        require_unique([option.value for option in self.options], "option values")
        require(self.min_values <= self.max_values <= len(self.options), "min_values or max_values is too large")
        require(sum(option.default for option in self.options) <= self.max_values, "too many default options")


class Row(Struct):
    type: Literal[1]
    components: Annotated[list[Button | Select], Meta(min_length=1, max_length=5)]

    def __post_init__(self) -> None:
        has_select = any(isinstance(control, Select) for control in self.components)
        require(not has_select or len(self.components) == 1, "a select needs a row to itself")


class Field(Struct):
    name: Annotated[str, Meta(max_length=256)]
    value: Annotated[str, Meta(max_length=1024)]


class Footer(Struct):
    text: Annotated[str, Meta(max_length=2048)] = ""


class Author(Struct):
    name: Annotated[str, Meta(max_length=256)] = ""


class Picture(Struct):
    url: Annotated[str, Meta(pattern=r"^(https?://|attachment://[\w.-]+\.(png|jpe?g|webp|gif)$)")]


class Embed(Struct):
    title: Annotated[str, Meta(max_length=256)] | None = None
    description: Annotated[str, Meta(max_length=4096)] | None = None
    color: Annotated[int, Meta(ge=0, le=0xFFFFFF)] | None = None
    fields: Annotated[list[Field], Meta(max_length=25)] = []
    author: Author | None = None
    footer: Footer | None = None
    image: Picture | None = None
    thumbnail: Picture | None = None

    def __post_init__(self) -> None:
        require(self.texts() or self.image or self.thumbnail, "an embed cannot be empty")

    def texts(self) -> list[str]:
        """Its text from top to bottom."""
        fields = [text for field in self.fields for text in (field.name, field.value)]
        author, footer = self.author or Author(), self.footer or Footer()
        return [text for text in (author.name, self.title, self.description, *fields, footer.text) if text]

    def filenames(self) -> set[str]:
        """The attachments that it shows."""
        addresses = [picture.url.partition("://") for picture in (self.image, self.thumbnail) if picture]
        return {name for scheme, _, name in addresses if scheme == "attachment"}


class FileEntry(Struct):
    id: int | str
    filename: str | None = None
    description: Annotated[str, Meta(max_length=1024)] | None = None


class Mentions(Struct):
    parse: list[Literal["users", "roles", "everyone"]] = []
    users: Annotated[list[int | str], Meta(max_length=100)] = []
    roles: Annotated[list[int | str], Meta(max_length=100)] = []

    def __post_init__(self) -> None:
        for kind, ids in ("users", self.users), ("roles", self.roles):
            require(not (ids and kind in self.parse), f"{kind} cannot be both parsed and listed")


class Draft(Struct):
    """A new message, or the changes to one."""

    content: Annotated[str, Meta(max_length=2000)] | None = None
    embeds: Annotated[list[Embed], Meta(max_length=10)] | None = None
    components: Annotated[list[Row], Meta(max_length=5)] | None = None
    attachments: list[FileEntry] | None = None
    allowed_mentions: Mentions | None = None
    nonce: Annotated[str, Meta(max_length=25)] | int | None = None
    enforce_nonce: bool = False
    flags: int = 0

    def __post_init__(self) -> None:
        require(not self.flags & COMPONENTS_V2, "the sandbox has no V2 components")
        length = sum(len(text) for embed in self.embeds or [] for text in embed.texts())
        require(length <= 6000, f"the embeds hold {length} characters, over 6000")
        controls = [control for row in self.components or [] for control in row.components]
        require_unique([control.custom_id for control in controls if control.custom_id], "custom_ids")
