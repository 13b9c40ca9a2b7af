import re

import ohhell_lab as oh
from ohhell_lab.odds.intervals import Z95


def check_the_picture_beats_club(text):
    played = text.run("oh.match(").value
    text.says("by about {} a point a round", played.edge, within=0.25)
    assert played.edge > Z95 * played.error


def check_the_finesse(text):
    ran = text.run("for ada in")
    printed = [int(figure) / 100 for figure in re.findall(r"(\d+)%", ran.printed)]
    assert re.findall(r"The (\w)♠", ran.printed) == ["Q", "A", "A", "Q"]  # the better one first
    text.says("| 0 | {} | **{}** | {} |", *printed[:3])
    text.says("| 1 | {} | {} | **{}** |", printed[3], printed[5], printed[4])

    view = ran.names["view"]
    errors = [*oh.advise(view, deals=2_000, seed=1).error, *oh.likely_hands(view, seed=1).error]
    assert Z95 * max(errors) < text.figures("is within {} in 100")[0] / 100

    text.says("Against `strong` bots, even that small gain vanishes here")
    ada_bid_zero = view.text.replace("2 0 2 1", "2 0 2 0")
    chance = oh.advise(ada_bid_zero, play="strong", deals=1_000, seed=9).rename(index=str).chance
    assert abs(chance["Q♠"] - chance["A♠"]) < 0.01


def check_guarding_a_king(text):
    text.says("Why is a club a better discard than the 3♥?")
    view = oh.View.from_play("♥K3 ♣8742", upcard="5♠", seat=3, moves=[1, 2, 1, 1, "AD", "7D", "4D"])
    chance = oh.advise(view, seed=9).rename(index=str).chance
    assert chance[["8♣", "7♣", "4♣", "2♣"]].min() > chance["3♥"] + 0.03
