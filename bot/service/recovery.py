"""Making a backup fit to take the place of a database that had gone further."""

from contextlib import closing
from pathlib import Path

from bot.service import timing
from bot.service.clock import Clock
from bot.service.service import Service
from bot.service.work import Work
from bot.service.workers import Workers
from data.campaign import DAY, Hold
from data.posts import News
from data.store.database import open_database
from data.store.restored import leave_the_lost_future


async def prepare_restored(copy: Path, erasures: list[tuple[bytes, float]]) -> None:
    clock = Clock()
    async with open_database(copy) as database:
        await leave_the_lost_future(database, clock.now())
        with closing(Workers()) as workers:
            service = Service(database, workers, clock)
            await service.close()  # no background work: the bot takes it up when it starts
            store = service.store
            await store.timetable.give_back_downtime(clock.now())
            for user_id, at in await store.erasure.merge(erasures):
                await service.privacy.forget(user_id, at=at)
            await service.desk.change_each(await store.campaigns.live_ids(), _wind_back)
            for contest_id in await store.contests.live_ids():
                await service.tournaments.pause_after_restore(contest_id)


def _wind_back(work: Work) -> None:
    campaign = work.campaign
    if campaign.table:
        timing.hold(work, Hold.TOURNAMENT)
    if not campaign.state:
        return
    # Buttons from the lost turns are still in the channel, and must not fit the turns to come.
    campaign.state.turn = max(campaign.state.turn + 1, int(work.now))
    if campaign.options.pace.timed and campaign.humans and not campaign.table:
        timing.hold(work, Hold.HOST)
        campaign.holds[Hold.HOST] = work.now - DAY  # the host did not pause it, so any player may resume
    work.announce(News.RESTORED, number=campaign.state.round)
