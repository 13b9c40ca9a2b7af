import random

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots import hidden
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.sim.codes import CARD_OF, CODES
from tests.tables import positions, random_rules
from tools.bench import sampler
from tools.rejection import by_rejection


@pytest.mark.parametrize("seed", range(40))
def test_every_layout_gives_the_same_view(seed):
    rules, rng = random_rules(seed), np.random.default_rng(seed)
    for game in random.Random(seed).choices(list(positions(rules, seed))[:-1], k=4):
        view = game.view()
        found = layouts(view, [oh.bot("random")] * rules.players, 24, rng)
        for n in range(3):
            by_seat = np.roll(found.deals.hands[:, :, n], view.dealer + 1, axis=0).tolist()
            public = {
                name: getattr(view, name)
                for name in ("upcard", "dealer", "rules", "leaders", "trump")
            }
            laid = oh.Round.from_hands([map(CARD_OF.get, hand) for hand in by_seat], **public)
            assert laid.after(*game.round.moves).view() == view


@pytest.mark.parametrize(
    ("play", "after", "count"),
    [
        ("club", "usual bids", 20_000),
        ("club", "a rare bid", 800),
        ("club", "telling cards", 800),
        ("people", "telling cards", 800),
    ],
)
@pytest.mark.slow
def test_each_card_lies_where_plain_rejection_finds_it(play, after, count):
    rng, view, bot = np.random.default_rng(1), sampler.POSITIONS[after], oh.bot(play)
    slow, fast, unread = (
        (deals.hands[..., None] == CODES).any(axis=1).mean(axis=1)
        for deals in (
            by_rejection(view, bot, count, rng),
            layouts(view, [bot] * 4, 4 * count, rng).deals,
            layouts(view, None, 4 * count, rng).deals,
        )
    )
    error = np.sqrt((fast * (1 - fast) + 0.01) * 1.5 / count)
    assert (abs(fast - slow) < 4 * error).all()
    assert (abs(unread - slow) > 4 * error).any()


@pytest.mark.slow
def test_a_regrown_sample_has_each_card_where_plain_rejection_finds_it(monkeypatch):
    rng, view, bot = np.random.default_rng(1), sampler.POSITIONS["telling cards"], oh.bot("people")
    sizes, grown = [], hidden._grown

    def poor_at_first(holders, unseen, wanted, rng):
        sizes.append(wanted)
        pack, weights, family, all_fit = grown(holders, unseen, wanted, rng)
        return pack, weights, family % 10 if wanted == 200 else family, all_fit

    monkeypatch.setattr(hidden, "_grown", poor_at_first)
    monkeypatch.delattr(hidden, "_swapped")
    samples = [layouts(view, [bot] * 4, 200, rng, quick=True).deals.hands for _ in range(16)]
    assert len(sizes) >= 32
    slow, fast = (
        (hands[..., None] == CODES).any(axis=1).mean(axis=1)
        for hands in (by_rejection(view, bot, 800, rng).hands, np.concatenate(samples, axis=-1))
    )
    assert (abs(fast - slow) < 4 * np.sqrt((fast * (1 - fast) + 0.01) * 1.5 / 800)).all()


@pytest.mark.slow
def test_95_percent_intervals_cover_after_a_rare_bid():
    hits = sampler.covered(sampler.POSITIONS["a rare bid"], "club", 3_000, 60)
    assert 0.9 < np.mean(hits) < 0.99


def test_after_rare_bids_each_hand_would_really_have_made_them_or_is_named():
    view = oh.View.from_play(
        "AS 8S 5S KH 4H 9C 2C AD 7D 3D", upcard="3S", seat=8, moves=[2] * 8, rules=oh.BROAD_STREET
    )
    club = oh.bot("club")
    found = layouts(view, [club] * 9, 200, np.random.default_rng(0))
    assert len(set(found.family)) >= 50
    assert len(found.loosened) < 8
    for deal in range(0, 200, 40):
        hands = [map(CARD_OF.get, hand) for hand in found.deals.hands[:, :, deal].tolist()]
        now = oh.Round.from_hands(hands, upcard="3S", rules=oh.BROAD_STREET)
        for seat in range(8):
            assert seat in found.loosened or club(now.view()) == 2
            now = now.after(2)
