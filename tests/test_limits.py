import pytest

import ohhell_lab as oh


def a_big_file(path):
    with path.open("wb") as file:
        file.truncate(20_000_001)
    return path


LIMITS = {
    "20": [
        lambda _: oh.Rules(players=21),
        lambda _: oh.ScorePad([f"P{n}" for n in range(21)]),
        lambda _: oh.ScorePad([f"P{n}" for n in range(20)]).join("Late"),
        lambda _: oh.showdown([f"P{n}" for n in range(21)]),
    ],
    "to 8|8 decks": [
        lambda _: oh.Rules(decks=9),
        lambda _: oh.Rules(players=20, peak=26),
        lambda _: oh.showdown(["Ada", "Bo"], decks=9),
    ],
    "26": [
        lambda _: oh.Rules(peak=27),
        lambda _: oh.simulate(27),
        lambda _: oh.ScorePad(["Ada", "Bo"]).correct(1, cards=27),
    ],
    "1,000": [
        lambda _: oh.Rules(shape="fixed", rounds=1_001),
        lambda _: oh.Rules(shape=[1] * 1_001),
    ],
    "100,000,000|100 million": [
        lambda _: oh.simulate(1, 100_000_001),
        lambda _: oh.trick_odds(range(1, 11), 10_000_000),
        lambda _: oh.hand_odds("AS", "2S", deals=100_000_001),
        lambda _: oh.match("club", "club", cards=1, deals=100_000_001),
    ],
    "2 GB": [lambda _: oh.simulate(5, 100_000_000)],
    "20 MB": [
        lambda path: oh.load(a_big_file(path)),
        lambda path: oh.ScorePad.open(a_big_file(path)),
        lambda path: oh.read_scores(a_big_file(path)),
    ],
    "60 characters": [
        lambda _: oh.play(names=["A" * 61, "B", "C", "D"]),
        lambda _: oh.ScorePad(["A" * 61, "B"]),
        lambda path: (room := oh.Classroom(path)).join(room.keys()[0], "A" * 61),
    ],
}


@pytest.mark.parametrize(
    ("limit", "past"), [(name, f) for name, calls in LIMITS.items() for f in calls]
)
def test_each_limit_is_refused_by_name(limit, past, tmp_path):
    with pytest.raises(oh.OhHellError, match=limit):
        past(tmp_path / "file")
