import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.network import predict, unpacked
from ohhell_lab.bots.small_network import score_moves
from tools import train, train_small_network


@pytest.fixture(autouse=True)
def tiny(monkeypatch):
    for name, value in {"TABLES": 2, "DEALS": 32, "PIECE": 8}.items():
        monkeypatch.setattr(train, name, value)


def test_stopping_and_resuming_gives_the_same_weights(tmp_path):
    assert train.train(1, 3, tmp_path / "a", tmp_path / "whole.npz", minutes=9) == 3
    assert train.train(1, 3, tmp_path / "b", tmp_path / "parts.npz", minutes=-1) == 1
    early = dict(np.load(tmp_path / "parts.npz"))
    assert train.train(1, 3, tmp_path / "b", tmp_path / "parts.npz", minutes=9) == 3
    whole, parts = (dict(np.load(tmp_path / name)) for name in ("whole.npz", "parts.npz"))
    assert all(np.array_equal(whole[name], parts[name]) for name in whole)
    assert not np.array_equal(whole["play.card"], early["play.card"])


@pytest.mark.parametrize("half", ["bid", "play"])
def test_the_gradient_matches_the_slope_of_the_loss(half):
    rng = np.random.default_rng(2)
    networks = unpacked(train.fresh_weights(rng))
    played = (made for _ in range(9) for made in train.experience(networks, rng))
    made = next(m for m in played if (m.trick < 0) == (half == "bid") and len(m.cards) > 2)
    layers = {
        name: weights + rng.normal(0, 0.05, weights.shape)
        for name, weights in networks[half].items()
    }

    def loss(name, nudge):
        nudged = layers | {name: layers[name] + nudge}
        chances = predict(
            nudged, made.cards, made.table, np.arange(len(made.deal)), made.moves, made.possible
        ).chances
        return -(made.target * np.log(chances + ~made.possible)).sum()

    for name, slope in train.gradient(layers, made, slice(None)).items():
        nudge = rng.normal(0, 1e-7, slope.shape)
        assert loss(name, nudge) - loss(name, -nudge) == pytest.approx(
            2 * (slope * nudge).sum(), rel=0.01
        )


@pytest.mark.parametrize("half", ["bid", "play"])
def test_the_small_network_s_gradient_matches_the_slope_of_its_loss(half, monkeypatch):
    monkeypatch.setattr(train_small_network, "TABLES", 4)
    monkeypatch.setattr(train_small_network, "DEALS", 16)
    monkeypatch.setattr(train_small_network, "random_table", lambda _: (oh.CLASSIC, 4))
    rng = np.random.default_rng(2)
    lesson, fresh = (
        train_small_network.lessons(rng)[half][0],
        unpacked(train_small_network.fresh_weights(rng)),
    )
    layers = {name: w + rng.normal(0, 0.05, w.shape) for name, w in fresh[half].items()}

    def loss(name, nudge):
        nudged = layers | {name: layers[name] + nudge}
        seen = score_moves(nudged, lesson.given, half == "bid")
        scores = seen.scores / train_small_network.SOFTNESS
        totals = np.log((np.exp(scores) * lesson.legal).sum(axis=0))
        of_moves = -(lesson.wanted * (scores - totals)).sum()
        if half == "play":
            return of_moves
        of_misses = -(lesson.forecast * np.log(np.where(lesson.forecast, seen.chances, 1))).sum()
        return of_moves + train_small_network.FORECASTING * of_misses

    for name, slope in train_small_network.gradient(layers, lesson, half == "bid").items():
        nudge = rng.normal(0, 1e-7, slope.shape)
        change = loss(name, nudge) - loss(name, -nudge)
        assert change == pytest.approx(2 * (slope * nudge).sum(), rel=0.02)
