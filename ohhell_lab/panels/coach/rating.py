"""How good am I? The rating, as a review and the leaks show it."""

from collections.abc import Mapping, Sequence
from math import ceil

from ...coach.rating import ALL, BIDDING, PLAY, Rating, rated_rounds
from ...coach.records import Record
from ...draw.markup import Markup, joined, tag
from ...draw.rating import rating_chart, rating_scale
from ...rules.showing.words import count
from ..controls import group, remark

TITLES = {ALL: "In all", BIDDING: "Bidding", PLAY: "Play"}
MOST_POINTS_CHARTED = 12
KEY = (
    "Fewer is better. Each mark is what that bot would give away in your positions. The greedy "
    "bot bids soundly but tries to win every trick, the people bot slips as practised players do, "
    "and the strong bot does best over many games. A few rounds can put them in any order. "
    "The band and ± are 95% intervals."
)


def scales(ratings: Mapping[str, Rating], also: str = "") -> Markup:
    overall = ratings[ALL]
    if not overall.rounds:
        return Markup()
    heading = f"Points given away in a round, over {count(overall.rounds, 'round')}"
    if overall.like:
        heading = f"Over {overall.rounds} rounds, your nearest mark is the {overall.like} bot’s"
    drawn = (rating_scale(title, ratings[part]).svg() for part, title in TITLES.items())
    key = f"Points given away in a round. {KEY}" if overall.like else KEY
    return joined(
        tag("h3", heading),
        remark(overall.caution),
        group(drawn, kind="oh-scales"),
        tag("p", f"{key} {also}".strip(), class_="oh-small"),
    )


def over_time(games: Sequence[Record], narrow: bool) -> Markup:
    """Every game is charted. When there are many, each point stands for a run of them."""
    rated = [(game.number, rounds) for game in games if (rounds := list(rated_rounds([game])))]
    if not rated:
        return Markup()
    size = ceil(len(rated) / MOST_POINTS_CHARTED)
    points = {}
    for start in range(0, len(rated), size):
        run = rated[start : start + size]
        label = "–".join(map(str, dict.fromkeys([run[0][0], run[-1][0]])))
        points[label] = Rating.of([each for _, rounds in run for each in rounds])
    return rating_chart(points, 340 if narrow else 400).svg()
