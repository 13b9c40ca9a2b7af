"""A poll: one hand, and everybody's bid."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..bots.bot import bot
from ..odds.hands import bidding_view
from ..rules.errors import IllegalMove, whole
from ..rules.house import CLASSIC
from ..rules.round import Round
from ..rules.view import View, read_move


@dataclass(frozen=True)
class Poll:
    kind: ClassVar[str] = "poll"
    steps: ClassVar[int] = 2  # of revealing: the histogram, then the odds
    view: View

    @classmethod
    def of(cls, hand: str, upcard: str, bids: list[int]) -> "Poll":
        return cls(bidding_view(hand, upcard or None, bids, CLASSIC))

    @classmethod
    def dealt(cls, cards: int = 5, seed: int | None = None) -> "Poll":
        """The third seat's hand, after two club bots have bid."""
        played, club = Round.deal(cards, seed=seed), bot("club")
        for _ in range(2):
            played = played.after(club(played.view()))
        return cls.of(str(played.view().hand), str(played.upcard), played.bids_made)

    def record(self) -> dict[str, Any]:
        view = self.view
        return {"hand": str(view.hand), "upcard": str(view.upcard or ""), "bids": view.bids_made}

    def checked(self, bid: object) -> int:
        number = whole(read_move(bid) if isinstance(bid, str) else bid, "A bid", 0, self.view.cards)
        if reason := self.view.refusal(number):
            raise IllegalMove(reason)
        return number
