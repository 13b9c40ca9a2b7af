"""Stepping through a review: alone, at the table, or in the post-mortem."""

from collections.abc import Callable, Sequence
from functools import partial

from ...bots.bot import BotLike
from ...coach.decisions import Decision, Inquiry
from ...coach.reviews import Review, to_review
from ...coach.whose import Source
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.notebook import seat_names, view_picture
from ...draw.table import Scene
from ...odds.intervals import give_or_take
from ...odds.seating import Opponents
from ...rules.errors import IllegalMove
from ...rules.reading.spelling import read_move
from ...rules.round import Round
from ...rules.showing.words import count
from ...rules.view import Move, View
from ..controls import button, feedback, felt, group, pressed
from ..moves import move_buttons
from ..part import Job, Panel, Part
from .hints import Explanation
from .rating import scales

OPENING = "Opening the review…"
PARTS = {
    "par": "an average hand in your seats",
    "luck of the deal": "your cards, and the bids before yours",
    "luck of the play": "how the hidden cards fell",
    "decisions": "what better choices would have earned",
}


class Retry(Part):
    """One decision, to try again before the answer is shown.

    Given an inquiry, it shows the position at once, but judges no move until it has a hint's own
    figures. Then it tells `sharpened`.
    """

    def __init__(
        self,
        asked: Inquiry | Decision,
        names: Sequence[str],
        sharpened: Callable[[Decision], object],
    ) -> None:
        super().__init__()
        self._names = names
        self._sharpened = sharpened
        self._tried: list[Move] = []
        self._gave_up = False
        self._take(asked)

    def _take(self, found: Inquiry | Decision) -> None:
        self._found = found
        self.decision = found if isinstance(found, Decision) else None
        if self.decision:
            self.add("answer", Explanation(self.decision.advice, self._names, found.move))

    def job(self) -> Job | None:
        return Job(self._found.step, self._stepped) if isinstance(self._found, Inquiry) else None

    def _stepped(self, found: Inquiry | Decision) -> None:
        self._take(found)
        if self.decision:
            self._sharpened(self.decision)

    def _is_right(self, move: Move) -> bool:
        return self.decision is not None and not self.decision.advice.cost(move)

    @property
    def right_first_time(self) -> bool:
        return bool(self._tried) and self._is_right(self._tried[0])

    def on_retry(self, typed: str) -> None:
        move = read_move(typed)
        if refusal := self._found.view.refusal(move):
            raise IllegalMove(refusal)
        self._tried.append(move)

    def on_reveal(self, _: str) -> None:
        self._tried = [self._found.move]
        self._gave_up = True

    def announcement(self) -> str:
        return self._feedback() or _heading(self._found)

    def _feedback(self) -> str:
        if not self._tried or (self._gave_up and len(self._tried) == 1):
            return ""
        move = self._tried[-1]
        if not self.decision:
            return f"Judging {move}…"
        if cost := self.decision.advice.cost(move):
            return f"✗ {move} gives away about {cost:.1f} points. Try another."
        return f"✓ {move} is as good as anything."

    def render(self) -> Markup:
        view, title = self._found.view, f"Round {self._found.round}"
        scene = Scene(view, self._names, view.seat, title, view.totals or None, view.seen)
        revealed = self.decision and (self._gave_up or any(map(self._is_right, self._tried)))
        return joined(
            felt(scene, self.narrow),
            tag("p", _heading(self._found), class_="oh-status"),
            move_buttons(view, "retry"),
            feedback(self._feedback()),
            self.alert(),
            self.parts["answer"].shown()
            if revealed
            else group(button("Show the answer", "reveal"), kind="oh-line oh-centre"),
        )


def progress_line(words: str, done: float, total: int, stopped: bool) -> Markup:
    """For a part that has `on_stop` and `on_carry_on`."""
    label, action = ("Carry on", "carry_on") if stopped else ("Stop", "stop")
    return group(
        button(label, action, data_key="stop"),
        tag("span", words),
        tag("progress", value=done, max=total, aria_label=words),
        kind="oh-working",
    )


