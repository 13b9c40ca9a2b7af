"""Practice without end: fresh puzzles, found while the learner thinks about the last one."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np

from ...course import practice as plan
from ...course.finder import FUSSY, Judging, Search
from ...course.marks import Outcome
from ...course.wanted import IDEAS, KINDS, Wanted, kind_at
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.limits import seed_or_fresh
from ...rules.showing.words import count
from ...rules.view import View
from ...storage.files import FileError
from ...storage.folder import FINISHED
from ...storage.practice_log import HELPED, MISSED, RIGHT, PracticeLog
from ...storage.progress import Progress
from .. import rules_form
from ..controls import button, group, numbers, remark, select, submitting
from ..part import Job, Urgency, WithDrawers
from ..rules_shelf import RulesPart
from .learner import Learner
from .puzzle import PuzzlePanel

ABOUT = (
    "Fresh positions, for as long as you like. They follow your leaks and get harder as you "
    "succeed, and those that you miss come back on later days."
)
ANY, AS_GIVEN = "any", "given"


class Order(NamedTuple):
    """A fresh puzzle that is to be found."""

    wanted: Wanted
    number: int


class PracticeRules(RulesPart):
    """The drawer in which the house rules for practice are chosen."""

    def __init__(self, rules: Rules, take: Callable[[Rules], None]) -> None:
        super().__init__()
        self._take = take
        self.choose(rules)

    def render(self) -> Markup:
        fields = rules_form.game_fields(self.form), rules_form.round_fields(self.form)
        return submitting(
            "apply",
            self.presets.shown(),
            group(fields, kind="oh-grid"),
            group(button("Practise under these rules", "apply", kind="oh-main")),
            self.alert(),
        )

    def on_apply(self, _: str) -> None:
        self._take(rules_form.rules_of(self.form))


class PracticePanel(PuzzlePanel, WithDrawers):
    """Fresh puzzles, and those that were missed on earlier days."""

    title = "Practice"

    def __init__(
        self,
        rules: Rules | str = CLASSIC,
        *,
        kind: str | None = None,
        idea: str | None = None,
        cards: int | Iterable[int] | None = None,
        seed: int | None = None,
        learner: Learner | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        super().__init__(learner)
        given = Wanted.of(rules, kind, idea, cards)
        self._rules = given.rules
        self._given_sizes = None if cards is None else given.sizes
        self._seed = seed_or_fresh(seed)
        self._today = today
        # Kept even between a class's activities, since it is no step of the course.
        self._file = learner.progress if learner else Progress()
        self.log = PracticeLog()
        self._read_log()
        self._number = self.log.dealt  # of the next fresh puzzle
        self._weaknesses: plan.Weaknesses | None = None  # until the kept reviews have been read
        self._leaks_are_stale = True  # games may be reviewed while this panel is open
        self._shown: list[View] = []
        self._came_back = False
        self._barren: set[str] = set()  # the kinds of which none could be found
        self._order: Order | View | None = None  # for the next puzzle
        self._coming: Search | Judging | None = None
        self._refusal = ""
        self.house_rules = self.add("rules", PracticeRules(given.rules, self._take_rules))
        self.form["kind"] = ANY if kind is None else given.kind or ANY
        self.form["idea"] = given.idea or ANY
        self.form["cards"] = ANY
        if sizes := self._given_sizes:
            self.form["cards"] = AS_GIVEN if len(sizes) > 1 else str(sizes[0])

    def _read_log(self) -> None:
        with suppress(FileError):  # that is said when an answer cannot be kept
            if not self._save_error:  # or the answers that only we hold would be lost
                self.log = self._file.practice()

    def _asked(self) -> Wanted:
        kind, idea, cards = (self.form[name] for name in ("kind", "idea", "cards"))
        sizes = self._given_sizes if cards == AS_GIVEN else None if cards == ANY else int(cards)
        kind_or_any, idea_or_any = (None if each == ANY else each for each in (kind, idea))
        return Wanted.of(self._rules, kind_or_any, idea_or_any, sizes)

    def _next_order(self, weaknesses: plan.Weaknesses) -> Order | View:
        asked = self._asked()
        for view in plan.due(self.log, asked, self.form["cards"] == ANY, self._today()):
            if view not in self._shown:
                return view
        kinds = [kind for kind in asked.kinds if kind not in self._barren]
        rng = np.random.default_rng([self._seed, self._number])
        return Order(plan.next_wanted(asked, kinds, self.log, weaknesses, rng), self._number)

    def _look_ahead(self) -> None:
        """Start on the next puzzle, unless the one that is under way still suits."""
        if self._weaknesses is None:
            return
        try:
            order = self._next_order(self._weaknesses)
        except OhHellError as error:
            self._order, self._coming, self._refusal = None, None, str(error)
            return
        if order != self._order:
            self._order, self._refusal = order, ""
            if isinstance(order, View):
                self._coming = Judging(order)
            else:
                taken = self._shown[-100:]
                self._coming = Search(order.wanted, self._seed, (order.number,), taken)
        if self._coming and self._coming.over:
            self._take_up(self._coming)

    def _take_up(self, finished: Search | Judging) -> None:
        if finished.puzzle and not self.puzzle:
            self.pose(finished.puzzle)
            self._shown.append(finished.puzzle.view)
            self._came_back = isinstance(finished, Judging)
            self._number += not self._came_back
            self._look_ahead()
        elif isinstance(finished, Search) and not finished.puzzle:
            asked, kind = self._asked(), finished.wanted.kind
            # A kind that we chose ourselves gives way to another, but only once.
            if kind and not (asked.idea or self._barren) and len(asked.kinds) > 1:
                self._barren.add(kind)
                self._look_ahead()
            else:
                self._refusal = finished.refusal

    def job(self) -> Job | None:
        if self._leaks_are_stale:
            folder = self.learner and self.learner.games.folder / FINISHED
            games = None if not folder else [folder] if folder.is_dir() else []
            return Job(partial(plan.weaknesses, games), self._know)
        if not self._coming or self._coming.over:
            return None
        urgency = Urgency.REFINING if self.puzzle else Urgency.ASKED_FOR
        return Job(self._coming.next_step(), partial(self._stepped, self._coming), urgency)

    def _know(self, weaknesses: plan.Weaknesses) -> None:
        self._weaknesses = weaknesses
        self._leaks_are_stale = False
        self._look_ahead()

    def _stepped(self, coming: Search | Judging, result: object) -> None:
        if coming is self._coming:
            coming.add(result)
            if coming.over:
                self._take_up(coming)

    def on_next(self, _: str) -> None:
        self.pose(None)
        self._read_log()
        self._leaks_are_stale = True
        self._look_ahead()

    def on_edit(self, field: str) -> None:
        self._barren.clear()
        self.on_next("")

    def _take_rules(self, rules: Rules) -> None:
        self._rules, self.drawer = rules, ""
        if self.form["cards"] not in self._sizes():
            self.form["cards"] = ANY
        self.on_edit("rules")

    def tell(self, outcome: Outcome, move: str = "") -> None:
        puzzle = self._posed_puzzle
        step = f"practice {kind_at(puzzle.view).replace(' ', '-')}"
        self.tried_at(step, outcome, move, puzzle.name)

    def first_try(self, right: bool) -> None:
        assert self.puzzle is not None
        result = MISSED if not right else HELPED if self.hints else RIGHT
        change = partial(
            plan.after_answer,
            puzzle=self.puzzle,
            result=result,
            dealt=self._number,
            today=self._today(),
        )
        self.log = change(self.log)
        try:
            ours = self.log
            self.log = self._file.change_practice(ours.merged if self._save_error else change)
            self._save_error = ""
        except FileError as error:
            self._save_error = f"This could not be added to your progress. {error}"
        self._look_ahead()

    def _sizes(self) -> dict[str, str]:
        given = self._given_sizes or ()
        sizes = {ANY: "Any"} | numbers(sorted({*self._rules.sizes, *given}))
        return sizes | ({AS_GIVEN: ", ".join(map(str, given))} if len(given) > 1 else {})

    def render(self) -> Markup:
        kinds = {ANY: "Follow my leaks" if self.form["idea"] == ANY else "Any"}
        kinds |= {kind: kind.capitalize() for kind in KINDS}
        ideas = {ANY: "Any"} | {idea: idea.capitalize() for idea in IDEAS}
        return joined(
            group(
                select(self.form, "kind", "Decision", kinds),
                select(self.form, "idea", "Idea", ideas),
                select(self.form, "cards", "Cards", self._sizes()),
                self.drawer_buttons({"rules": "House rules"}),
            ),
            self.drawer and group(self.house_rules.shown(), kind="oh-drawer"),
            self._posed() if self.puzzle else self._waiting(),
            tag("p", self._standing(), class_="oh-small"),
        )

    def _posed(self) -> Markup:
        assert self.puzzle is not None
        kind = kind_at(self.puzzle.view)
        label = [kind.capitalize(), self.puzzle.level, self._why_this(kind)]
        onward = partial(button, action="next", meant_for=str(len(self._shown)), data_key="onward")
        return self.asking(
            " · ".join(filter(None, label)), onward("Next puzzle", kind="oh-main"), onward("Skip")
        )

    def _why_this(self, kind: str) -> str:
        if self._came_back:
            return "you missed this one before"
        lost = self._weaknesses.by_kind if self._weaknesses else {}
        ours_to_choose = self.form["kind"] == self.form["idea"] == ANY
        costliest = sorted(lost, key=lost.__getitem__)[-2:]
        return "one of your leaks" if ours_to_choose and kind in costliest else ""

    def _waiting(self) -> Markup:
        if self._refusal:
            return joined(tag("p", self._refusal, class_="oh-problem"), self.alert())
        tried = self._coming.looked_at if isinstance(self._coming, Search) else 0
        so_far = f" {tried} positions tried so far." if tried > FUSSY else ""
        return joined(remark(self.announcement() + so_far), self.alert())

    def _standing(self) -> str:
        if not self.log.answers:
            return ABOUT
        said = f"Your level: {plan.level_reached(self.log)}."
        if today := [answer.result for answer in self.log.answers if answer.day == self._today()]:
            said += f" Today: {today.count(RIGHT)} of {len(today)} right with no help."
        if self.log.misses:
            said += f" {count(len(self.log.misses), 'missed puzzle')} will come back."
        return said

    def announcement(self) -> str:
        return super().announcement() or self._refusal or "Dealing, to find you a puzzle…"

    def picture(self) -> Drawing:
        """With no position, so that a saved notebook does not depend on who saved it."""
        return note(f"{self.title}. {ABOUT}", 720)


def practice(
    rules: Rules | str = CLASSIC,
    *,
    kind: str | None = None,
    idea: str | None = None,
    cards: int | Iterable[int] | None = None,
    seed: int | None = None,
) -> PracticePanel:
    """Fresh puzzles without end. With no kind of decision or idea, they follow your leaks."""
    return PracticePanel(rules, kind=kind, idea=idea, cards=cards, seed=seed)
