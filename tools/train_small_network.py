"""Teach the small network behind `people` to rate moves as `strong` does. It takes minutes."""

import argparse
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from ohhell_lab.bots import features, strong
from ohhell_lab.bots.features import Float32s
from ohhell_lab.bots.network import MISSES, POOLING, Layers, trained, unpacked
from ohhell_lab.bots.small_network import (
    WEIGHTS,
    SmallInputs,
    at_stake,
    score_moves,
    small_inputs,
    through,
)
from ohhell_lab.rules.scoring import SCORINGS, Scoring
from ohhell_lab.sim.codes import Int8s, Mask
from ohhell_lab.sim.deals import deal
from ohhell_lab.sim.rounds import Rounds
from ohhell_lab.sim.views import Views

from .train import random_table, save

GENERATIONS, TABLES, DEALS, PIECE, PIECES = 60, 40, 256, 64, 8
UNITS = {"bid": (16, 32), "play": (8, 24)}  # for each card, and for each move
SOFTNESS = 0.5  # points: moves that are this far apart are told apart by a factor of e
BID_PASSES = 4  # there are far fewer bids than cards to learn from
FORECASTING = 2.0  # the weight of a bid's forecast, beside that of the choice between bids
ONLY_TRICKS = Scoring(bonus=0, per_bid=0, per_trick=1)
TAUGHT = [*SCORINGS.values(), *[SCORINGS["classic"]] * 6, *[SCORINGS["soft"], ONLY_TRICKS] * 2]
FASTEST, SLOWEST = 1e-2, 1e-4  # learning rates


@dataclass(frozen=True)
class Lesson:
    given: SmallInputs
    legal: Mask
    wanted: Float32s  # (candidate, deal): shares that add up to 1
    forecast: Float32s  # (miss, candidate, deal): `strong`'s, and zero for a move that is not legal


def shares(points: Float32s, legal: Mask) -> Float32s:
    liking = np.where(legal, points, -np.inf) / SOFTNESS
    weights = np.exp(liking - liking.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0), np.float32)


@dataclass(eq=False)
class Teacher:
    """Plays as `strong` does, but for some slips, and keeps its rating of every choice."""

    lessons: dict[str, list[Lesson]] = field(default_factory=lambda: {"bid": [], "play": []})

    def play(self, views: Views, rng: Generator) -> Int8s:
        half, found = "bid" if views.board.bidding else "play", strong.options(views)
        has_a_choice, given = found.legal.sum(axis=0) > 1, small_inputs(views, found)
        forecast = np.moveaxis(strong.forecast(trained()[half], found, has_a_choice), -1, 0)
        points = np.where(found.legal, (forecast * given.worth).sum(axis=0), -np.inf)
        deals, wanted = np.flatnonzero(has_a_choice), shares(points, found.legal)
        for start in range(0, len(deals), PIECE):
            some = deals[start : start + PIECE]
            part = SmallInputs(*(each.take(some, axis=-1) for each in vars(given).values()))
            lesson = Lesson(part, found.legal[:, some], wanted[:, some], forecast[..., some])
            self.lessons[half].append(lesson)
        taken = (points + rng.gumbel(size=points.shape) * 2 * SOFTNESS).argmax(axis=0)
        return np.asarray(found.moves[taken, np.arange(len(taken))])

    bid = play


def gradient(layers: Layers, lesson: Lesson, bidding: bool) -> Layers:
    """Of the cross-entropy of the moves, and of a bid's misses, summed over the lesson's deals."""

    def flat(rows: Float32s) -> Float32s:
        return rows.reshape(len(rows), math.prod(rows.shape[1:]))

    given = lesson.given
    seen = score_moves(layers, given, bidding)
    score = (shares(seen.scores, lesson.legal) - lesson.wanted) / SOFTNESS
    if seen.chances is None:
        miss = at_stake(given)[:, None] * score
    else:
        miss = seen.chances * (given.worth - seen.scores) * score
        miss += FORECASTING * (seen.chances * lesson.legal - lesson.forecast)
    hidden = through(layers["miss"].T, miss) * (seen.hidden > 0)
    by_deal, units = hidden.sum(axis=1), len(layers["card"])
    encoded = (layers["context"][:, :units].T @ by_deal * POOLING)[:, None] * (seen.encoded > 0)
    return {
        "miss": flat(miss) @ flat(seen.hidden).T,
        "move": flat(hidden) @ flat(given.moves).T,
        "context": by_deal @ seen.context.T,
        "hidden_bias": by_deal.sum(axis=1),
        "card": flat(encoded) @ flat(given.cards).T,
        "card_bias": encoded.sum(axis=(1, 2)),
    }


def fresh_weights(rng: Generator) -> dict[str, Float32s]:
    weights = {}
    for half, move in (("bid", features.BID_FEATURES), ("play", features.CARD_FEATURES)):
        encoded, hidden = UNITS[half]
        shapes = {
            "card": (encoded, features.CARD_FEATURES),
            "move": (hidden, move),
            "context": (hidden, encoded + features.TABLE_FEATURES),
            "miss": (len(MISSES), hidden),
        }
        for name, shape in shapes.items():
            weights[f"{half}.{name}"] = rng.normal(0, shape[1] ** -0.5, shape).astype(np.float32)
        for name, units in (("card", encoded), ("hidden", hidden)):
            weights[f"{half}.{name}_bias"] = np.zeros(units, np.float32)
    return weights


def lessons(rng: Generator) -> dict[str, list[Lesson]]:
    teacher = Teacher()
    for _ in range(TABLES):
        rules, cards = random_table(rng)
        rules = rules.replace(scoring=TAUGHT[rng.integers(len(TAUGHT))])
        Rounds(rules, deal(rules, cards, DEALS, rng)).finish([teacher] * rules.players, rng)
    return teacher.lessons | {"bid": teacher.lessons["bid"] * BID_PASSES}


def train(seed: int, generations: int) -> dict[str, Float32s]:
    """With Adam."""
    rng = np.random.default_rng(seed)
    weights = fresh_weights(rng)
    means, squares = ({name: np.zeros_like(w) for name, w in weights.items()} for _ in range(2))
    for done in range(generations):
        rate = SLOWEST + (FASTEST - SLOWEST) * (1 + math.cos(math.pi * done / generations)) / 2
        for half, pieces in lessons(rng).items():
            layers, order = unpacked(weights)[half], rng.permutation(len(pieces))
            for start in range(0, len(order) - PIECES + 1, PIECES):
                batch = order[start : start + PIECES]
                parts = [gradient(layers, pieces[n], half == "bid") for n in batch]
                for name, layer in layers.items():
                    slope = sum(part[name] for part in parts) / (PIECE * PIECES)
                    mean, square = means[f"{half}.{name}"], squares[f"{half}.{name}"]
                    mean += 0.1 * (slope - mean)
                    square += 0.01 * (slope * slope - square)
                    layer -= rate * mean / (np.sqrt(square) + 1e-5)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.train_small_network", description=__doc__
    )
    parser.add_argument("--seed", type=int, default=1930)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    save(WEIGHTS, train(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
