"""Train `strong` by self-play, in NumPy. Stop it at any time: run again, it carries on.

Each generation plays a few random tables, then learns once from every decision made. The target
for a decision is the miss that followed, blended with the network's own later forecasts (Q(λ)).
"""

import argparse
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ohhell_lab import Rules
from ohhell_lab.bots import features, strong
from ohhell_lab.bots.club import Club
from ohhell_lab.bots.features import Float32s
from ohhell_lab.bots.network import MISSES, POOLING, WEIGHTS, Layers, predict, unpacked
from ohhell_lab.rules.reading.decks import largest_hand
from ohhell_lab.sim.codes import Indices, Int8s, Mask
from ohhell_lab.sim.deals import deal
from ohhell_lab.sim.rounds import Rounds
from ohhell_lab.sim.views import Player, Views
from ohhell_lab.storage.files import write_atomically

GENERATIONS = 500
ENCODED, FIRST, SECOND = 40, 96, 48
TABLES, DEALS, PIECE, PIECES = 8, 1_024, 256, 4  # PIECES of PIECE decisions make one update
LAMBDA, EXPLORE_BIDS, EXPLORE_CARDS = 0.6, 0.25, 0.1
FASTEST, SLOWEST = 2.5e-3, 2e-5  # learning rates


@dataclass(frozen=True)
class Decisions:
    """One moment of many deals: what was seen, and the move taken."""

    trick: int  # -1 for a bid
    place: Int8s
    deal: Indices
    cards: Float32s
    table: Float32s
    moves: Indices | Float32s
    possible: Mask
    forecast: Float32s  # for the best move, whether or not it was taken
    explored: Mask
    target: Float32s | None = None


class Apprentice:
    """Plays as `strong` does, with some trial moves, and keeps its decisions."""

    def __init__(self, networks: dict[str, Layers]) -> None:
        self.networks = networks
        self.decisions: list[Decisions] = []

    def play(self, views: Views, rng: Generator) -> Int8s:
        bidding, found = views.board.bidding, strong.options(views)
        wanted = np.ones(len(views.place), bool) if views.asked is None else views.asked
        chances = strong.forecast(self.networks["bid" if bidding else "play"], found, wanted)
        points = strong.expected_points(views, found, chances)
        trying = rng.random(len(wanted)) < (EXPLORE_BIDS if bidding else EXPLORE_CARDS)
        noise = rng.gumbel(size=points.shape) * (2.0 if bidding else 4.0) * trying
        best, taken, deals = (
            points.argmax(axis=0),
            (points + noise).argmax(axis=0),
            np.flatnonzero(wanted),
        )
        move = taken[deals]
        self.decisions.append(
            Decisions(
                -1 if bidding else views.board.trick,
                views.place[deals],
                deals,
                found.seen.cards[:, deals],
                found.seen.table[deals],
                move if found.features is None else found.features[move, deals],
                found.possible(move, deals),
                chances[best[deals], deals],
                (taken != best)[deals],
            )
        )
        return np.asarray(found.moves[taken, np.arange(len(taken))])

    bid = play


def random_table(rng: Generator) -> tuple[Rules, int]:
    players = int(rng.choice([2, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9, 9]))
    decks = 2 if rng.random() < (0.85 if players > 7 else 0.08) else 1
    cards = min(
        int(rng.choice([1, 1, 2, 3, 3, 4, 5, 5, 6, 7, 7, 8, 9, 10, 10, 12, 13])),
        largest_hand(players, decks),
    )
    rules = Rules(
        players=players,
        decks=decks,
        peak=cards,
        hook=bool(rng.random() < 0.9),
        scoring=str(rng.choice(["classic"] * 5 + ["soft", "harsh", "broad-street"])),
        trump=str(rng.choice(["turned"] * 8 + ["never", "spades"])),
        blind=bool(rng.random() < 0.4),
        first_lead=str(rng.choice(["left"] * 8 + ["dealer", "highest-bidder"])),
        identical=str(rng.choice(["first", "first", "last"])),
    )
    return rules, cards


def experience(networks: dict[str, Layers], rng: Generator) -> Iterator[Decisions]:
    """One table's decisions with their targets. At some tables, club takes some of the seats."""
    rules, cards = random_table(rng)
    apprentice, club, clubs = Apprentice(networks), Club(), rng.choice([0, 0, 0.6])
    players: list[Player] = [
        club if rng.random() < clubs else apprentice for _ in range(rules.players)
    ]
    board = Rounds(rules, deal(rules, cards, DEALS, rng)).finish(players, rng)
    target = ((board.won - board.bids).clip(-4, 4)[..., None] == MISSES).astype(np.float32)
    for made in reversed(apprentice.decisions):
        later = target[made.place, made.deal]
        yield replace(made, target=later)
        trust = np.where(made.explored, 0, LAMBDA)[:, None]
        target[made.place, made.deal] = trust * later + (1 - trust) * made.forecast


