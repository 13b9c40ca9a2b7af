"""Advice as it is shown: the move and why, with the figures folded away."""

from collections.abc import Sequence

from ...coach.advice import Advice, Option
from ...coach.positions import moves_before
from ...draw.markup import Markup, joined, tag
from ...odds.intervals import plus_or_minus
from ...odds.judgement import Judgement
from ...rules.reading.spelling import read_move
from ...rules.showing.words import percentage
from ...rules.view import Move
from ..controls import button, group, pressed, remark
from ..part import Job, Part, Urgency
from ..positions import copyable
from .face_up import ShowMe

USABLE = 0.04  # an answer is worth waiting for until every chance is within this (95%)


def refining(judgement: Judgement, first: Urgency = Urgency.ASKED_FOR) -> Job | None:
    """The next step, if there is one. The better the answer so far, the less it presses."""
    if judgement.settled():
        return None
    later = Urgency.REFINING if judgement.settled(USABLE) else Urgency.ASKED_FOR
    return Job(judgement.next_step(), judgement.add, later if judgement.trials else first)


def _with_interval(chance: float, error: float) -> str:
    """'74% ± 2'."""
    return percentage(chance, not error) + plus_or_minus(error)


class Explanation(Part):
    """One position's advice on show: its first line, each move's figures, and a typical deal."""

    def __init__(
        self, advice: Advice, names: Sequence[str] | None = None, yours: Move | None = None
    ) -> None:
        """With no names, the others go by their turn to bid. `yours` is the move under review."""
        super().__init__()
        self.advice, self._yours, self.unfolded = advice, yours, yours is not None
        self._names = names or advice.names
        self._labels = [name.removeprefix("the ") for name in self._names]
        self._labels[advice.view.seat] = "You"
        self._showing: Move | None = None

    @property
    def headline(self) -> str:
        return " ".join((*self.advice.headline(self._names), self.advice.for_the_win)).strip()

    def on_why(self, _: str) -> None:
        self.unfolded = not self.unfolded

    def on_show(self, typed: str) -> None:
        move = read_move(typed)
        self._showing = None if move == self._showing else move
        if self._showing is not None and (example := self.advice.of(move).why.example):
            lines = [playout.round for playout in example]
            self.add("deal", ShowMe(lines, moves_before(self.advice.view), self._labels))

    def render(self) -> Markup:
        advice, top = self.advice, self.advice.options[0]
        yours = top if self._yours is None else advice.of(self._yours)
        first = top if yours.faultless else yours
        order, gist = advice.headline(self._names, against=self._yours)
        return joined(
            tag("p", tag("b", order), " ", gist, class_="oh-headline"),
            remark(advice.for_the_win),
            group(
                button("Figures and reasons", "why", aria_expanded=pressed(self.unfolded)),
                self._show_me(first, "Show me"),
                not advice.final and tag("span", "Still dealing…", class_="oh-small"),
            ),
            self._deal(first),
            self.unfolded and self._figures(first),
        )

    def _deal(self, option: Option) -> Markup:
        if option.move != self._showing:
            return Markup()
        about = tag("p", "One typical deal, with the hands face up.", class_="oh-small")
        return group(about, self.parts["deal"].shown(), kind="oh-stack")

    def _show_me(self, option: Option, label: str) -> Markup:
        if not option.why.example:
            return Markup()
        return button(
            label, "show", option.move, aria_expanded=pressed(option.move == self._showing)
        )

    def _figures(self, shown_above: Option) -> Markup:
        advice = self.advice
        rows = (self._row(option, option is not shown_above) for option in advice.options)
        method = (
            f"Chance of making the bid (± is a 95% interval), and average points. {advice.method}"
        )
        return joined(
            tag("ul", rows, class_="oh-advice"),
            tag("p", method, class_="oh-small"),
            copyable(advice.view),
        )

    def _row(self, option: Option, offers_a_deal: bool) -> Markup:
        name = f"Bid {option.move}" if self.advice.view.bidding else option.move
        chance = _with_interval(option.chance, option.error)
        why, words = option.why, option.why.words
        if option is self.advice.options[0]:  # its first line is the headline
            why = self.advice.why_best(against=self._yours)
            words = why.evidence
        usual = Markup()
        if option.usual not in (None, option.chance):
            chance += " played well"
            slips = _with_interval(option.usual or 0, option.usual_error or 0)
            usual = tag("span", f"{slips} as most people play it", class_="oh-usual")
        return tag(
            "li",
            tag("b", option.best and "★ ", name),
            tag(
                "span",
                tag("span", class_="oh-meter", style=f"--share:{option.chance:.0%}"),
                f"{chance}, {option.points:.1f} points".replace("-", "−"),
                usual,
            ),
            tag(
                "span",
                option.move == self._yours and tag("b", "Your move. "),
                words.format(*self._names),
                " ",
                why.idea and tag("span", why.idea.value, class_="oh-idea"),
                offers_a_deal and not option.best and self._show_me(option, "See a deal"),
            ),
            offers_a_deal and self._deal(option),
        )


class Hint(Part):
    """Advice that firms up as more deals come in."""

    def __init__(
        self, judgement: Judgement, names: Sequence[str] | None = None, unfolded: bool = False
    ) -> None:
        super().__init__()
        self.judgement, self._names, self._unfolded = judgement, names, unfolded
        self._explained: object = None

    @property
    def explanation(self) -> Explanation | None:
        judgement, shown = self.judgement, self.parts.get("advice")
        if judgement.trials is not self._explained:
            self._explained, found = judgement.trials, Advice(judgement, judgement.settled())
            if not isinstance(shown, Explanation):
                shown = self.add("advice", Explanation(found, self._names))
                shown.unfolded = self._unfolded
            shown.advice = found
        return shown if isinstance(shown, Explanation) else None

    def announcement(self) -> str:
        found = self.explanation
        return found.headline if found and found.advice.final else "Thinking…"

    def render(self) -> Markup:
        return self.explanation.shown() if self.explanation else tag("p", "Thinking…")
