"""Past rounds: one player's report, and the replay."""

from msgspec.structs import replace

from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import Button, Message, to
from bot.chat.taps import tap
from bot.chat.wording import news, orders
from bot.chat.wording.text import lines
from bot.service.fairness import FairQueue
from bot.service.limits import Cost
from bot.service.scene import Scene
from game.state import Ending
from game.view import View
from words import tr

PAGE = 12
REPLAY_SIZE = 8_000_000

_replays = FairQueue()  # reading every round is slow too, and takes memory


@tap("report", timely=False)
async def report(call: Call, round_: int | None = None, page: int = 0, alone: bool = False) -> Message:
    """A post in sequential play tells of the next round's first moves too, and so does this, unless `alone`."""
    scene = await call.scene()
    view = scene.view
    if round_ is None or (round_ == view.round and view.result and not alone):
        round_ = latest(scene)
    chapter = await call.service.chapter(call.caller, scene, round_)
    then = replace(scene, leaders=chapter.leaders)
    later = [] if alone else await _suffered_next(call, scene, round_)
    own = [*later, *news.attacks_suffered(then, chapter.report), *orders.outcomes(then, chapter.report, timed=True)]
    pages = max(1, -(-len(own) // PAGE))
    page %= pages
    last = latest(scene) if view.setup.simultaneous else view.round
    row = [
        *[
            Button(tr("Round {round}", round=other), to("report", other, 0, True))
            for other in (round_ - 1, round_ + 1)
            if 1 <= other <= last
        ],
        *(
            [Button(tr("More ({page}/{pages})", page=page + 1, pages=pages), to("report", round_, page + 1, alone))]
            if pages > 1
            else []
        ),
        *buttons.next_steps(scene)[:1],
    ]
    picture, sheet = await pictures.of_round(then, chapter.view, chapter.report.battles)
    return Message(
        lines(_heading(scene, round_), news.story(then, chapter.report) or tr("Nobody attacked.")),
        scene,
        [row],
        picture,
        lines(tr("__Your report__"), *own[page * PAGE : (page + 1) * PAGE]) if own else "",
        sheet,
    )


async def _suffered_next(call: Call, scene: Scene, round_: int) -> list[str]:
    if scene.view.setup.simultaneous or round_ == scene.view.round:
        return []
    chapter = await call.service.chapter(call.caller, scene, round_ + 1)
    label = tr("Round {round}", round=round_ + 1)
    return [f"{attack} · *{label}*" for attack in news.attacks_suffered(scene, chapter.report)]


def _heading(scene: Scene, round_: int) -> str:
    if round_ < scene.view.round or _was_played_out(scene.view):
        return tr("### Round {round}", round=round_)
    if scene.view.result:
        return tr("### Round {round}, until play was stopped", round=round_)
    return tr("### Round {round}, so far", round=round_)


@tap("replay", timely=False)
async def replay(call: Call) -> Message:
    scene = await call.scene()
    call.service.limits.spend(call.caller, Cost.REPLAY)
    async with _replays:
        chapters = await call.service.chapters(call.caller, scene)
        picture = await pictures.replay(scene, chapters, min(call.interaction.filesize_limit, REPLAY_SIZE))
    return Message(tr("### The campaign") if scene.view.result else tr("### The campaign so far"), picture=picture)


def latest(scene: Scene) -> int:
    """The last round that has something to report to the viewer."""
    view = scene.view
    has_played = not view.setup.simultaneous and (view.spent or not (view.result or scene.seat in view.queue))
    return view.round if has_played or _was_played_out(view) else max(1, view.round - 1)


def _was_played_out(view: View) -> bool:
    """Whether the game has ended by its rules, and not by being stopped in the midst of a round."""
    return view.result is not None and view.result.ending not in (Ending.AGREEMENT, Ending.FORFEIT)
