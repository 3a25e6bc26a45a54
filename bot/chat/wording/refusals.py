"""Each refusal in words: why not, and what would work."""

from bot.chat import buttons, errors
from bot.chat.message import Message, clip
from bot.chat.reading.errors import NotUnderstood, UnclearName
from bot.chat.wording.order_refusals import about_order
from bot.chat.wording.status import pause
from bot.chat.wording.text import bold, count, leader, listing, plain, when
from bot.service import refusals as service
from bot.service.scene import Scene
from data.campaign import Phase, Teams
from game import refusals as rules
from game.maps.errors import BadMapFile, UnknownMap
from game.rules import MAX_LEADERS, MAX_PACT_ROUNDS
from game.tournament import TournamentRefusal

REFUSED = "🚫"  # shows at a glance that nothing was done
QUOTED = 60  # characters of what was typed

FIXED: dict[type[rules.Refusal], str] = {
    rules.GameOver: "This campaign is over. Start another with `/play`, `/campaign new` or `/campaign rematch`.",
    rules.Annihilated: "Your realm has fallen. You can follow the rest with `/map`, or start a game with `/play`.",
    rules.PactLength: f"A pact lasts from 1 to {MAX_PACT_ROUNDS} rounds.",
    rules.NoOffer: (
        "No such offer is open to you: it is someone else's, or was answered, changed or has lapsed. See `/pact list`."
    ),
    service.ChannelBusy: (
        "A campaign is already under way here, and I cannot make a thread for another. Use another channel, "
        "or end this one with `/campaign end`."
    ),
    service.AlreadySeated: "You have, or have had, a seat in this campaign, and nobody gets two.",
    service.AlreadyStarted: "This campaign has started. Come in with `/campaign join`, or go for good with `/resign`.",
    service.NotOver: "This campaign is not over yet. Finish it first, or open another with `/campaign new`.",
    service.LobbyChanged: "The lobby has just changed, so that did nothing. Look at it and tap again if need be.",
    service.LobbyFull: f"A campaign has at most {MAX_LEADERS} leaders. The host can make room with **Remove AI**.",
    service.DailyNeedsSimultaneous: (
        "A daily pace resolves a whole round at its hour, so it needs `turns: simultaneous`. "
        "For sequential turns, try `12h`."
    ),
    service.NotPaused: "It is not paused, so there is nothing to resume.",
    service.Expelled: "An admin removed you from this campaign. Start your own with `/play` or `/campaign new`.",
    service.SeatsRequested: "Others have asked for every seat that is free. Try again once the host has answered them.",
    service.TeamMatesUnrated: (
        "Ratings compare humans on different sides, so a game of `humans-vs-ai` cannot be `rated`. Leave one out."
    ),
    service.NoVote: "That vote is no longer open. The host can propose it again with `/campaign end`.",
    service.NobodyLeft: "Only one side would be left to play, so the game cannot go on from there.",
    service.Unconfirmed: "That cannot be undone, so I must ask first. Give the command again.",
    service.AlreadyApplied: "You have already asked for a seat. The host has yet to answer.",
    service.NoApplicant: "That request is no longer open. They can ask again with `/campaign join`.",
    service.NobodyToSkip: (
        "Only players who are themselves waiting can skip others, and only in a game with no deadline."
    ),
    service.NoDraft: (
        "That preview has been answered already, or replaced by a newer one. `/maps list` shows what is kept."
    ),
    errors.NotAdmin: "That takes the **Manage Server** permission or the game-master role. Ask an admin.",
    service.StaleTurn: (
        "That was for a turn that has ended, so it did nothing. The newest post has this turn's buttons."
    ),
    service.AlreadyIn: "You already have a seat here.",
    service.RematchOpen: "A new campaign is open in this channel already. Its newest post is below.",
    service.Rated: "This is a rated game, so there is no advice and no joining late. `/odds` still works.",
    service.NobodyToRate: "A rated game needs at least two humans who are not team mates. Wait for another to join.",
    service.NobodyAwaited: "This game is not waiting for any player, so there is nobody to skip.",
    service.NoDeadline: "No deadline is running in this game, so there is none to extend.",
    service.NotAPlayer: "They are not, or no longer, playing in it. Pick from the list.",
    service.SeatedTwice: "They have a place in it already, or had one, and nobody gets two.",
    service.Annulled: "That table no longer counts in its tournament, so it cannot be played on.",
    service.NoSuchAct: "That has been done already, was someone else's, or waited too long. Give the command again.",
    service.AtTable: (
        "This is a tournament table, which the tournament runs. Organisers can use `/organize` `pause`, "
        "`drop`, `substitute` or `result`."
    ),
    service.OwnTable: "You play at that table, so another admin or game master has to decide this.",
    service.NoTournament: "There is no tournament in this channel. An organiser opens one with `/organize new`.",
    service.TournamentHere: "This channel has a tournament under way. Use another, or `/organize cancel` first.",
    service.TournamentOver: "This tournament is over. `/tournament standings` shows how it ended.",
    service.TournamentCancelled: "That tournament was cancelled, so its tables cannot be played again.",
    service.TournamentStarted: (
        "This tournament has started. An organiser can bring someone in with `/organize substitute`."
    ),
    service.TournamentNotStarted: "This tournament has not started. `/tournament bracket` lists who has signed up.",
    service.TournamentPaused: "This tournament is paused already. `/organize resume` goes on.",
    service.NotEntered: "You are not in this tournament. While sign-up is open, `/tournament join` enters you.",
    service.AlreadyEntered: "You are in this tournament already. `/tournament leave` takes you out.",
    service.AlreadyOut: "That entrant has dropped out already.",
    service.AiStays: "Once the tournament has started, only a human entrant can be substituted.",
    errors.UnknownTap: "I do not know that button, so it did nothing. `/status` gives fresh ones.",
}


