"""Answers by counting, as exact fractions. They know nothing of the bids."""

from collections import Counter
from fractions import Fraction
from math import comb, perm

from ..bots.hidden import unplaced_cards
from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, DEALER, TURNED, Rules, Source
from ..rules.reading import BY_THE_RULES
from ..rules.reading.arguments import one_of, whole
from ..rules.reading.decks import dealable
from ..rules.reading.limits import seat_number
from ..rules.reading.named_rules import as_rules
from ..rules.reading.spelling import Cards
from ..rules.tricks import Play
from ..rules.view import View
from ..sim.deals import trump_length_chance
from .hands import bidding_view


def _source(rules: Rules, cards: int) -> Source:
    """Of trump. Under a rotation of suits, only the rounds that have one count."""
    sources = set(rules.trump_sources(rules.pack(cards)))
    if TURNED in sources and len(sources) > 1:
        raise OhHellError(
            "Only some of these rounds turn a card, so no one count holds for all: "
            "ask about one kind, with trump='turned', a suit or 'never'."
        )
    return next(filter(None, sources), None)


def trump_length_odds(
    cards: int, *, rules: Rules | str = CLASSIC, seat: int | None = None
) -> dict[int, Fraction]:
    """The chance of being dealt each number of trumps that is possible.

    The `seat` matters only where the dealer, who sits last, keeps the turned card.
    """
    rules = as_rules(rules)
    cards = dealable(cards, rules)
    pack = rules.pack(cards)
    source = _source(rules, cards)
    last = rules.players - 1
    seats = range(rules.players) if seat is None else [seat_number(seat, rules)]
    chances = {
        held: sum(trump_length_chance(pack, source, s == last, held) for s in seats)
        for held in range(cards + 1)
    }
    return {held: Fraction(chance, len(seats)) for held, chance in chances.items() if chance}


def void_odds(
    cards: int, suit: str = "side", *, holding: int | None = None, rules: Rules | str = CLASSIC
) -> Fraction:
    """The chance of being dealt none of "trump", of one named "side" suit, or of "any" suit.

    With `holding`, the number of that suit in your own hand, it is instead the chance that at
    least one of the other players has none.
    """
    rules = as_rules(rules)
    cards = dealable(cards, rules)
    suit = one_of(suit, "The suit", ("trump", "side", "any"))
    source, side = _source(rules, cards), rules.pack(cards).suit
    if source == DEALER:
        raise OhHellError(
            "Voids are not counted where the dealer keeps the turned card: "
            "trump_length_odds has the chance of no trump, and simulate can measure the rest."
        )
    # Once the turned card is out:
    pack, trumps = 4 * side - (source == TURNED), side - (source == TURNED) if source else 0
    if suit == "trump" and not trumps:
        raise OhHellError("This round has no trump: ask about a side suit.")
    size = trumps if suit == "trump" else side
    # Both long sums add the single cases, take off the pairs counted twice, and so on.
    if holding is not None:
        if suit == "any":
            raise OhHellError("With holding=, say which suit you hold: trump or side.")
        out = size - whole(holding, "The number that you hold", 0, min(cards, size))
        return sum(
            (
                (-1) ** (n + 1) * comb(rules.players - 1, n) * _misses(pack - cards, out, n * cards)
                for n in range(1, rules.players)
            ),
            Fraction(),
        )
    if suit != "any":
        return _misses(pack, size, cards)
    return sum(
        (
            (-1) ** (n + first + 1)
            * comb(3, n)
            * _misses(pack, n * side + first * (pack - 3 * side), cards)
            for n in range(4)
            for first in range(2)
            if n + first
        ),
        Fraction(),
    )


def _misses(pack: int, wanted: int, drawn: int) -> Fraction:
    """The chance that none of the wanted cards is among those drawn."""
    return Fraction(perm(max(pack - wanted, 0), drawn), perm(pack, drawn))


def one_card_odds(
    card: str | Card | None = None,
    upcard: str | Card | None = None,
    seat: int = 0,
    *,
    seen: Cards | None = None,
    leader: int | None = None,
    trump: str | None = BY_THE_RULES,
    rules: Rules | str = CLASSIC,
) -> Fraction:
    """The chance of winning a one-card round. Seat 0 bids first and the last seat deals.

    In a blind round leave out the card, and give as `seen` the others' cards in seat order.
    """
    rules = as_rules(rules).replace(blind=False)  # what is given decides that, not the rules
    seat = seat_number(seat, rules)
    view = bidding_view(card, upcard, [0] * seat, rules, seen=seen, trump=trump)
    if view.cards != 1:
        raise OhHellError("Give one card. For a bigger hand there is hand_odds.")
    if leader is None and (leader := rules.fixed_leader(rules.players)) is None:
        raise OhHellError("Under these rules the lead depends on the bids, so give leader= a seat.")
    leader = seat_number(leader, rules, "The leader")
    unseen = unplaced_cards(view)
    if not view.blind:
        return _seeing_our_own(view, leader, unseen)
    if view.dealer_shows and seat == view.dealer:
        unseen = Counter([view.dealer_shows])
    seats = [(leader + turn) % rules.players for turn in range(rules.players)]
    winning = sum(
        copies
        for mine, copies in unseen.items()
        if view.winner(tuple(Play(s, view.seen[s] or mine) for s in seats)).seat == seat
    )
    return Fraction(winning, unseen.total())


def _seeing_our_own(view: View, leader: int, unseen: Counter[Card]) -> Fraction:
    (mine,) = view.hand
    others = view.rules.players - 1
    pack = unseen.total()
    lower = sum(n for card, n in unseen.items() if card.suit == mine.suit and card < mine)
    beaters = sum(
        copies
        for card, copies in unseen.items()
        if (card > mine if card.suit == mine.suit else card.suit == view.trump)
    )
    twins, first = unseen[mine], not view.rules.last_identical_wins
    turn = (view.seat - leader) % view.rules.players
    tying = turn if first else others - turn  # the players whose identical card would beat ours
    if (shown := view.dealer_shows) and view.seat != view.dealer:
        dealer_ties = ((view.dealer - leader) % view.rules.players < turn) == first
        if mine.suit != shown.suit or mine < shown or (mine == shown and dealer_ties):
            return Fraction()
        others, tying = others - 1, tying - dealer_ties

    def safe(players: int, tying: int, pack: int, twins: int) -> Fraction:
        rest = _misses(pack - tying, beaters, players - tying)
        return _misses(pack, beaters + twins, tying) * rest

    if turn == 0 or mine.suit == view.trump:
        return safe(others, tying, pack, twins)
    # A side card that is not led needs the leader to open its suit with a card that it beats.
    chance = Fraction(lower, pack) * safe(others - 1, tying - first, pack - 1, twins)
    if twins and not first:
        chance += Fraction(twins, pack) * safe(others - 1, tying, pack - 1, twins - 1)
    return chance
