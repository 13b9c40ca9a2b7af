"""The shape of a hand, by counting: its trumps and its voids, as exact fractions."""

from fractions import Fraction
from math import comb, perm

from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, DEALER, TURNED, Rules, Source
from ..rules.reading.arguments import one_of, whole
from ..rules.reading.decks import dealable
from ..rules.reading.limits import seat_number
from ..rules.reading.named_rules import as_rules
from ..sim.deals import trump_length_chance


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
