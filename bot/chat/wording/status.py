"""How things stand: the leaders, the wait, and one territory in full."""

from bot.chat.wording.text import (
    army,
    bold,
    lands,
    leader,
    level_name,
    lines,
    men,
    mention,
    pace,
    place,
    sentences,
    troop_name,
    when,
)
from bot.service.scene import Scene
from data.campaign import Hold, Motion, Phase, Teams
from game.state import Ending, Land, Result
from game.view import Realm
from words import lazy, listing, share, tr, trc, trn

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
VICTORIES = {  # of one leader, and of a team
    Ending.CONQUEST: (
        lazy("{winners} wins in round {round}, with no rival left standing."),
        lazy("{winners} win in round {round}, with no rival left standing."),
    ),
    Ending.DOMINATION: (
        lazy("{winners} wins in round {round}, by holding {share} of the map."),
        lazy("{winners} win in round {round}, by holding {share} of the map."),
    ),
    Ending.ROUND_LIMIT: (
        lazy("{winners} wins in round {round}, as the strongest at the round limit."),
        lazy("{winners} win in round {round}, as the strongest at the round limit."),
    ),
    Ending.AGREEMENT: (
        lazy("{winners} wins in round {round}, as the strongest when play was stopped."),
        lazy("{winners} win in round {round}, as the strongest when play was stopped."),
    ),
    Ending.FORFEIT: (
        lazy("{winners} wins in round {round}, by forfeit."),
        lazy("{winners} win in round {round}, by forfeit."),
    ),
}


def heading(scene: Scene) -> str:
    return tr("Round {round} of {last}", round=scene.view.round, last=scene.rules.round_limit)


def progress(scene: Scene) -> str:
    """The heading, for the middle of a line."""
    return tr("round {round} of {last}", round=scene.view.round, last=scene.rules.round_limit)


def settings(scene: Scene) -> str:
    options = scene.options
    turns = {None: None, True: tr("simultaneous turns"), False: tr("sequential turns")}[options.simultaneous]
    teams = {Teams.NONE: None, Teams.HUMANS_VS_AI: tr("humans against the AI")}.get(
        options.teams, trn("{count} team", "{count} teams", options.teams.to_pick)
    )
    parts = (
        # Translators: {rule_set} is a name, such as "standard".
        tr("{rule_set} rules", rule_set=scene.rules.name),
        turns,
        pace(options.pace),
        tr("fog") * options.fog,
        teams,
        tr("rated") * options.rated,
    )
    return " · ".join([bold(scene.map.title), *filter(None, parts)])


def waiting(scene: Scene) -> str:
    """Who is awaited, and until when."""
    if scene.view.result:
        return victory(scene, scene.view.result)
    if scene.paused:
        return f"⏸️ {pause(scene.holds)}"
    deadline = (
        # Translators: {when} is Discord's relative time, such as "in 2 hours".
        tr("Deadline: {date} ({when}).", date=when(scene.deadline, "f"), when=when(scene.deadline))
        if scene.deadline
        else None
    )
    if scene.awaited and not scene.present:
        return sentences(tr("Every player is away, so stand-ins play."), deadline)
    if scene.awaited:
        return sentences(
            tr("Waiting for {players}.", players=listing([mention(scene, seat) for seat in scene.awaited])), deadline
        )
    if scene.options.pace.daily_at is not None and scene.deadline:
        # Translators: {when} is Discord's relative time, such as "in 2 hours".
        return tr("Everyone is ready. The round resolves {when}.", when=when(scene.deadline))
    return tr("The AI leaders are thinking.")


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
        return tr("The tournament is paused, until an organiser uses `/organize resume`.")
    if Hold.ADMIN in holds:
        return tr("An admin has paused this campaign, until one uses `/admin resume`.")
    return tr("This campaign is paused. The host can go on with `/campaign resume`; after a day, any player can.")


def is_deserted(scene: Scene) -> bool:
    """A tournament table that everyone has forfeited has places, but no winner."""
    return all(each.forfeited for each in scene.leaders)


