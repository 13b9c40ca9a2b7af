"""The hand explorer's what-if: a row for each small change, which a tap takes you to."""

from collections.abc import Callable
from functools import partial

from ...coach.advice import verdict
from ...draw.markup import Markup, classes, joined, tag
from ...odds.changes import Change
from ...odds.intervals import Z95, give_or_take
from ...odds.judgement import Judgement
from ...odds.what_if import Effect, WhatIf
from ...rules.showing.words import count, percentage
from ..controls import button, stamp
from ..part import Job, Part, Urgency

MOST_NAMED = 3  # changes that flip the bid, in the headline
HOOKED = "A dealer’s points count the deals in which the hook forces another bid, too. "
HEADINGS = ("What if…", "Bid", "Made: most people / played well", "Points", "Gain")


class WhatIfView(Part):
    """The table of small changes to the explorer's hand, which fills in as they are played out."""

    def __init__(self, judgement: Judgement, go_to: Callable[[Change, Change], None]) -> None:
        """`go_to` is given the position as it is, and the change that was tapped."""
        super().__init__()
        self.judgement = judgement
        self.what_if: WhatIf | None = None
        self._go_to = go_to

    def job(self) -> Job | None:
        if self.what_if is None:
            return Job(partial(WhatIf, self.judgement), self._begin, Urgency.FIRST_ANSWER)
        if self.what_if.settled or not self.judgement.settled():  # the explorer is refining that
            return None
        return Job(self.what_if.next_step(), self.what_if.add, Urgency.REFINING)

    def _begin(self, what_if: WhatIf) -> None:
        what_if.asked = self.judgement  # a worker had only a copy
        self.what_if = what_if

    def on_go(self, number: str) -> None:
        assert self.what_if is not None
        self._go_to(self.what_if.first.change, self.what_if.variations[int(number)].change)

    def announcement(self) -> str:
        return _headline(self.what_if) if self.what_if and self.what_if.settled else ""

    def render(self) -> Markup:
        if self.what_if is None:
            return tag("p", "Dealing…")
        effects = self.what_if.effects
        widest = max(max(abs(effect.gain) for effect in effects), 1)
        meant_for = stamp(self.judgement.view)
        rows = (_row(n, effect, widest, meant_for) for n, effect in enumerate(effects))
        headline = self.announcement() or "Still dealing. A row with a ? is only a guess so far."
        method = self.what_if.first.paired and self.what_if.method
        return joined(
            tag("p", tag("b", headline), class_="oh-reading"),
            tag(
                "table",
                tag("thead", tag("tr", (tag("th", words, scope="col") for words in HEADINGS))),
                tag("tbody", rows),
                class_="oh-list oh-what-if",
            ),
            tag(
                "p",
                "Tap a change to go to it. ⇄ marks one that flips the bid. A gain is in points a "
                "round, and ± is its 95% interval. One that may be only luck has no bar. ",
                any(effect.allowed < 1 for effect in effects) and HOOKED,
                method,
                class_="oh-small",
            ),
        )


def _headline(what_if: WhatIf) -> str:
    advice = verdict(what_if.asked.view, what_if.asked.figures, final=True)
    flips = [each for each in what_if.effects if each.flips]
    if not flips:
        return f"{advice} No small change flips that."
    named = [f"{each.change.words.partition(':')[0]} (bid {each.bid})" for each in flips]
    more = f"; and {count(len(flips) - MOST_NAMED, 'other')}" if flips[MOST_NAMED:] else ""
    return f"{advice} What flips it: {'; '.join(named[:MOST_NAMED])}{more}."


def _row(number: int, effect: Effect, widest: float, meant_for: str) -> Markup:
    words = effect.change.words[0].upper() + effect.change.words[1:]
    guess = "?" if effect.error is None else ""
    certain = effect.chance_error == 0
    made = percentage(effect.chance, certain) + guess
    if effect.usual is not None:
        made = f"{percentage(effect.usual, certain and effect.usual == effect.chance)} / {made}"
    hook = f"when allowed: {percentage(effect.allowed)} of deals"
    gain = _signed(effect.gain) + (guess or f" {give_or_take(effect.error or 0, 1)}")
    beyond_luck = abs(effect.gain) > Z95 * (effect.error or 0)
    bar = tag(
        "span",
        class_=classes("oh-gain", oh_loss=effect.gain < 0),
        style=f"--share:{beyond_luck * abs(effect.gain) / widest:.2f}",
    )
    return tag(
        "tr",
        tag(
            "th", button(words, "go", number, meant_for=meant_for) if number else words, scope="row"
        ),
        tag(
            "td",
            tag("b", effect.bid, guess),
            effect.flips and tag("span", " ⇄", role="img", aria_label="flips"),
        ),
        tag("td", made, effect.allowed < 1 and tag("small", hook)),
        tag("td", f"{effect.points:.1f}{guess}".replace("-", "−")),
        tag("td", bool(number) and [bar, gain]),
        class_=classes("", oh_flips=effect.flips, oh_guess=guess).strip() or None,
    )


def _signed(gain: float) -> str:
    return f"{gain:+.1f}".replace("-", "−") if round(gain, 1) else "0.0"
