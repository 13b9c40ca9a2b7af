"""The hand explorer's what-if: a row for each small change, which a tap takes you to."""

from collections.abc import Callable
from functools import partial

from ...draw.markup import Markup, classes, joined, tag
from ...odds.changes import Change
from ...odds.intervals import Z95
from ...odds.judgement import Judgement
from ...odds.what_if import Effect, WhatIf
from ...rules.showing.words import count, percentage
from ..controls import button, stamp
from ..part import Job, Part, Urgency

MOST_NAMED = 3  # changes that flip the bid, in the headline
HEADINGS = ("What if…", "Bid", "Made: most people / played well", "Points", "Gain")


class WhatIfView(Part):
    def __init__(self, judgement: Judgement, go_to: Callable[[Change, Change], None]) -> None:
        """`go_to` is given the position as it is, and the change that was tapped."""
        super().__init__()
        self.judgement = judgement
        self.what_if: WhatIf | None = None
        self._go_to = go_to

    def job(self) -> Job | None:
        if self.what_if is None:
            asked = self.judgement
            guessing = partial(WhatIf, asked.view, asked.seating.bots, seed=asked.seed)
            return Job(guessing, partial(setattr, self, "what_if"), Urgency.FIRST_ANSWER)
        if self.what_if.settled:
            return None
        return Job(self.what_if.next_step(), self.what_if.add, Urgency.REFINING)

    def on_go(self, number: str) -> None:
        assert self.what_if is not None
        self._go_to(self.what_if.first.change, self.what_if.variations[int(number)].change)

    def announcement(self) -> str:
        return _headline(self.what_if.effects) if self.what_if and self.what_if.settled else ""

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
                method,
                class_="oh-small",
            ),
        )


def _headline(effects: list[Effect]) -> str:
    flips = sorted(
        (each for each in effects if each.flips), key=lambda each: each.change.swap is None
    )
    if not flips:
        return f"Bid {effects[0].bid}. No small change flips that."
    named = [
        f"{each.change.words.partition(':')[0]} (bid {each.bid})" for each in flips[:MOST_NAMED]
    ]
    more = f"; and {count(len(flips) - MOST_NAMED, 'other')}" if flips[MOST_NAMED:] else ""
    return f"Bid {effects[0].bid}. What flips it: {'; '.join(named)}{more}."


def _row(number: int, effect: Effect, widest: float, meant_for: str) -> Markup:
    words = effect.change.words[0].upper() + effect.change.words[1:]
    guess = "?" if effect.error is None else ""
    certain = effect.chance_error == 0
    made = percentage(effect.chance, certain) + guess
    if effect.usual is not None:
        made = f"{percentage(effect.usual, certain and effect.usual == effect.chance)} / {made}"
    gain = _signed(effect.gain) + (guess or f" ± {Z95 * (effect.error or 0):.1f}")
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
        tag("td", made),
        tag("td", f"{effect.points:.1f}{guess}".replace("-", "−")),
        tag("td", bool(number) and [bar, gain]),
        class_=classes("", oh_flips=effect.flips, oh_guess=guess).strip() or None,
    )


def _signed(gain: float) -> str:
    return f"{gain:+.1f}".replace("-", "−") if round(gain, 1) else "0.0"
