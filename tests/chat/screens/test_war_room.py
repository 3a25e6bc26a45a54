from data.campaign import DAY, Phase
from game.orders import Attack
from game.state import Land
from tests.world import button, laid_out, land, menu, pick, turn_posts


async def test_a_first_attack_takes_three_taps_and_each_further_one_two(world, secret_duel):
    room = await world.ada.click(turn_posts(secret_duel)[0], "Orders")
    for _ in range(2):
        odds = await pick(world.ada, room, "Attack")
        assert "Chance to win" in odds.text
        room = await world.ada.click(odds, button(odds, "All"))
    saved = (await world.stored(secret_duel)).state.plans[0].saved
    assert [type(each.order) for each in saved] == [Attack, Attack]
    assert [message for message in secret_duel.history if message.id > turn_posts(secret_duel)[0].id] == [room]


async def test_the_room_draws_the_orders_and_says_what_the_governor_will_do(world, secret_duel):
    await world.ada.command(secret_duel, "standing", order="train")
    room = await world.ada.command(secret_duel, "orders")
    empty = room.attachments[0].data
    await pick(world.ada, room, "Pick a territory", "Alps")
    await world.ada.click(room, "Hire: +10 cavalry")
    assert "**Alps** hires 10 cavalry" in room.text and room.attachments[0].data != empty
    assert "Alps" not in room.text.partition("train in")[2] and "Italy" in room.text.partition("train in")[2]


async def test_orders_are_reordered_and_cancelled_by_tapping(world, secret_duel):
    for source, target in ("Alps", "Gaul"), ("Italy", "Carthage"):
        await world.ada.command(secret_duel, "attack", **{"from": source, "to": target})
    room = await world.ada.command(secret_duel, "orders")
    await world.ada.click(await pick(world.ada, room, "Pick", "Italy"), "Attack first")
    assert room.text.index("**Carthage**") < room.text.index("**Gaul**")
    await world.ada.click(await pick(world.ada, room, "Pick", "Alps"), "Cancel order")
    assert len((await world.stored(secret_duel)).state.plans[0].saved) == 1


async def test_a_march_is_ordered_and_halted_by_tapping(world, duel):
    room = await pick(world.ada, await world.ada.command(duel, "orders"), "Pick", "Italy")
    await pick(world.ada, room, "Attack or move", "March to Thrace")
    await world.ada.click(room, "199")
    [column] = (await world.stored(duel)).state.plans[0].columns
    assert "marching to **Thrace**" in room.text
    await world.ada.select(room, "Pick a territory", f"territory|{column.march.source}")
    await world.ada.click(room, "Halt march")
    stored = await world.stored(duel)
    assert (stored.state.plans[0].columns, land(stored, "Italy").men) == ((), 201)


async def test_it_works_with_one_territory(world, duel):
    await world.rig(duel, laid_out([{"Alps": 1}, {"Egypt": 5}], gold=0))
    room = await pick(world.ada, await world.ada.command(duel, "orders"), "Pick")
    assert [each.label.partition(":")[0] for each in room.buttons] == ["Train", "Back"]


async def test_every_one_of_149_territories_can_be_reached(world):
    def conquer(change):
        state = change.campaign.state
        state.lands = [Land(int(index == state.capitals[1]), (9, 9, 9), 50, 100, 100) for index in range(150)]

    async def all_pages(message, start):
        labels = set()
        while True:
            options = [option.label for option in menu(message, start).options]
            labels |= set(options) - {"More", "Previous"}
            if "More" not in options:
                return labels
            await pick(world.ada, message, start, "More")

    channel = await world.campaign(world.ada, world.ben, map="random:150")
    await world.rig(channel, conquer)
    room = await world.ada.command(channel, "orders")
    assert len(await all_pages(room, "Pick a territory")) == 149
    await pick(world.ada, room, "Pick a territory", -1)
    assert len(await all_pages(room, "Attack or move")) > 100
    assert "and 138 more" in (await world.ada.command(channel, "hire", territory="all")).text
    listed = await world.ada.click(await world.ada.command(channel, "orders"), "All orders")
    assert (await world.ada.click(listed, "Next")).text.count("hires") == 12
    await world.all_done(channel, world.ada, world.ben)
    assert "More (1/13)" in [each.label for each in (await world.ada.command(channel, "history")).buttons]


async def test_three_humans_and_two_ai_leaders_finish_a_fogged_game_by_tapping_while_one_goes_quiet(world):
    channel = world.general
    await world.ada.command(channel, "campaign new", map="indies", fog=True, seed=3, difficulty="easy")
    await world.quiet()
    lobby, players = channel.messages[0], {0: world.ada, 1: world.ben, 2: world.cleo}
    for member, label in (world.ben, "Join"), (world.cleo, "Join"), *[(world.ada, "Add AI")] * 2:
        await member.click(lobby, label)
        await world.quiet()
    await world.ada.click(lobby, "Start")
    await world.quiet()
    while (stored := await world.stored(channel)).phase is Phase.RUNNING:
        post, quiet = turn_posts(channel)[-1], stored.state.round in (2, 3, 4)
        for seat in reversed(stored.humans):
            if not (quiet and seat == 2):
                await play_a_turn(players[seat], post)
        await (world.wait(DAY) if stored.state.round in (2, 3) else world.quiet())
    notices = [message.text for message in channel.messages if "Cleo" in message.text or "stand-in" in message.text]
    assert sum("stand-in holds" in text for text in notices) == sum("is back" in text for text in notices) == 1
    assert "🏆" in channel.messages[-1].text and stored.state.round > 5


async def play_a_turn(member, post):
    room = await member.click(post, "Orders")
    if any(each.label == "Advice" for each in room.buttons):
        await member.click(await member.click(room, "Advice"), "Adopt this plan")
    await member.click(room, "Done")
