"""/leaderboard and /profile."""

import discord
from discord import app_commands

from bot.chat import buttons
from bot.chat.call import Call, slash
from bot.chat.message import Message
from bot.chat.taps import tap
from bot.chat.wording.text import count, lines, user
from data.campaign import Luck
from game.leaders.levels import LEVELS

PAGE = 15


@app_commands.command(description="This server's ratings")
@slash
async def leaderboard(call: Call) -> Message:
    return await show_page(call)


@tap("leaderboard", timely=False)
async def show_page(call: Call, page: int = 0) -> Message:
    ranks = list(enumerate(await call.service.ratings.leaderboard(call.caller.guild_id), 1))
    shown, pager = buttons.page_of(ranks, PAGE, page, "leaderboard")
    rows = (
        f"**{at}.** {user(rank.user_id)} · **{rank.rating.shown}** · {count(rank.games, 'game')}" for at, rank in shown
    )
    panel = lines(*rows) or "Nobody is rated yet. Tournament tables count, and so does `/campaign new` with `rated`."
    return Message("### Leaderboard", rows=[pager], panel=panel)


@app_commands.command(description="A player's record, rating and luck on this server")
@app_commands.describe(player="Who (you)")
@slash
async def profile(call: Call, player: discord.User | None = None) -> Message:
    user_id = (player or call.interaction.user).id
    found = await call.service.ratings.profile(call.caller.guild_id, user_id)
    if not found.games:
        return Message(f"{user(user_id)} has not finished a game on this server yet.")
    rank = found.rank
    panel = lines(
        f"Rating **{rank.rating.shown}**, number {found.position}, from {count(rank.games, 'rated game')}"
        if rank
        else "Not rated yet",
        f"Won {found.wins} of {count(found.games, 'game')}",
        *(
            f"Against {level}: finished ahead in {found.beaten[level]} of {found.met[level]}"
            for level in LEVELS
            if found.met[level]
        ),
        _luck(found.luck) if found.luck.battles else None,
    )
    return Message(f"### {user(user_id)}", panel=panel)


def _luck(luck: Luck) -> str:
    battles = count(luck.battles, "battle")
    return (
        f"Luck **{luck.won - luck.expected:+.1f}**: won {luck.won:,} of {battles}, "
        f"where the odds said {luck.expected:,.1f}"
    )
