"""Whether an AI leader takes a pact."""

from game.rules import NEUTRAL
from game.state import Offer
from game.view import View


def accepts(public: View, offer: Offer) -> bool:
    """The answer is public, so it rests on an onlooker's view and gives away nothing that fog hides.

    A pact is good when it frees a front for other work, and bad when it shields a runaway leader or easy prey.
    """
    own, theirs = public.realms[offer.partner].territories, public.realms[offer.proposer].territories
    held = sum(realm.territories for realm in public.realms)
    if 2 * theirs > held or own >= 2 * theirs:
        return False
    neighbours = {
        public.owners[there]
        for territory, owner in enumerate(public.owners)
        if owner == offer.partner
        for there in public.board.neighbours[territory]
    }
    at_peace = {seat for pact in public.pacts if offer.partner in pact.seats for seat in pact.seats} | {offer.proposer}
    return any(
        other == NEUTRAL or not (other in at_peace or public.setup.allied(offer.partner, other)) for other in neighbours
    )
