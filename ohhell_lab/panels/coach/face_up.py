"""Rounds with every hand face up: "Show me", and the replay of a finished round."""

from collections.abc import Sequence

import numpy as np

from ...bots.bot import Bot, as_bot
from ...draw import cards
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...odds.seating import GOOD_PLAYER
from ...rules.cards import Card
from ...rules.reading.spelling import read_move
from ...rules.round import Round
from ...rules.showing.words import count
from ..controls import button, group
from ..moves import move_buttons
from ..part import Part


def hands_shown(now: Round, names: Sequence[str]) -> Markup:
    """A row for each seat, in the order of the trick on the table."""
    trick = now.trick or (now.tricks[-1] if now.tricks else ())
    first, players = trick[0].seat if trick else now.turn or 0, now.rules.players
    first = now.bidding_order[0] if now.bidding else first
    taker = now.winner(trick).seat if trick and not now.trick else None
    played = dict(trick)
    rows = (
        [
            names[seat],
            "–" if now.bids[seat] is None else f"{now.won[seat]} of {now.bids[seat]}",
            seat in played
            and group(
                cards.chips([played[seat]]).svg(), seat == taker and "wins", kind="oh-played"
            ),
            group((cards.chips([card]).svg() for card in now.hands[seat]), kind="oh-held"),
        ]
        for seat in ((first + turn) % players for turn in range(players))
    )
    return grid(["Player", "Tricks", "Played", "Holds"], rows, class_="oh-list oh-face-up")


def outcome(end: Round, seat: int) -> str:
    made = end.bids[seat] == end.won[seat]
    return f"{'✓' if made else '✗'} {count(end.won[seat], 'trick')}: {'made' if made else 'missed'}"


class ShowMe(Part):
    """One deal, played on from a decision in one way or two, a trick at a time."""

    def __init__(self, lines: Sequence[Round], start: int, names: Sequence[str]) -> None:
        """`start` counts the moves that were made before the decision."""
        super().__init__()
        self._lines, self._start, self._names = lines, start, names
        players, moves = lines[0].rules.players, len(lines[0].moves)
        self._stops = [start, *(n for n in range(2 * players, moves + 1, players) if n > start)]
        self._step = 0

    def on_step(self, step: str) -> None:
        self._step = min(max(int(step), 0), len(self._stops) - 1)

    def render(self) -> Markup:
        step, stop, first = self._step, self._stops[self._step], self._lines[0]
        where = f"Trick {stop // first.rules.players - 1} of {first.cards}" if step else "Your turn"
        return joined(
            group(
                _stepper("Back", step - 1, step > 0),
                _stepper("Next trick", step + 1, step < len(self._stops) - 1),
                tag("span", where, ". Trump: ", first.trump.word if first.trump else "none", "."),
            ),
            group((self._line(line, stop) for line in self._lines), kind="oh-columns"),
        )

    def _line(self, end: Round, stop: int) -> Markup:
        move, seat = end.moves[self._start], end.movers[self._start]
        title = f"If you {'play the' if isinstance(move, Card) else 'bid'} {move}"
        heading = tag("p", tag("b", title), f" ({outcome(end, seat)})")
        return group(heading, hands_shown(end.rewind(stop), self._names), kind="oh-stack")


def _stepper(label: str, to: int, possible: bool) -> Markup:
    return button(label, "step", to, data_key=label, data_again=True, aria_disabled=not possible)


class Replay(Part):
    """A finished round, move by move. Any move may be changed, and the round played on."""

    def __init__(self, real: Round, names: Sequence[str], bots: Sequence[Bot | None]) -> None:
        super().__init__()
        self._real, self._names = real, names
        self._bots = [(bot or as_bot(GOOD_PLAYER)).stand_in for bot in bots]
        self._line, self._step = real, 0

    @property
    def _now(self) -> Round:
        return self._line.rewind(self._step)

    def on_step(self, step: str) -> None:
        self._step = min(max(int(step), 0), len(self._real.moves))
        while len(self._line.moves) < self._step:
            view = self._line.view()
            rng = np.random.default_rng(len(view.moves))
            self._line = self._line.after(self._bots[view.seat].choose(view, rng))

    def on_try(self, move: str) -> None:
        tried = self._now.after(read_move(move))
        self._step += 1
        if tried.moves != self._line.moves[: self._step]:
            self._line = self._real if tried.moves == self._real.moves[: self._step] else tried

    def on_real(self, _: str) -> None:
        pairs = zip(self._line.moves, self._real.moves, strict=False)
        self._step = min(self._step, next((n for n, (a, b) in enumerate(pairs) if a != b), 0))
        self._line = self._real

    def announcement(self) -> str:
        now = self._now
        if now.turn is None:
            ends = (
                f"{name} {points}" for name, points in zip(self._names, now.points, strict=True)
            )
            return f"The round is over. Points: {', '.join(ends)}."
        doing = "bid" if now.bidding else "play"
        return f"{self._names[now.turn]} to {doing}. Step on, or choose a move to try another line."

    def render(self) -> Markup:
        now, step, last = self._now, self._step, len(self._real.moves)
        strayed = self._line is not self._real
        line = "Your own line: bots play on." if strayed else "As it was played."
        return joined(
            group(
                _stepper("Back", step - 1, step > 0),
                _stepper("Next move", step + 1, step < last),
                _stepper("To the end", last, step < last),
                button("Back to what happened", "real", aria_disabled=not strayed),
            ),
            tag("p", f"{line} Trump: {now.trump.word if now.trump else 'none'}."),
            hands_shown(now, self._names),
            tag("p", self.announcement(), class_="oh-status"),
            not now.over and move_buttons(now.view(), "try"),
            self.alert(),
        )
