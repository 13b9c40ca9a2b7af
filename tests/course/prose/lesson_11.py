from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course import counting
from tests.course.prose.text import run
from tests.course.test_answers import FINER_WORTHS


def against_club(deals=2_000, **halves):
    return oh.match(oh.bot(**halves), "club", 5, deals, seed=9, progress=False)


def check_the_timid_bot(text):
    text.says("It loses by about {}", -text.run("def timid").value.edge)


def check_the_example_of_a_worth(text):
    (worth,) = text.figures("worth, say, {} tricks")
    assert f"the nearest to {worth} is" in oh.check("11b", lambda view, worth: round(worth)).message


def check_that_counting_and_listening_beat_trumps_alone(text):
    def trumps_alone(view):
        trumps = sum(card.suit == view.trump for card in view.hand)
        return counting.nearest_bid(view, trumps, rounding_up=False)

    plain = against_club(4_000, bid=trumps_alone).edge
    text.says("its edge is about {}", plain, within=0.07)
    ours = against_club(4_000, bid=oh.yours_or_ours("11c", {})).edge
    text.says("brings that to about {}", ours)
    assert ours > plain + 0.1


def check_that_our_bidder_is_the_course_s_scale_and_can_be_bettered(text):
    ours = oh.yours_or_ours("11c", {})
    for seed in range(200):
        view = oh.Round.deal(5, seed=seed).after(*[seed % 3, 1, 0][: seed % 4]).view()
        assert ours(view) == counting.bid_by_counting(view)[1]
    assert against_club(bid=run(FINER_WORTHS).names["my_bid"]).edge == approx(0, abs=0.1)


def check_the_twelve_matches(text):
    text.says("The same bot can look level with club, or well behind")
    _, axes = oh.chart()
    drawn = []
    axes.errorbar = lambda seed, edge, reach, fmt: drawn.append((edge, reach))
    lesson_s = text.cell("for seed in range(12)")
    run(lesson_s.replace("figure, axes = ", "figure, _ = "), {"axes": axes})
    assert any(abs(edge) < reach / 2 for edge, reach in drawn)
    assert any(edge < -1.5 * reach for edge, reach in drawn)


def check_the_play(text):
    low = text.run("low_leader = ").value
    text.says("it loses about {} a round", -low.edge)
    assert -0.05 < low.edge + 1.96 * low.error < 0
    bidding, playing = (against_club(5_000, **{half: "strong"}) for half in ("bid", "play"))
    (margin,) = text.figures("against `club`, ± {}")
    assert 1.96 * max(bidding.error, playing.error) < margin
    text.says("gains only about {} points", bidding.edge, within=margin)
    text.says("*card play* gains about {}", playing.edge, within=margin / 2)


def check_the_tournament(text):
    table = text.run("oh.tournament").value
    assert (table.index[0], table.index[-1]) == ("Strong", "Aces too")
    assert table.too_close.tolist() == [(), (table.index[2],), (table.index[1],), ()]
    assert text.cells[-1] == text.cell("oh.tournament")
