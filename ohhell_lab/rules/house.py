"""House rules: everything that tables disagree about."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Any

from .cards import SUITS, Suit
from .errors import CardError, OhHellError, count, listed, one_of, whole, yes_or_no
from .scoring import Scoring
from .scoring import scoring as read_scoring
from .spelling import trump_suit

MAX_PLAYERS, MAX_DECKS, MAX_CARDS, MAX_ROUNDS = 20, 8, 26, 1_000
SHAPES = ("up-down", "down-up", "down", "up", "fixed")
FIRST_LEADS = ("left", "dealer", "highest-bidder")
ROTATIONS: dict[str, tuple[Suit | None, ...]] = {
    "rotation": SUITS,
    "rotation-no-trump": (*SUITS, None),
    **{suit.word: (suit,) for suit in SUITS},
    "never": (None,),
}


@dataclass(frozen=True, init=False)
class Rules:
    """One table's rules. Start from CLASSIC or BROAD_STREET and `replace` what differs."""

    players: int
    stated_decks: int | None  # None: as many as the largest hand needs
    peak: int  # the largest hand
    shape: str | tuple[int, ...]  # one of SHAPES, or the hand sizes themselves
    rounds: int | None  # how many, for the fixed shape
    hook: bool | int  # on, off, or on from this hand size up
    scoring: Scoring
    trump: str | tuple[Suit | None, ...]  # "turned", one of ROTATIONS, or a rotation of your own
    blind: bool  # one-card rounds are held to the forehead
    first_lead: str
    identical: str  # of identical cards in a trick, the "first" or the "last" wins

    def __init__(
        self,
        *,
        players: int = 4,
        decks: int | None = None,
        peak: int = 7,
        shape: str | Iterable[int] = "up-down",
        rounds: int | None = None,
        hook: bool | int = True,
        scoring: str | Scoring = "classic",
        trump: str | Iterable[str | None] | None = "turned",
        blind: bool = False,
        first_lead: str = "left",
        identical: str = "first",
    ) -> None:
        if isinstance(shape, str):
            shape = one_of(shape, "The shape", SHAPES)
        else:
            shape = tuple(hand_size(size) for size in listed(shape, "The hand sizes"))
            whole(len(shape), "The number of rounds", 1, MAX_ROUNDS)
            peak = max(shape)
        if shape == "fixed":
            rounds = whole(rounds, "With the fixed shape, the number of rounds", 1, MAX_ROUNDS)
        elif rounds is not None:
            raise OhHellError("Only the fixed shape takes a number of rounds: leave rounds out.")
        sized = not isinstance(hook, bool | str)
        hook = hand_size(hook) if sized else yes_or_no(hook, "The hook, unless it is a hand size,")
        vars(self).update(  # a frozen object refuses plain assignment
            players=whole(players, "The number of players", 2, MAX_PLAYERS),
            stated_decks=None if decks is None else whole(decks, "The decks", 1, MAX_DECKS),
            peak=whole(peak, "The peak", 1, MAX_CARDS),
            shape=shape,
            rounds=rounds,
            hook=hook,
            scoring=read_scoring(scoring),
            trump=_trump_rule(trump),
            blind=yes_or_no(blind, "Blind"),
            first_lead=one_of(first_lead, "The first lead", FIRST_LEADS),
            identical=one_of(identical, "The winner of identical cards", ("first", "last")),
        )
        self.decks_for(self.peak)

    def settings(self) -> dict[str, Any]:
        """The arguments that would make these rules."""
        return {name.removeprefix("stated_"): value for name, value in vars(self).items()}

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some of them changed."""
        settings = self.settings()
        if str(changes.get("shape", "fixed")) != "fixed":
            settings["rounds"] = None
        for name in changes:
            if name not in settings:
                raise OhHellError(f"There is no rule {name!r}: choose from {', '.join(settings)}.")
        if "peak" in changes and "shape" not in changes and not isinstance(self.shape, str):
            raise OhHellError("These rules list their hand sizes, so give a shape with the peak.")
        return Rules(**settings | changes)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The hand size of each round. The turning round is played once."""
        if not isinstance(self.shape, str):
            return self.shape
        up = tuple(range(1, self.peak + 1))
        down = up[::-1]
        shapes = {"up": up, "down": down, "up-down": up + down[1:], "down-up": down + up[1:]}
        return shapes.get(self.shape, (self.peak,) * (self.rounds or 0))

    @property
    def decks(self) -> int:
        return self.decks_for(self.peak)

    def decks_for(self, cards: int) -> int:
        """The decks in use for a hand of this size, which may be past the peak."""
        cards = max(hand_size(cards), self.peak)
        needed, most = ceil(self.players * cards / 52), self.stated_decks or MAX_DECKS
        if needed > most:
            more = f"or use {needed} decks" if needed <= MAX_DECKS else "as 8 decks is the limit"
            raise OhHellError(
                f"{self.players} players with {cards} cards each need {self.players * cards} "
                f"cards, more than the {52 * most} in {count(most, 'deck')}: deal at most "
                f"{52 * most // self.players} each, {more}."
            )
        return self.stated_decks or needed

    def hooks(self, cards: int) -> bool:
        """Does the hook apply to a hand of this size?"""
        return self.hook if isinstance(self.hook, bool) else cards >= self.hook

    @property
    def rotation(self) -> tuple[Suit | None, ...]:
        """Each round's trump in turn; empty where a card is turned up instead."""
        return ROTATIONS.get(self.trump, ()) if isinstance(self.trump, str) else self.trump


def hand_size(cards: object) -> int:
    return whole(cards, "The hand size", 1, MAX_CARDS)


def as_rules(rules: object) -> Rules:
    """The rules themselves, or the named set that their text names."""
    return rules if isinstance(rules, Rules) else NAMED[one_of(rules, "The rules", NAMED)]


def _trump_rule(rule: object) -> str | tuple[Suit | None, ...]:
    if rule is not None and not isinstance(rule, str):
        suits = tuple(map(trump_suit, listed(rule, "A rotation of trumps")))
        whole(len(suits), "The length of a rotation", 1, MAX_ROUNDS)
        return suits
    try:
        suit = trump_suit(rule)
    except CardError:
        return one_of(rule, "Trump", ["turned", *ROTATIONS])
    return suit.word if suit else "never"


CLASSIC = Rules()
BROAD_STREET = Rules(players=9, peak=10, shape="down-up", scoring="broad-street")
NAMED = {"classic": CLASSIC, "broad-street": BROAD_STREET}
