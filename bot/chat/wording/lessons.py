"""Teaching the game: the help topics and a newcomer's tips. Their numbers are read from the rule set."""

from collections.abc import Callable
from enum import StrEnum

from bot.chat.wording.text import lines, listing, percent
from bot.service.scene import Scene
from game.battle import win_chance
from game.rules import MAX_PACT_ROUNDS, Rules


class Topic(StrEnum):
    BASICS = "basics"
    ORDERS = "orders"
    BATTLES = "battles"
    TROOPS = "troops"
    WINNING = "winning"
    GOVERNOR = "governor"
    FRIENDS = "friends"
    TIME = "time"
    DIPLOMACY = "diplomacy"
    TOURNAMENTS = "tournaments"
    COMMANDS = "commands"


def _basics(rules: Rules) -> str:
    return lines(
        "Type `/play` for a game against AI leaders, or `/campaign new` for one with friends.",
        "- Each of your territories earns its own gold and takes **one order** a round.",
        "- Tap **Orders** under the map to hire, train, build, move or attack. You see the odds first.",
        "- Tap **Done** when you have finished. Your governor looks after every territory that you left alone.",
    )


def _orders(rules: Rules) -> str:
    cap = f", up to {rules.skill_cap}" if rules.skill_cap else ""
    return lines(
        "Each turn a territory gains its economy in gold, and takes one order.",
        f"- **Hire**: {rules.man_price} gold a man.",
        f"- **Train**: free. Skill rises by {listing([str(gain) for gain in rules.training], 'or')}{cap}.",
        f"- **Build**: {rules.economy_price} gold buys 1 economy, up to {rules.economy_cap:,}.",
        "- **Move** men to your own land. To a far goal they march, one border a round.",
        "- **Attack** a hostile neighbour.",
        "One man always stays behind, and men who arrived this round cannot leave again.",
    )


def _battles(rules: Rules) -> str:
    held = f" A defender who holds gains {rules.holding_reward} skill." if rules.holding_reward else ""
    return lines(
        "Men fight duels until one side has none. Skill 60 against 40 wins 60 duels in 100.",
        f"So numbers tell: at equal skill, 12 men beat 10 with a chance of {percent(win_chance(12, 10, 0.5))}, and "
        f"120 beat 100 with {percent(win_chance(120, 100, 0.5))}. Every chance that you see is exact.",
        f"The winner takes the territory with its gold and economy; its skill becomes theirs + {rules.conquest_reward}."
        + held,
        "Men take the skill of the territory that they stand in.",
    )


def _troops(rules: Rules) -> str:
    if not rules.counter_bonus:
        return f"The {rules.name} rules have one kind of troop: only numbers and skill count."
    return lines(
        "**Spears** beat **cavalry**, cavalry beat **archers**, archers beat spears.",
        f"A full counter gives your side {rules.counter_bonus:.0%} more skill and theirs as much less; "
        "a mixed army gets "
        "its share of that. The odds include it.",
        "Each territory raises one type. Your capital raises whichever you pick.",
    )


def _winning(rules: Rules) -> str:
    capitals = rules.capitals
    return lines(
        "Be the last leader or team standing"
        + (f", or hold {rules.domination_percent}% of the map at a round's end." if rules.domination_percent else "."),
        f"After round {rules.round_limit}, places go by territories, then economy, then men.",
        "**Capitals**: lose yours and the conqueror gets all you have. "
        f"It defends at skill × {capitals.defence}, with a "
        f"guard of {capitals.guard} that is whole again after each battle. Neutral land only defends."
        if capitals
        else None,
        f"**Regions**: hold a whole one and it earns {rules.region_percent}% more." if rules.region_percent else None,
    )


def _governor(rules: Rules) -> str:
    return lines(
        "A territory with no order follows its standing order, so you need only give the orders that matter.",
        "- **auto** develops it and sends spare men towards the front.",
        "- **hire**, **train**, **build** and **hold** do just that, every round.",
        "The governor never attacks and never empties a front. **Orders** shows what it will do; `/standing` sets it.",
        "`/advise` gives a whole plan, attacks included, with a reason for each order.",
    )


def _friends(rules: Rules) -> str:
    return lines(
        "`/campaign new` opens a lobby for 2 to 8 leaders. `/campaign join` also works in a running game.",
        "- **Simultaneous** turns: orders are secret and can be changed until all are done. Hiring, training and "
        "building run first, then moves, then attacks in the order that you gave them. "
        "So mind the odds *if they hire*.",
        "- **Sequential** turns: leaders go one by one, and each order runs at once.",
        "- **Fog**: you see figures only in and beside your side's land.",
    )


