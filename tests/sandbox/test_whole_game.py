"""A whole game on a phone, by taps alone, and every tap is a double one."""

from datetime import timedelta
from itertools import cycle
from unittest.mock import patch

from discord.utils import utcnow
from msgspec.structs import replace
from playwright.async_api import expect

from bot.sandbox import Member
from data.records.campaign import Phase
from data.rulesets import DEFAULT_RULES, rule_sets
from game.events import Battle
from tests.meaning import control, is_ending, offers, turn_posts
from tests.sandbox.browser import PHONE, open_page

ROUNDS, ATTACKS_A_ROUND = 5, 2
BOUNCE = timedelta(seconds=0.15)
ROUND_TRIP = "import('/static/store.js').then(({ act }) => act('history'))"
PICTURES_LOADED = "Promise.allSettled([...document.images].map((image) => image.decode()))"


class Thumb:
    """Its second tap falls on the same spot: in turn before the reply, and on whatever the reply has put there.

    The taps are dated here and not by the clock, so that a slow machine cannot turn a double tap into two.
    """

    def __init__(self, page, world, channel):
        self.page, self.world, self.channel = page, world, channel
        self.bounces = 0  # second taps that fell on a button of a new screen
        self._first_at, self._sent, self._is_late = None, [], cycle([True, True, False])

    def dating(self, start_click):
        def dated(member, message, button, at):
            is_bounce = self._first_at and message.changed_at > self._first_at
            self._first_at = self._first_at or utcnow()
            self._sent.append(start_click(member, message, button, message.changed_at + BOUNCE if is_bounce else None))
            self.bounces += bool(is_bounce)
            return self._sent[-1]

        return dated

    async def double_tap(self, message, *action):
        label = control(message, *action).label
        button = self._shown(message).get_by_role("button", name=label, exact=True).first
        await button.scroll_into_view_if_needed()
        box, self._first_at = await button.bounding_box(), None
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.page.touchscreen.tap(*spot)
        if next(self._is_late):
            await self.settle()
        await self.page.touchscreen.tap(*spot)
        await self.settle()
        await self.page.keyboard.press("Escape")  # it may have fallen on a picture or a menu

    async def settle(self):
        """Wait until the bot has done all that it will, and the page shows it."""
        await self.page.evaluate(ROUND_TRIP)
        while self._sent:
            await self._sent.pop().acknowledged()
        await self.world.wait()
        for message in self.visible()[-3:]:
            await expect(self._shown(message)).to_have_attribute("data-edited", message.edited or "")
        await self.page.evaluate(PICTURES_LOADED)

    def visible(self):
        return [message for message in self.channel.history if message.visible_to(self.world.ada.id)]

    def _shown(self, message):
        return self.page.locator(f'article[id="{message.id}"]')


async def start_game(page, world):
    await page.get_by_role("button", name="Commands").tap()
    await page.get_by_role("option", name="/play").first.tap()
    await page.get_by_role("button", name="Send").tap()
    await page.get_by_role("log").get_by_role("button", name="#").last.tap()
    return world.server.threads[-1]


async def play_round(thumb, world, thread):
    """Return the number of attacks."""

    async def state():
        return (await world.stored(thread)).state

    def battles(of):
        return sum(isinstance(event, Battle) for event in of.events)

    before, attacks = await state(), 0
    await thumb.double_tap(turn_posts(thread)[-1], "orders")
    assert await state() == before
    room = next(message for message in reversed(thumb.visible()) if offers(message, "saved"))
    while attacks < ATTACKS_A_ROUND and offers(room, "order"):
        await thumb.double_tap(room, "order")
        attacks += 1
        assert ((await state()).round, battles(await state())) == (before.round, battles(before) + attacks)
    await thumb.double_tap(room, "ready", True)
    if offers(room, "ready", True, True):
        await thumb.double_tap(room, "ready", True, True)
    assert (await state()).result or (await state()).round == before.round + 1
    return attacks


async def test_each_double_tap_acts_once_from_the_first_round_to_the_last(world):
    short = {DEFAULT_RULES: replace(rule_sets()[DEFAULT_RULES], round_limit=ROUNDS)}
    async with open_page(world.sandbox, PHONE) as page:
        with patch.dict(rule_sets(), short):
            thread = await start_game(page, world)
        thumb, attacks = Thumb(page, world, thread), 0
        await thumb.settle()
        with patch.object(Member, "start_click", thumb.dating(Member.start_click)):
            while (await world.stored(thread)).phase is Phase.RUNNING:
                attacks += await play_round(thumb, world, thread)
        [ending] = filter(is_ending, thread.messages)
        await expect(page.get_by_role("button", name=control(ending, "rematch").label)).to_be_visible()
    assert len(turn_posts(thread)) > 2 and attacks > 2 and thumb.bounces