class Reviewing(Panel):
    """A review's figures so far, and once it is done or stopped, its decisions one by one."""

    title = "Review"

    def __init__(self, review: Review, names: Sequence[str]) -> None:
        super().__init__()
        self.review = review
        self._names = names
        self._stopped = False
        self._costliest_first = True
        self._order: list[int] = []  # of `judged`. It is fixed, as sharpening changes the costs
        self._shown = 0
        self._open: tuple[int, Retry] | None = None

    @property
    def _working(self) -> bool:
        return not (self.review.done or self._stopped)

    def job(self) -> Job | None:
        return Job(self.review.next_step(), self.review.add) if self._working else None

    def picture(self) -> Drawing:
        drawn = view_picture(self.review.views[0])
        return stacked(note("A review of each decision, costliest first.", drawn.width), drawn)

    @property
    def _retry(self) -> Retry | None:
        judged = self.review.judged
        if self._working or not judged:
            return None
        unlisted = list(range(len(self._order), len(judged)))  # one may come in after Stop
        if self._costliest_first:
            unlisted.sort(key=lambda index: -judged[index].cost)
        self._order += unlisted
        index = self._order[self._shown % len(self._order)]
        if not self._open or self._open[0] != index:
            asked = judged[index] if judged[index].is_the_hint else self.review.sharpening(index)
            retry = Retry(asked, self._names, partial(self.review.sharpen, index))
            self._open = index, self.add("decision", retry)
        return self._open[1]

    def on_look(self, number: str) -> None:
        self._shown = int(number)

    def on_order(self, order: str) -> None:
        self._costliest_first = order == "cost"
        self._start_again()

    def _start_again(self) -> None:
        self._order = []
        self._shown = 0

    def on_stop(self, _: str) -> None:
        self._stopped = True

    def on_carry_on(self, _: str) -> None:
        self._stopped = False
        self._start_again()

    def announcement(self) -> str:
        if retry := self._retry:
            return retry.announcement()
        return "Stopped." if self._stopped else "Reviewing…"

    def render(self) -> Markup:
        retry, rating = self._retry, scales(self.review.ratings)
        return joined(
            self._progress(),
            _split(self.review),
            not self.narrow and rating,
            retry and joined(self._stepper(), retry.shown()),
            self.alert(),
            self.narrow and rating,  # above, it would push the decision off a phone's screen
        )

    def _progress(self) -> Markup:
        review, judged = self.review, len(self.review.judged)
        if review.done:
            return Markup()
        words = f"Judging decision {judged + 1} of {review.total}. Stop to look at those so far."
        if self._stopped:
            words = f"Stopped after {judged} of {count(review.total, 'decision')}."
        return progress_line(words, judged, review.total, self._stopped)

    def _stepper(self) -> Markup:
        shown, by_cost = self._shown % len(self._order), self._costliest_first
        return group(
            button("Costliest first", "order", "cost", aria_pressed=pressed(by_cost)),
            button("In order", "order", "time", aria_pressed=pressed(not by_cost)),
            button("Previous", "look", shown - 1, data_key="previous", data_again=True),
            button("Next", "look", shown + 1, data_key="next", data_again=True),
            tag("span", f"{shown + 1} of {len(self._order)}"),
        )


def _heading(decision: Inquiry | Decision) -> str:
    did = f"You {'bid' if decision.view.bidding else 'played the'} {decision.move}"
    if isinstance(decision, Inquiry):
        return f"{did}. Working out what it cost…"
    if decision.cost:
        return f"{did}, which cost about {decision.cost:.1f} points. Can you find better?"
    winning = not decision.advice.of(decision.move).best and decision.advice.for_the_win
    return f"{did}, which was {'best for winning the game' if winning else 'as good as anything'}."


def in_tenths(parts: dict[str, float], total: int) -> dict[str, float]:
    """Rounded so that they still add up. The luck of the play is whatever is left, after all."""
    tenths = {name: round(10 * points) for name, points in parts.items()}
    tenths["luck of the play"] += 10 * total - sum(tenths.values())
    return {name: amount / 10 for name, amount in tenths.items()}


def _split(review: Review) -> Markup:
    shared = count(len(review.shared_rounds), "round")
    left_out = bool(review.shared_rounds) and (
        f" A bot or another player moved from your seat in {shared}. Those moves, and the points "
        "that came of them, are left out."
    )
    if not (review.scored or review.done):
        return Markup()
    if not review.scored:
        nothing = "No round of yours is finished, so there is no score to split."
        return tag("p", nothing, left_out, class_="oh-small")
    tiles = (
        tag("div", tag("b", f"{points:+.1f}".replace("-", "−")), name, tag("small", PARTS[name]))
        for name, points in in_tenths(review.split, review.score).items()
    )
    so_far = "" if review.done else f" in the first {count(len(review.scored), 'round')}"
    method = (
        f"Against {review.seating.against}, from what you could see at the time. "
        f"The luck is known to about {give_or_take(review.error, 1)} points (95%). "
        f"{review.seating.remark}"
    ).strip()
    return joined(
        tag("h3", f"Where your {review.score} points{so_far} came from"),
        group(tiles, kind="oh-tiles"),
        tag("p", method, left_out, class_="oh-small"),
    )


def review_panel(
    game: Source | Round | View,
    seat: int | None = None,
    *,
    play: Opponents | None = None,
    me: BotLike | None = None,
    seed: int | None = 0,
) -> Reviewing:
    """Step through a review, and try each decision again before the answer is shown."""
    views, play, not_theirs = to_review(game, seat, play)
    names = seat_names(views[0])
    names[views[0].seat] = "You"
    return Reviewing(Review(views, play, me, seed, not_theirs), names)