def _time(rules: Rules) -> str:
    return lines(
        "The host sets the pace. You get one reminder with a quarter of the time left; `/settings` turns it off.",
        "If you miss a turn, your saved and standing orders run. After two in a row a stand-in holds your seat until "
        "you act again. `/away` calls it in ahead of time.",
        "Time that the bot was down, or the thread locked, is given back. `/games` lists the games that wait for you.",
    )


def _diplomacy(rules: Rules) -> str:
    return lines(
        f"A **pact** stops two leaders attacking each other for 1 to {MAX_PACT_ROUNDS} rounds, from the next. It is "
        "public, and the rules enforce it. Notice ends it after the next round. AI leaders answer at once.",
        "`/parley` opens a private thread with another player.",
        "**Team mates** share sight and victory, and cannot attack or enter each other's land.",
    )


def _tournaments(rules: Rules) -> str:
    return lines(
        "Tap **Join** on a tournament's message. If it has a start time, you are pinged to **Check in** before it.",
        "Each of your tables gets a thread. Tap **Ready** there; the bot reads the result itself.",
        "There are no stand-ins and no advice at a table, and three missed turns in a row forfeit it.",
        "Tables and `rated` campaigns count for `/leaderboard`. `/profile` has your record and your luck.",
    )


def _commands(rules: Rules) -> str:
    return lines(
        "Everything can be done by tapping; commands are the fast way.",
        "- Start: `/play`, `/campaign`, `/maps`",
        "- Orders: `/orders`, `/hire`, `/train`, `/build`, `/move`, `/attack`, `/standing`, `/done`",
        "- Look: `/map`, `/status`, `/odds`, `/advise`, `/history`, `/replay`, `/games`",
        "- People: `/pact`, `/parley`, `/away`, `/resign`, `/settings`, `/forget-me`",
        "- Competing: `/tournament`, `/leaderboard`, `/profile`. For admins: `/organize`, `/admin`",
        "Amounts can be `40`, `1.2k`, `75%`, `half` or `all`. `/hire all` and `/train front` order many at once.",
    )


TOPICS: dict[Topic, tuple[str, Callable[[Rules], str]]] = {
    Topic.BASICS: ("How to play", _basics),
    Topic.ORDERS: ("The five orders", _orders),
    Topic.BATTLES: ("Battles and odds", _battles),
    Topic.TROOPS: ("Troop types", _troops),
    Topic.WINNING: ("Winning, capitals and regions", _winning),
    Topic.GOVERNOR: ("The governor and advice", _governor),
    Topic.FRIENDS: ("Playing with friends", _friends),
    Topic.TIME: ("Deadlines and absence", _time),
    Topic.DIPLOMACY: ("Pacts and teams", _diplomacy),
    Topic.TOURNAMENTS: ("Tournaments and ratings", _tournaments),
    Topic.COMMANDS: ("All commands", _commands),
}


def tip(rules: Rules, round_: int) -> str | None:
    """One for each of the first rounds of someone's first game."""
    prey = "neutral land" if rules.capitals else "a weaker neighbour"
    tips = [
        f"Tap **Orders** and attack {prey}; you see the odds first. Then tap **Done**, "
        "and your governor does the rest.",
        "Each territory has its own gold and one order a round. **Build** early for more gold; **Hire** at the front.",
        "**Train** is free, and helps every man who stands there. It pays most where your army is biggest.",
        "Not sure what to do? **Advice**, in **Orders**, gives a plan with reasons. One tap adopts it.",
        rules.capitals and "Guard your capital: lose it and you are out. Take a rival's, and all their land is yours.",
        rules.counter_bonus and "Spears beat cavalry, cavalry beat archers, archers beat spears. A capital raises any.",
        "Pressed on two sides? Offer a pact, in **Orders**. `/help` has the rest.",
    ]
    return dict(enumerate((f"💡 {each}" for each in tips if each), 1)).get(round_)


def allowances(scene: Scene) -> str | None:
    """Unequal armies in the first round would otherwise look like cheating."""
    uneven = any(each.leaders == len(scene.leaders) for each in scene.map.board.allowances)
    if not (uneven and scene.rules.capitals):
        return None
    return "-# Homes were drawn by lot. To even the odds, one that is hard to hold starts with more men and economy."
