"""An admin's commands for the server's own scenarios, and for the daily challenge's post."""

import discord
from discord import app_commands

from bot.chat.autocomplete import admin_suggest
from bot.chat.call import Call, slash
from bot.chat.channels import threads
from bot.chat.commands.options import Text, fetch
from bot.chat.commands.server.admin import admin
from bot.chat.message import Document, Message
from bot.chat.reading.errors import NameOf
from bot.chat.reading.names import find
from bot.chat.wording.game import scenarios as words
from bot.chat.wording.text import bold, described, lines
from bot.service.servers.limits import Cost
from data.scenarios import reader
from words import tr


@admin.command(name="scenario-add", description=described("Add a scenario from a file, to this server's /story"))
@app_commands.describe(file=described("A TOML file"))
@slash
async def scenario_add(call: Call, file: discord.Attachment) -> Message:
    await call.require_admin()
    if file.size > reader.MOST_BYTES:
        raise reader.too_large()
    call.service.limits.spend(call.caller, Cost.RULES)
    scenario = await call.service.story.add(call.caller, await fetch(file))
    text = tr("{name} is added. `/story` lists it with this server's scenarios.", name=bold(scenario.title))
    return Message(lines(text, words.goal(scenario), words.conditions(scenario)))


@admin.command(name="scenario-remove", description=described("Remove one of this server's scenarios, and its stars"))
@app_commands.describe(scenario=described("Which"))
@app_commands.autocomplete(scenario=admin_suggest.scenarios)
@slash
async def scenario_remove(call: Call, scenario: Text) -> Message:
    await call.require_admin()
    own = list((await call.service.story.own_titles(call.caller.guild_id)).items())
    name, title = own[find(scenario, [title for _, title in own], NameOf.SERVER_SCENARIO)]
    file = await call.service.story.remove(call.caller, name)
    text = tr("{name} is removed. To add it again, give this file to `/admin scenario-add`.", name=bold(title))
    return Message(text, document=Document("scenario.toml", file))


@admin.command(name="daily", description=described("Post each day's challenge and yesterday's winners in this channel"))
@app_commands.describe(post=described("False stops the posts, wherever they go"))
@slash
async def daily_channel(call: Call, post: bool = True) -> Message:
    await call.require_admin()
    if not post:
        await call.service.daily.set_channel(call.caller, None)
        return Message(tr("The daily challenge is no longer posted. `/daily` still works."))
    await call.service.limits.check_channel(call.caller)  # its button starts games
    threads.require_permissions(call.interaction, in_thread=call.caller.parent_id is not None)
    await call.service.daily.set_channel(call.caller, call.caller.channel_id)
    return Message(tr("The daily challenge is posted in this channel, each day at midnight UTC."))
