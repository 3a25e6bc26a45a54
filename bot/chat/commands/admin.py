"""/admin: stepping into any campaign of this server. It shows only what an onlooker may see."""

from collections.abc import Callable
from itertools import starmap
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.chat import admin_suggest, buttons, threads
from bot.chat.admin_suggest import game_of
from bot.chat.call import Call, slash
from bot.chat.commands.options import REASON, Reason, Text, heir
from bot.chat.errors import Impossible
from bot.chat.message import Message
from bot.chat.reading.players import find_player
from bot.chat.reading.times import read_length
from bot.chat.screens import confirm
from bot.chat.taps import tap
from bot.chat.wording import acts, damage, status
from bot.chat.wording.text import bold, leader, lines, listing, named, when
from bot.service.damage import DamagedGame
from bot.service.scene import Scene
from data.acts import Act, Deed
from data.campaign import Motion, Phase

PAGE = 8

Command = TypeVar("Command", bound=Callable[..., Any])

admin = app_commands.Group(name="admin", description="For those with Manage Server or the game-master role")


def on_a_game(command: Command) -> Command:
    """The two options that every act on a game has."""
    app_commands.autocomplete(game=admin_suggest.games)(command)
    return app_commands.describe(game="Which game (this channel's)", reason=REASON)(command)


@admin.command(description="This server's games, and who is holding each up")
@slash
async def games(call: Call) -> Message:
    return await list_games(call)


@tap("admin-games", timely=False)
async def list_games(call: Call, page: int = 0) -> Message:
    await call.require_admin()
    scenes = await call.service.admin.games(call.caller.guild_id, _offset(page), PAGE + 1)
    damaged = await call.service.damage.games(call.caller.guild_id)
    panel = lines(*map(_game, scenes[:PAGE]), damage.list_line(damaged)) or "There are none."
    return Message(
        "### This server's games", rows=[buttons.pager("admin-games", page, len(scenes) > PAGE)], panel=panel
    )


@admin.command(description="What admins and organisers have done here")
@slash
async def log(call: Call) -> Message:
    return await show_log(call)


@tap("admin-log", timely=False)
async def show_log(call: Call, page: int = 0) -> Message:
    await call.require_admin()
    entries = await call.service.admin.log(call.caller.guild_id, _offset(page), PAGE + 1)
    panel = lines(*starmap(acts.log_line, entries[:PAGE])) or "Nothing yet."
    return Message("### The log", rows=[buttons.pager("admin-log", page, len(entries) > PAGE)], panel=panel)


@admin.command(description="Stop a game's clock and all play, until an admin resumes it")
@on_a_game
@slash
async def pause(call: Call, game: Text | None = None, reason: Reason = "") -> Message:
    return await confirm.at_once(call, _act(call, await game_of(call, game), Deed.PAUSE, reason))


@admin.command(description="Let a paused or stranded game go on, in this channel if need be")
@app_commands.describe(here="Move the game to this channel")
@on_a_game
@slash
async def resume(call: Call, game: Text | None = None, here: bool = False, reason: Reason = "") -> Message:
    scene, channel_id = await game_of(call, game), call.caller.channel_id
    if here or channel_id == scene.channel_id:
        threads.require_permissions(call.interaction, call.caller.parent_id is not None)
    if here and channel_id != scene.channel_id:
        return await confirm.at_once(call, _act(call, scene, Deed.MOVE, reason, channel_id=channel_id))
    if not await threads.reopen(call.interaction.client, scene.channel_id):
        raise Impossible(
            "That game's channel is gone or closed to me. Give this command in another, with `here: True`."
        )
    return await confirm.at_once(call, _act(call, scene, Deed.RESUME, reason))


@admin.command(description="End the turn now, without those who are awaited")
@on_a_game
@slash
async def skip(call: Call, game: Text | None = None, reason: Reason = "") -> Message:
    scene = await game_of(call, game)
    late = listing([leader(scene, seat) for seat in scene.awaited]) or "the deadline"
    question = f"Go on in <#{scene.channel_id}> without waiting for {late}? Saved and standing orders run."
    return await confirm.ask(call, _act(call, scene, Deed.SKIP, reason, number=scene.turn), question)


@admin.command(description="Put this turn's deadline off")
@app_commands.describe(by="How long, such as 30m or 2 days")
@on_a_game
@slash
async def extend(call: Call, by: Text, game: Text | None = None, reason: Reason = "") -> Message:
    return await confirm.at_once(
        call, _act(call, await game_of(call, game), Deed.EXTEND, reason, number=read_length(by))
    )