def victory(scene: Scene, result: Result) -> str:
    if is_deserted(scene):
        return tr("Everyone has forfeited, so nobody scores. Where someone must go on, it is the better seed.")
    winners = listing([leader(scene, seat) for seat in result.winners])
    alone, together = VICTORIES[result.ending]
    sentence = alone if len(result.winners) == 1 else together
    goal = share((scene.rules.domination_percent or 0) / 100)
    return "🏆 " + sentence.format(winners=winners, round=scene.view.round, share=goal)


def standings(scene: Scene) -> str:
    view = scene.view
    if result := view.result:
        ranked = sorted(view.realms, key=lambda realm: result.places[realm.seat])
        medals = {} if is_deserted(scene) else MEDALS
        marks = [medals.get(result.places[realm.seat], f"#{result.places[realm.seat]}") for realm in ranked]
        return lines(*(f"{mark} {_realm(scene, realm)}" for mark, realm in zip(marks, ranked, strict=True)))
    ranked = sorted(view.realms, key=lambda realm: -realm.territories)
    goal = view.setup.territories_to_win
    return lines(
        *(_realm(scene, realm) for realm in ranked),
        tr("-# Holding {territories} wins.", territories=lands(goal)) if goal else None,
    )


def role(scene: Scene, seat: int) -> str:
    """What there is to say of a seat beyond its name, in brackets."""
    holder, still_in = scene.leaders[seat], scene.phase is Phase.RUNNING and seat not in scene.view.fallen
    notes = (
        trc("seat", "forfeited")
        if holder.forfeited
        # Translators: {level} is an AI level, such as "easy".
        else tr("{level} AI", level=level_name(holder.level))
        if holder.level
        else trc("seat", "stand-in") * (holder.stand_in and still_in),
        tr("invited") if holder.invited else None,
        trc("seat", "host")
        if seat == scene.host and holder.person and not (scene.options.solo or scene.table)
        else None,
        tr("team {number}", number=holder.team + 1) if scene.options.teams is not Teams.NONE else None,
    )
    return f" ({', '.join(filter(None, notes))})" if any(notes) else ""


def _realm(scene: Scene, realm: Realm) -> str:
    figures = (
        "" if realm.men is None else " · " + tr("{men} · economy {economy}", men=men(realm.men), economy=realm.economy)
    )
    holdings = lands(realm.territories) + figures if realm.territories else trc("seat", "fallen")
    return f"{leader(scene, realm.seat)}{role(scene, realm.seat)}: {holdings}"


def pacts(scene: Scene) -> list[str]:
    return [
        tr(
            "🤝 {leader} and {partner}: rounds {first} to {last}",
            leader=leader(scene, pact.seats[0]),
            partner=leader(scene, pact.seats[1]),
            first=pact.first,
            last=pact.last,
        )
        for pact in scene.view.pacts
    ]


def territory(scene: Scene, index: int) -> str:
    view, board = scene.view, scene.map.board
    name, owner = place(scene, index), leader(scene, view.owners[index])
    held = (
        tr("{place}, the capital · held by {owner}", place=name, owner=owner)
        if view.is_capital(index)
        else tr("{place} · held by {owner}", place=name, owner=owner)
    )
    region = f" · {bold(board.regions[board.territories[index].region])}" if scene.rules.region_percent else ""
    return lines(held + region, _known(scene, index))


def _known(scene: Scene, index: int) -> str:
    view = scene.view
    if land := view.lands[index]:
        bonus = view.income(index) - land.economy
        return _figures(scene, land) + (
            " · " + tr("+{gold} a turn for the whole region", gold=bonus) if bonus and land.owner >= 0 else ""
        )
    if seen := view.last_seen.get(index):
        # Translators: {figures} are the men, skill, gold and economy last seen there.
        return tr("Hidden by fog. In round {round}: {figures}", round=seen.round, figures=_figures(scene, seen.land))
    return tr("Hidden by fog.")


def _figures(scene: Scene, land: Land) -> str:
    raises = " · " + tr("raises {troop_type}", troop_type=troop_name(land.raises)) if scene.rules.counter_bonus else ""
    return (
        tr(
            "{men} · skill {skill} · {gold} gold · economy {economy}",
            men=army(scene.rules, land.troops),
            skill=land.skill,
            gold=land.gold,
            economy=land.economy,
        )
        + raises
    )
