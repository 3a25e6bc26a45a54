"""2,000 live campaigns on 500 servers at 200 interactions a second, from the moment that the bot is ready."""

import asyncio

from bench.support.crowd import RATE, crowd, seconds


async def _measure(length):
    async with crowd(2000) as players, players.bot():
        await players.play(until=lambda elapsed: elapsed >= length)
    print(f"2,000 campaigns, {RATE} interactions a second for {length} s")
    players.report()


def main():
    asyncio.run(_measure(seconds(300)))
