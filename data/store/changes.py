"""Writing one transaction's changes to a campaign."""

from msgspec.structs import astuple

from data.campaign import Campaign, Record
from data.changes import Changes
from data.store.acts import mark_done
from data.store.assets import keep_asset
from data.store.codec import pack, pack_as
from data.store.database import Transaction
from data.store.outbox import add_posts

COLUMNS = "channel_id, phase, thinking, deadline, remind_at, stopped_at, idle_at, record"


async def write_changes(transaction: Transaction, changes: Changes) -> None:
    campaign = changes.campaign
    await _write_row(transaction, campaign)
    if changes.reseated:
        await _write_people(transaction, campaign)
    if changes.rewound:
        await transaction.execute("DELETE FROM outbox WHERE campaign_id = ?", (campaign.id,))
        for state in changes.rounds[:1]:
            await transaction.execute(
                "DELETE FROM rounds WHERE campaign_id = ? AND round >= ?", (campaign.id, state.round)
            )
    for state in changes.rounds:
        await transaction.execute("INSERT INTO rounds VALUES (?, ?, ?)", (campaign.id, state.round, pack(state)))
    if changes.journal:
        entries = [(campaign.id, pack(entry)) for entry in changes.journal]
        await transaction.executemany("INSERT INTO journal VALUES (?, ?)", entries)
    if changes.scores is not None:
        await transaction.execute("DELETE FROM results WHERE campaign_id = ?", (campaign.id,))
    if changes.scores:
        result = (campaign.id, campaign.guild_id, campaign.options.rated, pack(changes.scores))
        await transaction.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?)", result)
    if campaign.channel_id:
        await add_posts(transaction, changes.posts, campaign.guild_id, campaign.channel_id, campaign_id=campaign.id)
    await mark_done(transaction, changes.act_id)


async def _write_row(transaction: Transaction, campaign: Campaign) -> None:
    clock = (campaign.deadline, campaign.remind_at, campaign.stopped_at, campaign.idle_at)
    row = (campaign.channel_id, campaign.phase, bool(campaign.thinking), *clock, pack_as(Record, campaign))
    if campaign.id:
        update = f"UPDATE campaigns SET ({COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?"
        await transaction.execute(update, (*row, campaign.id))
        return
    table = (campaign.table.tournament_id, campaign.table.number) if campaign.table else (None, None)
    assets = [await keep_asset(transaction, asset) for asset in (campaign.map, campaign.rules)]
    [(campaign.id,)] = await transaction.execute_fetchall(
        f"INSERT INTO campaigns (guild_id, tournament_id, table_number, map, rules, {COLUMNS})"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (campaign.guild_id, *table, *assets, *row),
    )


async def _write_people(transaction: Transaction, campaign: Campaign) -> None:
    rows = [
        (campaign.id, applying, seat, *astuple(person))
        for applying, people in enumerate((campaign.people, campaign.applicants))
        for seat, person in people.items()
    ]
    await transaction.execute("DELETE FROM people WHERE campaign_id = ?", (campaign.id,))
    await transaction.executemany("INSERT INTO people VALUES (?, ?, ?, ?, ?, ?)", rows)