@admin.command(description="Remove a player for good; an AI leader takes the realm")
@app_commands.describe(player="Who")
@app_commands.autocomplete(player=admin_suggest.seats)
@on_a_game
@slash
async def kick(call: Call, player: Text, game: Text | None = None, reason: Reason = "") -> Message:
    scene = await game_of(call, game)
    seat = find_player(player, scene.leaders)
    question = f"Remove {leader(scene, seat)} from the game in <#{scene.channel_id}>? Their saved orders are dropped."
    return await confirm.ask(call, _act(call, scene, Deed.KICK, reason, **_holder(scene, seat)), question)


@admin.command(description="Give a seat, a human's or an AI's, to someone else")
@app_commands.describe(player="Whose seat", successor="Who gets it")
@app_commands.rename(successor="with")
@app_commands.autocomplete(player=admin_suggest.seats)
@on_a_game
@slash
async def replace(
    call: Call, player: Text, successor: discord.User, game: Text | None = None, reason: Reason = ""
) -> Message:
    scene = await game_of(call, game)
    seat = find_player(player, scene.leaders)
    act = _act(call, scene, Deed.REPLACE, reason, number=seat, **_holder(scene, seat), **heir(successor))
    question = (
        f"Give the seat of {leader(scene, seat)} to {bold(successor.display_name)}? The game is unrated from then on."
    )
    return await confirm.ask(call, act, question)


@admin.command(description="Go back to the start of an earlier round, even after the end")
@app_commands.describe(round_="The round to play again")
@app_commands.rename(round_="round")
@on_a_game
@slash
async def rollback(call: Call, round_: int, game: Text | None = None, reason: Reason = "") -> Message:
    scene = await game_of(call, game)
    question = (
        f"Roll the game in <#{scene.channel_id}> back to the start of round {round_}? All since is lost, "
        "the dice are new, and it is unrated from then on."
    )
    return await confirm.ask(call, _act(call, scene, Deed.ROLLBACK, reason, number=round_), question)


@admin.command(description="End a game now, with places as they stand")
@on_a_game
@slash
async def end(call: Call, game: Text | None = None, reason: Reason = "") -> Message:
    try:
        scene = await game_of(call, game)
    except DamagedGame as damaged:
        if not damaged.is_live:
            raise
        return await confirm.ask_to_close(call, damaged, reason)
    question = f"End the game in <#{scene.channel_id}> now, unrated, with places as they stand?"
    return await confirm.ask(call, _act(call, scene, Deed.END, reason), question)


def _holder(scene: Scene, seat: int) -> dict[str, object]:
    holder = scene.leaders[seat]
    if person := holder.person:
        return {"subject_id": person.user_id, "subject_name": person.name}
    return {"detail": holder.persona.name}


def _act(call: Call, scene: Scene, deed: Deed, reason: str, **more: object) -> Act:
    particulars = {"campaign_id": scene.id, "channel_id": scene.channel_id, "reason": reason, **more}
    return call.service.admin.draft(call.caller, deed, **particulars)


def _offset(page: int) -> int:
    return min(max(page, 0), 10**6) * PAGE


def _player(scene: Scene, seat: int) -> str:
    person = scene.leaders[seat].person
    return named(person.user_id, person.name) if person else leader(scene, seat)


def _game(scene: Scene) -> str:
    if scene.phase is Phase.OVER:
        state = "over"
    elif scene.blocked:
        state = "⚠️ stopped: I cannot post there"
    elif scene.paused:
        state = "paused"
    elif not scene.seen:
        late = [_player(scene, seat) for seat in scene.present if seat not in scene.votes.get(Motion.READY, ())]
        state = (
            f"waiting for {listing(late)} to tap Ready"
            if scene.table
            else f"in the lobby of {_player(scene, scene.host)}"
        )
    else:
        state = f"waiting for {listing([_player(scene, seat) for seat in scene.awaited]) or 'no player'}"
        state += f" until {when(scene.deadline)}" if scene.deadline else ""
    progress = f" · {status.heading(scene).lower()}" if scene.seen else ""
    progress += f" · tournament table {scene.table.number}" if scene.table else ""
    return f"**Game {scene.id}** · <#{scene.channel_id}> · {bold(scene.map.title)}{progress}\n-# {state}"
