"""The card that closes a game: who won, how the war went, and the battles to remember."""

from collections.abc import Sequence

from game.board import Map
from game.events import Battle
from game.rules import NEUTRAL
from game.state import Ending
from game.view import View
from render.canvas import Canvas, icon
from render.cards import ROW, draw_row, sunburst
from render.charts import draw_chart
from render.ground import ground
from render.news import holdings, losses, story
from render.palette import BRASS, GOLD, IVORY, MUTED, PANEL, RULE, colour, ink_of
from render.plate import printed
from render.standings import ranking
from render.text import BOLD, CENTRE, RIGHT, TITLE, Style, write, write_within
from render.tokens import emblem
from render.windows import shrunk
from render.words import Picture, Player, alt_text, compact, counted, drawable, leader_name, told_apart

_WIDTH, _HEAD, _MARGIN = 1600, 220, 40
_MAP = shrunk(960)
_CHARTS, _MOMENT = 330, ROW + 60
_HOW = {
    Ending.CONQUEST: "By conquest",
    Ending.DOMINATION: "By domination",
    Ending.ROUND_LIMIT: "At the round limit",
    Ending.AGREEMENT: "By agreement",
}
HEADING = Style(30, BRASS, TITLE, 1)

Moment = tuple[int, Battle]  # with its round


def ending_picture(
    map_: Map, players: Sequence[Player], views: Sequence[View], battles: Sequence[Sequence[Battle]]
) -> Picture:
    last = views[-1]
    if not (result := last.result):
        raise ValueError("The game has not ended.")
    fought = [(view.round, battle) for view, each in zip(views, battles, strict=True) for battle in each]
    found = {"The deciding battle": deciding(fought, result.winners), "The biggest upset": upset(fought)}
    moments = {title: moment for title, moment in found.items() if moment}
    charts = _HEAD + _MAP.height
    canvas = Canvas.blank(_WIDTH, charts + _CHARTS + _MOMENT * len(moments) + 24, PANEL)
    how = f"{_HOW[result.ending]}, after {counted(last.round, 'round')}"
    _banner(canvas.part(0, 0, _WIDTH, _HEAD), players, result.winners, f"{how} · {drawable(map_.title)}")
    _last_map(canvas.part(_WIDTH - _MAP.width, _HEAD, _MAP.width, _MAP.height), map_, last)
    _places(canvas.part(0, _HEAD, _WIDTH - _MAP.width, _MAP.height), players, last, result.places)
    for y in (_HEAD - 2, charts):
        canvas.fill(0, y, _WIDTH, 2, colour(GOLD, -0.17))
    _charts(canvas.part(0, charts, _WIDTH, _CHARTS), views)
    for index, (title, (round_, battle)) in enumerate(moments.items()):
        y = charts + _CHARTS + index * _MOMENT
        x = _MARGIN + write(canvas, title, _MARGIN, y + 30, HEADING)
        write(canvas, f"round {round_}", x + 20, y + 30, Style(30, MUTED))
        draw_row(canvas.part(_MARGIN, y + 60, _WIDTH - 2 * _MARGIN, ROW), map_.board, players, battle)
    verdict = f"Victory for {' and '.join(players[seat].name for seat in result.winners)}. {how}."
    stories = (
        f"{title}, in round {when}: {story(map_.board, players, each)}" for title, (when, each) in moments.items()
    )
    return Picture(canvas.png(), alt_text([verdict, f"{holdings(last, players)}.", *stories]))


def deciding(fought: Sequence[Moment], winners: Sequence[int]) -> Moment | None:
    """The winners' greatest victory over a rival: a capital if they took one, and then by the men lost."""

    def weight(moment: Moment) -> tuple[bool, bool, int]:
        battle = moment[1]
        return battle.capital and battle.won, battle.defender != NEUTRAL, losses(battle)

    won = [(when, each) for when, each in fought if (each.attacker if each.won else each.defender) in winners]
    return max(won, key=weight, default=None)