def gradient(layers: Layers, made: Decisions, part: slice) -> Layers:
    """Of the cross-entropy, summed over these decisions."""
    assert made.target is not None
    cards, table, moves = made.cards[:, part], made.table[part], made.moves[part]
    deals = np.arange(len(table))
    seen = predict(layers, cards, table, deals, moves, made.possible[part])
    target = made.target[part] * made.possible[part]
    miss = seen.chances * target.sum(axis=1, keepdims=True) - target
    second = (miss @ layers["miss"].T) * (seen.second > 0)
    first = (second @ layers["second"].T) * (seen.first > 0)
    encoded = np.repeat((first @ layers["context"][:ENCODED].T * POOLING)[None], len(cards), axis=0)
    if moves.ndim == 1:
        encoded[moves, deals] += first @ layers["move"].T  # type: ignore[index]
    encoded = (encoded * (seen.encoded > 0)).reshape(-1, ENCODED)
    return {
        "miss": seen.second.T @ miss,
        "miss_bias": miss.sum(axis=0),
        "second": seen.first.T @ second,
        "second_bias": second.sum(axis=0),
        "move": seen.moves.T @ first,
        "context": seen.context.T @ first,
        "first_bias": first.sum(axis=0),
        "card": cards.reshape(-1, cards.shape[-1]).T @ encoded,
        "card_bias": encoded.sum(axis=0),
    }


def fresh_weights(rng: Generator) -> dict[str, Float32s]:
    weights = {}
    for half, move in (("bid", features.BID_FEATURES), ("play", ENCODED)):
        shapes = {
            "card": (features.CARD_FEATURES, ENCODED),
            "move": (move, FIRST),
            "context": (ENCODED + features.TABLE_FEATURES, FIRST),
            "second": (FIRST, SECOND),
            "miss": (SECOND, len(MISSES)),
        }
        for name, shape in shapes.items():
            weights[f"{half}.{name}"] = rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        for name, units in (("card", ENCODED), ("first", FIRST), ("second", SECOND), ("miss", 9)):
            weights[f"{half}.{name}_bias"] = np.zeros(units, np.float32)
    return weights


def generation(state: dict[str, Float32s], rate: float, rng: Generator) -> None:
    """Play, then learn with Adam. `state` holds the weights and Adam's two running means."""
    networks = unpacked(state)
    played = [made for _ in range(TABLES) for made in experience(networks, rng)]
    for half, layers in networks.items():
        pieces = [
            (made, slice(start, start + PIECE))
            for made in played
            if (made.trick < 0) == (half == "bid")
            for start in range(0, len(made.deal), PIECE)
        ]
        order = rng.permutation(len(pieces))
        for start in range(0, len(order) - PIECES + 1, PIECES):
            parts = [gradient(layers, *pieces[n]) for n in order[start : start + PIECES]]
            for name, weights in layers.items():
                slope = sum(part[name] for part in parts) / (PIECE * PIECES)
                mean, square = (state[f"{kind}:{half}.{name}"] for kind in ("mean", "square"))
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope * slope - square)
                weights -= rate * mean / (np.sqrt(square) + 1e-6)


def save(path: Path, arrays: dict[str, Float32s]) -> None:
    buffer = BytesIO()
    np.savez_compressed(buffer, **arrays)  # type: ignore[arg-type]
    write_atomically(path, buffer.getvalue())


def train(seed: int, generations: int, checkpoint: Path, out: Path, minutes: float) -> int:
    """Returns the number of generations done so far."""
    if checkpoint.exists():
        state = dict(np.load(checkpoint, allow_pickle=False))
        if state["plan"].tolist() != [seed, generations]:
            raise SystemExit(f"{checkpoint} is from another seed or length: move it away first.")
    else:
        state = fresh_weights(np.random.default_rng([seed]))
        state |= {
            f"{kind}:{k}": np.zeros_like(v) for k, v in state.items() for kind in ("mean", "square")
        }
        state |= {"plan": np.array([seed, generations]), "done": np.array(0)}
    deadline = time.monotonic() + 60 * minutes
    for done in range(int(state["done"]) + 1, generations + 1):
        fading = (1 + math.cos(math.pi * done / generations)) / 2
        rate = min(done / 5, 1) * (SLOWEST + (FASTEST - SLOWEST) * fading)
        generation(state, rate, np.random.default_rng([seed, done]))
        state["done"], late = np.array(done), time.monotonic() > deadline
        if done % 20 == 0 or done == generations or late:
            save(checkpoint, state)
            save(out, {k: v for k, v in state.items() if k.startswith(("bid.", "play."))})
            print(f"Generation {done} of {generations}", flush=True)
        if late:
            break
    return int(state["done"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("--seed", type=int, default=1930)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/strong-checkpoint.npz"))
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop after this long")
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
