"""Why a move is what it is, in words. Every sentence follows from the view by the rules."""

from ..bots.hidden import unseen_cards
from ..rules.board import Move
from ..rules.cards import Card
from ..rules.errors import count
from ..rules.tricks import Play
from ..rules.view import View
from .words import together


def sure_trumps(view: View) -> list[Card]:
    """Trumps in the hand that no unseen card can beat or tie."""
    top = max((card.rank for card in unseen_cards(view) if card.suit == view.trump), default=0)
    return [card for card in view.hand if card.suit == view.trump and card.rank > top]


def fate(view: View, card: Card) -> str:
    """Of this trick: "wins", "loses" or "open"."""
    trick = (*view.trick, Play(view.seat, card))
    if view.winner(trick).seat != view.seat:
        return "loses"
    players, unseen = view.rules.players, unseen_cards(view)
    for seat in ((view.seat + n) % players for n in range(1, players - len(view.trick))):
        voids = view.voids(seat)
        for other in unseen:
            if other.suit not in voids and view.winner((*trick, Play(seat, other))).seat == seat:
                return "open"
    return "wins"


def reason(view: View, move: Move, over: float, under: float) -> str:
    """`over` and `under` are the chances of ending with too many tricks, and with too few."""
    if isinstance(move, Card):
        return f"{_standing(view)} {_card_reason(view, move)}"
    sure = sure_trumps(view)
    if move < len(sure):
        return f"The {_listing(sure)} cannot lose, so a bid of {move} cannot be made."
    if not over and not under:
        risk = f"A bid of {move} never missed in the deals tried."
    elif move in (0, view.cards):
        risk = (
            "You would have to "
            + f"{'win' if move else 'lose'} {'every' if view.cards > 1 else 'the'} trick."
        )
    elif over > 2 * under or under > 2 * over:
        risk = f"A bid of {move} mostly misses by winning too {'many' if over > under else 'few'}."
    else:
        risk = f"A bid of {move} can miss either way."
    claimed = f" The others claim {sum(view.bids_made)} of {view.cards}." * bool(view.bids_made)
    return f"{_holding(view, sure)}{claimed} {risk}"


def _listing(cards: list[Card]) -> str:
    return together(list(map(str, cards)))


def _holding(view: View, sure: list[Card]) -> str:
    if not view.hand:
        shown = sum(card is not None and card.suit == view.trump for card in view.seen)
        return f"You can see {count(shown, 'trump')} on the other foreheads."
    aces = sum(card.rank == 14 and card.suit != view.trump for card in view.hand)
    if view.trump is None:
        return f"There is no trump, and you hold {count(aces, 'ace')}."
    trumps = count(sum(card.suit == view.trump for card in view.hand), "trump")
    held = f"You hold {trumps}" + (f" and {count(aces, 'side ace')}" if aces else "")
    return held + (f"; the {_listing(sure)} cannot lose." if sure else ".")


def _standing(view: View) -> str:
    bid, left = view.bids[view.seat] or 0, len(view.hand)
    need = bid - view.won[view.seat]
    if need < 0 or need > left:
        return f"Your bid of {bid} can no longer be made."
    if need == 0:
        return f"You have your {count(bid, 'trick')}." if bid else "You want no tricks."
    return (
        "You need every trick." if need == left else f"You need {need} of the {left} tricks left."
    )


def _card_reason(view: View, card: Card) -> str:
    rest, outcome = view.hand.without(card), fate(view, card)
    need, sure = (view.bids[view.seat] or 0) - view.won[view.seat], sure_trumps(view)
    kept = [other for other in sure if other in rest]
    spare = ": one trick too many" * (len(kept) == need + 1 and outcome == "loses")
    keeping = f" You keep the {_listing(kept)}, which cannot lose{spare}." if kept else ""
    unseen = [other for other in unseen_cards(view).elements() if other.suit == card.suit]
    higher = sum(other > card for other in unseen)
    if outcome == "loses":
        risky = rest and (card.suit == view.trump or any(other < card for other in unseen))
        if risky and need == len(kept):
            return f"The {card} is sure to lose now, and might win later.{keeping}"
        return f"The {card} loses this trick.{keeping}"
    if outcome == "wins":
        then = ", and then you must lead" if rest else ""
        return f"The {card} is sure to win this trick{then}.{keeping}"
    if higher:
        rivals = count(higher, f"higher {card.suit.word[:-1]}")
        threat = f"{rivals} {'is' if higher == 1 else 'are'} unseen"
    elif card in unseen and view.rules.identical == "last":
        threat = "its twin is unseen"
    else:
        threat = "only a trump can beat it"
    return f"The {card} may win or lose: {threat}.{keeping}"
