"""How things stand: the leaders, the wait, and one territory in full."""

from bot.chat.wording.text import army, bold, lands, leader, lines, listing, men, mention, pace, place, troop_name, when
from bot.service.scene import Scene
from data.campaign import Hold, Motion, Phase, Teams
from game.state import Ending, Land, Result
from game.view import Realm
from words import lazy, tr

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def heading(scene: Scene) -> str:
    return f"Round {scene.view.round} of {scene.rules.round_limit}"


def settings(scene: Scene) -> str:
    options = scene.options
    turns = {None: None, True: "simultaneous turns", False: "sequential turns"}[options.simultaneous]
    teams = {Teams.NONE: None, Teams.HUMANS_VS_AI: "humans against the AI"}.get(options.teams, f"{options.teams} teams")
    parts = (
        f"{scene.rules.name} rules",
        turns,
        pace(options.pace),
        "fog" * options.fog,
        teams,
        "rated" * options.rated,
    )
    return " · ".join([bold(scene.map.title), *filter(None, parts)])


def waiting(scene: Scene) -> str:
    """Who is awaited, and until when."""
    if scene.view.result:
        return victory(scene, scene.view.result)
    if scene.paused:
        return f"⏸️ {pause(scene.holds)}"
    deadline = f" Deadline: {when(scene.deadline, 'f')} ({when(scene.deadline)})." if scene.deadline else ""
    if scene.awaited and not scene.present:
        return f"Every player is away, so stand-ins play.{deadline}"
    if scene.awaited:
        return f"Waiting for {listing([mention(scene, seat) for seat in scene.awaited])}.{deadline}"
    if scene.options.pace.daily_at is not None and scene.deadline:
        return f"Everyone is ready. The round resolves {when(scene.deadline)}."
    return "The AI leaders are thinking."


def open_questions(scene: Scene) -> list[str]:
    """Votes and requests for a seat."""
    votes = {
        Motion.END: lazy("A vote to end the campaign is open this round. {players} must still agree."),
        Motion.SKIP: lazy("A vote to go on without those awaited is open. {players} must still agree."),
    }
    return [
        "🗳️ " + votes[motion].format(players=listing([leader(scene, seat) for seat in voters]))
        for motion, voters in scene.undecided.items()
        if motion in votes and voters
    ] + [
        "✋ " + tr("{player} asks to take over {leader}.", player=bold(person.name), leader=leader(scene, seat))
        for seat, person in scene.applicants.items()
    ]


def pause(holds: set[Hold]) -> str:
    if Hold.TOURNAMENT in holds:
        return "The tournament is paused, until an organiser uses `/organize resume`."
    if Hold.ADMIN in holds:
        return "An admin has paused this campaign, until one uses `/admin resume`."
    return "This campaign is paused. The host can go on with `/campaign resume`; after a day, any player can."


def is_deserted(scene: Scene) -> bool:
    """A tournament table that everyone has forfeited has places, but no winner."""
    return all(each.forfeited for each in scene.leaders)


def victory(scene: Scene, result: Result) -> str:
    if is_deserted(scene):
        return "Everyone has forfeited, so nobody scores. Where someone must go on, it is the better seed."
    how = {
        Ending.CONQUEST: "with no rival left standing",
        Ending.DOMINATION: f"by holding {scene.rules.domination_percent}% of the map",
        Ending.ROUND_LIMIT: "as the strongest at the round limit",
        Ending.AGREEMENT: "as the strongest when play was stopped",
        Ending.FORFEIT: "by forfeit",
    }[result.ending]
    winners = listing([leader(scene, seat) for seat in result.winners])
    return f"🏆 {winners} {'wins' if len(result.winners) == 1 else 'win'} in round {scene.view.round}, {how}."


def standings(scene: Scene) -> str:
    view = scene.view
    if result := view.result:
        ranked = sorted(view.realms, key=lambda realm: result.places[realm.seat])
        medals = {} if is_deserted(scene) else MEDALS
        marks = [medals.get(result.places[realm.seat], f"#{result.places[realm.seat]}") for realm in ranked]
        return lines(*(f"{mark} {_realm(scene, realm)}" for mark, realm in zip(marks, ranked, strict=True)))
    ranked = sorted(view.realms, key=lambda realm: -realm.territories)
    goal = view.setup.territories_to_win
    return lines(*(_realm(scene, realm) for realm in ranked), f"-# Holding {lands(goal)} wins." if goal else None)


def role(scene: Scene, seat: int) -> str:
    """What there is to say of a seat beyond its name, in brackets."""
    holder, still_in = scene.leaders[seat], scene.phase is Phase.RUNNING and seat not in scene.view.fallen
    notes = (
        "forfeited"
        if holder.forfeited
        else f"{holder.level} AI"
        if holder.level
        else "stand-in" * (holder.stand_in and still_in),
        tr("invited") if holder.invited else None,
        "host" if seat == scene.host and holder.person and not (scene.options.solo or scene.table) else None,
        f"team {holder.team + 1}" if scene.options.teams is not Teams.NONE else None,
    )
    return f" ({', '.join(filter(None, notes))})" if any(notes) else ""


def _realm(scene: Scene, realm: Realm) -> str:
    figures = "" if realm.men is None else f" · {men(realm.men)} · economy {realm.economy:,}"
    holdings = lands(realm.territories) + figures if realm.territories else "fallen"
    return f"{leader(scene, realm.seat)}{role(scene, realm.seat)}: {holdings}"


def pacts(scene: Scene) -> list[str]:
    return [
        f"🤝 {leader(scene, pact.seats[0])} and {leader(scene, pact.seats[1])}: rounds {pact.first} to {pact.last}"
        for pact in scene.view.pacts
    ]


def territory(scene: Scene, index: int) -> str:
    view, board = scene.view, scene.map.board
    capital = ", the capital" if view.is_capital(index) else ""
    region = f" · {bold(board.regions[board.territories[index].region])}" if scene.rules.region_percent else ""
    return lines(
        f"{place(scene, index)}{capital} · held by {leader(scene, view.owners[index])}{region}", _known(scene, index)
    )


def _known(scene: Scene, index: int) -> str:
    view = scene.view
    if land := view.lands[index]:
        bonus = view.income(index) - land.economy
        return _figures(scene, land) + (f" · +{bonus} a turn for the whole region" if bonus and land.owner >= 0 else "")
    if seen := view.last_seen.get(index):
        return f"Hidden by fog. In round {seen.round}: {_figures(scene, seen.land)}"
    return "Hidden by fog."


def _figures(scene: Scene, land: Land) -> str:
    raises = f" · raises {troop_name(land.raises)}" if scene.rules.counter_bonus else ""
    return (
        f"{army(scene.rules, land.troops)} · skill {land.skill} · {land.gold:,} gold · economy {land.economy:,}{raises}"
    )
