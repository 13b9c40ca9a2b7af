import numpy as np
import pytest

from ohhell_lab.bots.network import predict, unpacked
from tools import train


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
