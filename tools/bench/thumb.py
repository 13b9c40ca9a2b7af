"""The course's rules of thumb: in duplicate matches, and rule by rule beside the adviser."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.coach.advice import advice
from ohhell_lab.course import rules_of_thumb
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.odds.matches import Match

from . import Row
from .strength import SEED, edge

SIZES, DEALS = (5, 6, 7), 1_000
RULES = ("Count your winners", "Listen", *rules_of_thumb.LEADING, *rules_of_thumb.FOLLOWING)
EACH, JUDGED_ON, SLIP = 40, 400, 1.0  # positions for a rule; deals for a position; points


def duplicate(field: str, sizes: tuple[int, ...], bot: str | None = None) -> Match:
    return oh.match(bot or oh.rules_of_thumb, field, sizes, DEALS, seed=SEED, progress=False)


def positions() -> dict[str, list[oh.View]]:
    """Where each rule decides, in rounds between `people`: at most once in a round."""
    found: dict[str, list[oh.View]] = defaultdict(list)
    people = oh.bot("people", SEED)
    for number in count():
        now, choices = oh.Round.deal(SIZES[number % 3], seed=SEED + number), []
        while not now.over:
            choices += [now.view()] if len(now.legal_moves()) > 1 else []
            now = now.after(people(now.view()))
        order = np.random.default_rng(number).permutation(len(choices))
        for rule, view in {
            rules_of_thumb.first_rule(choices[n])[0]: choices[n] for n in order
        }.items():
            found[rule].append(view)
        if all(len(found[rule]) >= EACH for rule in RULES):
            break
    return {rule: found[rule][:EACH] for rule in RULES}


def costs(view: oh.View) -> tuple[float, float]:
    """Of the rule's move, and of club's."""
    judged = advice(view, deals=JUDGED_ON)
    return judged.cost(oh.rules_of_thumb(view)), judged.cost(oh.bot("club")(view))


def rows() -> Iterator[Row]:
    for cards in SIZES:
        played = duplicate("club", (cards,))
        figure = edge(played.edge, played.error)
        yield Row(f"Against `club`, {cards} cards", figure, "0.5", played.edge > 0.5)
    for field in ("people", "strong"):
        ours, clubs = (duplicate(field, SIZES, bot) for bot in (None, "club"))
        figure = f"{edge(ours.edge, ours.error)} (`club`: {edge(clubs.edge, clubs.error)})"
        yield Row(f"Against `{field}`, 5 to 7 cards", figure)
    workers = loky.get_reusable_executor(env=WORKER_SETTINGS)
    for rule, views in positions().items():
        lost, by_club = np.array(list(workers.map(costs, views))).T
        mean = f"{lost.mean():.2f} ± {lost.std() / EACH**0.5:.2f}"
        slips = f"over a point in {(lost > SLIP).sum()} of {EACH}"
        yield Row(rule, f"costs {mean}, {slips} (`club`: {by_club.mean():.2f})")
