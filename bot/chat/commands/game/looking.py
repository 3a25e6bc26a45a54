"""Commands that only look: the map, the standings, the past, and the help."""

from contextlib import suppress

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.chat import buttons, pictures
from bot.chat.autocomplete import suggest
from bot.chat.call import Call, Operator, slash
from bot.chat.commands.options import Text
from bot.chat.message import Button, Menu, Message, Option, to
from bot.chat.reading.errors import NameOf
from bot.chat.reading.keywords import REALM
from bot.chat.reading.names import find, group_named
from bot.chat.routing.taps import tap
from bot.chat.screens.play import history as past
from bot.chat.screens.play import war_room
from bot.chat.screens.play.concession import CONCEDE, invitation, who_may_concede
from bot.chat.screens.play.review import overview
from bot.chat.screens.setup.lobby import lobby_message
from bot.chat.wording.game import house_rules
from bot.chat.wording.game import status as words
from bot.chat.wording.game.orders import STANDING_NAMES
from bot.chat.wording.lessons import TOPICS, Topic
from bot.chat.wording.text import described, lines, localised, place
from bot.service.refusals import NoCampaign, PrivateGame
from data.records.campaign import Motion
from data.rulesets import DEFAULT_RULES, rule_sets
from game.board import Board
from words import listing, tr


@app_commands.command(name="map", description=described("The map, whole or zoomed"))
@app_commands.describe(focus=described("Zoom to your realm, a region or a territory"))
@app_commands.autocomplete(focus=suggest.focuses)
@slash
async def show_map(call: Call, focus: Text | None = None) -> Message:
    campaign = await call.campaign()
    if not campaign.seen:
        return Message(words.settings(campaign), picture=await pictures.preview(campaign.map))
    if focus is None:
        picture = await pictures.overview(campaign, campaign.view)
    elif group_named(focus, [REALM], campaign.map.local_board.names) and campaign.view.mine:
        picture = await pictures.front(campaign, (await pictures.fronts(campaign))[0], war_room.intentions(campaign))
    else:
        shown, selected = _focus(campaign.map.local_board, focus)
        picture = await pictures.zoom(campaign, shown, war_room.intentions(campaign), selected)
    return Message(
        f"**{words.heading(campaign)}** · {words.waiting(campaign)}", campaign, [buttons.next_steps(campaign)], picture
    )


@app_commands.command(description=described("Standings and who is awaited, or one territory in full"))
@app_commands.describe(territory=described("Any territory"))
@app_commands.autocomplete(territory=suggest.territories)
@slash
async def status(call: Call, territory: Text | None = None) -> Message:
    campaign = await call.campaign()
    if not campaign.seen:
        return await lobby_message(campaign)
    rows = [buttons.next_steps(campaign)]
    if territory is None:
        beaten = who_may_concede(campaign)
        text = lines(
            f"### {words.heading(campaign)}",
            words.waiting(campaign),
            *words.open_questions(campaign),
            invitation(campaign, beaten),
            f"-# {words.settings(campaign)}",
            words.order_of_play(campaign),
        )
        rows.append([CONCEDE] * (campaign.seat in beaten))
        rows.append(
            [Button(tr("Agree to end"), "end", ButtonStyle.danger)]
            * (campaign.seat in campaign.undecided.get(Motion.END, ()))
        )
        return Message(text, campaign, rows, panel=lines(words.standings(campaign), *words.pacts(campaign)))
    index = await call.territory(territory)
    borders = listing([place(campaign, there) for there in campaign.map.board.neighbours[index]], most=15)
    standing = (
        tr("Standing order: {order}.", order=STANDING_NAMES[campaign.view.standing(index)])
        if campaign.view.owns(index)
        else None
    )
    return Message(
        lines(words.territory(campaign, index), tr("Borders {places}.", places=borders), standing), campaign, rows
    )


@app_commands.command(description=described("A past round: its map, its battles, and what became of your orders"))
@app_commands.describe(round_=described("Which round (the last)"))
@app_commands.rename(round_="round")
@slash
async def history(call: Call, round_: int | None = None) -> Message:
    return await past.report(call, round_, alone=round_ is not None)


@app_commands.command(description=described("The campaign as an animation"))
@slash
async def replay(call: Call) -> Message:
    return await past.replay(call)


@app_commands.command(description=described("A finished campaign: its turning points, luck and your costliest turns"))
@slash
async def review(call: Call) -> Message:
    return await overview(call)


@app_commands.command(name="help", description=described("How to play, in short topics"))
@app_commands.describe(topic=described("What about"))
@app_commands.choices(topic=[Choice(name=localised(title), value=topic.value) for topic, (title, _) in TOPICS.items()])
@slash
async def show_help(call: Call, topic: str = Topic.BASICS.value) -> Message:
    return await lesson(call, Topic(topic))


@tap("help", timely=False)
async def lesson(call: Call, topic: Topic) -> Message:
    rules = taught = rule_sets()[DEFAULT_RULES]
    with suppress(NoCampaign, PrivateGame):
        campaign = await call.campaign()
        rules = taught = campaign.rules
        if campaign.attempt and not campaign.attempt.scenario.capitals:
            taught = replace(rules, capitals=None)
    title, teach = TOPICS[topic]
    menu = Menu(tr("More topics"), [Option(str(name), to("help", other)) for other, (name, _) in TOPICS.items()])
    return Message(
        lines(
            f"### {title}",
            teach(taught),
            tr("-# Numbers are those of the {rules}.", rules=house_rules.title(rules)),
            house_rules.footnote(rules),
        ),
        rows=[menu],
        panel=_about(call.interaction.client.operator),
    )


def _about(operator: Operator) -> str:
    """The contact is the operator's own text, so a link or a mention in it works."""
    return lines(
        operator.privacy_url and tr("Privacy policy: {link}", link=f"<{operator.privacy_url}>"),
        operator.contact and tr("To report a problem or ask about your data: {contact}", contact=operator.contact),
    )


def _focus(board: Board, typed: str) -> tuple[list[int], int | None]:
    """The territories to show, and the one to pick out."""
    names = list(board.names)
    regions = dict(zip(board.regions, board.members, strict=True))
    candidates = names + [name for name in regions if name not in names]
    index = find(typed, candidates, NameOf.TERRITORY_OR_REGION)
    return (
        ([index, *board.neighbours[index]], index) if index < len(names) else (list(regions[candidates[index]]), None)
    )
