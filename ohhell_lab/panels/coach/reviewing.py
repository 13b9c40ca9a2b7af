"""Stepping through a review: alone, at the table, or in the post-mortem."""

from collections.abc import Sequence

from ...bots.bot import BotLike
from ...coach.reviews import Decision, Review, views_of
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.notebook import seat_names, view_picture
from ...draw.table import Scene
from ...odds.seating import PEOPLE, Opponents
from ...rules.errors import IllegalMove
from ...rules.game import Game
from ...rules.reading.spelling import read_move
from ...rules.round import Round
from ...rules.showing.words import count
from ...rules.view import Move, View
from ..controls import button, feedback, felt, group, pressed
from ..moves import move_buttons
from ..part import Job, Panel, Part
from .hints import Explanation

PARTS = {
    "par": "an average hand in your seats",
    "luck of the deal": "your cards, and the bids before yours",
    "luck of the play": "how the hidden cards fell",
    "decisions": "what better choices would have earned",
}


class Retry(Part):
    """One decision, to try again before the answer is shown."""

    def __init__(self, decision: Decision, names: Sequence[str], title: str) -> None:
        super().__init__()
        self.decision, self._names, self._title = decision, names, title
        self._answer = self.add("answer", Explanation(decision.advice, names, decision.move))
        self._tried: list[Move] = []
        self._revealed = False

    @property
    def right_first_time(self) -> bool:
        return bool(self._tried) and not self.decision.advice.cost(self._tried[0])

    def on_retry(self, typed: str) -> None:
        move = read_move(typed)
        if refusal := self.decision.view.refusal(move):
            raise IllegalMove(refusal)
        self._tried.append(move)
        self._revealed = self._revealed or not self.decision.advice.cost(move)

    def on_reveal(self, _: str) -> None:
        self._tried, self._revealed = [self.decision.move], True

    def announcement(self) -> str:
        return self._feedback() or _heading(self.decision)

    def _feedback(self) -> str:
        if not self._tried or (self._revealed and self._tried == [self.decision.move]):
            return ""
        if cost := self.decision.advice.cost(move := self._tried[-1]):
            return f"✗ {move} gives away about {cost:.1f} points. Try another."
        return f"✓ {move} is as good as anything."

    def render(self) -> Markup:
        view = self.decision.view
        scene = Scene(view, self._names, view.seat, self._title, view.totals or None, view.seen)
        return joined(
            felt(scene, self.narrow),
            tag("p", _heading(self.decision), class_="oh-status"),
            move_buttons(view, "retry"),
            feedback(self._feedback()),
            self.alert(),
            self._answer.shown()
            if self._revealed
            else group(button("Show the answer", "reveal"), kind="oh-line oh-centre"),
        )


class Reviewing(Panel):
    title = "Review"

    def __init__(self, review: Review, names: Sequence[str]) -> None:
        super().__init__()
        self.review, self._names, self._costliest_first = review, names, True
        self.on_look("0")

    def job(self) -> Job | None:
        return None if self.review.done else Job(self.review.next_step(), self.review.add)

    def picture(self) -> Drawing:
        drawn = view_picture(self.review.views[0])
        return stacked(note("A review of each decision, costliest first.", drawn.width), drawn)

    @property
    def _retry(self) -> Retry:
        ordered = self.review.costliest if self._costliest_first else self.review.judged
        decision, shown = ordered[self._shown % len(ordered)], self.parts.get("decision")
        if isinstance(shown, Retry) and shown.decision is decision:
            return shown
        return self.add("decision", Retry(decision, self._names, f"Round {decision.round}"))

    def on_look(self, number: str) -> None:
        self._shown = int(number)

    def on_order(self, order: str) -> None:
        self._costliest_first, self._shown = order == "cost", 0

    def announcement(self) -> str:
        return self._retry.announcement() if self.review.done else "Reviewing…"

    def render(self) -> Markup:
        review = self.review
        if not review.done:
            words = f"Judging decision {len(review.judged) + 1} of {review.total}…"
            bar = tag("progress", value=len(review.judged), max=review.total, aria_label=words)
            return joined(tag("p", words), bar, self.alert())
        shown = self._shown % review.total
        return joined(
            _split(review),
            group(
                button(
                    "Costliest first", "order", "cost", aria_pressed=pressed(self._costliest_first)
                ),
                button(
                    "In order", "order", "time", aria_pressed=pressed(not self._costliest_first)
                ),
                button("Previous", "look", shown - 1, data_key="previous", data_again=True),
                button("Next", "look", shown + 1, data_key="next", data_again=True),
                tag("span", f"{shown + 1} of {review.total}"),
            ),
            self._retry.shown(),
            self.alert(),
        )


def _heading(decision: Decision) -> str:
    did = f"You {'bid' if decision.view.bidding else 'played the'} {decision.move}"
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
    if not review.scored:
        nothing = "No round of yours is finished, so there is no score to split."
        return tag("p", nothing, left_out, class_="oh-small")
    tiles = (
        tag("div", tag("b", f"{points:+.1f}".replace("-", "−")), name, tag("small", PARTS[name]))
        for name, points in in_tenths(review.split, review.score).items()
    )
    method = (
        f"Against {review.seating.against}, from what you could see at the time. "
        f"The luck is known to about ± {2 * review.error:.1f} points (95%). "
        f"{review.seating.remark}"
    ).strip()
    return joined(
        tag("h3", f"Where your {review.score} points came from"),
        group(tiles, kind="oh-tiles"),
        tag("p", method, left_out, class_="oh-small"),
    )


def review_panel(
    game: Game | Round | View,
    seat: int | None = None,
    *,
    play: Opponents = PEOPLE,
    me: BotLike | None = None,
    seed: int | None = 0,
) -> Reviewing:
    """Step through a review, and try each decision again before the answer is shown."""
    views = views_of(game, seat)
    names = seat_names(views[0])
    names[views[0].seat] = "You"
    return Reviewing(Review(views, play, me, seed), names)
