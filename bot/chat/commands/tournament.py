"""/tournament, for anyone."""

from discord import app_commands

from bot.chat.call import Call, slash
from bot.chat.message import Message
from bot.chat.screens import board

tournament = app_commands.Group(name="tournament", description="This channel's tournament")


@tournament.command(description="Sign up")
@slash
async def join(call: Call) -> Message:
    return await board.enter(call)


@tournament.command(description="Take your name off, or drop out")
@slash
async def leave(call: Call) -> Message:
    return await board.withdraw(call)


@tournament.command(description="Say that you are here for the start")
@slash
async def checkin(call: Call) -> Message:
    return await board.check_in(call)


@tournament.command(description="The bracket, or before the start, who has signed up")
@slash
async def bracket(call: Call) -> Message:
    return await board.show_sheet(call, None, board.Sheet.BRACKET)


@tournament.command(description="Everyone's place and points")
@slash
async def standings(call: Call) -> Message:
    return await board.show_sheet(call, None, board.Sheet.STANDINGS)
