import asyncio

from tests.world import button, laid_out, land, turn_posts


def route(source, target, **more):
    return {"from": source, "to": target, **more}


async def test_orders_at_home_take_effect_at_once(world, duel):
    await world.ada.command(duel, "hire", territory="alps", men="half", type="archers")
    await world.ada.command(duel, "build", territory="ITALY", gold="40")
    reply = await world.ada.command(duel, "train", territory="dan")
    stored = await world.stored(duel)
    assert (land(stored, "Alps").troops, land(stored, "Italy").economy) == ((100, 0, 5), 120)
    assert reply.ephemeral and f"skill +{land(stored, 'Danube').skill - 50}" in reply.text


async def test_front_and_all_order_those_without_an_order(world, duel):
    await world.rig(duel, laid_out([{"Alps": 1, "Gaul": 1, "Iberia": 1, "Italy": 1, "Danube": 1}, {"Egypt": 9}]))
    await world.ada.command(duel, "train", territory="Italy")
    front = await world.ada.command(duel, "hire", territory="front")
    rest = await world.ada.command(duel, "build", territory="All")
    assert "Danube" in front.text and "Italy" not in front.text and "Alps" not in front.text
    assert "Alps" in rest.text and "Danube" not in rest.text
    assert "no territory without an order" in (await world.ada.command(duel, "train", territory="all")).text


async def test_an_attack_is_answered_with_its_battle_card(world, duel):
    odds = await world.ada.command(duel, "odds", **route("Italy", "Carthage", men="10"))
    assert "Chance to win: **50%**" in odds.text
    reply = await world.ada.command(duel, "attack", **route("Italy", "Carthage", men="75%"))
    assert "with 299 men" in reply.text and "Carthage" in reply.attachments[0].description
    assert land(await world.stored(duel), "Carthage").owner == 0


async def test_a_far_move_is_a_march(world, duel):
    reply = await world.ada.command(duel, "move", **route("Italy", "Thrace", men="300"))
    assert "on the march to **Thrace**" in reply.text


async def test_bad_input_is_refused_in_private_with_what_would_work_and_changes_nothing(world, duel):
    before, elsewhere = await world.stored(duel), world.server.channel("tavern")
    cases = [
        (world.ada, duel, "hire", {"territory": "Itally"}, "Did you mean **Italy**"),
        (world.ada, duel, "hire", {"territory": "i"}, "could be"),
        (world.ada, duel, "hire", {"territory": "Gaul"}, "Yours: "),
        (world.ada, duel, "hire", {"territory": "Italy", "men": "11"}, "enough for 10 men"),
        (world.ada, duel, "hire", {"territory": "Italy", "men": "lots"}, "`half`"),
        (world.ada, duel, "hire", {"territory": "Italy", "type": "archers"}, "raises only spears"),
        (world.ada, duel, "hire", {"territory": "all", "men": "11"}, "enough for 10 men"),
        (world.ada, duel, "build", {"territory": "Italy", "gold": "1"}, "2 to 100 gold"),
        (world.ada, duel, "attack", route("Italy", "Egypt"), "It can attack"),
        (world.ada, duel, "attack", route("Italy", "Alps"), "`/move`"),
        (world.ada, duel, "attack", route("Alps", "Gaul", men="100"), "at most 99 men"),
        (world.ada, duel, "move", route("Alps", "Alps"), "already"),
        (world.ada, duel, "history", {"round": 7}, "as far as round 1"),
        (world.ada, duel, "campaign resume", {}, "not paused"),
        (world.ada, duel, "campaign rematch", {}, "not over"),
        (world.ada, duel, "campaign leave", {}, "`/resign`"),
        (world.ben, duel, "train", {"territory": "Gaul"}, "**Ada**'s turn"),
        (world.ben, duel, "done", {}, "**Ada**'s turn"),
        (world.ben, duel, "campaign pause", {}, "Only the host"),
        (world.cleo, duel, "done", {}, "`/campaign join`"),
        (world.ada, elsewhere, "done", {}, f"You are playing in <#{duel.id}>"),
    ]
    for member, channel, command, options, advice in cases:
        reply = await member.command(channel, command, **options)
        assert reply.ephemeral and advice in reply.text, (command, options)
    assert await world.stored(duel) == before


async def test_an_order_that_would_lose_the_capital_asks_first(world, duel):
    await world.rig(duel, laid_out([{"Alps": 900, "Italy": 5}, {"Iberia": 5, "Gaul": 900}]))
    question = await world.ada.command(duel, "move", **route("Alps", "Italy"))
    assert "900" not in question.text and "899 men" in question.text and ">99%" in question.text
    assert land(await world.stored(duel), "Alps").men == 900
    await world.ada.click(question, "Do it anyway")
    assert land(await world.stored(duel), "Alps").men == 1


async def test_autocomplete_offers_only_legal_values_best_first(world, duel):
    async def offered(member, command, option, **typed):
        return await member.autocomplete(duel, command, option, **{option: "", **typed})

    await world.ada.command(duel, "train", territory="Danube")
    assert [each.value for each in await offered(world.ada, "attack", "from")] == ["Alps", "Italy", "Thrace"]
    assert (await offered(world.ada, "attack", "to", **{"from": "alps"}))[0].name == "Gaul · 99 against 20 · >99% · Ben"
    assert [each.value for each in await offered(world.ada, "hire", "territory", territory="ital")] == ["Italy"]
    sizes = await offered(world.ada, "attack", "men", men="20", **route("Alps", "Gaul"))
    assert sizes[0].name == "20 · 20 men · 50%"
    assert await offered(world.ben, "attack", "from") == await offered(world.cleo, "odds", "from") == []
    assert [each.value for each in await offered(world.ben, "odds", "from")] == ["Iberia", "Gaul"]


