"""The review of a game at its table, kept so that the leaks need not work it out again."""

from collections.abc import Sequence

from ..bots.bot import Bot, as_bot
from ..storage.reviews import Verdict
from .decisions import Decision, Inquiry
from .records import Record
from .reviews import Review


class KeptReview(Review):
    """A review that gives its record each round, if the record would judge it just the same."""

    def __init__(self, record: Record, bots: Sequence[Bot | None]) -> None:
        super().__init__(record.views, bots, not_theirs=record.not_theirs)
        self._record = record
        record.unreviewed()  # slow only the first time, which is better now than between two steps
        self._round: list[Verdict] = []  # not taken from `judged`, which sharpening changes
        # A file has only a bot's name, which does not tell of a function or a changed bot.
        self._is_the_same = all(
            bot is None or (bot.bidder, bot.player) == (named.bidder, named.player)
            for bot, named in zip(bots, map(as_bot, record.bots), strict=True)
        )

    def add(self, found: Inquiry | Decision) -> None:
        super().add(found)
        if isinstance(found, Decision) and self._is_the_same:
            self._round.append(found.verdict)
            if self.done or self.waiting[0].round != found.round:
                self._record.keep(self._round)
                self._round = []
