"""What the rules alone make certain, however the unseen cards lie and however they are played."""

from functools import cache

from ..bots.hidden import unplaced_cards, unseen_cards
from ..rules.cards import Card, Hand
from ..rules.tricks import Play, may_lead
from ..rules.view import Move, View

LONGEST_PROOF = 13  # cards: past this, the ways to play a hand are too many to try
WINS, LOSES, EITHER = (True,), (False,), (True, False)


def sure_trumps(view: View) -> list[Card]:
    """Trumps in the hand that no unseen card can beat or tie."""
    top = max((card.rank for card in unseen_cards(view) if card.suit == view.trump), default=0)
    return [card for card in view.hand if card.suit == view.trump and card.rank > top]


def unbeatable(view: View) -> list[Card]:
    """The sure trumps that could not even go under a card of this trick."""
    return [card for card in sure_trumps(view) if fate(view, card) != "loses"]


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


def cannot_succeed(view: View, move: Move) -> bool:
    """Is the bid lost after this move?"""
    if view.bidding and view.cards == 1:
        return (move == 1) not in _only_trick(view)
    sure = sure_trumps(view)
    if not isinstance(move, Card):
        return move < len(sure)
    need, kept = needs(view, view.seat), len(sure) - (move in sure)
    return not any(kept <= need - won < len(view.hand) for won in _this_trick(view, move))


def cannot_fail(view: View, move: Move) -> bool:
    """After this move, is there a way to play that makes the bid whatever the others do?

    They are allowed every card that is unseen now, at every trick, so some true cases are missed.
    """
    if view.bidding and view.cards == 1:
        return _only_trick(view) == (move == 1,)
    if len(view.hand) > LONGEST_PROOF:
        return move == len(sure_trumps(view)) == len(view.hand)
    unseen, trump = _live(view), view.trump
    beatable = {
        card
        for card in view.hand
        if any(o >= card if o.suit == card.suit else o.suit == trump for o in unseen)
    }
    # Leads of one suit are alike to us unless a card of ours lies between them.
    leads_against = {
        (led.suit, *(card < led for card in view.hand if card.suit == led.suit)): led
        for led in unseen
    }.values()

    def results(card: Card, led: Card | None) -> tuple[bool, ...]:
        """Whether it wins, as the lead or after that one."""
        if led and (card < led if card.suit == led.suit else card.suit != trump):
            return LOSES
        return EITHER if card in beatable else WINS

    def after(hand: tuple[Card, ...], need: int, card: Card, wins: tuple[bool, ...]) -> bool:
        rest = hand[: (at := hand.index(card))] + hand[at + 1 :]
        return all(safe(rest, need - won, won) for won in wins)

    @cache
    def safe(hand: tuple[Card, ...], need: int, leading: bool) -> bool:
        if not hand or not 0 <= need <= len(hand):
            return need == 0
        if leading:
            leads = may_lead(Hand(hand), view.barred_lead)
            return any(after(hand, need, card, results(card, None)) for card in leads)
        return all(
            any(
                after(hand, need, card, results(card, led))
                for card in [card for card in hand if card.suit == led.suit] or hand
            )
            for led in leads_against
        )

    if isinstance(move, Card):
        return after(tuple(view.hand), needs(view, view.seat), move, _this_trick(view, move))
    leaders = _possible_leaders(view)
    return all(safe(tuple(view.hand), move, seat == view.seat) for seat in leaders)


def needs(view: View, seat: int) -> int:
    """The tricks that a seat still wants: below zero if it has too many."""
    return (view.bids[seat] or 0) - view.won[seat]


def bid_is_lost(view: View) -> bool:
    if view.bidding:
        return False
    if moves := view.legal_moves():
        return all(cannot_succeed(view, move) for move in moves)
    return needs(view, view.seat) not in range(len(unbeatable(view)), len(view.hand) + 1)


def total_if_made(view: View, seat: int, bid: int) -> int:
    before = view.totals[seat] if view.totals else 0
    return before + view.rules.scoring.points(bid, bid, cards=view.cards)


def rival(view: View) -> int | None:
    """Once our own bid is lost: of those who may still make theirs, whoever would then lead."""
    if not bid_is_lost(view):
        return None
    others = (seat for seat in view.bidding_order if seat != view.seat)
    alive = [seat for seat in others if 0 <= needs(view, seat) <= len(view.hand)]
    return max(
        alive, key=lambda seat: total_if_made(view, seat, view.bids[seat] or 0), default=None
    )


def _this_trick(view: View, card: Card) -> tuple[bool, ...]:
    return {"wins": WINS, "loses": LOSES, "open": EITHER}[fate(view, card)]


def _live(view: View) -> list[Card]:
    """The unseen cards that somebody may hold, lowest first: those are the hardest to duck."""
    others = [view.voids(seat) for seat in range(view.rules.players) if seat != view.seat]
    gone = set.intersection(*others)
    return sorted((card for card in unseen_cards(view) if card.suit not in gone), key=_rank)


def _rank(card: Card) -> int:
    return card.rank


def _possible_leaders(view: View) -> list[int]:
    place = view.rules.fixed_leader(view.rules.players)
    return view.bidding_order if place is None else [view.bidding_order[place]]


def _only_trick(view: View) -> tuple[bool, ...]:
    """Whether we win a one-card round, in which cards on foreheads and the dealer's are known."""
    players, unplaced = view.rules.players, list(unplaced_cards(view))
    known = [*view.seen] or [None] * players
    known[view.seat] = view.hand[0] if view.hand else None
    known[view.dealer] = known[view.dealer] or view.dealer_shows
    found = set()
    for leader in _possible_leaders(view):
        order = [(leader + turn) % players for turn in range(players)]
        # Giving every unknown hand the same card covers our best case and our worst.
        for unknown in unplaced:
            trick = tuple(Play(seat, known[seat] or unknown) for seat in order)
            found.add(view.winner(trick).seat == view.seat)
    return tuple(found)
