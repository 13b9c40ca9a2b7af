import random

import ohhell_lab as oh
from tests.course.prose.text import run


def check_the_coach(text):
    names = {}
    shown = {}
    for source in text.cells[: text.cells.index(text.cell("both.round(1)")) + 1]:
        done = run(source, names)
        names = done.names
        shown[source] = done.value
    view = names["view"]

    random.seed(9)
    fitting = [names["checked_fits"](names["deal"](view), view.bids) for _ in range(1_500)]
    text.says("About one in fifteen")
    assert 1 / 19 < sum(fitting) / len(fitting) < 1 / 12
    held = [card for dealt in names["kept"][:4] for hand in dealt.hands[1:] for card in hand]
    trumps = [card.rank for card in held if card.suit == view.trump]
    assert len(trumps) < 4
    assert max(trumps) < 5

    five = shown[text.cell("def try_moves")].sum()
    assert five["K♦"] == 0 < five["A♥"] == five["6♦"]

    both = names["both"]
    assert all(abs(both.yours - both.lab) < both["±"])
    assert both.yours.idxmax() == both.lab.idxmax() == str(oh.advise(view).index[0]) == "6♦"
    text.says("the lab's about {}", names["advice"].attrs["effective_deals"], within=200)


def check_ignoring_the_bids(text):
    view = text.run("oh.View.from_play").value
    deaf = oh.bot(bid="random", play="club")  # whose bids say nothing
    advice = oh.advise(view, play=deaf, me="club", deals=10_000, seed=9).rename(index=str)
    text.says("(10,000 deals, ± {})", 1.96 * advice.points_error.max())
    for card in ("A♥", "6♦"):
        text.says("both would average {}", advice.points[card], within=0.1)