def explain(refusal: rules.Refusal, scene: Scene | None) -> Message:
    if scene and scene.phase is Phase.OVER and isinstance(refusal, service.StaleTurn):
        refusal = rules.GameOver()
    text = (
        FIXED.get(type(refusal))
        or _without_scene(refusal)
        or _about_limit(refusal)
        or (scene and _with_scene(refusal, scene))
    )
    assert text, f"{refusal!r} has no wording"
    leads_on = scene and isinstance(refusal, service.StaleTurn | rules.NotYourTurn) and buttons.is_playing(scene)
    return Message(f"{REFUSED} {text}", scene, [[buttons.ORDERS]] if leads_on else [])


def _without_scene(refusal: rules.Refusal) -> str | None:
    match refusal:
        case errors.Impossible(reason):
            return reason
        case UnknownMap() | BadMapFile() | TournamentRefusal():
            return plain(str(refusal))
        case errors.MissingPermissions(names):
            return f"To run a game here I need the {listing([bold(name) for name in names])} permission. Ask an admin."
        case NotUnderstood(typed, advice):
            return f"I cannot use {bold(clip(typed, QUOTED))}. {advice}"
        case UnclearName(typed, kind, candidates, ambiguous):
            quoted, choices = bold(clip(typed, QUOTED)), listing([bold(name) for name in candidates], "or")
            if ambiguous:
                return f"{quoted} could be {choices}. Type more of it, or pick from the list."
            return f"No {kind} is called {quoted}. " + (
                f"Did you mean {choices}?" if choices else "Pick from the list."
            )
        case service.NoCampaign(elsewhere):
            yours = f" You are playing in {listing([f'<#{each}>' for each in elsewhere])}." if elsewhere else ""
            return f"There is no campaign in this channel.{yours} Start one with `/play` or `/campaign new`."
        case service.Paused(holds):
            return pause(holds)
        case service.ChannelTaken(channel_id):
            return f"Another campaign is under way in <#{channel_id}>. Use a free channel, or end that one first."
        case service.NotPlayed(table):
            return f"Table {table} has not been played: it has yet to open, or was a bye or a walkover."
        case service.NoCheckIn(opens_at):
            return (
                f"Check-in opens {when(opens_at)}; I will ping you."
                if opens_at
                else "This tournament needs no check-in."
            )
        case service.NoSuchRound(latest):
            return f"There is no such round. This campaign has got as far as round {latest}."
        case service.TooSoonToSkip(allowed_at):
            return f"Give them a little longer. You can skip them {when(allowed_at)}."
        case service.MapNameTaken(name):
            return f"There is already a map called {bold(name)}. Give this one another `name`."
        case rules.MapTooSmall(leaders):
            return (
                f"That map has no room for {leaders} leaders or more, under these rules. Take a bigger one, or fewer."
            )
    return None


