from itertools import combinations

import ohhell_lab as oh
from tools.build_season import MEMBERS


def check_the_standings(text):
    season = oh.season()
    text.says("sample: {} nights", len(season.pads))
    table = season.standings()
    assert "Ada is winning, but Dee missed a night and scores more a round" in text.prose
    assert (table.index[0], table.a_round.idxmax()) == ("Ada", "Dee")
    assert table.games["Dee"] == table.games["Ada"] - 1
    assert "Ada is our `strong` bot and Dee only `club`" in text.prose
    assert (MEMBERS["Ada"], MEMBERS["Dee"]) == (("strong", 0), ("club", 0))
    text.says("{} nights cannot tell any two of these {} apart", len(season.pads), len(table))
    for (_, one), (_, other) in combinations(table.iterrows(), 2):
        assert abs(one.a_round - other.a_round) < 1.96 * (one.error**2 + other.error**2) ** 0.5
    text.says("less than about {} times its `error`", 1.96 * 2**0.5, within=0.25)


def check_the_habits(text):
    season = oh.season()
    assert "Bids of zero are much the easiest" in text.prose
    made = season.exact_rates("bid", players=False).made
    assert made[0] > made.drop(0).max() + 0.2
    assert "Bo overbids and Cy underbids" in text.prose
    table = season.overbidding()
    assert list(table.index[table.lean > 2 * table.error]) == ["Bo"]
    assert list(table.index[table.lean < -2 * table.error]) == ["Cy"]
    assert MEMBERS["Bo"][1] > MEMBERS["Eli"][1] > 0 > MEMBERS["Cy"][1]


def check_dealing(text):
    table = oh.season().dealing().drop("all")
    text.says("dealing cost about {} points with one card", table.cost[1])
    assert table.cost.idxmax() == 1
    (cards,) = text.figures("From {} cards up, each cost is within twice its error")
    is_noise = table.cost.abs() < 2 * table.error
    assert all(is_noise[size] for size in table.index if size >= cards)


def check_the_comparisons(text):
    made = text.run("season.against_bots(", {"season": oh.season()}).value.made
    text.says("The sample club made {} of its bids", made["this club"])
    assert made["random bots"] + 0.3 < made["this club"] < made["club bots"]
    assert "Big tables make more of their bids than small ones" in text.prose
    small, big = (oh.simulate(5, 2_000, rules=oh.Rules(players=n), seed=1) for n in (4, 9))
    assert (big.bids == big.won).mean() > (small.bids == small.won).mean() + 0.1
    assert (big.bids == 0).mean() > 2 * (small.bids == 0).mean()
    # Another club's published figure, which we cite and cannot work out.
    assert text.figures("show {} of {} bids made")[1] == 4_621
