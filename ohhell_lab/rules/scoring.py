"""Points for a round, and places at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import reading


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """The numbers that a table scores by. The defaults are the classic ones."""

    bonus: int = 10  # for an exact bid
    per_bid: int = 1  # and this for each trick of an exact bid
    per_bid_squared: int = 0  # and this times the bid times itself
    zero: int | None = None  # replaces the bonus for a bid of zero
    zero_per_card: int = 0  # a made zero also earns this for each card dealt
    per_trick: int = 0  # for each trick won, exact or not
    per_trick_if_over: int = 0  # for each trick won, by a player who won too many
    miss: int = 0  # lost for any miss
    miss_per_bid: int = 0  # and this for each trick bid
    penalty: int = 0  # and this for each trick over or under
    penalty_rise: int = 0  # each trick off costs this much more than the one before
    leader_times: int = 1  # multiplies all that is lost by whoever leads the game
    # What a club's own function pays in every case. It takes the place of all the numbers above.
    payouts: "reading.payouts.Payouts | None" = field(default=None, repr=False)

    def points(self, bid: int, won: int, leading: bool = False, cards: int | None = None) -> int:
        """One player's points for one round."""
        bid, won, leading, cards = reading.scorings.result(self, bid, won, leading, cards)
        if self.payouts:
            return self.payouts[cards - 1][bid][won]
        return self._for_making(bid, cards) if won == bid else self._for_missing(bid, won, leading)

    def _for_making(self, bid: int, cards: int) -> int:
        if bid == 0:
            bonus = self.bonus if self.zero is None else self.zero
            return bonus + self.zero_per_card * cards
        return self.bonus + (self.per_bid + self.per_trick) * bid + self.per_bid_squared * bid**2

    def _for_missing(self, bid: int, won: int, leading: bool) -> int:
        per_trick = self.per_trick + (self.per_trick_if_over if won > bid else 0)
        penalties = sum(self.penalty + n * self.penalty_rise for n in range(abs(bid - won)))
        lost = self.miss + self.miss_per_bid * bid + penalties
        return per_trick * won - lost * (self.leader_times if leading else 1)

    @property
    def name(self) -> str:
        return next((name for name, known in SCORINGS.items() if known == self), "own")

    def __post_init__(self) -> None:
        reading.limits.check_scoring(self)


SCORINGS = {
    "classic": Scoring(),
    "soft": Scoring(per_bid=0, per_trick=1),
    "harsh": Scoring(penalty=1),
    "broad-street": Scoring(penalty=1, leader_times=5),
    "five": Scoring(bonus=5, penalty=1),
    "squared": Scoring(per_bid=0, per_bid_squared=1),
    "lose-bid": Scoring(miss_per_bid=1),
    "lose-ten-times": Scoring(miss_per_bid=10),
    "lose-ten-plus": Scoring(miss=10, miss_per_bid=1),
    "lose-ten": Scoring(miss=10),
    "rising": Scoring(penalty=5, penalty_rise=5),
    "keep-if-over": Scoring(per_trick_if_over=1),
    "fives": Scoring(bonus=5, per_bid=5),
}


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Equal totals share a place: 20, 20, 10 are 1st, 1st and 3rd."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
