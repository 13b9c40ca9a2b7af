"""`find_puzzles`: fresh positions in which one move is clearly best, and is easy to miss.

A search is made in short steps, each planned from those before it and never by the clock. So a
panel can run it between taps, and a seed always finds the same puzzle.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ..bots.bot import as_bot
from ..coach.advice import Advice
from ..odds.chunks import Chunk, progress_bar
from ..odds.intervals import Z95
from ..odds.judgement import Judgement
from ..odds.seating import GOOD_PLAYER, PEOPLE
from ..odds.trials import Trials
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import whole
from ..rules.reading.limits import seed_or_fresh
from ..rules.view import Move, View
from .puzzles import HARD, NARROW, WORTH_OF_A_WIN, Puzzle, classic_point, judgement_of, level_of
from .shortlist import LENGTH, OFTEN_MISSED, shortlist
from .wanted import Wanted

MOST_PUZZLES = 1_000  # in one call
MOST_WORK = 400_000_000  # for one puzzle, in the judgement's units
CLASSIC_DEAL, MOST_SIZE = 28, 4  # a deal of more cards is given more work, up to so many times
WORK_OF_A_SHORTLIST = 3_000_000
PATIENCE = 2  # shortlists. After these a narrow lead will do for an idea, as some never earn more
FUSSY = 10  # positions. After these, a puzzle need not be of the level that is preferred


class Lead(NamedTuple):
    """How far the best move, with its equals, is ahead of the next: in points at classic stakes."""

    best: set[Move]
    by: float
    error: float

    @classmethod
    def of(cls, judgement: Judgement) -> "Lead":
        figures, same, view = judgement.figures, judgement.same, judgement.view
        worth = {m: each.win if judgement.to_win else each.points for m, each in figures.items()}
        first, *others = sorted(worth, key=worth.__getitem__, reverse=True)
        best = {move for move in figures if same[move] == same[first]}
        if not (rest := [move for move in others if move not in best]):
            return cls(best, 0, 0)
        top, second = figures[first], figures[rest[0]]
        if judgement.to_win:
            error = max(top.win_error, second.win_error)
            return cls(best, (top.win - second.win) * WORTH_OF_A_WIN, error * WORTH_OF_A_WIN)
        point = classic_point(view.rules, view.cards)
        error = max(top.gap_error, second.gap_error)  # one may be the move that they are taken from
        return cls(best, (top.points - second.points) / point, error / point)

    def is_at_least(self, points: float) -> bool:
        """With some room for luck, since a search picks the lucky ones."""
        return self.by - self.error >= points and self.by > 2 * Z95 * self.error


def puzzle_from(judgement: Judgement) -> Puzzle:
    """From a judgement of any position. It has a level only if one move is clearly best."""
    lead = Lead.of(judgement)
    level = level_of(judgement.view, lead.best, lead.by) if lead.is_at_least(NARROW) else ""
    return Puzzle.judged(judgement, level)


class Judging:
    """The making of a puzzle from a given position, in short steps as a `Search` has."""

    def __init__(self, view: View) -> None:
        self._judgement = judgement_of(view)
        self.steps_done = 0
        self.puzzle: Puzzle | None = None

    @property
    def over(self) -> bool:
        return self.puzzle is not None

    def next_step(self) -> Callable[[], object]:
        return self._judgement.next_step()

    def add(self, result: Any) -> None:
        self._judgement.add(result)
        self.steps_done += 1
        if self._judgement.settled():
            self.puzzle = puzzle_from(self._judgement)


@lru_cache(64)
def shared_judging(view: View) -> Judging:
    """One for all who ask, since a whole class may open a teacher's position at once."""
    return Judging(view)


def _quick_look(view: View, play: str) -> Judgement:
    """The moves so far are read as people's, whoever plays on: few hands fit them as strong's."""
    look = judgement_of(view, play)
    look.quick = True
    look.read_as_people = frozenset() if play == PEOPLE else frozenset(view.movers) - {view.seat}
    return look


