"""Simulate the sample season in data/season: bots with habits of their own, on eight nights."""

import random
from collections.abc import Callable

import ohhell_lab as oh
from ohhell_lab.club import record
from ohhell_lab.club.season import SAMPLE
from ohhell_lab.storage.files import write_atomically

NIGHTS, SEED = 8, 1
# Who plays as which bot, and how often they shade its bid up (+) or down (−) by a trick.
MEMBERS = {
    "Ada": ("strong", 0.0),
    "Bo": ("club", 0.35),
    "Cy": ("club", -0.35),
    "Dee": ("club", 0.0),
    "Eli": ("club", 0.1),
    "Fay": ("greedy", 0.0),
}


def member(name: str, rng: random.Random) -> Callable[[oh.View], int | oh.Card]:
    level, lean = MEMBERS[name]
    bot = oh.bot(level, seed=rng.randrange(10**9))

    def move(view: oh.View) -> int | oh.Card:
        usual = bot(view)
        if isinstance(usual, int) and rng.random() < abs(lean):
            shaded = usual + (1 if lean > 0 else -1)
            return shaded if shaded in view.legal_moves() else usual
        return usual

    return move


def night(rng: random.Random, title: str) -> oh.ScorePad:
    names = rng.sample(list(MEMBERS), rng.choice((5, 5, 6)))
    rules = oh.CLASSIC.replace(players=len(names), scoring="harsh")
    game, players = oh.Game.new(rules, rng.randrange(10**9)), [member(name, rng) for name in names]
    while not game.over:
        game = game.after(players[game.view().seat](game.view()))
    pad = oh.ScorePad(names, rules, title=title)
    for played in game.rounds:
        pad.enter(played.bids, played.won)
    pad.show_down(seed=game.seed)
    return pad


def main() -> None:
    rng = random.Random(SEED)
    for number in range(1, NIGHTS + 1):
        pad = night(rng, f"Simulated night {number}")
        write_atomically(SAMPLE / f"simulated-{number}.json", record.encode(pad.night))


if __name__ == "__main__":
    main()
