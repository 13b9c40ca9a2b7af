"""In a browser NumPy's indices have 32 bits, and `take`, `repeat`, `bincount` and the like refuse
an int64. So the package's array code is run under an imitation of that NumPy.
"""

import ast
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests import narrow_numpy

ROOT = Path(__file__).parent.parent


def seeded_results():
    """Small calls that between them reach every `take`, `repeat` and `bincount`."""
    import ohhell_lab as oh
    from ohhell_lab.course.experiments import Bench

    # After so many of club's moves few hands fit, so the sampler must swap cards between them.
    late = oh.Round.deal(cards=8, dealer=3, seed=1)
    for _ in range(24):
        late = late.after(oh.bot("club", seed=1)(late.view()))
    game = oh.Game.new(oh.BROAD_STREET.replace(peak=2), seed=1)
    blind = oh.Round.deal(cards=1, dealer=3, rules=oh.CLASSIC.replace(blind=True), seed=1).after(0)
    results = [
        oh.card_odds(3, 200, by=["seat", "trump", "length", "rank"], seed=1),
        oh.trick_odds(2, 100, seed=1),
        oh.hand_odds("♠AK3 ♥10", upcard="4♠", bids_before=[1, 0], deals=100, seed=1),
        oh.simulate(3, 50, play="strong", keep_cards=True, seed=1).cards_frame(),
        oh.likely_hands(late.view(), play="club", deals=100, seed=1),
        oh.likely_hands(late.view(), play="greedy", deals=100, seed=1),  # no hand fits that bot
        oh.hand_odds("♠AK3 ♥10", upcard="4♠", bids_before=[3, 3, 3], deals=100, seed=1),
        oh.hand_odds("9♠", upcard="4♠", rules=oh.Rules(trump="dealer"), deals=100, seed=1),
        oh.what_if("♠Ax ♥10", upcard="4♠", bids_before=[1], deals=50, seed=1),
        oh.bid_chart(3, rules=game.rules, leading=True, deals=2, seed=1, progress=False).frame(),
        oh.advise(late.view(), deals=100, seed=1),
        oh.advise(blind.view(), deals=100, seed=1),
        oh.advise(game, goal="win", deals=100, seed=1),
    ]
    return [
        *(frame.round(6).to_csv() for frame in results),
        oh.simulate_games(game.rules, games=20, play="strong", seed=1).totals.tolist(),
        oh.match("people", "club", cards=2, deals=50, seed=1).edge,
        Bench("club", 20, seed=1).deal_to("AS KH", np.zeros(20, np.int8)).hands.tolist(),
        oh.find_puzzles(1, idea="duck this trick", cards=3, seed=1)[0].text,
        str(oh.bot("expert", deals=20, seed=1)(late.view())),
    ]


@pytest.fixture(scope="module")
def on_32_bits():
    """The seeded results, and the places at which indices were checked on the way to them."""
    command = [sys.executable, "-m", "tests.test_32_bits"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_seeded_results_are_the_same_on_32_bits(on_32_bits):
    assert on_32_bits["results"] == seeded_results()


def test_every_call_that_could_refuse_an_int64_was_tried(on_32_bits):
    tried = {(Path(file).resolve(), line) for file, line in on_32_bits["calls"]}
    untried = []
    for path in (ROOT / "ohhell_lab").rglob("*.py"):
        source = path.read_text("utf-8")
        if "import numpy" not in source and "sim.codes" not in source:
            continue
        for node in ast.walk(ast.parse(source)):
            name = getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""
            # A bot has a `choose` of its own.
            could_refuse = name in narrow_numpy.INDEX_ARGUMENT.keys() - {"choose"}
            if could_refuse and (path.resolve(), node.lineno) not in tried:
                untried.append(f"{path.name}:{node.lineno}")
    assert not untried, "Add a call to seeded_results that reaches these."


def test_the_imitation_refuses_random_integers_but_not_indices():
    def called(function, *arguments):
        return narrow_numpy.on_32_bits(function, __file__, 0)(*arguments)

    values = np.zeros(3)
    called(values.take, called(np.arange, 3))
    with pytest.raises(TypeError, match="int64"):
        called(values.take, called(np.random.default_rng(0).integers, 0, 3, 5))


if __name__ == "__main__":
    narrow_numpy.install()
    results = seeded_results()
    print(json.dumps({"results": results, "calls": list(narrow_numpy.calls_made)}))
