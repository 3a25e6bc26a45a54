"""The war room's first screen: the realm, its orders, and what the governor will do with the rest."""

from collections import defaultdict

from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import MENU_SIZE, Button, Menu, Message, Option, Row, paged, to
from bot.chat.orders import choices, ordering
from bot.chat.routing.taps import tap
from bot.chat.wording import lessons
from bot.chat.wording.game import orders as words
from bot.chat.wording.game import status
from bot.chat.wording.text import first_lines, lines, name_of, place
from bot.service.campaign.seating import seats
from bot.service.campaign.view import CampaignView
from game.engine.turns import remaining_orders
from game.names import fold
from game.orders import Attack, Author, Dispatch, Order
from render import Picture
from words import listing, tr

QUICK_ATTACKS, LISTED = 15, 12


@tap("room", timely=False)
async def open_room(call: Call) -> Message:
    """Looking changes nothing, so this always opens on the turn in play."""
    return await open_page(call)


@tap("orders")
async def open_page(call: Call, page: int = 0) -> Message:
    """Opening it is enough to take the seat back from a stand-in."""
    campaign = await call.own_campaign()
    if campaign.leaders[campaign.own_seat].stand_in:
        return await room((await call.act(seats.stay)).campaign, tr("👋 Welcome back. The seat is yours again."))
    return await room(campaign, page=page)


@tap("saved")
async def list_orders(call: Call, page: int = 0) -> Message:
    campaign = await call.own_campaign()
    shown, pager = buttons.page_of(_attacks_first(campaign), LISTED, page, "saved")
    panel = lines(*(words.planned(campaign, order) for order in shown)) or tr("There are none.")
    return Message(tr("### Your orders"), campaign, [[buttons.BACK, *pager]], panel=panel)


@tap("order")
async def give_order(call: Call, order: Order, sure: bool = False) -> Message:
    campaign = await call.own_campaign()
    if not sure and (question := ordering.confirmation_for(campaign, order)):
        return question
    return await after(await ordering.give(call, [order]))


@tap("ready")
async def set_ready(call: Call, ready: bool, sure: bool = False) -> Message:
    return await ordering.set_ready(call, ready, sure)


async def after(given: ordering.Given) -> Message:
    if given.campaign.view.result:
        return Message(given.text, picture=given.battles)
    return await room(given.campaign, given.text, given.battles)


async def room(campaign: CampaignView, headline: str = "", card: Picture | None = None, page: int = 0) -> Message:
    """A battle's card takes the map's place, until the next tap."""
    view, dispatches = campaign.view, intentions(campaign)
    novice = campaign.leaders[campaign.own_seat].novice and not headline and not campaign.options.solo
    waits = not buttons.is_acting(campaign) or campaign.deadline or campaign.seat in view.ready
    text = lines(
        # Translators: {progress} reads like "round 3 of 40".
        tr("### War room · {progress}", progress=status.heading(campaign)),
        headline,
        status.waiting(campaign) if waits else None,
        lessons.tip(campaign.rules, view.round) if novice else None,
    )
    advisable = buttons.is_acting(campaign) and buttons.may_be_advised(campaign) and view.idle
    more = [Button(tr("Advice"), "advice", emoji="💡")] if advisable else []
    more += [Button(tr("Pacts"), "pacts", emoji="🤝"), Button(tr("Governor"), "governor", emoji="📜")]
    more += [Button(tr("All orders"), "saved")] * (len(view.saved) > LISTED)
    rows: list[Row] = [_attacks(campaign), territory_menu(campaign, page), more, buttons.ending_turn(campaign)]
    picture = card or await pictures.zoom(campaign, view.mine, dispatches)
    return Message(text, campaign, rows, picture, _summary(campaign, dispatches))


def intentions(campaign: CampaignView) -> list[Dispatch]:
    """All that will be done if the turn ends now."""
    view = campaign.view
    return [*view.plan.saved, *remaining_orders(view)] if campaign.seat in view.acting else []


def territory_menu(campaign: CampaignView, page: int = 0) -> Menu:
    view = campaign.view
    territories = choices.open_territories(view) + sorted(view.spent)
    if len(territories) > MENU_SIZE:  # over several pages, a name has to be found by its letter
        territories.sort(key=lambda territory: fold(name_of(campaign, territory)))
    options = [Option(name_of(campaign, t), to("territory", t), choices.describe_own(campaign, t)) for t in territories]
    return paged(tr("Pick a territory"), options, page, "orders")


def _attacks(campaign: CampaignView) -> Menu:
    best = choices.prospects(campaign.view, campaign.view.idle)[:QUICK_ATTACKS] if buttons.is_acting(campaign) else []
    options = [
        Option(
            choices.route(campaign, each.attack), to("force", each.attack), choices.describe_target(campaign, each), "⚔️"
        )
        for each in best
    ]
    return Menu(tr("Attack: the best chances"), options)


def _attacks_first(campaign: CampaignView) -> list[Order]:
    return sorted(campaign.view.saved.values(), key=lambda order: not isinstance(order, Attack))


def _summary(campaign: CampaignView, dispatches: list[Dispatch]) -> str:
    sections = {
        tr("Did not go as ordered"): first_lines([words.outcome(campaign, each) for each in campaign.setbacks], 4),
        tr("Your orders"): first_lines([words.planned(campaign, order) for order in _attacks_first(campaign)], LISTED),
        tr("On the march"): first_lines(words.marches(campaign), 4),
        tr("Rally point"): "" if (point := campaign.view.plan.rally) is None else f"🚩 {place(campaign, point)}",
        tr("The governor will"): _governor(
            campaign, [each.order for each in dispatches if each.author is Author.GOVERNOR]
        ),
    }
    return lines(*(f"__{title}__\n{body}" for title, body in sections.items() if body))


def _governor(campaign: CampaignView, orders: list[Order]) -> str:
    places: dict[type[Order], list[str]] = defaultdict(list)
    for order in orders:
        places[type(order)].append(place(campaign, order.source))
    return lines(
        *(
            f"{words.ICONS[kind]} {words.DUTIES[kind].format(places=listing(names, most=5))}"
            for kind, names in places.items()
        )
    )
