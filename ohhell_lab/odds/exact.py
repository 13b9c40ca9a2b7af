"""Answers by counting, as exact fractions. They know nothing of the bids."""

from collections import Counter
from fractions import Fraction
from math import comb, perm

from ..bots.hidden import unseen_cards
from ..rules.board import BY_THE_RULES, seat_number
from ..rules.cards import Card
from ..rules.errors import OhHellError, one_of, whole
from ..rules.house import CLASSIC, Rules, as_rules, hand_size
from ..rules.spelling import Cards
from ..rules.tricks import Play
from ..rules.view import View
from ..sim.deals import has_trump, turns_a_card
from .hands import bidding_view


def _pack(rules: Rules, cards: int) -> tuple[int, int, int]:
    """Once the turned card is out: all the cards, the trumps, and those of one side suit."""
    suit, turned = 13 * rules.decks_for(cards), turns_a_card(rules, cards)
    return 4 * suit - turned, suit - turned if has_trump(rules, cards) else 0, suit


def trump_length_odds(cards: int, *, rules: Rules | str = CLASSIC) -> dict[int, Fraction]:
    """The chance of being dealt each number of trumps that is possible."""
    cards = hand_size(cards)
    pack, trumps, _ = _pack(as_rules(rules), cards)
    return {
        held: Fraction(comb(trumps, held) * comb(pack - trumps, cards - held), comb(pack, cards))
        for held in range(min(cards, trumps) + 1)
    }


def void_odds(
    cards: int, suit: str = "side", *, holding: int | None = None, rules: Rules | str = CLASSIC
) -> Fraction:
    """The chance of being dealt none of "trump", of one named "side" suit, or of "any" suit.

    With `holding`, the number of that suit in your own hand, it is instead the chance that at
    least one of the other players has none.
    """
    rules, cards = as_rules(rules), hand_size(cards)
    suit = one_of(suit, "The suit", ("trump", "side", "any"))
    pack, trumps, side = _pack(rules, cards)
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
    if leader is None and rules.first_lead == "highest-bidder":
        raise OhHellError("Under these rules the lead depends on the bids, so give leader= a seat.")
    if leader is None:
        leader = view.dealer if rules.first_lead == "dealer" else 0
    leader = seat_number(leader, rules, "The leader")
    unseen = unseen_cards(view)
    if not view.blind:
        return _seeing_our_own(view, (seat - leader) % rules.players, unseen)
    seats = [(leader + turn) % rules.players for turn in range(rules.players)]
    winning = sum(
        copies
        for mine, copies in unseen.items()
        if view.winner(tuple(Play(s, view.seen[s] or mine) for s in seats)).seat == seat
    )
    return Fraction(winning, unseen.total())


def _seeing_our_own(view: View, turn: int, unseen: Counter[Card]) -> Fraction:
    (mine,), others, pack = view.hand, view.rules.players - 1, unseen.total()
    lower = sum(n for card, n in unseen.items() if card.suit == mine.suit and card < mine)
    beaters = sum(
        copies
        for card, copies in unseen.items()
        if (card > mine if card.suit == mine.suit else card.suit == view.trump)
    )
    twins, first = unseen[mine], view.rules.identical == "first"
    tying = turn if first else others - turn  # the players whose identical card would beat ours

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
