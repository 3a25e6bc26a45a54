import asyncio
import os
import sys
import time
from contextlib import closing
from functools import partial
from multiprocessing.context import SpawnProcess
from threading import Event

import pytest

from bot.service.runtime.workers import JobFailed, JobOverran, Worker
from tests.process import PATIENCE


async def test_a_job_that_raises_dies_or_overruns_fails_alone(monkeypatch):
    with closing(Worker(time_limit=PATIENCE)) as worker:
        with monkeypatch.context() as hurried, pytest.raises(JobOverran):
            hurried.setattr(worker, "_time_limit", 0.1)  # for this job alone, which no machine can finish in time
            await worker.run(partial(time.sleep, PATIENCE))
        jobs = [partial(divmod, 1, 0), partial(os._exit, 1), partial(divmod, 7, 2)]
        raised, died, fine = await asyncio.gather(*map(worker.run, jobs), return_exceptions=True)
    assert isinstance(raised, JobFailed) and "ZeroDivisionError" in str(raised)
    assert isinstance(died, JobFailed) and fine == (3, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
async def test_a_slow_job_holds_up_no_quick_one_and_yields_the_processor(workers, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    slow = asyncio.ensure_future(workers.slow.run(gate.read_text))
    await asyncio.sleep(0)
    quick = await workers.quick.run(partial(os.nice, 0))
    await asyncio.to_thread(gate.write_text, "go")
    assert await slow == "go"
    assert await workers.slow.run(partial(os.nice, 0)) == min(19, quick + 10)


async def test_a_worker_imports_nothing_of_discord_or_the_pictures(workers):
    loaded = await workers.quick.run(partial(eval, "list(__import__('sys').modules)"))
    assert "game.engine.turns" in loaded and not {"discord", "PIL", "aiosqlite", "render"} & set(loaded)


def test_a_worker_can_be_closed_while_its_process_is_being_started(monkeypatch):
    starting, closed = Event(), Event()
    monkeypatch.setattr(SpawnProcess, "start", lambda _: (starting.set(), closed.wait()))
    worker = Worker(time_limit=1)
    worker.warm_up()
    starting.wait()
    try:
        worker.close()
    finally:
        closed.set()
    with pytest.raises(RuntimeError, match="after shutdown"):
        worker.warm_up()
