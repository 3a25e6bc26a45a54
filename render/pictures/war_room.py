"""A close look at part of the map, with every figure and a leader's orders."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from game.board import Map
from game.orders import Attack, Author, Build, Dispatch, Hire, Hold, Move, Train
from game.view import View
from render.cache import interned
from render.drawing.canvas import Canvas, icon
from render.drawing.palette import BRASS, IVORY, MUTED, NIGHT, SLATE, colour, ink_of
from render.drawing.shapes import TROOP_SHAPES
from render.drawing.text import BOLD, Style, write, write_within
from render.labels.badges import DETAILS, known
from render.labels.zoom import zoom_for
from render.map.arrows import Arrow, draw_arrow
from render.map.markers import emblem, mark
from render.names import TROOP_NAMES, alt_name, drawable, leader_name
from render.parts.map_painter import MapPainter
from render.parts.standings import draw_round, draw_standings, panel
from render.picture import Picture, Player, alt_text
from words import Phrase, compact, lazyc, tr, trn

_MEN = lazyc("figure", "men")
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
    map_ = interned(map_)
    painter = MapPainter(
        map_, view, *zoom_for(map_, view, focus, selected), selected=() if selected is None else [selected]
    )
    # The leader's own attacks lie on top of the other arrows.
    _draw_ways(
        painter, sorted(orders, key=lambda each: isinstance(each.order, Attack) and each.author != Author.GOVERNOR)
    )
    painter.draw_labels()
    for dispatch in orders:
        _draw_mark(painter, dispatch)
    if selected is not None:
        _territory_panel(painter, players, selected)
    elif view.seat is not None:
        _realm_panel(painter.footer, view, players, view.seat)
    else:
        draw_standings(painter.footer, view, players, map_.title)
    return Picture(painter.whole.png(), alt_text(_description(map_, view, players, focus, orders, selected)))


def _draw_ways(painter: MapPainter, orders: Sequence[Dispatch]) -> None:
    for dispatch in orders:
        order, faint = dispatch.order, dispatch.author == Author.GOVERNOR
        if isinstance(order, Attack):
            for way in painter.placement.arrow_paths(order.source, order.target):
                draw_arrow(painter.canvas, way, ink_of(painter.view.owners[order.source]), Arrow.BOLD, faint)
        elif isinstance(order, Move):
            # Only the first step is taken this round. The governor may think again, so its later steps are left out.
            for later, step in enumerate(islice(pairwise(_route(painter.view, order)), 1 if faint else None)):
                for way in painter.placement.arrow_paths(*step, marked=True):
                    draw_arrow(painter.canvas, way, SLATE, Arrow.THIN if later else Arrow.SLIM, faint)


def _route(view: View, move: Move) -> Iterator[int]:
    here: int | None = move.source
    while here is not None:
        yield here
        here = None if here == move.target else view.board.next_step(here, move.target, view.owns)


def _draw_mark(painter: MapPainter, dispatch: Dispatch) -> None:
    source, name = dispatch.order.source, _MARKS[type(dispatch.order)]
    if source not in painter.placement.badge_spots:
        return
    x, y = painter.placement.badge_spots[source]
    size, edge = painter.placement.metrics.badge, x + painter.placement.army_badges[source].width // 2
    faint = dispatch.author == Author.GOVERNOR
    face, figure = (colour(SLATE, -0.31), colour(SLATE, 0.66)) if faint else (IVORY, NIGHT)
    if not faint and isinstance(dispatch.order, Attack):
        face = BRASS
    if source in painter.placement.labels:
        painter.canvas.stamp(mark(name, size, face, figure), edge + size // 2 - 6, y)
    else:
        painter.canvas.stamp(mark(name, 24, face, figure), edge + 4, y - 8)


def _heading(canvas: Canvas, view: View, owner: int, title: str, subtitle: str, capital: bool = False) -> None:
    panel(canvas)
    draw_round(canvas, view)
    canvas.stamp(emblem(owner, 68, capital), 184, 64)
    write_within(canvas, title, 232, 42, Style(38, IVORY, BOLD), 270)
    write_within(canvas, subtitle, 232, 86, Style(26, MUTED), 270)


def _columns(canvas: Canvas, columns: Sequence[tuple[str, int, str, Phrase]]) -> None:
    """Figures with their icons and what they are called, which makes the panel the map's key."""
    width = min((canvas.width - 520) // len(columns), 170)
    for index, (name, tint, figure, caption) in enumerate(columns):
        x = canvas.width - width * (len(columns) - index)
        canvas.stamp(icon(name, 26, tint), x + 13, 44)
        write(canvas, figure, x + 31, 44, Style(36, IVORY, BOLD))
        write_within(canvas, str(caption), x, 86, Style(24, MUTED), width)


def _territory_panel(painter: MapPainter, players: Sequence[Player], territory: int) -> None:
    view, land, owner = painter.view, known(painter.view, territory), painter.view.owners[territory]
    seen = view.last_seen.get(territory)
    subtitle = tr("as seen in round {round}", round=seen.round) if seen else leader_name(players, owner)
    title = drawable(view.board.territories[territory].name)
    _heading(painter.footer, view, owner, title, subtitle, view.is_capital(territory))
    if not land:
        write(painter.footer, tr("The fog hides its figures"), 560, 62, Style(30, MUTED))
        return
    army = [("soldier", BRASS, compact(land.men), _MEN)]
    if view.rules.counter_bonus:
        army = [
            (shape, BRASS, compact(men), name)
            for shape, name, men in zip(TROOP_SHAPES, TROOP_NAMES, land.troops, strict=True)
            if men
        ]
    figures = zip(DETAILS, (land.skill, land.gold, land.economy), strict=True)
    _columns(painter.footer, army + [(name, tint, compact(figure), word) for (name, tint, word), figure in figures])


def _realm_panel(canvas: Canvas, view: View, players: Sequence[Player], seat: int) -> None:
    lands = [view.land(territory) for territory in view.mine]
    _heading(
        canvas, view, seat, leader_name(players, seat), trn("{count} territory", "{count} territories", len(lands))
    )
    men = sum(land.men for land in lands)
    skill = sum(land.skill * land.men for land in lands) // max(men, 1)
    totals = skill, sum(land.gold for land in lands), sum(land.economy for land in lands)
    figures = [(name, tint, compact(total), word) for (name, tint, word), total in zip(DETAILS, totals, strict=True)]
    _columns(canvas, [("soldier", BRASS, compact(men), _MEN), *figures])


def _description(
    map_: Map,
    view: View,
    players: Sequence[Player],
    focus: Sequence[int],
    orders: Sequence[Dispatch],
    selected: int | None,
) -> Iterator[str]:
    place = [territory.name for territory in map_.board.territories]
    yield tr("{map} up close, round {round}.", map=map_.title, round=view.round)
    ways = [each.order for each in orders if each.author != Author.GOVERNOR and isinstance(each.order, Attack | Move)]
    for order in ways[:6]:
        source, target = place[order.source], place[order.target]
        if isinstance(order, Attack):
            yield tr("{source} attacks {target}.", source=source, target=target)
        else:
            yield tr("{source} moves to {target}.", source=source, target=target)
    for territory in dict.fromkeys(focus if selected is None else [selected, *focus]):
        name = f"{place[territory]} ({alt_name(players, view.owners[territory])})"
        if land := view.lands[territory]:
            yield trn(
                "{place}: {count} man, skill {skill}, gold {gold}, economy {economy}.",
                "{place}: {count} men, skill {skill}, gold {gold}, economy {economy}.",
                land.men,
                place=name,
                skill=land.skill,
                gold=land.gold,
                economy=land.economy,
            )
        else:
            yield tr("{place}: hidden by fog.", place=name)