def _about_limit(refusal: rules.Refusal) -> str | None:
    match refusal:
        case service.TooManyMaps(limit):
            return f"A server can keep {limit} maps, and this one has them. Make room with `/admin map-remove`."
        case service.TooManyGames(limit, True):
            return (
                f"This server allows {count(limit, 'game')} at once. Wait for one to end, "
                "or ask an admin to raise that."
            )
        case service.TooManyGames(limit, False):
            return f"You are in {limit} games here, which is the limit. `/games` lists them; finish or end one first."
        case service.TooManyTournaments(limit):
            return (
                f"A server can run {limit} tournaments at once. Wait for one to end, "
                "or use `/organize cancel` in its channel (`/organize move`, if that is gone)."
            )
        case service.TournamentFull(limit, free):
            return f"This format takes {limit} entrants, and there is room for {free or 'no'} more."
        case service.TooOften(limit, on_server, allowed_at):
            whose = "this server" if on_server else "each player"
            return f"That is costly, so {whose} gets {limit} a minute. Try again {when(allowed_at)}."
        case service.WrongChannel(allowed):
            return f"On this server, games are started in {listing([f'<#{each}>' for each in allowed], 'or')}."
    return None


def _with_scene(refusal: rules.Refusal, scene: Scene) -> str | None:
    match refusal:
        case service.NotHost(host):
            return f"Only the host, {leader(scene, host)}, can do that. Ask them."
        case service.NotAccepted(seats):
            late = listing([leader(scene, seat) for seat in seats])
            return f"The rematch still waits for {late} to accept. Wait, or tap **Start without them**."
        case service.NoSeatToTake() if scene.options.teams is Teams.HUMANS_VS_AI:
            return "Here the humans play against the AI, and no seat on their side is free. Join their next game."
        case service.NoSeatToTake():
            return "No AI leader's seat is free to take over here. Start a game with `/campaign new` or `/play`."
        case service.NotStarted() if scene.phase is Phase.OVER:
            return "This campaign was closed before it began."
        case service.NotStarted():
            how = (
                "It starts when its players have tapped **Ready**"
                if scene.table
                else "Its host starts it with **Start**"
            )
            return f"This campaign has not started. {how}."
        case service.NotPlaying():
            way_in = "" if scene.phase is Phase.OVER or scene.table else "Ask for one with `/campaign join`, or "
            return f"You have no seat in this campaign. {way_in}{'start' if way_in else 'Start'} your own with `/play`."
        case service.NoOpponent() if scene.options.teams is Teams.HUMANS_VS_AI:
            return "There is nobody to fight yet. Tap **Add AI**."
        case service.NoOpponent():
            other = ", or have someone change team" * bool(scene.options.teams.to_pick)
            return f"There is nobody to fight yet. Wait for someone to join, or tap **Add AI**{other}."
        case rules.NotYourTurn() if scene.leaders[scene.own_seat].stand_in:
            return "It is not your turn, and a stand-in holds your seat. Tap **Orders** to take it back."
        case rules.NotYourTurn(acting):
            return (
                f"It is {leader(scene, acting)}'s turn. I will post when yours comes; `/odds` and `/standing` work now."
            )
        case rules.NoPartner(seat):
            why = "has fallen" if seat in scene.view.fallen else "is on your own side"
            return f"{leader(scene, seat)} {why}. Offer a pact to a rival who is still in the game."
        case rules.PactExists(pact):
            return f"You already have a pact with them through round {pact.last}. You can renew it in that round."
        case rules.NoPact(partner):
            return f"You have no pact with {leader(scene, partner)} that runs past next round. See `/pact list`."
    return about_order(refusal, scene)