async def test_simultaneous_orders_are_secret_until_all_are_done(world, secret_duel):
    reply = await world.ada.command(secret_duel, "attack", **route("Alps", "Gaul"))
    assert "if they hire" in reply.text and not reply.attachments
    ready = await world.ada.command(secret_duel, "done")
    await world.ada.click(ready, "Not ready")
    await world.all_done(secret_duel, world.ben)
    assert len(turn_posts(secret_duel)) == 1
    await world.all_done(secret_duel, world.ada)
    post = turn_posts(secret_duel)[1]
    assert "took **Gaul** (from Ben)" in post.text and len(post.attachments) == 2
    assert set(post.pinged) == {world.ada.id, world.ben.id}
    assert "attacked **Gaul** with 99 men" in (await world.ben.click(post, "My report")).text


async def test_a_player_is_told_why_an_order_failed(world, secret_duel):
    await world.ada.command(secret_duel, "attack", **route("Alps", "Gaul"))
    await world.ben.command(secret_duel, "attack", **route("Iberia", "Numidia"))
    await world.ben.command(secret_duel, "attack", **route("Gaul", "Alps"))
    await world.all_done(secret_duel, world.ada, world.ben)
    for command in "history", "orders":
        assert (
            "could not attack **Alps** (it had itself been taken"
            in (await world.ben.command(secret_duel, command)).text
        )


async def test_a_double_tap_acts_once_and_an_old_button_does_nothing(world, duel):
    reply = await world.ada.command(duel, "odds", **route("Italy", "Carthage", men="50"))
    attack, done = button(reply, "Attack"), button(await world.ada.command(duel, "status"), "Done")
    await asyncio.gather(*(world.ada.forge(reply, attack) for _ in range(2)))
    assert land(await world.stored(duel), "Italy").men == 350
    answers = await asyncio.gather(*(world.ada.forge(turn_posts(duel)[0], done) for _ in range(2)))
    assert sum("is over" in each.text for each in answers) == 1
    assert "a turn that has ended" in (await world.ada.forge(reply, attack)).text
    assert (await world.stored(duel)).state.queue == [1]


async def test_standing_orders(world, duel):
    await world.ada.command(duel, "standing", order="hire")
    await world.ada.command(duel, "standing", order="hold", territory="Italy")
    await world.ada.command(duel, "done")
    stored = await world.stored(duel)
    assert [land(stored, name).men for name in ("Alps", "Italy")] == [110, 400]


async def test_advice_gives_reasons_and_is_adopted_as_shown(world, secret_duel):
    shown = await world.ada.command(secret_duel, "advise")
    planned, adopt = [line for line in shown.text.splitlines()[1:] if not line.startswith("-#")], button(shown, "Adopt")
    assert len(planned) == shown.text.count("-#") == 4
    room = await world.ada.click(shown, adopt)
    assert all(line in room.text for line in planned)
    assert "nothing to advise" in (await world.ada.forge(room, adopt)).text


async def test_outdated_advice_is_not_adopted(world, duel):
    shown = await world.ada.command(duel, "advise")
    await world.ada.command(duel, "train", territory="Italy")
    assert "I gave no orders" in (await world.ada.click(shown, "Adopt this plan")).text


async def test_the_news_is_true_of_how_the_round_ended(world, secret_duel):
    await world.rig(secret_duel, laid_out([{"Danube": 5, "Alps": 3, "Italy": 100}, {"Iberia": 5, "Gaul": 5000}]))
    await world.ada.command(secret_duel, "attack", **route("Italy", "Carthage"))
    await world.ada.command(secret_duel, "attack", **route("Alps", "Gaul", men="1"))
    await world.ben.command(secret_duel, "attack", **route("Gaul", "Carthage", men="4000"))
    await world.all_done(secret_duel, world.ada, world.ben)
    news = turn_posts(secret_duel)[-1].text
    assert "**Ada** briefly held **Carthage**; was beaten back at **Gaul**." in news
    assert "**Ben** took **Carthage** (from Ada)." in news


async def test_classic_rules_have_no_troop_types(world):
    channel = await world.campaign(world.ada, world.ben, rules="classic", map="medit")
    assert "one kind of troop" in (await world.ada.command(channel, "hire", territory="all", type="spears")).text


async def test_a_share_of_gold_builds_up_to_the_cap(world, duel):
    await world.rig(duel, laid_out([{"Alps": 5}, {"Egypt": 5}], gold=10**6))
    await world.ada.command(duel, "build", territory="Alps", gold="half")
    stored = await world.stored(duel)
    assert land(stored, "Alps").economy == stored.rules.economy_cap


async def test_advice_speaks_of_no_gold_that_is_not_there(world, duel):
    await world.rig(duel, laid_out([{"Alps": 40, "Italy": 9, "Danube": 9}, {"Egypt": 5}], gold=0))
    advice = (await world.ada.command(duel, "advise")).text
    assert "trains" in advice and "neutral land" in advice and "its gold" not in advice.lower()
