"""The coach at the table: a hint, and the card memory."""

from functools import partial

from ...draw.markup import Markup, joined
from ...odds.holdings import Holdings
from ...odds.judgement import Judgement
from ...rules.errors import OhHellError
from ..coach.hints import Hint, refining
from ..coach.memory import memory_aid
from ..controls import button, group, pressed
from ..part import Job, Part, Urgency
from .shown_table import ShownTable

MEMORY_DEALS = 2_400  # shared among the players


class Aids(Part):
    def __init__(self, shown: ShownTable, remembering: bool = False) -> None:
        super().__init__()
        self.shown_table, self.remembering = shown, remembering
        self._asked: Hint | None = None
        self._holdings: Holdings | None = None

    @property
    def _wanted(self) -> Hint | None:
        """The hint that was asked for, as long as the position has not changed."""
        asked = self._asked
        return asked if asked and asked.judgement.view == self.shown_table.view else None

    @property
    def hint(self) -> Hint | None:
        hint = None if self.shown_table.covered else self._wanted
        return hint if hint and hint.explanation else None

    def render(self) -> Markup:
        shown, hint = self.shown_table, self.hint
        asking = "Thinking…" if self._wanted and not hint else "Hint"
        buttons = group(
            button(asking, "hint", kind="oh-hint", aria_expanded=pressed(bool(hint))),
            button("Card memory", "memory", aria_expanded=pressed(self.remembering)),
            kind="oh-line oh-centre oh-aids",
        )
        aids = [
            hint and hint.shown(),
            self.remembering and memory_aid(shown.view, shown.names, self._known),
        ]
        return joined(buttons, self.alert(), (group(aid, kind="oh-drawer") for aid in aids if aid))

    def on_hint(self, _: str) -> None:
        shown = self.shown_table
        if shown.covered or not shown.view.legal_moves():
            raise OhHellError("Ask for a hint when it is your turn.")
        if self.hint:
            self._asked = None
        elif not self._wanted:
            judgement = Judgement(shown.view, shown.table.bots)
            self._asked = self.add("hint", Hint(judgement, shown.names))

    def on_memory(self, _: str) -> None:
        self.remembering = not self.remembering

    def job(self) -> Job | None:
        if self._wanted and (job := refining(self._wanted.judgement)):
            return job
        view = self.shown_table.view
        if not self.remembering or view.turn != view.seat or self._known:
            return None
        deals = MEMORY_DEALS // view.rules.players
        work = partial(Holdings.drawn, view, self.shown_table.table.bots, deals, 0)
        return Job(work, partial(setattr, self, "_holdings"), Urgency.REFINING)

    @property
    def _known(self) -> Holdings | None:
        found = self._holdings
        return found if found and found.view == self.shown_table.view else None
