"""One player's games, each with its review."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from ..bots.bot import LEVELS, VERSION
from ..odds.seating import PEOPLE
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.reading.arguments import listed, plain
from ..rules.reading.limits import seat_number
from ..rules.view import Move, View
from ..storage import games as saved
from ..storage import reviews as kept_reviews
from ..storage.files import FileError, as_path
from ..storage.folder import FINISHED, GameFolder
from ..storage.reviews import Verdict
from .ideas import Idea
from .positions import earlier, last_views, moves_before
from .reviews import Review, decisions_in

KEPT = Path("saved-games", FINISHED)
Source = Game | str | os.PathLike[str]


@dataclass(eq=False)
class Record:
    """One game from one player's seat, with the verdicts of its review once there is one."""

    game: Game
    seat: int
    bots: list[str]  # by seat
    names: list[str]  # empty if nobody has one
    folder: Path | None = None  # where its review is kept
    not_theirs: saved.Moves = ()
    _verdicts: list[Verdict] | None = field(default=None, init=False)

    @cached_property
    def key(self) -> str:
        """The same for the same cards, moves, rules and company, whatever the file is called."""
        seen = [view.text for view in self.views]
        seen += map(str, self.not_theirs)
        return sha256(repr((seen, self.bots)).encode()).hexdigest()[:20]

    @cached_property
    def views(self) -> list[View]:
        return last_views(self.game, self.seat)

    def position(self, verdict: Verdict) -> tuple[View, Move]:
        last = self.views[verdict.round - 1]
        return earlier(last, verdict.moves_before), last.moves[verdict.moves_before]

    @property
    def _file(self) -> Path | None:
        """The bots' version is not in the key, by which a learner's progress names a mistake."""
        name = f"{self.key}-bots-{VERSION}.json"
        return self.folder and self.folder / kept_reviews.FOLDER / name

    @property
    def verdicts(self) -> list[Verdict] | None:
        """None until it has been reviewed."""
        if self._verdicts is None and self._file and (kept := kept_reviews.read(self._file)):
            self._verdicts = kept if all(map(self._fits, kept)) else None
        return self._verdicts if self._has_a_decision else []

    @cached_property
    def _has_a_decision(self) -> bool:
        return any(decisions_in(self.views, self.not_theirs))

    def _fits(self, verdict: Verdict) -> bool:
        if verdict.round not in range(1, len(self.views) + 1) or verdict.idea not in set(Idea):
            return False
        return (verdict.moves_before, self.seat) in enumerate(self.views[verdict.round - 1].movers)

    def review(self) -> Review:
        return Review(self.views, self.bots, not_theirs=self.not_theirs)

    def keep(self, review: Review) -> None:
        self._verdicts = [
            Verdict(d.round, moves_before(d.view), round(d.cost, 3), d.advice.of(d.move).idea)
            for d in review.judged
        ]
        if self._file:
            kept_reviews.write(self._file, self._verdicts)


def records(
    games: Source | Iterable[Source] | None, seat: int | None
) -> tuple[list[Record], list[str]]:
    """Oldest first, each game once; and why any file in a folder was passed over."""
    found: list[Record] = []
    passed_over: list[str] = []
    games = KEPT if games is None else games
    single = isinstance(games, Game | str | os.PathLike)
    for source in [games] if single else listed(games, "The games"):
        if isinstance(source, Game):
            everybody = [PEOPLE] * source.rules.players
            found.append(Record(source, seat_number(plain(seat) or 0, source.rules), everybody, []))
        elif (path := Path() if plain(source) == "." else as_path(source)).is_dir() or path == KEPT:
            for file in reversed(GameFolder(path).games()):
                try:
                    found.append(_from_file(file, seat))
                except OhHellError as error:
                    passed_over.append(
                        str(error) if isinstance(error, FileError) else f"{file}: {error}"
                    )
        else:
            found.append(_from_file(path, seat))
    return list({record.key: record for record in found}.values()), passed_over


def _from_file(path: Path, seat: int | None) -> Record:
    with saved.opened(path) as (game, sitters, _):
        people = [n for n, sitter in enumerate(sitters) if sitter.bot is None]
    seat = seat_number(next(iter(people), 0) if seat is None else seat, game.rules)
    bots = [sitter.bot if sitter.bot in LEVELS else PEOPLE for sitter in sitters]
    everybody = [str(bot) for bot in bots] or [PEOPLE] * game.rules.players
    names = [each.name for each in sitters]
    not_theirs = sitters[seat].not_theirs if sitters else ()
    return Record(game, seat, everybody, names, path.parent, not_theirs)
