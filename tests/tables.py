"""Seeded house rules and games, for the property tests."""

import random

import ohhell_lab as oh

OWN_SCORINGS = [oh.Scoring(zero=5), oh.Scoring(zero=5, zero_per_card=1, penalty=2, leader_times=3)]
TRUMPS = [
    *(["turned"] * 3 + ["dealer"] * 3),
    *("rotation", "rotation-no-trump", "hearts", "never"),
    *(["C", None], ["turned", None], ["D", "turned", None]),
]


def by_the_hand(bid, won, cards):
    return cards + 3 * bid if bid == won else won - 2 * abs(bid - won)


def random_rules(seed):
    """Any mix of house rules, with games kept short."""
    rng = random.Random(seed)
    players = rng.choice([2, 3, 4, 4, 5, 6, 7, 9, 13, 20])
    decks = rng.choice([None, None, 1, 2, 8])
    largest = min(26, 52 * (decks or 8) // players)
    shape = rng.choice(["up-down", "down-up", "down", "up", "fixed", "list", "list"])
    # The last size uses every card of a stated pack where it can.
    sizes = [1, rng.randint(1, min(largest, 7)), min(largest, 13)]
    return oh.Rules(
        players=players,
        decks=decks,
        peak=rng.randint(1, min(largest, 4)),
        shape=sizes if shape == "list" else shape,
        rounds=rng.randint(1, 6) if shape == "fixed" else None,
        hook=rng.choice([True, True, False, 3]),
        scoring=rng.choice([*oh.SCORINGS, *OWN_SCORINGS, by_the_hand, by_the_hand]),
        trump=rng.choice(TRUMPS),
        blind=rng.random() < 0.4,
        first_lead=rng.choice(["left", "dealer", "highest-bidder"]),
        identical=rng.choice(["first", "last"]),
        bidding=rng.choice(["in-turn", "in-turn", "sealed"]),
        lead_trump=rng.choice(["any", "any", "broken"]),
        target=rng.choice([None, None, None, 20]),
        showdown=rng.random() < 0.3,
    )


def positions(rules, seed):
    """Every position of a game of random moves, the last one included."""
    rng, game = random.Random(seed), oh.Game.new(rules, seed)
    while not game.over:
        yield game
        game = game.after(rng.choice(game.round.legal_moves()))
    yield game


def finished(rules, seed):
    return list(positions(rules, seed))[-1]
