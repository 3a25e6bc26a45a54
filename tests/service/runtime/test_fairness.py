import asyncio

from bot.service.runtime.clock import Clock
from bot.service.runtime.fairness import FairQueue, Priority, Requester, set_requester
from bot.service.runtime.tasks import KeyedTasks


async def served(*requests, places=1, cancel=()):
    """The order in which requests such as `a1` are served. The letter is the server; in capitals, nobody waits."""
    queue, order, go = FairQueue(places), [], asyncio.Event()

    async def ask(name):
        set_requester(ord(name[0].lower()), Priority.BACKGROUND if name[0].isupper() else Priority.LIVE)
        async with queue:
            order.append(name)
            await go.wait()
            await asyncio.sleep(0)

    tasks = {name: asyncio.create_task(ask(name)) for name in requests}
    await asyncio.sleep(0)
    assert len(order) == places
    for name in cancel:
        tasks[name].cancel()
    go.set()
    await asyncio.wait(tasks.values())
    return " ".join(order)


async def test_servers_take_turns_and_each_is_served_in_order():
    assert await served("a1", "a2", "a3", "a4", "b1", "b2", "c1") == "a1 b1 c1 a2 b2 a3 a4"
    assert await served("a1", "a2", "a3", "a4", "a5", "b1", places=2) == "a1 a2 b1 a3 a4 a5"


async def test_live_work_goes_before_work_that_nobody_waits_for():
    assert await served("A1", "A2", "A3", "B1", "a4", "c1", "c2") == "A1 a4 c1 c2 B1 A2 A3"


async def test_one_that_gives_up_while_served_or_waiting_loses_nobody_a_place():
    assert await served("a1", "b1", "c1", "d1", cancel=["a1", "c1"]) == "a1 b1 d1"


async def test_one_that_gives_up_just_as_it_is_admitted_hands_its_place_on():
    queue = FairQueue()
    async with queue:
        first, second = (asyncio.create_task(queue.__aenter__()) for _ in range(2))
        await asyncio.sleep(0)
    first.cancel()
    await asyncio.wait([first])
    await asyncio.sleep(0)
    assert first.cancelled() and second.done()


async def test_background_tasks_queue_as_the_server_that_they_are_for():
    order, finished = [], asyncio.Event()

    async def job(key):
        order.append(key)
        await asyncio.sleep(0)
        if len(order) == 4:
            finished.set()

    tasks = KeyedTasks("Test", job, Clock(), at_once=1)
    for key in 11, 12, 13, 21:
        tasks.trigger(key, Requester(key // 10))
    await finished.wait()
    await tasks.close()
    assert order == [11, 21, 12, 13]
