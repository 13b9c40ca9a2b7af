"""Stepping through a review. The table and the post-mortem show one too, so it is a base class."""

from collections.abc import Sequence

from ...bots.bot import BotLike
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.notebook import seat_names, view_picture
from ...draw.table import Scene, table
from ...odds.reviews import Decision, Review, views_of
from ...rules.board import Move
from ...rules.errors import IllegalMove
from ...rules.game import Game
from ...rules.round import Round
from ...rules.view import View, read_move
from ..controls import button, feedback, group, move_buttons, pressed, responsive
from ..panel import Panel
from .hints import advice_list

PARTS = {
    "par": "an average hand in your seats",
    "luck of the deal": "your cards, and the bids before yours",
    "luck of the play": "how the hidden cards fell",
    "decisions": "what better choices would have earned",
}


class Reviewing(Panel):
    review: Review | None = None

    def begin_review(self, review: Review, names: Sequence[str]) -> None:
        self.review, self._review_names = review, names
        self._costliest_first, self._review_stalled = True, False
        self.on_look("0")

    @property
    def judging(self) -> bool:
        return self.review is not None and not self.review.done and not self._review_stalled

    def judge_one(self) -> None:
        assert self.review is not None
        self._review_stalled = True
        self.review.step()
        self._review_stalled = False

    def _decision(self) -> Decision:
        assert self.review is not None
        ordered = self.review.costliest if self._costliest_first else self.review.judged
        return ordered[self._shown % len(ordered)]

    def on_look(self, number: str) -> None:
        self._shown, self._revealed = int(number), False
        self._tried: Move | None = None

    def on_order(self, order: str) -> None:
        self._costliest_first = order == "cost"
        self.on_look("0")

    def on_retry(self, typed: str) -> None:
        decision, move = self._decision(), read_move(typed)
        if refusal := decision.view.refusal(move):
            raise IllegalMove(refusal)
        self._tried, self._revealed = move, self._revealed or decision.advice.of(move).best

    def on_reveal(self, _: str) -> None:
        self._revealed = True

    def review_announcement(self) -> str:
        if self.review is None or not self.review.done:
            return "Reviewing…"
        return self._feedback() or _heading(self._decision())

    def _feedback(self) -> str:
        if self._tried is None:
            return ""
        cost = self._decision().advice.cost(self._tried)
        if cost:
            return f"✗ {self._tried} gives away about {cost:.1f} points. Try another."
        return f"✓ {self._tried} is as good as anything."

    def review_page(self) -> Markup:
        review = self.review
        assert review is not None
        if not review.done:
            words = f"Judging decision {len(review.judged) + 1} of {review.total}…"
            bar = tag("progress", value=len(review.judged), max=review.total, aria_label=words)
            return joined(tag("p", words), bar, self.alert())
        decision, shown = self._decision(), self._shown % review.total
        view = decision.view
        scene = Scene(
            view, self._review_names, view.seat, f"Round {decision.round}", None, view.seen
        )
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
            group(responsive(table(scene), table(scene, narrow=True)), kind="oh-felt"),
            tag("p", _heading(decision), class_="oh-status"),
            move_buttons(view, "retry"),
            feedback(self._feedback()),
            self.alert(),
            advice_list(decision.advice, {decision.move: "Your move"})
            if self._revealed
            else group(button("Show the answer", "reveal"), kind="oh-line oh-centre"),
        )


def _heading(decision: Decision) -> str:
    did = f"You {'bid' if decision.view.bidding else 'played the'} {decision.move}"
    if decision.cost:
        return f"{did}, which cost about {decision.cost:.1f} points. Can you find better?"
    return f"{did}, which was as good as anything."


def _split(review: Review) -> Markup:
    if not any(view.over for view in review.views):
        return tag(
            "p", "No round is finished yet, so there is no score to split.", class_="oh-small"
        )
    tiles = (
        tag("div", tag("b", f"{points:+.1f}".replace("-", "−")), name, tag("small", PARTS[name]))
        for name, points in review.split.items()
    )
    method = (
        f"Against {review.opponents.name} bots, from what you could see at the time. "
        f"The luck is known to about ± {2 * review.error:.1f} points (95%)."
    )
    return joined(
        tag("h3", f"Where your {review.score} points came from"),
        group(tiles, kind="oh-tiles"),
        tag("p", method, class_="oh-small"),
    )


class ReviewPanel(Reviewing):
    title = "Review"

    def __init__(self, review: Review, names: Sequence[str]) -> None:
        super().__init__()
        self.begin_review(review, names)
        self._first = review.views[0]
        self.refresh()

    def render(self) -> Markup:
        return self.review_page()

    def picture(self) -> Drawing:
        drawn = view_picture(self._first)
        return stacked(note("A review of each decision, costliest first.", drawn.width), drawn)

    def announcement(self) -> str:
        return self.review_announcement()

    def pause(self) -> int | None:
        return 0 if self.judging else None

    def on_tick(self, _: str) -> None:
        self.judge_one()


def review_panel(
    game: Game | Round | View,
    seat: int | None = None,
    *,
    play: BotLike = "club",
    me: BotLike = "strong",
    seed: int | None = 0,
) -> ReviewPanel:
    """Step through a review, and try each decision again before the answer is shown."""
    views = views_of(game, seat)
    names = seat_names(views[0])
    names[views[0].seat] = "You"
    return ReviewPanel(Review(views, play, me, seed), names)
