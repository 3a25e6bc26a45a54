"""/story and /daily."""

from discord import app_commands

from bot.chat.call import Call, slash
from bot.chat.message import Message
from bot.chat.screens.solo.daily import show_daily
from bot.chat.screens.solo.story import show_story
from bot.chat.wording.text import described


@app_commands.command(description=described("Learn the game in twelve short scenarios, and earn stars"))
@slash
async def story(call: Call) -> Message:
    return await show_story(call)


@app_commands.command(description=described("Today's challenge, with this server's scoreboard and your streak"))
@slash
async def daily(call: Call) -> Message:
    return await show_daily(call)
