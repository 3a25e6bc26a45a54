"""A message as plain data, and its translation for discord.py."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
import msgspec
from discord import ButtonStyle

from bot.chat.wording.text import bold, user
from bot.service.campaign.view import CampaignView
from render import Picture
from words import Phrase, tr

SEPARATOR = "|"
MENU = "menu"
MENU_SIZE = 25
CONTENT_SIZE, PANEL_SIZE, LABEL_SIZE, OPTION_SIZE, PLACEHOLDER_SIZE = 2000, 4096, 80, 100, 150
PANEL_COLOUR = 0xC9A24B


def to(name: str, *arguments: object) -> str:
    """The action of a button or menu option: a tap's name and its arguments."""
    return SEPARATOR.join([name, *(each if isinstance(each, str) else _json(each) for each in arguments)])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Button(msgspec.Struct, frozen=True):
    label: str | Phrase
    action: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None


class Option(msgspec.Struct, frozen=True):
    label: str
    action: str
    description: str = ""
    emoji: str | None = None


class Menu(msgspec.Struct, frozen=True):
    placeholder: str
    options: Sequence[Option]


Row = Sequence[Button] | Menu


def paged(placeholder: str, options: Sequence[Option], page: int, turn_to: str) -> Menu:
    """A menu of any length. `turn_to` is an action that takes the page as its last argument."""
    if len(options) <= MENU_SIZE:
        return Menu(placeholder, options)
    size = MENU_SIZE - 2
    pages = -(-len(options) // size)
    page %= pages
    before = [Option(tr("Previous"), to(turn_to, page - 1), emoji="⬆️")] if page else []
    after = [Option(tr("More"), to(turn_to, page + 1), emoji="⬇️")] if page + 1 < pages else []
    return Menu(f"{placeholder} ({page + 1}/{pages})", [*before, *options[page * size : (page + 1) * size], *after])


class Message(msgspec.Struct, frozen=True):
    """Shown in this order: text, picture, panel with its picture, rows."""

    text: str
    campaign: CampaignView | None = None  # its buttons carry this campaign and turn
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    panel: str = ""
    panel_picture: Picture | None = None
    pings: Sequence[int] = ()  # user ids; nothing else in the text can ping
    replaces_public: bool = False  # it takes the place of the public message that was tapped

    @property
    def pictures(self) -> list[Picture]:
        return [picture for picture in (self.picture, self.panel_picture) if picture]


def as_text(message: Message) -> Message:
    """Its words and buttons alone, which need no permission beyond that to post."""
    note = "\n-# " + tr("The picture could not be sent.") if message.pictures else ""
    words = clip("\n".join(filter(None, [message.text, message.panel])), CONTENT_SIZE - len(note))
    return msgspec.structs.replace(message, text=words + note, picture=None, panel="", panel_picture=None)


def for_sending(message: Message) -> dict[str, Any]:
    return {**_common(message), "files": _files(message)}


def for_editing(message: Message) -> dict[str, Any]:
    return {**_common(message), "attachments": _files(message)}


def clip(text: str, size: int) -> str:
    """At a line's end where there is one, so that no markup is left open."""
    return text if len(text) <= size else text[: size - 1].rsplit("\n", 1)[0] + "…"


def _common(message: Message) -> dict[str, Any]:
    users = [discord.Object(user_id) for user_id in dict.fromkeys(message.pings) if user_id > 0]
    return {
        "content": clip(_with_names(message.text, message.campaign, message.pings), CONTENT_SIZE),
        "embeds": _embeds(message),
        "view": _view(message),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False),
    }


def _with_names(text: str, campaign: CampaignView | None, pings: Sequence[int]) -> str:
    """A mention that does not ping may show as a raw id, so the player's name takes its place."""
    for leader in campaign.leaders if campaign else ():
        if (person := leader.person) and person.user_id > 0 and person.user_id not in pings:
            text = text.replace(user(person.user_id), bold(leader.name))
    return text


def _embeds(message: Message) -> list[discord.Embed]:
    """The second picture goes in an embed: two bare attachments would be cropped side by side."""
    if not (message.panel or message.panel_picture):
        return []
    panel = _with_names(message.panel, message.campaign, pings=())
    embed = discord.Embed(description=clip(panel, PANEL_SIZE) or None, colour=PANEL_COLOUR)
    if message.panel_picture:
        embed.set_image(url=f"attachment://panel.{message.panel_picture.extension}")
    return [embed]


def _files(message: Message) -> list[discord.File]:
    return [
        discord.File(BytesIO(picture.data), f"{name}.{picture.extension}", description=picture.alt)
        for name, picture in (("picture", message.picture), ("panel", message.panel_picture))
        if picture
    ]


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    stamp = (message.campaign.id, message.campaign.turn) if message.campaign else (0, 0)
    rows = [row for row in message.rows if (row.options if isinstance(row, Menu) else row)]
    for index, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, to(*map(str, stamp), MENU, index), index))
            continue
        for button in row:
            custom_id, label = to(*map(str, stamp), button.action), clip(str(button.label), LABEL_SIZE)
            view.add_item(
                discord.ui.Button(style=button.style, label=label, custom_id=custom_id, emoji=button.emoji, row=index)
            )
    view.stop()  # taps are routed by their custom_id, so discord.py need not remember the view
    return view


def _select(menu: Menu, custom_id: str, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=clip(option.label, OPTION_SIZE),
            value=option.action,
            description=clip(option.description, OPTION_SIZE) or None,
            emoji=option.emoji,
        )
        for option in menu.options
    ]
    placeholder = clip(menu.placeholder, PLACEHOLDER_SIZE)
    return discord.ui.Select(custom_id=custom_id, placeholder=placeholder, options=options, row=row)
