"""Every command, button and autocomplete: the time from sending it to its real reply, with the bot otherwise idle.

The real client talks to the sandbox's server over loopback, and the server's own work is in the figures.
"""

import asyncio
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

from msgspec.structs import replace
from rich.console import Console
from rich.table import Table

from bot.chat import call
from bot.sandbox import Sandbox
from bot.service.limits import Limits
from bot.service.workers import Workers
from game.leaders.levels import leader
from game.leaders.play import play_turn
from game.state import Pact
from game.turns import look
from tests.world import World, button, pick, turn_posts

MAPS = {"mediterranean": 1, "world": 4, "random:150": 6}  # with the AI leaders beside two humans
ROUNDS, SAMPLES = 8, 11


class Trial:
    """One mid-game position, put back before each thing that is timed."""

    def __init__(self, world, times, map_name):
        self.world, self.times, self.map = world, times, map_name

    async def set_up(self, channel, turns):
        world, self.channel = self.world, channel
        await world.campaign(
            world.ada, world.ben, channel=channel, map=self.map, ai=MAPS[self.map], fog=True, turns=turns
        )
        await world.rig(channel, self._play_ahead)
        self.saved = await world.stored(channel)
        view = look(self.game, 0)
        source = max((t for t in view.mine if view.targets(t) and not view.is_capital(t)), key=view.free_men)
        mover, goal = next(
            (a, b) for a in view.mine for b in view.board.neighbours[a] if view.owns(b) and view.free_men(a)
        )
        names = [territory.name for territory in view.board.territories]
        self.home, self.post = names[source], turn_posts(channel)[-1]
        self.attack = {"from": names[source], "to": names[view.targets(source)[0]]}
        self.move = {"from": names[mover], "to": names[goal], "men": "1"}

    def _play_ahead(self, work):
        work.campaign.secret = b"bench"
        game = self.game = work.game
        game.state.ready.clear()
        while game.state.round <= ROUNDS or look(game, 0).acting[0] != 0:
            play_turn(game, [leader(seat.level or "hard") for seat in work.campaign.seats])
        # So that no order is refused for a cap, and there is a pact to give notice of.
        game.state.lands = [
            replace(land, skill=min(land.skill, 80), economy=min(land.economy, 400)) for land in game.state.lands
        ]
        game.state.pacts = [Pact(tuple(work.campaign.humans), ROUNDS + 2, ROUNDS + 9)]

    def _put_back(self, work):
        work.campaign.state = work.game.state = self.saved.state.copy()
        work.campaign.seats, work.campaign.holds, work.campaign.votes = self.saved.seats, {}, {}
        work.campaign.host = 0

    async def time(self, name, send, fresh=True):
        self.world.service.limits = Limits(self.world.service.store, self.world.clock)  # its clock stands still
        if fresh:
            await self.world.rig(self.channel, self._put_back)
        with patch.object(call, "explain", wraps=call.explain) as refusals:
            began = perf_counter()
            reply = await send
            self.times[name][self.map].append(perf_counter() - began)
        assert reply and not refusals.called and "went wrong" not in getattr(reply, "text", ""), name
        await self.world.quiet()
        return reply

    async def command(self, name, note="", member=None, fresh=True, **options):
        send = (member or self.world.ada).command(self.channel, name, **options)
        return await self.time(f"/{name} {note}", send, fresh)


async def _simultaneous(trial):
    ada, channel, command = trial.world.ada, trial.channel, trial.command
    for name in "status", "map", "history", "advise", "games", "help", "settings", "pact list", "maps list", "done":
        await command(name)
    for name in "hire", "train", "build", "status":
        await command(name, "territory", territory=trial.home)
    await command("hire", "all", territory="all")
    await command("map", "focus", focus=trial.home)
    await command("standing", order="auto")
    await command("move", **trial.move)
    await command("odds", **trial.attack)
    await command("attack", "(saved)", **trial.attack)
    await command("pact offer", leader=(await ada.autocomplete(channel, "pact offer", "leader", leader=""))[0].value)
    await command("pact notice", leader="Ben")
    await command("parley", player=trial.world.ben)
    await command("away")
    await command("resign")
    for name in "leaderboard", "profile", "admin games", "admin log", "admin settings", "admin end":
        await command(name)
    await command("admin extend", by="1h")
    await command("campaign pause")
    await command("campaign resume", fresh=False)
    await command("campaign end")
    await command("maps preview", map=trial.map, seed=1)
    await command("replay")
    for name, option in ("attack", "from"), ("attack", "to"), ("hire", "territory"), ("move", "from"), ("map", "focus"):
        await trial.time(f"autocomplete /{name} {option}", ada.autocomplete(channel, name, option, **{option: ""}))
    room = await command("orders")
    await trial.time("tap: a territory", pick(ada, room, "Pick"), False)
    await trial.time("tap: Back", ada.click(room, "Back"), False)
    await trial.time("tap: an attack", pick(ada, room, "Attack"), False)
    await trial.time("tap: how many", ada.click(room, button(room, "All")), False)


async def _sequential(trial):
    await trial.command("attack", "(with its card)", **trial.attack)


async def _beginnings(trial):
    world, ada, ben = trial.world, trial.world.ada, trial.world.ben
    channel = world.server.add_channel("lobby")
    await trial.time("/campaign new", ada.command(channel, "campaign new", map=trial.map, ai=1), False)
    await trial.time("tap: Join", ben.click(channel.messages[0], "Join"), False)
    for name, member in ("leave", ben), ("join", ben), ("start", ada):
        await trial.time(f"/campaign {name}", member.command(channel, f"campaign {name}"), False)
    for member in ada, ben:
        await member.command(channel, "campaign end")
    await world.quiet()
    await trial.time("/campaign rematch", ada.command(channel, "campaign rematch"), False)
    await ada.command(channel, "campaign end")
    await trial.time("/play", world.cleo.command(channel, "play", map=trial.map), False)
    for name, options in (
        ("organize new", {"name": "Cup", "format": "swiss", "map": trial.map, "round-limit": 1}),
        ("tournament join", {}),
        ("organize add-ai", {"count": 7}),
        ("organize start", {}),
        ("tournament bracket", {}),
        ("organize pause", {}),
    ):
        await trial.time(f"/{name}", ada.command(channel, name, **options), False)
    await world.confirmed(ada, channel, "organize cancel")


async def _measure(folder, workers):
    times = defaultdict(lambda: defaultdict(list))
    for name in MAPS:
        async with Sandbox(rate_limit=None) as sandbox, World(sandbox, folder / f"{len(name)}.db", workers) as world:
            trial = Trial(world, times, name)
            for channel, turns, steps in (
                ("general", "simultaneous", _simultaneous),
                ("tavern", "sequential", _sequential),
            ):
                await trial.set_up(world.server.channel(channel), turns)
                for _ in range(SAMPLES):
                    await steps(trial)
            for _ in range(SAMPLES):
                await _beginnings(trial)
    return times


def main():
    with TemporaryDirectory() as folder, closing(Workers()) as workers:
        times = asyncio.run(_measure(Path(folder), workers))
    title = f"Time to the real reply in ms: the median of {SAMPLES} (target 20; autocomplete 10), and the slowest"
    table = Table("", *MAPS, title=title)
    for name, by_map in times.items():
        table.add_row(name, *(f"{median(each) * 1000:6.1f} {max(each) * 1000:6.0f}" for each in by_map.values()))
    Console(width=110).print(table)
