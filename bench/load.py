"""2,000 live campaigns on 500 servers at 200 interactions a second, against the bot in its own process.

The sandbox's server and the players run in this process, so they take their share of the machine.
"""

import asyncio
import os
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.sandbox import NoResponse, Sandbox
from bot.service import lobby
from bot.service.clock import Clock
from bot.service.scene import Caller
from bot.service.service import open_service
from bot.service.workers import Workers
from data.atlas import WORLD, load_map
from data.campaign import DAY, Options, Pace, Person
from data.rulesets import DEFAULT_RULES, rule_sets
from tests.process import hegemon

SERVERS, CHANNELS, RATE = 500, 4, 200
SECONDS = int(os.environ.get("BENCH_SECONDS", 300))
MIX = {"autocomplete": 50, "order": 30, "status": 10, "picture": 7, "done": 3}


async def _fill(database, channels):
    """Two humans and four normal AI leaders in each channel, with the first posts taken as sent."""
    with closing(Workers()) as workers:
        async with open_service(database, workers, Clock()) as service:
            for seed, channel in enumerate(channels):
                members = [channel.server.member(name) for name in ("Ada", "Ben")]
                ada, ben = (Caller(channel.server.id, channel.id, Person(m.id, m.name, m.name)) for m in members)
                options = Options("normal", seed, Pace(DAY), fog=True)
                draft = await service.draft(ada, load_map(WORLD), rule_sets()[DEFAULT_RULES], options, 4)
                scene = await service.open(ada, draft, channel.id)
                await service.act(ben, scene, lambda work: lobby.join(work, novice=False))
                await service.act(ada, scene, lobby.start_game)
                while letter := await service.mailroom.first(channel.id):
                    await service.mailroom.discard(letter)
            while await service.store.campaigns.thinking():  # noqa: ASYNC110
                await asyncio.sleep(0.1)


def _request(kind, channel, rng):
    member = channel.server.member(rng.choice(["Ada", "Ben"]))
    match kind:
        case "autocomplete":
            command, option = rng.choice(
                [("attack", "from"), ("attack", "to"), ("hire", "territory"), ("move", "from")]
            )
            return member.autocomplete(channel, command, option, **{option: ""})
        case "order":
            # A standing order is never refused, so most of these are written to disk even once all have an order.
            if rng.random() < 0.5:
                return member.command(channel, "standing", order=rng.choice(["auto", "hire", "build"]))
            return member.command(channel, rng.choice(["hire", "train", "build"]), territory="all")
        case "picture":
            return member.command(channel, rng.choice(["map", "orders"]))
        case _:
            return member.command(channel, kind)


def _megabytes(pid):
    """Of a process and its children, with shared pages counted once. Linux only."""
    children = [
        int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    ]
    own = next(line for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines() if line.startswith("Pss:"))
    return int(own.split()[1]) / 1024 + sum(map(_megabytes, children))


async def _traffic(channels, pid):
    rng, times, memory, began = Random(1), defaultdict(list), [], perf_counter()

    async def send(kind, due):
        try:
            await _request(kind, rng.choice(channels), rng)
            times[kind].append((perf_counter() - due) * 1000)
        except NoResponse:
            times["unanswered"].append(3000)

    async with asyncio.TaskGroup() as senders:
        for count in range(SECONDS * RATE):
            due = began + count / RATE
            await asyncio.sleep(due - perf_counter())
            senders.create_task(send(rng.choices(list(MIX), list(MIX.values()))[0], due))
            if (count + 1) % (SECONDS * RATE // 5) == 0:
                memory.append(_megabytes(pid))
    return times, memory


async def _measure(folder):
    async with Sandbox() as sandbox:
        servers = [sandbox.add_server(f"Server {number}") for number in range(SERVERS)]
        channels = [server.add_channel(f"game-{number}") for server in servers for number in range(CHANNELS)]
        await _fill(folder / "hegemon.db", channels)
        async with hegemon(folder, "run", sandbox=sandbox) as bot:
            await sandbox.wait_for_bot()
            times, memory = await _traffic(channels, bot.pid)
    print(
        f"{len(channels):,} campaigns, {RATE} interactions a second for {SECONDS} s; ms to the real reply (target 100):"
    )
    times["all"] = [time for some in times.values() for time in some]
    for kind, each in times.items():
        tail = quantiles(each, n=100, method="inclusive")[-1] if len(each) > 1 else each[0]
        print(
            f"  {kind:13}{len(each):7,}  median {median(each):6.1f}  99th percentile {tail:6.1f}  slowest "
            f"{max(each):5.0f}"
        )
    print(f"Memory of all the bot's processes at each fifth, in MB (target 400): {[round(each) for each in memory]}")
    print(f"Requests refused: {len(sandbox.refused)}")


def main():
    with TemporaryDirectory() as folder:
        asyncio.run(_measure(Path(folder)))