def upset(fought: Sequence[Moment]) -> Moment | None:
    """The battle whose winner had the least chance, if any winner had less than half."""

    def chance(moment: Moment) -> float:
        figures = moment[1].figures
        return 1 if not figures else figures.matchup.chance if moment[1].won else 1 - figures.matchup.chance

    least = min(fought, key=chance, default=None)
    return least if least and chance(least) < 0.5 else None


def _banner(canvas: Canvas, players: Sequence[Player], winners: Sequence[int], subtitle: str) -> None:
    sunburst(canvas, winners[0], 140)
    canvas.stamp(icon("laurel", 200, BRASS), 140, 108)
    canvas.stamp(emblem(winners[0], 128), 140, 106)
    others = winners[1:]
    for index, seat in enumerate(others):
        canvas.stamp(emblem(seat, 84), _WIDTH - 76 - (len(others) - 1 - index) * 66, 110)
    room = _WIDTH - 320 - 66 * len(others) - 40 * bool(others)
    names = " & ".join(leader_name(players, seat) for seat in winners)
    verdict = f"{names} {'win' if others else 'wins'}" if len(winners) < 4 else f"{len(winners)} leaders win"
    write_within(canvas, verdict, 280, 88, Style(96, IVORY, TITLE), room)
    write_within(canvas, subtitle, 284, 168, Style(38, colour(GOLD, 0.5)), room)


def _last_map(canvas: Canvas, map_: Map, view: View) -> None:
    canvas.pixels[...] = printed(map_, _MAP, [ink_of(owner) for owner in view.owners]).pixels
    size = 22 if len(view.owners) <= 60 else 16
    for territory, anchor in ground(map_, _MAP).anchors.items():
        if view.owners[territory] != NEUTRAL:
            canvas.stamp(emblem(view.owners[territory], size, view.is_capital(territory)), *anchor)


def _places(canvas: Canvas, players: Sequence[Player], view: View, places: Sequence[int]) -> None:
    realms = ranking(view)
    step = min((canvas.height - 16) // len(realms), 96)
    captions = told_apart(tuple(leader_name(players, realm.seat) for realm in realms), Style(36, IVORY, BOLD), 270, 26)
    for index, (realm, (name, style)) in enumerate(zip(realms, captions, strict=True)):
        y, place = (canvas.height - step * (len(realms) - 1)) // 2 + step * index, places[realm.seat]
        if index:
            canvas.fill(_MARGIN, y - step // 2, canvas.width - _MARGIN - 24, 1, RULE)
        write(canvas, str(place), _MARGIN + 12, y, Style(40, BRASS if place == 1 else MUTED, BOLD), CENTRE)
        canvas.stamp(emblem(realm.seat, min(step - 8, 60)), 112, y)
        write(canvas, name, 156, y, style)
        if realm.territories:
            for x, figure, sign in ((478, str(realm.territories), "flag"), (590, compact(realm.men or 0), "soldier")):
                write(canvas, figure, x, y, Style(34, IVORY, BOLD), RIGHT)
                canvas.stamp(icon(sign, 22, MUTED), x + 15, y)
        else:
            write(canvas, "fallen", canvas.width - 24, y, Style(30, MUTED), RIGHT)


def _charts(canvas: Canvas, views: Sequence[View]) -> None:
    seats, rounds = views[0].setup.seats, [view.round for view in views]
    land = [[view.realms[seat].territories for view in views] for seat in seats]
    men = [[view.realms[seat].men for view in views] for seat in seats]
    for left, title, series in ((0, "Land", land), (_WIDTH // 2, "Men", men)):
        write(canvas, title, left + _MARGIN, 38, HEADING)
        draw_chart(canvas.part(left + _MARGIN, 50, _WIDTH // 2 - 2 * _MARGIN + 20, _CHARTS - 50), rounds, series)
