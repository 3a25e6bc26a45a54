import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.service.cluster.division import agreed_count, count_on_joining, quota


@pytest.mark.parametrize(("recommended", "in_use", "count"), [(1, [], 1), (1, [3], 3), (41, [40], 40), (60, [40], 60)])
def test_the_number_of_shards_changes_only_when_it_is_outgrown(recommended, in_use, count):
    assert count_on_joining(recommended, in_use) == count


def test_there_is_a_shard_for_every_process():
    assert (agreed_count({7: 1, 8: 1, 9: 2}), agreed_count({7: 4, 8: 6})) == (3, 6)


@given(st.lists(st.sampled_from([None, 1, 2, 3, 4]), min_size=4, max_size=20), st.randoms(use_true_random=True))
def test_processes_that_act_in_any_order_settle_on_even_shares(start, rng):
    members, count = [1, 2, 3, 4], len(start)
    holders = {shard: member for shard, member in enumerate(start) if member}
    for _ in range(2 * count):
        for member in rng.sample(members, 4):
            own = [shard for shard in holders if holders[shard] == member]
            free, due = set(range(count)) - holders.keys(), quota(member, members, holders, count)
            if free and len(own) < due:
                holders[min(free)] = member
            elif not free and len(own) > due:
                del holders[max(own)]
    shares = [list(holders.values()).count(member) for member in members]
    assert sum(shares) == count and max(shares) - min(shares) <= 1
