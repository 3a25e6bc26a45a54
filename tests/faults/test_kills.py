"""A slice of `./run bench kills`."""

from dataclasses import replace

from tests.data.files import execute
from tests.faults.kills import ALONE, SECRET, CrashTrial


async def test_kills_lose_nothing_and_the_referee_would_notice(tmp_path, database):
    trial = CrashTrial(tmp_path, [SECRET, ALONE], seed=1)
    await trial.run(kills=2)
    assert trial.referee.faults == set() and all(table.orders and table.dones for table in trial.tables)

    table = trial.tables[0]
    table.orders.add((table.humans[0].id, 1, "Atlantis", "train"))
    last = table.channel.messages[-1]
    last.world.add(replace(last, id=last.world.new_id()))
    execute(database, "DELETE FROM rounds WHERE round = 1")
    await trial.referee.inspect([table])
    for fault in "Atlantis in round 1 was lost", "a post is doubled", "record is missing":
        assert any(fault in each for each in trial.referee.faults)
