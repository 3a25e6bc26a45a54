"""The second half of a double tap lands on whatever the first has put under the finger, and must do nothing.

It is known by coming sooner than anyone could have read the screen. Both times are Discord's, so a slow reply or a
wrong clock here changes nothing.
"""

from collections import OrderedDict
from datetime import timedelta

from bot.chat.call import Interaction

TOO_SOON = timedelta(seconds=0.5)  # it includes the screen's way to the player and the tap's way back
REMEMBERED = 1000

_last_to_tap: OrderedDict[int, int] = OrderedDict()  # a user for each of the public messages last tapped


def is_second_tap(interaction: Interaction) -> bool:
    """A public message, such as a lobby, that has just changed for someone else's tap may be tapped at once."""
    message = interaction.message
    if message is None:
        return False
    is_own_screen = message.flags.ephemeral or _note_tap(message.id, interaction.user.id) == interaction.user.id
    shown_at = message.edited_at if message.edited_at and is_own_screen else message.created_at
    return interaction.created_at - shown_at < TOO_SOON


def _note_tap(message_id: int, user_id: int) -> int | None:
    """Return who tapped it before."""
    before = _last_to_tap.pop(message_id, None)
    _last_to_tap[message_id] = user_id
    if len(_last_to_tap) > REMEMBERED:
        _last_to_tap.popitem(last=False)
    return before
