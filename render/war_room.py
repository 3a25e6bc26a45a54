"""A close look at part of the map, with every figure and a leader's orders."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from game.board import Map
from game.orders import Attack, Author, Build, Dispatch, Hire, Hold, Move, Train
from game.view import View
from render.arrows import Arrow, draw_arrow
from render.cache import first_copy
from render.canvas import Canvas, icon
from render.close_up import frame
from render.counters import DETAILS, known
from render.palette import BRASS, IVORY, MUTED, NIGHT, SLATE, colour, ink_of
from render.scene import Scene
from render.shapes import TROOP_SHAPES
from render.standings import draw_round, draw_standings, panel
from render.text import BOLD, Style, write, write_within
from render.tokens import emblem, mark
from render.words import Picture, Player, alt_text, compact, counted, drawable, leader_name, spoken

_MARKS = {Hire: "plus", Train: "star", Build: "house", Hold: "pause", Attack: "swords", Move: "march"}


def realm_picture(
    map_: Map,
    view: View,
    players: Sequence[Player],
    focus: Sequence[int],
    orders: Sequence[Dispatch] = (),
    selected: int | None = None,
) -> Picture:
    """Zoomed to the focus; or to the selected territory, where the focus is too large to show it in detail."""
    map_ = first_copy(map_)
    scene = Scene(map_, view, *frame(map_, view, focus, selected), selected=() if selected is None else [selected])
    # The leader's own attacks lie on top of the other arrows.
    _draw_ways(
        scene, sorted(orders, key=lambda each: isinstance(each.order, Attack) and each.author != Author.GOVERNOR)
    )
    scene.draw_labels()
    for dispatch in orders:
        _draw_mark(scene, dispatch)
    if selected is not None:
        _territory_panel(scene, players, selected)
    elif view.seat is not None:
        _realm_panel(scene.footer, view, players, view.seat)
    else:
        draw_standings(scene.footer, view, players, map_.title)
    return Picture(scene.whole.png(), alt_text(_description(map_, view, players, focus, orders, selected)))


def _draw_ways(scene: Scene, orders: Sequence[Dispatch]) -> None:
    for dispatch in orders:
        order, faint = dispatch.order, dispatch.author == Author.GOVERNOR
        if isinstance(order, Attack):
            for way in scene.seating.flights(order.source, order.target):
                draw_arrow(scene.canvas, way, ink_of(scene.view.owners[order.source]), Arrow.BOLD, faint)
        elif isinstance(order, Move):
            # Only the first step is taken this round. The governor may think again, so its later steps are left out.
            for later, step in enumerate(islice(pairwise(_route(scene.view, order)), 1 if faint else None)):
                for way in scene.seating.flights(*step, marked=True):
                    draw_arrow(scene.canvas, way, SLATE, Arrow.THIN if later else Arrow.SLIM, faint)


def _route(view: View, move: Move) -> Iterator[int]:
    here: int | None = move.source
    while here is not None:
        yield here
        here = None if here == move.target else view.board.next_step(here, move.target, view.owns)


def _draw_mark(scene: Scene, dispatch: Dispatch) -> None:
    source, name = dispatch.order.source, _MARKS[type(dispatch.order)]
    if source not in scene.seating.badges:
        return
    x, y = scene.seating.badges[source]
    size, edge = scene.seating.gauge.badge, x + scene.seating.counters[source].width // 2
    faint = dispatch.author == Author.GOVERNOR
    face, figure = (colour(SLATE, -0.31), colour(SLATE, 0.66)) if faint else (IVORY, NIGHT)
    if not faint and isinstance(dispatch.order, Attack):
        face = BRASS
    if source in scene.seating.labels:
        scene.canvas.stamp(mark(name, size, face, figure), edge + size // 2 - 6, y)
    else:
        scene.canvas.stamp(mark(name, 24, face, figure), edge + 4, y - 8)


def _heading(canvas: Canvas, view: View, owner: int, title: str, subtitle: str, capital: bool = False) -> None:
    panel(canvas)
    draw_round(canvas, view)
    canvas.stamp(emblem(owner, 68, capital), 184, 64)
    write_within(canvas, title, 232, 42, Style(38, IVORY, BOLD), 270)
    write_within(canvas, subtitle, 232, 86, Style(26, MUTED), 270)


def _columns(canvas: Canvas, columns: Sequence[tuple[str, int, str, str]]) -> None:
    """Figures with their icons and what they are called, which makes the panel the map's key."""
    width = min((canvas.width - 520) // len(columns), 170)
    for index, (name, tint, figure, caption) in enumerate(columns):
        x = canvas.width - width * (len(columns) - index)
        canvas.stamp(icon(name, 26, tint), x + 13, 44)
        write(canvas, figure, x + 31, 44, Style(36, IVORY, BOLD))
        write(canvas, caption, x, 86, Style(24, MUTED))


def _territory_panel(scene: Scene, players: Sequence[Player], territory: int) -> None:
    view, land, owner = scene.view, known(scene.view, territory), scene.view.owners[territory]
    seen = view.last_seen.get(territory)
    subtitle = f"as seen in round {seen.round}" if seen else leader_name(players, owner)
    title = drawable(view.board.territories[territory].name)
    _heading(scene.footer, view, owner, title, subtitle, view.is_capital(territory))
    if not land:
        write(scene.footer, "The fog hides its figures", 560, 62, Style(30, MUTED))
        return
    army = [("soldier", BRASS, compact(land.men), "men")]
    if view.rules.counter_bonus:
        army = [(name, BRASS, compact(men), name) for name, men in zip(TROOP_SHAPES, land.troops, strict=True) if men]
    figures = zip(DETAILS, (land.skill, land.gold, land.economy), strict=True)
    _columns(scene.footer, army + [(name, tint, compact(figure), word) for (name, tint, word), figure in figures])


def _realm_panel(canvas: Canvas, view: View, players: Sequence[Player], seat: int) -> None:
    lands = [view.land(territory) for territory in view.mine]
    _heading(canvas, view, seat, leader_name(players, seat), counted(len(lands), "territory", "territories"))
    men = sum(land.men for land in lands)
    skill = sum(land.skill * land.men for land in lands) // max(men, 1)
    totals = skill, sum(land.gold for land in lands), sum(land.economy for land in lands)
    figures = [(name, tint, compact(total), word) for (name, tint, word), total in zip(DETAILS, totals, strict=True)]
    _columns(canvas, [("soldier", BRASS, compact(men), "men"), *figures])


def _description(
    map_: Map,
    view: View,
    players: Sequence[Player],
    focus: Sequence[int],
    orders: Sequence[Dispatch],
    selected: int | None,
) -> Iterator[str]:
    place = [territory.name for territory in map_.board.territories]
    yield f"{map_.title} up close, round {view.round}."
    ways = [each.order for each in orders if each.author != Author.GOVERNOR and isinstance(each.order, Attack | Move)]
    for order in ways[:6]:
        yield f"{place[order.source]} {'attacks' if isinstance(order, Attack) else 'moves to'} {place[order.target]}."
    for territory in dict.fromkeys(focus if selected is None else [selected, *focus]):
        figures = "hidden by fog"
        if land := view.lands[territory]:
            men = counted(land.men, "man", "men")
            figures = f"{men}, skill {land.skill}, gold {land.gold:,}, economy {land.economy:,}"
        yield f"{place[territory]} ({spoken(players, view.owners[territory])}): {figures}."
