"""The story of a round, in a few lines."""

from collections.abc import Iterator, Sequence

from bot.chat.wording.text import leader, lines, listing, men, percent, place, plain
from bot.service.scene import Scene
from game.events import Battle
from game.rules import NEUTRAL
from game.view import Report
from render import weightiest
from words import tr

UPSET = 0.25
MOST_DECLARATIONS = 2


def story(scene: Scene, report: Report, declarations: Sequence[tuple[int, int]] = ()) -> str:
    battles = report.battles
    said = [quote(scene, seat, "war", enemy) for seat, enemy in dict(declarations).items() if speaks(scene, seat)]
    return lines(*falls(scene, report), *_conquests(scene, battles), _upset(scene, battles), *said[:MOST_DECLARATIONS])


def whereabouts(scene: Scene) -> str:
    return tr("The map and the news are posted in {channel}.", channel=f"<#{scene.channel_id}>")


def falls(scene: Scene, report: Report) -> Iterator[str]:
    for fall in report.falls:
        yield f"💀 {leader(scene, fall.seat)} has fallen to {leader(scene, fall.conqueror)}."
        if speaks(scene, fall.seat):
            yield quote(scene, fall.seat, "fall", fall.conqueror)


def speaks(scene: Scene, seat: int) -> bool:
    """A forfeited seat keeps its player's name, and no words are put in their mouth."""
    return bool(scene.leaders[seat].level) and not scene.leaders[seat].forfeited


def quote(scene: Scene, seat: int, occasion: str, enemy: int) -> str:
    """One of an AI leader's own lines."""
    line = scene.leaders[seat].persona.line(occasion, enemy + scene.view.round, plain(scene.leaders[enemy].name))
    return f"> {leader(scene, seat)}: “{line}”"


def _conquests(scene: Scene, battles: Sequence[Battle]) -> Iterator[str]:
    """A line for each leader who attacked. It is true of the end of the battles, whatever their order."""
    holders = {battle.target: battle.attacker for battle in battles if battle.won}
    for seat in dict.fromkeys(battle.attacker for battle in battles):
        fought = [battle for battle in weightiest(battles) if battle.attacker == seat]
        won = {battle.target: battle for battle in fought if battle.won}
        kept = [_prize(scene, battle) for target, battle in won.items() if holders[target] == seat]
        lost = [place(scene, target) for target in won if holders[target] != seat]
        failed = list(dict.fromkeys(place(scene, battle.target) for battle in fought if battle.target not in won))
        deeds = (
            kept and f"took {listing(kept, most=3)}",
            lost and f"briefly held {listing(lost, most=2)}",
            failed and f"was beaten back at {listing(failed, most=2)}",
        )
        yield f"{leader(scene, seat)} {'; '.join(deed for deed in deeds if deed)}."


def _prize(scene: Scene, battle: Battle) -> str:
    loser = "" if battle.defender == NEUTRAL else f" (from {plain(scene.leaders[battle.defender].name)})"
    return f"{'the capital ' if battle.capital else ''}{place(scene, battle.target)}{loser}"


def _upset(scene: Scene, battles: Sequence[Battle]) -> str | None:
    chances = [
        (figures.matchup.chance if battle.won else 1 - figures.matchup.chance, battle)
        for battle in battles
        if (figures := battle.figures)
    ]
    chance, battle = min(chances, key=lambda each: each[0], default=(1.0, None))
    if battle is None or chance > UPSET:
        return None
    winner = leader(scene, battle.attacker if battle.won else battle.defender)
    return f"🎲 An upset at {place(scene, battle.target)}: {winner} had a chance of {percent(chance)}."


def attacks_suffered(scene: Scene, report: Report) -> list[str]:
    return [
        f"🛡️ {leader(scene, battle.attacker)} attacked {place(scene, battle.target)} with "
        f"{men(battle.figures.matchup.attack.men)} and {'**took it**' if battle.won else 'was beaten'}"
        for battle in report.battles
        if battle.defender == scene.seat and battle.figures
    ]
