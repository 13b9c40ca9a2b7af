import re

import ohhell_lab as oh
from ohhell_lab.course.hands import HANDS
from ohhell_lab.rules.view import barred_bid
from tests.panels.page import Page


def check_the_scores(text):
    points = oh.CLASSIC.scoring.points
    rows = re.findall(r"\| (\d) \| (\d) \| (\d+) \|", text.prose)
    assert [points(int(bid), int(won)) for bid, won, _ in rows] == [int(row[2]) for row in rows]
    assert rows
    text.says("{} for the first round, {} for the second", points(1, 1), points(0, 0))


def check_the_other_scorings(text):
    made_and_missed = {  # for a bid of 3, which wins 3 or 5
        "classic | 10 + bid | 0": (13, 0),
        "soft | 10 + bid | 1 for each trick won": (13, 5),
        "harsh | 10 + bid | −1 for each trick over or under": (13, -2),
        "broad-street | 10 + bid | as harsh, but five times as much": (13, -10),
        "five | 5 + bid | as harsh": (8, -2),
        "squared | 10 + bid × bid | 0": (19, 0),
    }
    for row, scores in made_and_missed.items():
        text.says(row)
        points = oh.SCORINGS[row.split()[0]].points
        assert (points(3, 3), points(3, 5, leading=True)) == scores


def check_the_hook_s_example(text):
    cards, *bids = map(int, text.figures("With {} cards each, and bids of {}, {} and {}"))
    text.says("that is {} − {} = {}", cards, sum(bids), barred_bid(bids, cards))


def check_the_first_round(text):
    hand = HANDS[7]
    played = hand.played
    assert played.points == (10, 11, 11, 0)
    assert played.won[played.dealer] == played.rewind(3).view().barred
    for page in hand.pages:
        assert not page.stop or oh.rules_of_thumb(hand.view(page.moves)) == played.moves[page.moves]


def check_your_deal(text):
    game = text.run("oh.play(").value.game
    table = oh.play(game.rules, dealer=game.round.dealer, seed=game.seed, speed="instant")
    view = Page(table).settle().panel.game.view()
    unhooked = oh.advise(view, rules=view.rules.replace(hook=False), seed=9)
    assert unhooked.index[0] == view.barred
    text.says("You would like {}, for your queen of trumps", view.barred)
    assert oh.card(f"Q{view.trump}") in view.hand
    text.says("Go higher, to {}", oh.advise(view, seed=9).index[0])
