"""The small changes to a bidder's hand, seat or table that a what-if tries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..bots.bot import Bot
from ..rules.cards import RANKS, SUITS, Card, Suit
from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.decks import largest_hand
from ..rules.reading.spelling import SMALL, LooseHand
from ..rules.showing.words import count, ordinal
from ..rules.view import View
from .hands import asked_view
from .loose import loose_hand
from .seating import Seating

Held = Card | Suit  # a card, or an x in that suit
AS_IT_IS, CARD, TRUMPS, SEAT, PLAYERS = "as it is", "card", "trumps", "seat", "players"


@dataclass(frozen=True)
class Change:
    """One small change, and the position that it makes."""

    kind: str
    words: str
    view: View
    others: tuple[Bot, ...]  # the opponents, in the bidding order
    swap: tuple[Held, Held] | None = None  # what leaves our hand, and what comes into it

    @property
    def play(self) -> list[Bot | None]:
        """The opponents by seat, with None for us."""
        return [*self.others[: self.view.seat], None, *self.others[self.view.seat :]]


@dataclass(frozen=True)
class Asked:
    """A bidder's position as it is typed, which is the easiest form to change."""

    hand: LooseHand
    bids: list[int]  # empty if there are none, or they are unheard
    seat: int
    rules: Rules
    seen: list[Card]
    others: tuple[Bot, ...]


def changes(view: View, seating: Seating) -> list[Change]:
    """The position as it is, and then each change that the cards and the rules allow.

    Seat 0 must be the first to bid.
    """
    others = tuple(bot for seat, bot in enumerate(seating.bots) if seat != view.seat)
    seen = list(filter(None, view.seen))
    asked = Asked(loose_hand(view), view.bids_made, view.seat, view.rules, seen, others)
    found = [Change(AS_IT_IS, AS_IT_IS, view, others)]

    def add(kind: str, words: str, new: Asked, swap: tuple[Held, Held] | None = None) -> None:
        try:
            changed = _view_of(new, view)
        except OhHellError:  # such as a dealer without the turned card that they must hold
            return
        if all(changed != each.view for each in found):
            found.append(Change(kind, words, changed, new.others, swap))

    for kind, label, swap in _swaps(asked.hand, view):
        words = f"{label}{_named(swap[1])} instead of {_named(swap[0])}"
        add(kind, words, replace(asked, hand=_swapped(asked.hand, *swap)), swap)
    for at, card in enumerate(seen):
        for other in _neighbours(card, Counter([*seen, view.upcard]), view.decks):
            changed = [*seen[:at], other, *seen[at + 1 :]]
            add(CARD, f"you see {other} instead of {card}", replace(asked, seen=changed))
    for seat in range(view.rules.players):
        moved = replace(asked, seat=seat, bids=[])
        add(SEAT, _seat_words(moved), moved)
    for words, table in _other_tables(asked, view):
        add(PLAYERS, words, table)
    return found


def left_out(view: View) -> str:
    """Why some changes that a person would look for are not tried."""
    reasons = []
    if view.dealer_shows:
        reasons.append("The dealer must hold the turned card, so you do not start or stop dealing.")
    if view.blind:
        reasons.append("The cards that you see are the players’, so their number is not changed.")
    return " ".join(reasons)


def _view_of(asked: Asked, like: View) -> View:
    hand = str(asked.hand)
    leading = like.seat in like.leaders
    seen = asked.seen or None
    if asked.rules.turns_a_card(like.cards) > like.rules.turns_a_card(like.cards):
        raise OhHellError("There would be a card to turn up, and we cannot say which.")
    return asked_view(
        hand, like.upcard, asked.bids, asked.rules, leading, seen, like.trump, asked.seat
    )


def _named(held: Held) -> str:
    return str(held) if isinstance(held, Card) else f"x{held}"


def _swapped(hand: LooseHand, out: Held, into: Held) -> LooseHand:
    held = hand.held
    held[held.index(out)] = into
    return LooseHand.of(held)


