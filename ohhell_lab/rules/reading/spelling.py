"""Cards, suits and moves as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..cards import DECK, PICTURES, RANKS, SUITS, Card, Hand, Suit
from ..errors import CardError, IllegalMove
from ..showing.words import count
from .arguments import as_int, is_list, listed, plain, whole
from .limits import MAX_DECKS

Cards = str | Card | Iterable[str | Card]

NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_OF = {text: rank for rank, text in RANKS.items()} | {"T": 10}
RANK_OF |= {word.upper(): rank for rank, word in enumerate([*NUMBERS, *PICTURES.values()], 2)}
SUIT_OF = {text: s for s in SUITS for text in (s.value, s.name[0], s.name[:-1], s.name)}
CARD_AT = {(card.rank, card.suit): card for card in DECK}  # so that a loaded game has only 52
PLAIN = str.maketrans("♤♡♢♧❤–—", "♠♥♦♣♥--", "\ufe0e\ufe0f") | {
    # Unicode keeps a row of sixteen for each suit, with a knight between the jack and the queen.
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate(SUITS)
    for column, rank in enumerate("A23456789TJ?QK")
    if rank != "?"
}
SMALL = range(2, 10)  # the ranks that an x stands for
RANK, SUIT = "(?:10|[2-9TJQKAX])", "[SHDC♠♥♦♣]"
IN_WORDS = rf"\b({'|'.join(RANK_OF)})\s+OF\s+(SPADE|HEART|DIAMOND|CLUB)S?\b"
GROUP = rf"(?:[♠♥♦♣]:?|[SHDC]:)(?:-|{RANK}*)"  # ♠AK3 or S:AK3
SPELLING = rf"{RANK}{SUIT}|{GROUP}|[SHDC]{RANK}"


def card(text: str | Card) -> Card:
    """One card, from any spelling: 'AS', 'sa', '10♥', 'Td', 'ace of spades'."""
    cards = [text] if isinstance(text, Card) else in_order(text)
    if len(cards) != 1:
        raise CardError(f"{text!r:.40} is not one card: write one such as AS or 10♥.")
    return cards[0]


def hand(cards: Cards, decks: int = MAX_DECKS) -> Hand:
    """A sorted hand, from any spelling: 'AS KS 10h', '♠AK ♥10', 'AK.T..'."""
    found = Hand(cards)
    check_copies(found, whole(decks, "The number of decks", 1, MAX_DECKS))
    return found


def held_card(text: str | Card, held: Hand) -> Card:
    """One card, which must be in that hand."""
    if (found := card(text)) not in held:
        raise CardError(f"The {found} is not in this hand, so choose one of {held}.")
    return found


def read_move(given: int | Card | str) -> int | Card:
    """A bid from a number, or a play from a card. Either may be given as text."""
    if isinstance(given, Card):
        return given
    if (bid := as_int(given)) is not None:
        return bid
    if isinstance(given, str) and given.strip().isdecimal() and len(given) < 9:
        return int(given)
    if isinstance(given, str):
        return card(given)
    raise IllegalMove(
        f"{given!r:.40} is not a move: bid a whole number, or play a card such as AS."
    )


def check_copies(cards: Iterable[Card | None], decks: int) -> None:
    """Refuse a card that appears more often than the decks hold it."""
    for found, copies in Counter(cards).items():
        if found and copies > decks:
            raise CardError(
                f"The {found} appears {copies} times, counting any turned card, but with "
                f"{count(decks, 'deck')} there can be only {decks}: change one, or add a deck."
            )


def in_order(cards: Cards) -> list[Card]:
    """The cards as they were written, unsorted."""
    found = loosely(cards)
    if found.small:
        raise CardError(
            "An x, for any small card, is taken only in the hand that you give to hand_odds, "
            "what_if or the hand explorer: here name the card, such as 4♠."
        )
    return found.named


class LooseHand(NamedTuple):
    """A hand in which some cards may be an x: any card from 2 to 9."""

    named: list[Card]
    small: list[Suit]  # the suit of each x

    @classmethod
    def of(cls, held: Sequence[Card | Suit]) -> "LooseHand":
        """From cards, and a suit for each x."""
        named = [each for each in held if isinstance(each, Card)]
        return cls(named, [each for each in held if isinstance(each, Suit)])

    @property
    def held(self) -> list[Card | Suit]:
        """Suit by suit and from high to low, with each x last in its suit."""
        every: list[Card | Suit] = [*Hand(self.named), *self.small]
        return sorted(every, key=lambda c: SUITS.index(c.suit if isinstance(c, Card) else c))

    def __str__(self) -> str:
        named = Hand(self.named)
        if not self.small:
            return str(named)
        ranks = {s: "".join(RANKS[c.rank] for c in named if c.suit == s) for s in SUITS}
        holdings = {s: ranks[s] + "x" * self.small.count(s) for s in SUITS}
        return " ".join(sign + holding for sign, holding in holdings.items() if holding)

    @property
    def size(self) -> int:
        return len(self.named) + len(self.small)


def loosely(cards: Cards) -> LooseHand:
    """The cards as they were written, from any spelling, and also from '♠Kxx ♥Ax' or 'KS xS'."""
    found: list[Card | Suit] = []
    for piece in listed(cards, "The cards") if is_list(cards) else [cards]:
        found += [piece] if isinstance(piece, Card) else _read(piece)
    return LooseHand.of(found)


def suit(text: object) -> Suit:
    """A suit from its name, letter or sign."""
    if found := SUIT_OF.get(_tidied(text)):
        return found
    raise CardError(f"{text!r:.40} is not a suit: write spades, H or ♦.")


def trump_suit(text: str | None) -> Suit | None:
    """A suit from its name, letter or sign; None from 'none', 'no trump' or 'NT'."""
    name = _tidied(plain(text))
    if name in SUIT_OF or re.fullmatch("NONE|NEVER|NT|NO[ -]?TRUMPS?", name):
        return SUIT_OF.get(name)
    raise CardError(f"{text!r:.40} is not a suit: write spades, H, ♦, or none for no trump.")


def _tidied(text: object) -> str:
    return str(text).translate(PLAIN).strip().upper()


def _read(typed: object) -> Iterator[Card | Suit]:
    """Each card, or for an x just its suit."""
    if not isinstance(typed, str) or len(typed) > 2_000:
        raise _not_understood(typed)
    text = typed.translate(PLAIN)
    text = re.sub(IN_WORDS, lambda m: RANKS[RANK_OF[m[1].upper()]] + m[2][0], text, flags=re.I)
    holdings = "".join(text.split()).split(".")
    if len(holdings) == 4 and all(re.fullmatch(f"-|{RANK}*", h, re.I) for h in holdings):
        text = " ".join(sign + ranks for sign, ranks in zip(SUITS, holdings, strict=True))
    grouped = re.match(rf"\s*{GROUP}", text, re.I)  # only then is a bare suit a void
    group = ""  # in '♠ A K 3', the suit that the loose ranks belong to
    for piece in text.replace(",", " ").split():
        spelt = piece.upper()
        parts = re.findall(SPELLING, spelt)
        if group and re.fullmatch(f"-|{RANK}+", spelt):
            parts = [group + ":" + spelt]
        elif "".join(parts) != spelt or (parts[-1] in SUITS and not grouped):
            raise _not_understood(piece)
        for part in parts:
            (letter,) = re.findall(SUIT, part)
            group = letter if re.fullmatch(GROUP, part) else ""
            for rank in re.findall(RANK, part):
                yield SUIT_OF[letter] if rank == "X" else CARD_AT[RANK_OF[rank], SUIT_OF[letter]]


def _not_understood(piece: object) -> CardError:
    if isinstance(piece, str) and set(piece.upper()) == {"X"}:
        return CardError(f"{piece!r:.40} is not a card: an x needs its suit, as in ♠Kxx or xS.")
    return CardError(f"{piece!r:.40} is not a card: write cards like AS 10h, or ♠AK3 ♥Q2.")
