"""The course's rules of thumb: in duplicate matches, and rule by rule beside the adviser."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.bots.bot import BotLike
from ohhell_lab.coach.advice import advice
from ohhell_lab.course import rules_of_thumb
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.odds.matches import Match
from ohhell_lab.rules.view import Move

from . import Row
from .strength import SEED, edge

SIZES, DEALS = (5, 6, 7), 1_000
FIELDS = ("club", "people", "strong")
AHEAD = 0.5  # points a round: the least by which the rules must beat club
PLAYING = [rule.name for square in rules_of_thumb.SQUARES.values() for rule in square.rules]
RULES = ("Count your winners", "Listen", *PLAYING)
# The bot can play without these.
OPTIONAL = ("No hurry", "Spend a spare trump", "Draw trump", "Shed a trump")
EACH, JUDGED_ON, SLIP = 40, 400, 1.0  # positions for a rule; deals for a position; points


def duplicate(field: str, sizes: tuple[int, ...], bot: BotLike | None = None) -> Match:
    return oh.match(bot or oh.rules_of_thumb, field, sizes, DEALS, seed=SEED, progress=False)


def without(name: str) -> Callable[[oh.View], Move]:
    """The bot, less one of its rules."""

    def lacking(view: oh.View) -> Move:
        if view.bidding:
            return oh.rules_of_thumb(view)
        return next(card for rule, card in rules_of_thumb.suggestions(view) if rule != name)

    return lacking


def bought_by(name: str, whole: Match) -> str:
    """The same deals are played with and without the rule, so most of the luck cancels."""
    less = duplicate(whole.field, whole.cards, without(name))
    gains = (whole.frame().edge - less.frame().edge).to_numpy().reshape(DEALS, -1).mean(axis=1)
    return edge(gains.mean(), gains.std(ddof=1) / DEALS**0.5)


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
    for cards in (3, *SIZES, 10):
        for field in FIELDS:
            ours = duplicate(field, (cards,))
            work, figure = f"Against `{field}`, {cards} cards", edge(ours.edge, ours.error)
            if field != "club":
                clubs = duplicate(field, (cards,), "club")
                yield Row(work, f"{figure} (`club`: {edge(clubs.edge, clubs.error)})")
            elif cards in SIZES:
                yield Row(work, figure, str(AHEAD), ours.edge > AHEAD)
            else:
                yield Row(work, figure)
    for field in ("club", "strong"):
        whole = duplicate(field, SIZES)
        for rule in OPTIONAL:
            yield Row(f"{rule} buys, against `{field}`", bought_by(rule, whole))
    workers = loky.get_reusable_executor(env=WORKER_SETTINGS)
    for rule, views in positions().items():
        lost, by_club = np.array(list(workers.map(costs, views))).T
        mean = f"{lost.mean():.2f} ± {lost.std() / EACH**0.5:.2f}"
        slips = f"over a point in {(lost > SLIP).sum()} of {EACH}"
        yield Row(rule, f"costs {mean}, {slips} (`club`: {by_club.mean():.2f})")