def _swaps(hand: LooseHand, view: View) -> Iterator[tuple[str, str, tuple[Held, Held]]]:
    """Each with its kind, and any words that go before it."""
    taken = Counter([*hand.named, view.upcard])

    def loosely(card: Card) -> Held:
        """Beside an x, another small card is an x too."""
        return card.suit if card.rank in SMALL and card.suit in hand.small else card

    def nearest(like: Held, suit: Suit) -> Held | None:
        """The same card in another suit, or the free one that is most like it."""
        if isinstance(like, Suit):
            return suit
        free = (Card(rank, suit) for rank in RANKS if taken[Card(rank, suit)] < view.decks)
        card = min(free, key=lambda card: abs(card.rank - like.rank), default=None)
        return card and loosely(card)

    held = hand.held
    for each in held:
        if isinstance(each, Suit):
            above = _neighbours(Card(SMALL[-1], each), taken, view.decks)
            yield from ((CARD, "", (each, card)) for card in above if card.rank not in SMALL)
        else:
            near = map(loosely, _neighbours(each, taken, view.decks))
            wanted = (o for o in near if isinstance(o, Card) or each.rank not in SMALL)
            yield from ((CARD, "", (each, other)) for other in wanted)
    if view.trump is None:
        return
    # The lowest card changes its suit, and where possible no void is made or filled.
    lengths = Counter(map(_suit, held))
    trumps = [each for each in held if _suit(each) == view.trump]
    if side := [each for each in held if each not in trumps]:
        out = min(side, key=lambda each: (_rank(each), -lengths[_suit(each)]))
        if into := nearest(out, view.trump):
            yield TRUMPS, "one trump more: ", (out, into)
    if spare := [each for each in trumps if each != view.dealer_shows]:
        longest = max((suit for suit in SUITS if suit != view.trump), key=lambda s: lengths[s])
        out = min(spare, key=_rank)
        if into := nearest(out, longest):
            yield TRUMPS, "one trump fewer: ", (out, into)


def _suit(held: Held) -> Suit:
    return held.suit if isinstance(held, Card) else held


def _rank(held: Held) -> float:
    return held.rank if isinstance(held, Card) else (SMALL[0] + SMALL[-1]) / 2


def _neighbours(card: Card, taken: Counter[Card | None], decks: int) -> list[Card]:
    """The next card of its suit that is still to be had, above it and below it."""
    free = [Card(rank, card.suit) for rank in RANKS if taken[Card(rank, card.suit)] < decks]
    return [c for c in free if c > card][:1] + [c for c in free if c < card][-1:]


def _seat_words(asked: Asked) -> str:
    dealing = asked.seat == asked.rules.players - 1
    return ("dealer" if dealing else f"{ordinal(asked.seat + 1)} to bid") + _unheard(asked)


def _unheard(asked: Asked) -> str:
    return ", whatever is bid" if asked.seat > len(asked.bids) and not asked.rules.sealed else ""


def _other_tables(asked: Asked, view: View) -> Iterator[tuple[str, Asked]]:
    """A dealer goes on dealing. Anybody else keeps their seat and the bids that they heard."""
    if view.blind:  # we should have to say what card was seen on the newcomer, or who left
        return
    rules = asked.rules
    for players, words in ((rules.players + 1, "more"), (rules.players - 1, "fewer")):
        # The peak gives way, so that a deck is added only if this very hand needs one.
        peak = max(largest_hand(players, view.decks), 1)
        smaller = rules.replace(shape="up-down", peak=peak) if peak < rules.peak else rules
        try:
            table = smaller.replace(players=players)
        except OhHellError:
            continue
        others = (*asked.others, asked.others[-1])[: players - 1]
        changed = replace(asked, rules=table, others=others)
        if view.seat == view.dealer:
            changed = replace(changed, seat=players - 1, bids=[])
        words = f"a player {words}"
        if changed.seat == players - 1 and view.seat != view.dealer:
            words += ", so you deal"
        if not table.stated_decks and (decks := table.decks_for(view.cards)) != view.decks:
            words += f", with {count(decks, 'deck')}"
        yield words + (_unheard(changed) if asked.bids else ""), changed
