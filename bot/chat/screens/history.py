"""Past rounds: one player's report, and the replay."""

from bot.chat import buttons, pictures
from bot.chat.call import Call
from bot.chat.message import Button, Message, to
from bot.chat.taps import tap
from bot.chat.wording import news, orders
from bot.chat.wording.text import lines
from bot.service.fairness import FairQueue
from bot.service.limits import Cost
from bot.service.scene import Scene

PAGE = 12
REPLAY_SIZE = 8_000_000

_replays = FairQueue()  # reading every round is slow too, and takes memory


@tap("report", timely=False)
async def report(call: Call, round_: int | None = None, page: int = 0) -> Message:
    scene = await call.scene()
    round_ = latest(scene) if round_ is None else round_
    chapter = await call.service.chapter(call.caller, scene, round_)
    own = [*orders.outcomes(scene, chapter.report, timed=True), *news.attacks_suffered(scene, chapter.report)]
    pages = max(1, -(-len(own) // PAGE))
    page %= pages
    unfinished = round_ == scene.view.round and not scene.view.result
    story = news.story(scene, chapter.report) or "Nobody attacked."
    row = [
        *[
            Button(f"Round {other}", to("report", other))
            for other in (round_ - 1, round_ + 1)
            if 1 <= other <= latest(scene)
        ],
        *([Button(f"More ({page + 1}/{pages})", to("report", round_, page + 1))] if pages > 1 else []),
        *buttons.next_steps(scene)[:1],
    ]
    picture, sheet = await pictures.of_round(scene, chapter.view, chapter.report.battles)
    return Message(
        lines(f"### Round {round_}{', so far' * unfinished}", story),
        scene,
        [row],
        picture,
        lines("__Your report__", *own[page * PAGE : (page + 1) * PAGE]) if own else "",
        sheet,
    )


@tap("replay", timely=False)
async def replay(call: Call) -> Message:
    scene = await call.scene()
    call.service.limits.spend(call.caller, Cost.REPLAY)
    async with _replays:
        chapters = await call.service.chapters(call.caller, scene)
        picture = await pictures.replay(scene, chapters, min(call.interaction.filesize_limit, REPLAY_SIZE))
    return Message("### The campaign" + " so far" * (not scene.view.result), picture=picture)


def latest(scene: Scene) -> int:
    """The last round that has something to report to the viewer."""
    view = scene.view
    has_played = not view.setup.simultaneous and (view.spent or scene.seat not in view.queue)
    return view.round if view.result or has_played else max(1, view.round - 1)
