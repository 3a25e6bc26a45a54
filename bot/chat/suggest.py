"""Autocomplete: only legal values, best first, with what decides the choice."""

from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from discord.app_commands import Choice

from bot.chat import buttons, choices
from bot.chat.call import Call, Interaction
from bot.chat.message import MENU_SIZE, OPTION_SIZE, clip
from bot.chat.reading.amounts import read_amount
from bot.chat.reading.names import DETAIL, bare, find
from bot.chat.screens import pacts
from bot.chat.wording.orders import chances
from bot.chat.wording.text import lands, men, name_of, owner_name
from bot.service.scene import Leader, Scene
from bot.service.tournaments.bill import Contender
from data import atlas
from game.checks import check_attack, is_legal
from game.forecast import forecast
from game.names import fold
from game.orders import Attack, Order
from game.refusals import Refusal

Suggestion = tuple[str, str]  # a value, and its detail
Source = Callable[[Call], Awaitable[Iterable[Suggestion]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

SHARES = ("all", "75%", "half", "25%")


def completer(source: Source) -> Completer:
    """Keep what fits the typed text, those that begin with it first. Where a command would refuse, offer nothing."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        key = fold(bare(typed))
        found: dict[str, str] = {}
        with suppress(Refusal):
            for value, detail in await source(Call(interaction)):
                found.setdefault(value, detail)
        fitting = sorted(
            (value for value in found if key in fold(value)), key=lambda value: not fold(value).startswith(key)
        )
        return [
            Choice(name=clip(DETAIL.join(filter(None, (value, found[value]))), OPTION_SIZE), value=value)
            for value in islice(fitting, MENU_SIZE)
        ]

    return complete


def _typed(call: Call, option: str) -> str:
    return str(getattr(call.interaction.namespace, option) or "")


async def _picked(call: Call, option: str) -> int | None:
    """Another option's territory, if it names one yet."""
    with suppress(Refusal):
        return await call.territory(typed) if (typed := _typed(call, option)) else None
    return None


async def _sources(call: Call) -> tuple[Scene, list[int]]:
    """The territories that the command could start from. Odds can be asked for out of turn."""
    scene = await call.scene()
    if call.interaction.command and call.interaction.command.name == "odds":
        return scene, scene.own_view.mine
    return scene, choices.open_territories(scene.view) if buttons.is_acting(scene) else []


def orderable(kind: Callable[[int], Order]) -> Completer:
    async def territories(call: Call) -> list[Suggestion]:
        scene, sources = await _sources(call)
        view = scene.view
        able = [source for source in sources if is_legal(view, kind(source))]
        idle = [source for source in able if source not in view.saved]
        groups = [("all", idle), ("front", [source for source in idle if view.targets(source)])]
        each = [(name_of(scene, t), f"{men(view.land(t).men)} · {choices.describe_gain(scene, kind(t))}") for t in able]
        return [(name, f"{lands(len(group))} with no order") for name, group in groups if len(group) > 1] + each

    return completer(territories)


@completer
async def attackers(call: Call) -> list[Suggestion]:
    (scene, sources), target = await _sources(call), await _picked(call, "to")
    return [
        (
            name_of(scene, attack.source),
            f"{men(scene.view.land(attack.source).men)} · {chances(odds)} · against {name_of(scene, attack.target)}",
        )
        for attack, odds, _ in choices.prospects(scene.view, sources)
        if target in (None, attack.target)
    ]


@completer
async def targets(call: Call) -> list[Suggestion]:
    (scene, sources), source = await _sources(call), await _picked(call, "from")
    prospects = choices.prospects(scene.view, [each for each in sources if source in (None, each)])
    return [(name_of(scene, each.attack.target), choices.describe_target(scene, each)) for each in prospects]


@completer
async def movers(call: Call) -> list[Suggestion]:
    scene, sources = await _sources(call)
    view = scene.view
    able = [t for t in sources if view.free_men(t) and any(map(view.owns, view.board.neighbours[t]))]
    able.sort(key=lambda t: (t in view.saved, bool(view.targets(t)), -view.free_men(t)))
    return [(name_of(scene, source), choices.describe_own(scene, source)) for source in able]


@completer
async def goals(call: Call) -> list[Suggestion]:
    (scene, sources), source = await _sources(call), await _picked(call, "from")
    if source not in sources:
        return []
    reach = choices.goals(scene.view, source)
    return [(name_of(scene, goal), choices.describe_goal(scene, goal, rounds)) for goal, rounds in reach.items()]


@completer
async def forces(call: Call) -> list[Suggestion]:
    (scene, sources), source, target = await _sources(call), await _picked(call, "from"), await _picked(call, "to")
    if source not in sources:
        return []
    free, found = scene.view.free_men(source), []
    for typed in (bare(_typed(call, "men")), *SHARES):
        with suppress(Refusal):
            amount = read_amount(typed, free) or free
            if target is not None and not scene.view.owns(target):
                check_attack(scene.view, attack := Attack(source, target, amount))
                found.append((typed, f"{men(amount)} · {chances(forecast(scene.view, attack))}"))
            elif 0 < amount <= free:
                found.append((typed, men(amount)))
    return found


@completer
async def own_territories(call: Call) -> list[Suggestion]:
    scene = await call.scene()
    return [(name_of(scene, each), f"now {scene.view.standing(each)}") for each in scene.own_view.mine]


async def _territories(call: Call) -> list[Suggestion]:
    scene = await call.scene()
    view = scene.view
    ranked = sorted(range(len(view.owners)), key=lambda each: (not view.owns(each), view.lands[each] is None))
    return [
        (
            name_of(scene, t),
            owner_name(scene, view.owners[t]) + (f" · {men(land.men)}" if (land := view.lands[t]) else ""),
        )
        for t in ranked
    ]


territories = completer(_territories)


@completer
async def focuses(call: Call) -> list[Suggestion]:
    scene = await call.scene()
    realm = [("realm", "all that you hold")] if buttons.is_playing(scene) else []
    return [*realm, *((region, "region") for region in scene.map.board.regions), *await _territories(call)]


def told_apart(names: list[str]) -> list[str]:
    """Those that are alike get their numbers."""
    alike = Counter(map(fold, names))
    return [name if alike[fold(name)] == 1 else f"{name} #{index + 1}" for index, name in enumerate(names)]


def leaders(scene: Scene) -> list[str]:
    return told_apart([leader.name for leader in scene.leaders])


def find_player(typed: str, players: Sequence[Leader | Contender], kind: str) -> int:
    """By name or by mention."""
    mentions = [each.person and f"<@{each.person.user_id}>" for each in players]
    return (
        mentions.index(typed) if typed in mentions else find(typed, told_apart([each.name for each in players]), kind)
    )


def find_leader(scene: Scene, typed: str) -> int:
    return find_player(typed, scene.leaders, "leader")


def partners(bound: bool) -> Completer:
    async def rivals(call: Call) -> list[Suggestion]:
        scene = await call.scene()
        view, seat, names = scene.own_view, scene.own_seat, leaders(scene)
        ahead = {
            other
            for pact in view.pacts
            if seat in pact.seats and pact.last > view.round + bound
            for other in pact.seats
        }
        fit = (
            other for other in pacts.others(scene) if not view.setup.allied(seat, other) and (other in ahead) == bound
        )
        return [(names[other], pacts.relation(scene, other)) for other in fit]

    return completer(rivals)


async def _own_maps(call: Call) -> list[Suggestion]:
    entries = await call.service.maps.own(call.caller.guild_id)
    return [(entry.name, f"{lands(entry.territories)} · this server's") for entry in entries]


@completer
async def own_maps(call: Call) -> list[Suggestion]:
    await call.require_admin()
    return await _own_maps(call)


@completer
async def maps(call: Call) -> list[Suggestion]:
    built_in = [(each.name, f"{each.title} · {lands(each.territories)}") for each in atlas.describe_maps()]
    typed = "".join(filter(str.isdecimal, bare(_typed(call, "map"))))[:3]
    sizes = [size for size in (int(typed or 0), 20, 80, 150) if size in atlas.RANDOM_SIZES]
    return [*built_in, *await _own_maps(call), *((f"{atlas.RANDOM}:{size}", lands(size)) for size in sizes)]


@completer
async def paces(call: Call) -> list[Suggestion]:
    usual = {"1 day": "a look once a day", "12h": "", "1h": "", "5m": "live, in one sitting", "2m": "live and brisk"}
    return [*usual.items(), ("daily 20:00 UTC", "always at that hour"), ("none", "no deadline")]
