"""The coach at the table: hints, the card memory, and the review at the end."""

from ...draw.markup import Markup
from ...odds.advice import Advice, advice
from ...odds.reviews import Review, views_of
from ...rules.errors import OhHellError
from ..coach.hints import advice_list, memory_aid
from ..coach.reviewing import Reviewing
from ..controls import button, group, pressed
from .sitting import Sitting


class Coaching(Reviewing):
    sitting: Sitting
    _hint: Advice | None = None
    _hint_wanted = _remembering = False

    @property
    def thinking(self) -> bool:
        return self.judging or self._hint_wanted

    def think(self) -> None:
        sitting, wanted, self._hint_wanted = self.sitting, self._hint_wanted, False
        if self.judging:
            self.judge_one()
        elif wanted and sitting.view.legal_moves() and not sitting.covered:
            self._hint = advice(sitting.view, sitting.opponents(sitting.seat))

    def current_hint(self) -> Advice | None:
        return self._hint if self._hint and self._hint.odds.view == self.sitting.view else None

    def aids(self) -> Markup:
        sitting, hint = self.sitting, self.current_hint()
        if sitting.scoring or sitting.covered:
            return Markup()
        buttons = group(
            button(
                "Thinking…" if self._hint_wanted else "Hint",
                "hint",
                aria_expanded=pressed(bool(hint)),
            ),
            button("Card memory", "memory", aria_expanded=pressed(self._remembering)),
            kind="oh-line oh-centre",
        )
        aids = [
            hint and advice_list(hint),
            self._remembering and memory_aid(sitting.view, sitting.names),
        ]
        return group(
            buttons, (group(aid, kind="oh-drawer") for aid in aids if aid), kind="oh-stack"
        )

    def on_hint(self, _: str) -> None:
        """The work waits for the next tick, so that the click itself is answered at once."""
        if not self.sitting.view.legal_moves():
            raise OhHellError("Ask for a hint when it is your turn.")
        self._hint_wanted, self._hint = self.current_hint() is None, None

    def on_memory(self, _: str) -> None:
        self._remembering = not self._remembering

    def on_review(self, seat: str) -> None:
        views, opponents = views_of(self.sitting.game, int(seat)), self.sitting.opponents(int(seat))
        self.begin_review(Review(views, opponents, "strong", 0), self.sitting.names)

    def on_leave(self, _: str) -> None:
        self.review = None
