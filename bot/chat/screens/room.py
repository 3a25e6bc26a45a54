"""The war room's first screen: the realm, its orders, and what the governor will do with the rest."""

from collections import defaultdict

from bot.chat import buttons, choices, ordering, pictures
from bot.chat.call import Call
from bot.chat.message import MENU_SIZE, Button, Menu, Message, Option, Row, paged, to
from bot.chat.taps import tap
from bot.chat.wording import lessons, status
from bot.chat.wording import orders as words
from bot.chat.wording.text import first_lines, lines, name_of, place
from bot.service import seats
from bot.service.scene import Scene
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
    scene = await call.own_scene()
    if scene.leaders[scene.own_seat].stand_in:
        return await room((await call.act(seats.stay)).scene, tr("👋 Welcome back. The seat is yours again."))
    return await room(scene, page=page)


@tap("saved")
async def list_orders(call: Call, page: int = 0) -> Message:
    scene = await call.own_scene()
    shown, pager = buttons.page_of(_attacks_first(scene), LISTED, page, "saved")
    panel = lines(*(words.planned(scene, order) for order in shown)) or tr("There are none.")
    return Message(tr("### Your orders"), scene, [[buttons.BACK, *pager]], panel=panel)


@tap("order")
async def give_order(call: Call, order: Order, sure: bool = False) -> Message:
    scene = await call.own_scene()
    if not sure and (question := ordering.second_thoughts(scene, order)):
        return question
    return await after(await ordering.give(call, [order]))


@tap("ready")
async def set_ready(call: Call, ready: bool) -> Message:
    return await ordering.set_ready(call, ready)


async def after(given: ordering.Given) -> Message:
    if given.scene.view.result:
        return Message(given.text, picture=given.battles)
    return await room(given.scene, given.text, given.battles)


async def room(scene: Scene, headline: str = "", card: Picture | None = None, page: int = 0) -> Message:
    """A battle's card takes the map's place, until the next tap."""
    view, dispatches = scene.view, intentions(scene)
    novice = scene.leaders[scene.own_seat].novice and not headline and not scene.options.solo
    waits = not buttons.is_acting(scene) or scene.deadline or scene.seat in view.ready
    text = lines(
        # Translators: {progress} reads like "round 3 of 40".
        tr("### War room · {progress}", progress=status.heading(scene)),
        headline,
        status.waiting(scene) if waits else None,
        lessons.tip(scene.rules, view.round) if novice else None,
    )
    advisable = buttons.is_acting(scene) and buttons.may_be_advised(scene) and view.idle
    more = [Button(tr("Advice"), "advice", emoji="💡")] if advisable else []
    more += [Button(tr("Pacts"), "pacts", emoji="🤝"), Button(tr("Governor"), "governor", emoji="📜")]
    more += [Button(tr("All orders"), "saved")] * (len(view.saved) > LISTED)
    rows: list[Row] = [_attacks(scene), territory_menu(scene, page), more, buttons.ending_turn(scene)]
    picture = card or await pictures.zoom(scene, view.mine, dispatches)
    return Message(text, scene, rows, picture, _summary(scene, dispatches))


def intentions(scene: Scene) -> list[Dispatch]:
    """All that will be done if the turn ends now."""
    view = scene.view
    return [*view.plan.saved, *remaining_orders(view)] if scene.seat in view.acting else []


def territory_menu(scene: Scene, page: int = 0) -> Menu:
    view = scene.view
    territories = choices.open_territories(view) + sorted(view.spent)
    if len(territories) > MENU_SIZE:  # over several pages, a name has to be found by its letter
        territories.sort(key=lambda territory: fold(name_of(scene, territory)))
    options = [Option(name_of(scene, t), to("territory", t), choices.describe_own(scene, t)) for t in territories]
    return paged(tr("Pick a territory"), options, page, "orders")


def _attacks(scene: Scene) -> Menu:
    best = choices.prospects(scene.view, scene.view.idle)[:QUICK_ATTACKS] if buttons.is_acting(scene) else []
    options = [
        Option(choices.route(scene, each.attack), to("force", each.attack), choices.describe_target(scene, each), "⚔️")
        for each in best
    ]
    return Menu(tr("Attack: the best chances"), options)


def _attacks_first(scene: Scene) -> list[Order]:
    return sorted(scene.view.saved.values(), key=lambda order: not isinstance(order, Attack))


def _summary(scene: Scene, dispatches: list[Dispatch]) -> str:
    sections = {
        tr("Did not go as ordered"): first_lines([words.outcome(scene, each) for each in scene.setbacks], 4),
        tr("Your orders"): first_lines([words.planned(scene, order) for order in _attacks_first(scene)], LISTED),
        tr("On the march"): first_lines(words.marches(scene), 4),
        tr("The governor will"): _governor(
            scene, [each.order for each in dispatches if each.author is Author.GOVERNOR]
        ),
    }
    return lines(*(f"__{title}__\n{body}" for title, body in sections.items() if body))


def _governor(scene: Scene, orders: list[Order]) -> str:
    places: dict[type[Order], list[str]] = defaultdict(list)
    for order in orders:
        places[type(order)].append(place(scene, order.source))
    return lines(
        *(
            f"{words.ICONS[kind]} {words.DUTIES[kind].format(places=listing(names, most=5))}"
            for kind, names in places.items()
        )
    )
