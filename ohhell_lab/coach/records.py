"""One player's games, each with as much of its review as has been done."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path

from ..bots.bot import LEVELS, VERSION
from ..odds.chunks import Workers
from ..odds.judgement import Judgement
from ..odds.seating import PEOPLE
from ..rules.errors import OhHellError
from ..rules.view import View
from ..storage import reviews as kept_reviews
from ..storage.games import Moves
from ..storage.reviews import KeptRound, Verdict
from .decisions import YARDSTICKS, Inquiry, assured_in, cost_precision, decisions_in, finished
from .positions import earlier, last_views
from .whose import KEPT, GameList, Names, PlayedGame, Sources


@dataclass(eq=False)
class Record:
    """One game from one player's seat, with the verdicts on the rounds that have been reviewed."""

    played: PlayedGame
    seat: int
    number: int = 0  # in the list of games, from 1, if it is in one

    @cached_property
    def bots(self) -> list[str]:
        """By seat."""
        named = [str(seat.bot) if seat.bot in LEVELS else PEOPLE for seat in self.played.seats]
        return named or [PEOPLE] * self.played.game.rules.players

    @property
    def not_theirs(self) -> Moves:
        return self.played.seats[self.seat].not_theirs if self.played.seats else ()

    @cached_property
    def key(self) -> str:
        """The same for the same cards, moves, rules and company, whatever the file is called."""
        seen = [view.text for view in self.views]
        seen += map(str, self.not_theirs)
        return sha256(repr((seen, self.bots)).encode()).hexdigest()[:20]

    @cached_property
    def views(self) -> list[View]:
        return last_views(self.played.game, self.seat)

    @property
    def _file(self) -> Path | None:
        """The bots' version is not in the key, by which a learner's progress names a mistake."""
        folder = self.played.folder
        return folder and folder / kept_reviews.FOLDER / f"{self.key}-bots-{VERSION}.json"

    def _read(self) -> dict[int, KeptRound]:
        found = kept_reviews.read(self._file) if self._file else {}
        return {n: kept for n, kept in found.items() if all(map(self._fits, kept.verdicts))}

    def _fits(self, verdict: Verdict) -> bool:
        if verdict.round not in range(1, len(self.views) + 1):
            return False
        return (verdict.moves_before, self.seat) in enumerate(self.views[verdict.round - 1].movers)

    @cached_property
    def kept(self) -> dict[int, KeptRound]:
        """The rounds that have been reviewed, by number."""
        return self._read()

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for number in sorted(self.kept) for verdict in self.kept[number].verdicts]

    @cached_property
    def rounds(self) -> list[int]:
        """Those in which the player had a decision."""
        return [
            number
            for number, last in enumerate(self.views, 1)
            if number in self.kept or any(decisions_in(last, number, self.not_theirs))
        ]

    def has_marks(self, number: int) -> bool:
        """Is it known what the bots would have given away in that round?"""
        kept = self.kept.get(number)
        return kept is not None and all({*v.marks} == {*YARDSTICKS} for v in kept.verdicts)

    def unreviewed(self, precision: float | None = None, with_marks: bool = True) -> list[int]:
        """The rounds that have no review, or none that is good enough."""
        return [
            number
            for number in self.rounds
            if number not in self.kept
            or self.kept[number].precision > assured_in(self.views[number - 1], precision)
            or (with_marks and not self.has_marks(number))
        ]

    def inquiries(self, number: int, precision: float | None = None) -> list[Inquiry]:
        """The work of reviewing one round. Its verdicts are for `keep`."""
        decisions = decisions_in(self.views[number - 1], number, self.not_theirs)
        return [
            Inquiry.of_the_cost(number, view, move, self.bots, precision=precision)
            for view, move in decisions
        ]

    def sharpening(self, verdict: Verdict) -> Inquiry:
        """The work that gives a hint's own figures for that decision."""
        last = self.views[verdict.round - 1]
        judgement = Judgement(earlier(last, verdict.moves_before), self.bots)
        return Inquiry(verdict.round, last.moves[verdict.moves_before], judgement)

    def keep(self, verdicts: Sequence[Verdict], precision: float | None = None) -> None:
        """One round's. Whatever somebody else has kept meanwhile stays, if it is good enough."""
        number = verdicts[0].round
        self.kept.update(self._read())
        if number not in self.unreviewed(precision):
            return
        self.kept[number] = KeptRound(
            assured_in(self.views[number - 1], precision), tuple(verdicts)
        )
        if self._file:
            kept_reviews.write(self._file, self.kept)


def records_in(games: GameList) -> list[Record]:
    """Those that count, oldest first."""
    return [Record(played, seat, n) for n, played, seat, _ in games.games if seat is not None]


def records(
    games: Sources, seat: int | None, player: Names = None
) -> tuple[list[Record], list[str]]:
    """Those that count, oldest first; and why any other file or game was passed over."""
    found = GameList(games, seat, player)
    return records_in(found), found.passed_over


def reviewed(
    games: Sources,
    seat: int | None,
    player: Names,
    precision: float | None,
    pool: Workers,
    with_marks: bool,
) -> tuple[list[Record], list[str]]:
    """The same, with every round reviewed. Each is kept as it is done, in case of an interrupt."""
    precision = cost_precision(precision)
    listing = GameList(games, seat, player)
    listing.check_names()
    found = records_in(listing)
    if not any(record.rounds for record in found):
        if uncounted := [each.why_not for each in listing.games if each.why_not]:
            raise OhHellError(
                f"No game counts as yours. The latest: {uncounted[-1]} Give player= or seat=, or "
                "choose with oh.my_games()."
            )
        where = f"in {KEPT}" if games is None else "among these"
        raise OhHellError(f"There is no game with a decision {where}: finish one at the table.")
    rounds = [
        (record, record.inquiries(number, precision))
        for record in found
        for number in record.unreviewed(precision, with_marks)
    ]
    if every := [inquiry for _, inquiries in rounds for inquiry in inquiries]:
        with closing(finished(every, pool)) as decisions:
            for record, inquiries in rounds:
                record.keep([d.verdict for d in islice(decisions, len(inquiries))], precision)
            next(decisions, None)  # so that the workers are let go, and not killed
    return found, listing.passed_over
