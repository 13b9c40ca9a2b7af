"""Points for a round, and places at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from .errors import OhHellError, one_of, whole, yes_or_no


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """The numbers that a table scores by. The defaults are the classic ones."""

    bonus: int = 10  # for an exact bid
    per_bid: int = 1  # and this for each trick of an exact bid
    per_bid_squared: int = 0  # and this times the bid times itself
    zero: int | None = None  # replaces the bonus for a bid of zero
    zero_per_card: int = 0  # a made zero also earns this for each card dealt
    per_trick: int = 0  # for each trick won, exact or not
    penalty: int = 0  # lost for each trick over or under
    leader_times: int = 1  # multiplies the penalty of whoever leads the game

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            if name != "zero" or self.zero is not None:
                number = whole(getattr(self, name), f"The scoring's {name}", 0, 1_000)
                object.__setattr__(self, name, number)

    def points(self, bid: int, won: int, leading: bool = False, cards: int | None = None) -> int:
        """One player's points for one round."""
        most = 26 if cards is None else whole(cards, "The hand size", 1, 26)
        bid, won = whole(bid, "A bid", 0, most), whole(won, "The tricks won", 0, most)
        times = self.leader_times if yes_or_no(leading, "Leading") else 1
        if bid != won:
            return self.per_trick * won - self.penalty * abs(bid - won) * times
        if bid > 0:
            return self.bonus + (self.per_bid + self.per_trick + self.per_bid_squared * bid) * bid
        if self.zero_per_card and cards is None:
            raise OhHellError("This scoring pays a made zero by the hand size, so give cards= too.")
        return (self.bonus if self.zero is None else self.zero) + self.zero_per_card * (cards or 0)

    @property
    def name(self) -> str:
        return next((name for name, known in SCORINGS.items() if known == self), "own")


SCORINGS = {
    "classic": Scoring(),
    "soft": Scoring(per_bid=0, per_trick=1),
    "harsh": Scoring(penalty=1),
    "broad-street": Scoring(penalty=1, leader_times=5),
    "five": Scoring(bonus=5, penalty=1),
    "squared": Scoring(per_bid=0, per_bid_squared=1),
}


def scoring(name: str | Scoring) -> Scoring:
    """The scoring of that name."""
    return name if isinstance(name, Scoring) else SCORINGS[one_of(name, "The scoring", SCORINGS)]


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Equal totals share a place: 20, 20, 10 are 1st, 1st and 3rd."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
