"""An annotated hand, a trick at a time, which stops to ask what you would do."""

from functools import partial

from ...coach.advice import Advice, advice
from ...coach.contrast import named
from ...course.cases import names_round
from ...course.hands import HANDS
from ...course.marks import Outcome
from ...course.question import Question
from ...course.worked import WorkedHand
from ...draw import cards
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.paper import grid
from ...rules.errors import IllegalMove
from ...rules.reading.arguments import whole
from ...rules.reading.spelling import read_move
from ...rules.showing.words import both_chances
from ...rules.view import Move, View
from ..controls import button, feedback, felt, group, remark
from ..part import Job
from .asking import asked_picture, earlier_tricks, question, scene, your_move
from .learner import Learner
from .step import Step, hint_list

DEALS = 1_000
METHOD = f"Figures are from {DEALS:,} deals against people-like bots, give or take 4 in 100."


class WorkedPanel(Step):
    """An annotated hand. One that the learner has finished opens at its end."""

    when_done = "✓ finished"

    def __init__(self, hand: WorkedHand, learner: Learner | None = None) -> None:
        super().__init__(learner)
        self.hand = hand
        self.title = f"Worked hand: {hand.title}"
        self._judged: dict[int, Advice] = {}  # by the moves made before each question
        self._solved: dict[int, str] = {}  # and how each answer is announced
        self.on_restart("")
        if self.is_done:
            self._solved = {p.moves: self._told(p.moves) for p in hand.pages if p.stop}
            self._turn_to(len(hand.pages) - 1)

    def on_restart(self, _: str) -> None:
        self._solved = {}
        self.on_page("0")

    def on_page(self, number: str) -> None:
        self._turn_to(min(max(int(number), 0), len(self.hand.pages) - 1))
        if self.number == len(self.hand.pages) - 1:
            self.record(*self.to_do())

    def _turn_to(self, number: int) -> None:
        self.number = number
        self.page = self.hand.pages[number]
        self._tried: Move | None = None
        self._hinted = False

    def _told(self, moves: int) -> str:
        return f"The answer is {named(self.hand.played.moves[moves])}."

    def to_do(self) -> dict[str, Question | None]:
        return {f"hand {self.hand.number}": None}

    @property
    def _asking(self) -> bool:
        return self.page.stop is not None and self.page.moves not in self._solved

    @property
    def _answer(self) -> Move:
        return self.hand.played.moves[self.page.moves]

    @property
    def view(self) -> View:
        answered = self.page.stop is not None and not self._asking
        return self.hand.view(self.page.moves + answered)

    def on_try(self, text: str) -> None:
        if refusal := self.view.refusal(move := read_move(text)):
            raise IllegalMove(refusal)
        if move != self._tried:
            self._forgo_the_verdict()
        self._tried = move
        self._mark()

    def _mark(self) -> None:
        found = self._judged.get(self.page.moves)
        if self._tried == self._answer:
            self._solved[self.page.moves] = f"✓ Right: {named(self._answer)}."
        elif found is None or self._tried is None:
            return
        elif found.of(self._tried).best:
            self._solved[self.page.moves] = (
                f"✓ As good. We go on with our own choice, {named(self._answer)}."
            )
        self._tell(Outcome.WRONG if self._asking else Outcome.RIGHT, str(self._tried))

    def _forgo_the_verdict(self) -> None:
        """A move that is given up before it is judged was a try, though maybe no wrong answer."""
        if self._tried is not None and self.page.moves not in self._judged:
            self._tell(Outcome.WRONG)

    def _tell(self, outcome: Outcome, move: str = "") -> None:
        (step,) = self.to_do()
        self.tried_at(step, outcome, move, str(self.page.moves))

    def on_help(self, _: str) -> None:
        self._tell(Outcome.SHOWN if self._hinted else Outcome.HINT)
        if self._hinted:
            self._solved[self.page.moves] = self._told(self.page.moves)
        self._hinted = True

    def job(self) -> Job | None:
        if self._asking and self._tried is not None and self.page.moves not in self._judged:
            return Job(partial(advice, self.view, deals=DEALS), self._was_judged)
        return None

    def _was_judged(self, found: Advice) -> None:
        self._judged[len(found.view.moves)] = found
        if self._asking:
            self._mark()

    def _feedback(self) -> str:
        stop, found = self.page.stop, self._judged.get(self.page.moves)
        if stop and not self._asking:
            idea = f" The idea: {stop.idea}." if stop.idea else ""
            return f"{self._solved[self.page.moves]} {stop.why}{idea}"
        if self._tried is None:
            return ""
        if found is None:
            return "Playing it out…"
        options = (found.of(move) for move in (self._tried, self._answer))
        theirs, ours = (both_chances(each.chance, each.usual, each.certain) for each in options)
        return (
            f"✗ Not {named(self._tried)}. It makes your bid {theirs}. "
            f"Another choice makes it {ours}. Try again."
        )

    def render(self) -> Markup:
        view, stop = self.view, self.page.stop
        if stop and self._asking:
            hand = your_move(view, "try"), hint_list((stop.hint,) if self._hinted else ())
        else:
            held = group(cards.row(view.hand).svg(), kind="oh-line oh-centre", hidden=not view.hand)
            hand = held, remark(self.page.note)
        return joined(
            tag("p", self.heading(), class_="oh-label"),
            felt(scene(view, "Worked hand"), self.narrow),
            group(self._buttons(), kind="oh-line oh-centre"),  # here, so that they never move
            hand,
            self.alert(),
            feedback(self._feedback()),
            self._asking and self._tried is not None and tag("p", METHOD, class_="oh-small"),
            earlier_tricks(view),
            view.over and self._all_the_hands(),
        )

    def _buttons(self) -> Markup:
        number = self.number
        if self._asking:
            label = "Show the answer" if self._hinted else "Hint"
            onward = button(label, "help", meant_for=f"{number}_{self._hinted}", data_key="onward")
        elif number == len(self.hand.pages) - 1:
            onward = button("Play it again", "restart", data_key="onward")
        else:
            onward = button(
                "Next", "page", number + 1, "oh-main", data_key="onward", data_focus=True
            )
        back = button(
            "Back", "page", number - 1, data_key="back", aria_disabled=not number, data_again=True
        )
        return joined(back, onward)

    def _all_the_hands(self) -> Markup:
        dealt = self.hand.played.rewind(0)
        rows = (
            [name, group((cards.chips([card]).svg() for card in held), kind="oh-held")]
            for name, held in zip(names_round(self.view), dealt.hands, strict=True)
        )
        table = grid(["Player", "Cards"], rows, class_="oh-list oh-face-up")
        return group(tag("h3", "The hands, as they were dealt"), table, kind="oh-drawer")

    def announcement(self) -> str:
        if self._asking and self._hinted and self._tried is None and self.page.stop:
            return self.page.stop.hint
        return self._feedback() or self.page.note or question(self.view)

    def picture(self) -> Drawing:
        first = self.hand.pages[0]
        shown = asked_picture(self.hand.view(first.moves), "Worked hand", first.note)
        return stacked(note(self.title, shown.width), shown)


def worked_hand(number: int) -> WorkedPanel:
    """One of the course's annotated hands, which asks what you would do at each turning point."""
    return WorkedPanel(HANDS[whole(number, "The hand’s number", 1, len(HANDS)) - 1])
