"""The score sheet of a game: names down the left, rounds across."""

from collections.abc import Sequence

from ..rules.game import Game
from ..rules.round import Round
from ..rules.showing.words import count, ordinal
from .markup import Markup, tag


def signed(points: int, plus: str = "+") -> str:
    return f"−{-points}" if points < 0 else f"{plus if points else ''}{points}"


def sheet(game: Game, names: Sequence[str], latest: int | None = None) -> Markup:
    """An HTML table of the finished rounds, or only of the latest few."""
    rounds = [(n, done, done.points) for n, done in enumerate(game.rounds, 1) if done.over]
    shown = rounds[-latest:] if latest else rounds
    head = tag(
        "tr",
        tag("th", "Player", scope="col"),
        (
            tag("th", f"Round {n}", tag("br"), tag("small", count(done.cards, "card")), scope="col")
            for n, done, _ in shown
        ),
        tag("th", "Total", scope="col"),
    )
    rows = (
        tag(
            "tr",
            tag("th", name, scope="row"),
            (_entry(done, seat, points[seat]) for _, done, points in shown),
            tag(
                "td",
                tag("b", signed(game.totals[seat], "")),
                " ",
                bool(rounds) and tag("small", ordinal(game.places[seat])),
            ),
        )
        for seat, name in enumerate(names)
    )
    return tag("table", tag("thead", head), tag("tbody", rows), class_="oh-sheet")


def _entry(done: Round, seat: int, points: int) -> Markup:
    made = done.bids[seat] == done.won[seat]
    times = done.rules.scoring.leader_times
    dearer = f" ★×{times}" if seat in done.leaders and times > 1 and not made else ""
    return tag(
        "td",
        tag("small", f"bid {done.bids[seat]}, won {done.won[seat]}"),
        " ",
        tag("b", signed(points) + dearer),
        class_="oh-made" if made else "oh-missed",
    )