class Search:
    """The search for one puzzle. Call `next_step` and `add` until it is `over`, or call `run`.

    Each position on a shortlist has a quick look against `people`, a second opinion against
    `strong`, and then the judgement that `advise` would make. Most fail early.
    """

    def __init__(
        self, wanted: Wanted, seed: int, key: tuple[int, ...] = (), taken: Collection[View] = ()
    ) -> None:
        """Each `key` gives another puzzle for the same seed. None of those `taken` is found."""
        self.wanted = wanted
        self.puzzle: Puzzle | None = None
        self.looked_at = 0  # positions
        self._seed = seed
        self._key = key
        self._taken = taken
        self._work = 0.0
        size = wanted.rules.players * max(wanted.sizes) / CLASSIC_DEAL
        self._most_work = MOST_WORK * min(max(size, 1), MOST_SIZE)
        self._shortlists = 0
        self._waiting: list[View] = []
        self._judgement: Judgement | None = None  # of the position in hand
        self._second: Judgement | None = None  # its second opinion, while that is wanted

    @property
    def over(self) -> bool:
        return bool(self.puzzle) or (self._work >= self._most_work and not self._judgement)

    @property
    def refusal(self) -> str:
        """For a search that is over, and has found nothing."""
        return (
            f"No {self.wanted.words} was found, as under these rules few such positions are both "
            "clear and easy to miss: choose another kind of decision, idea or hand size."
        )

    def next_step(self) -> Callable[[], object]:
        """A little work, which another process can do. Its result is for `add`."""
        if judgement := self._second or self._judgement:
            return judgement.next_step()
        key = (*self._key, self._shortlists)
        return Chunk(partial(shortlist, self.wanted), LENGTH, self._seed, key)

    def add(self, result: Any) -> None:
        if isinstance(result, Trials):
            self._add_trials(result)
        else:
            self._shortlists += 1
            self._work += WORK_OF_A_SHORTLIST
            self._waiting = [each.view for each in result if each.view not in self._taken]
        if self._waiting and not (self._judgement or self.over):
            self._judgement = _quick_look(self._waiting.pop(0), PEOPLE)
            self.looked_at += 1
        elif self.wanted.idea and self._shortlists == PATIENCE and not self._judgement:
            self.wanted = replace(self.wanted, least_lead=NARROW)

    def _add_trials(self, trials: Trials) -> None:
        judgement, second = self._judgement, self._second
        assert judgement is not None
        first_look = judgement.quick
        in_hand = second or judgement
        work_before = in_hand.work_done
        in_hand.add(trials)
        self._work += in_hand.work_done - work_before
        if second:
            self._hear(second, Lead.of(judgement).best)
        elif not self._could_do(judgement, with_its_idea=first_look or judgement.settled()):
            self._judgement = None
        elif first_look:
            self._second = _quick_look(judgement.view, GOOD_PLAYER)
        elif judgement.settled():
            if Lead.of(judgement).is_at_least(self.wanted.least_lead):
                self.puzzle = puzzle_from(judgement)
            self._judgement = None

    def _hear(self, second: Judgement, best: set[Move]) -> None:
        """A move that works only on people's slips would teach nothing."""
        lead, enough = Lead.of(second), self.wanted.least_lead / 2
        if lead.best != best or lead.by < enough:
            self._judgement = self._second = None
        elif lead.by - lead.error >= enough or second.settled():
            self._judgement, self._second = judgement_of(second.view), None

    def _could_do(self, judgement: Judgement, with_its_idea: bool) -> bool:
        """Is the position in hand what is wanted, by the deals so far?"""
        view, wanted, lead = judgement.view, self.wanted, Lead.of(judgement)
        if lead.by < wanted.least_lead:
            return False
        level = level_of(view, lead.best, lead.by)
        fussy = self.looked_at <= FUSSY and not wanted.idea  # an idea is hard enough to find
        if fussy and wanted.level not in (None, level):
            return False
        found_by_people = sum(as_bot(PEOPLE).likelihood(view, move) for move in lead.best)
        if level != HARD and found_by_people > 1 - OFTEN_MISSED:
            return False
        if wanted.idea and with_its_idea:
            return Advice(judgement).options[0].idea == wanted.idea
        return True

    def run(self) -> Puzzle:
        while not self.over:
            self.add(self.next_step()())
        if not self.puzzle:
            raise OhHellError(self.refusal)
        return self.puzzle


def find_puzzles(
    count: int = 5,
    *,
    rules: Rules | str = CLASSIC,
    kind: str | None = None,
    idea: str | None = None,
    cards: int | Iterable[int] | None = None,
    seed: int | None = None,
    progress: bool | None = None,
) -> list[View]:
    """Fresh positions, each with one clearly best move that a person might well miss.

    `kind` is a kind of decision and `idea` one of the coach's, as `leaks` names them. `cards` is a
    hand size or several: by default, the rules' own from three cards up.
    """
    count = whole(count, "The number of puzzles", 1, MOST_PUZZLES)
    wanted = Wanted.of(rules, kind, idea, cards)
    seed = seed_or_fresh(seed)
    found: list[View] = []
    with progress_bar(count, " puzzles", count > 10 if progress is None else progress) as advance:
        for number in range(count):
            found.append(Search(wanted, seed, (number,), found).run().view)
            advance(1)
    return found
