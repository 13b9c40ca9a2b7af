import re

import ohhell_lab as oh
from ohhell_lab.course.hands import HANDS
from ohhell_lab.odds.intervals import Z95


def check_the_picture_beats_club(text):
    played = text.run("oh.match(").value
    text.says("by about {} a point a round", played.edge, within=0.25)
    assert played.edge > Z95 * played.error


def check_the_finesse(text):
    ran = text.run("for ada in")
    printed = [int(figure) / 100 for figure in re.findall(r"(\d+)%", ran.printed)]
    assert re.findall(r"The (\w)♦", ran.printed) == ["Q", "A", "Q", "A"]
    text.says("| 0 | {} | **{}** | {} |", *printed[:3])
    text.says("| 2 | {} | {} | {} |", *printed[3:])

    view = ran.names["view"]
    errors = [*oh.advise(view, deals=4_000, seed=1).error, *oh.likely_hands(view, seed=1).error]
    assert Z95 * max(errors) < text.figures("is within {} in 100")[0] / 100

    as_played = HANDS[10].view(14)
    assert view.text.replace("2 0 2 2", "2 0 2 0") == as_played.text
    text.says("either card nearly always makes the bid against `club` or `strong` bots")
    for play in ("club", "strong"):
        assert oh.advise(as_played, play=play, deals=1_000, seed=9).chance.min() > 0.95


def check_the_seven_card_hand_leaves_the_picture_once(text):
    text.says("Once, the picture will not give the best card")
    hand = HANDS[9]
    asked = [page.moves for page in hand.pages if page.stop]
    assert sum(oh.rules_of_thumb(hand.view(n)) != hand.played.moves[n] for n in asked) == 1


def check_guarding_a_king(text):
    text.says("Why is a club a better discard than the 3♥?")
    view = oh.View.from_play("♥K3 ♣8742", upcard="5♠", seat=3, moves=[1, 2, 1, 1, "AD", "7D", "4D"])
    chance = oh.advise(view, seed=9).rename(index=str).chance
    assert chance[["8♣", "7♣", "4♣", "2♣"]].min() > chance["3♥"] + 0.03
