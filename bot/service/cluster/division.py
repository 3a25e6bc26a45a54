"""How the processes divide the shards. Each works it out for itself, from the same census."""

from collections import Counter
from collections.abc import Collection, Mapping

OUTGROWN = 1.5  # times as many shards recommended as there are. A new number reconnects every server.


def count_on_joining(recommended: int, in_use: Collection[int]) -> int:
    count = max(in_use, default=0)
    return recommended if recommended >= OUTGROWN * count else count


def agreed_count(counts: Mapping[int, int]) -> int:
    """The highest that any member goes by, and at least one shard for each."""
    return max(len(counts), *counts.values())


def quota(member: int, members: Collection[int], holders: Mapping[int, int], count: int) -> int:
    """Those who hold most keep the odd ones, so that as few as possible move."""
    held = Counter(holders.values())
    each, odd = divmod(count, len(members))
    return each + (member in sorted(members, key=lambda other: (-held[other], other))[:odd])
