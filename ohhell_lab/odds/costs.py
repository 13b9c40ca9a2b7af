"""The judgement of one move that was made, which needs far fewer deals than a hint."""

import numpy as np

from ..bots.bot import BotLike
from ..rules.view import Move, View
from .intervals import Z95, Float64s
from .judgement import NEGLIGIBLE_POINTS, Judgement
from .seating import Opponents
from .trials import DEALT, POINTS, WINS

SUSPECT, PLAIN_FAULT = 1, 3  # standard errors. A gap between these gets as many deals as a hint
Z80 = 1.28
SPARE = 1.1  # times the deals that seem needed, so that one more step is seldom wanted


class CostJudgement(Judgement):
    """A judgement that is settled once one move's gap to the best is known to so many points.

    After the first step, only that move and those that may yet be the best are dealt on.
    """

    quick = True

    def __init__(
        self,
        view: View,
        play: Opponents,
        me: BotLike | None,
        seed: int,
        move: Move,
        within: float,
        past_the_hint: bool,
    ) -> None:
        """`within` is half a 95% interval, or for a plain fault 80% unless `past_the_hint`."""
        super().__init__(view, play, me, seed)
        self._limited = False  # stopping short of a hint's precision calls for no remark
        self._ours = self.moves.index(self.same[move])
        self._within = within
        self._past_the_hint = past_the_hint

    def _deals_lacking(self, precision: float) -> Float64s:
        trials, ours = self._trials, self._ours
        for_a_hint = super()._deals_lacking(precision)
        points, dealt = trials.mean(POINTS), trials.sums[DEALT]
        room = points.max() + self._within - points
        errors, top = trials.error(POINTS, against=ours), int(points.argmax())
        # Noise in a plain fault averages out over a game. Noise that lets a move off does not.
        is_plain = points[top] - points[ours] > PLAIN_FAULT * errors[top]
        reach = Z80 if is_plain and not self._past_the_hint else Z95
        growth = (reach * errors / room) ** 2
        lacking = np.where(growth > 1, (SPARE * growth - 1) * np.minimum(dealt, dealt[ours]), 0)
        most_for_a_hint = np.maximum(for_a_hint, for_a_hint[ours])
        if not self._past_the_hint:
            lacking = np.minimum(lacking, most_for_a_hint)
        if self._is_in_doubt(top):
            lacking[top] = max(lacking[top], most_for_a_hint[top])
        lacking[ours] = lacking.max()
        return lacking

    def _is_in_doubt(self, top: int) -> bool:
        """Does the move seem to trail the top one, though a hint might rule either way?

        Letting all of these off would understate a game's cost, and blaming them would contradict
        the hint. A move that may be the best for winning the game is in doubt too.
        """
        trials, ours = self._trials, self._ours
        points, wins = trials.mean(POINTS), trials.mean(WINS)
        gap, error = points[top] - points[ours], trials.error(POINTS, against=top)[ours]
        if gap <= max(SUSPECT * error, NEGLIGIBLE_POINTS):
            return False
        return bool(gap <= PLAIN_FAULT * error or wins[ours] > wins[top])
