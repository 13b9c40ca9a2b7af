from random import Random

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.coach.rating import ENOUGH_ROUNDS
from ohhell_lab.course import puzzles
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.lessons import PATHS, TABLES
from ohhell_lab.odds.intervals import Z95
from tests.panels.page import Page

BEHIND = EXERCISES["15a"].view
AHEAD = EXERCISES["15c"].view


def to_win(view, **asked):
    return oh.advise(view, goal="win", seed=9, progress=False, **asked)


def check_that_the_bold_bid_wins_by_making_ada_miss(text):
    ada, *_, mine = BEHIND.totals
    text.says("You have {}, Ada has {}, and the others", mine, ada)
    text.says("If Ada makes her 1 she has {},", ada + 11)
    assert ada < mine + 11 < mine + 13 < ada + 11  # so you win just when you make it and she misses
    advice = to_win(BEHIND)
    she_misses = advice.win / advice.chance
    text.says("she misses about {} the time", she_misses[1], within=0.06)
    text.says("she misses about {} times in five", 5 * she_misses[2], within=0.25)
    assert advice.chance[3] < 0.3
    for play in ("club", "strong"):
        advice = to_win(BEHIND, play=play)
        assert (advice.points.idxmax(), advice.win.idxmax()) == (1, 2)


def check_each_of_ada_s_totals(text):
    ran = text.run("for ada, to_come in")
    assert (ran.names["view"].hand, ran.names["view"].bids) == (BEHIND.hand, BEHIND.bids)
    wins = {ada: ran.value.loc[f"Ada has {ada}, 0 rounds follow"] for ada in (75, 85, 81, 92)}
    text.says("| 75 | **{}** | {} |", *wins[75][[1, 2]])
    for ada in (85, 81, 92):
        text.says(f"| {ada} | {{}} | **{{}}** |", *wins[ada][[1, 2]])
    advice = ran.names["advice"]
    both_make_it = advice.chance[2] - wins[85][2]
    assert wins[81][2] - wins[85][2] == pytest.approx(both_make_it / 2, abs=0.015)  # the ties
    assert advice.win[1] == pytest.approx(advice.win[2], abs=0.03)  # with two rounds to follow
    text.says("on about {} deals (within", advice.attrs["deals"], within=200)
    assert 100 * Z95 * to_win(BEHIND).win_error.max() < text.figures("deals (within {} in")[0]


def check_the_two_sums(text):
    mine, ada, bid = text.figures("You have {}, and Ada has {}. She has bid {}.")
    text.says("She reaches {}, so you need {}.", ada + 10 + bid, ada + 11 + bid)
    assert mine + 10 + int(EXERCISES["15b"].answer) == ada + 11 + bid


def check_that_the_puzzles_part_points_from_winning(text):
    text.figures("the move that scores most is *not* the one that wins most")
    for record in puzzles.chosen("play to win"):
        assert not max(record["lines"], key=lambda line: line["points"])["best"]


def check_the_bid_from_in_front(text):
    text.says("You have {}, Bo has {},", AHEAD.totals[2], AHEAD.totals[0])
    advice = to_win(AHEAD)
    assert advice.chance[1] == pytest.approx(advice.chance[2], abs=0.06)
    text.says("1 wins about {} of games, and 2 about {}", *advice.win[[1, 2]], within=0.03)
    # A bid of 1 also bars the dealer's zero, which is not why it wins.
    no_hook = oh.position(AHEAD.text + "; hook off")
    for advice in (
        to_win(no_hook, totals=AHEAD.totals, to_come=[], deals=500),
        to_win(AHEAD, play="club", deals=500),
        to_win(AHEAD, play="strong", deals=500),
    ):
        assert advice.win[1] > advice.win[2] + 0.1


def deals_that_fit(view, people, count):
    unseen = [card for card in oh.DECK if card not in (*view.hand, view.upcard)]
    shuffler = Random(9)
    while count:
        shuffler.shuffle(unseen)
        hands = [unseen[:3], unseen[3:6], view.hand, unseen[6:9]]
        dealt = oh.Round.from_hands(hands, upcard=view.upcard, dealer=view.dealer)
        if people(dealt.view()) == 1 and people(dealt.after(1).view()) == 1:
            count -= 1
            yield dealt.after(1, 1)


def check_how_each_bid_from_in_front_goes_wrong(text):
    text.figures("You usually miss 2 by falling short")
    people = oh.bot("people", seed=9)
    strong = oh.bot("strong")
    misses = {1: [], 2: []}
    for dealt in deals_that_fit(AHEAD, people, 60):
        for bid, found in misses.items():
            played = dealt.after(bid)
            while not played.over:
                played = played.after((strong if played.turn == 2 else people)(played.view()))
            if played.won[2] != bid:
                found.append((played.won[2] > bid, played.won[0] == 1))
    too_many, bo_makes_it = np.transpose([np.mean(found, axis=0) for found in misses.values()])
    assert too_many[0] > 0.8 > 0.35 > too_many[1]
    assert bo_makes_it[0] < 0.25 < 0.4 < bo_makes_it[1]


def check_how_far_ahead_is_safe(text):
    held = text.run("held = ").names["held"]["mean"]
    text.says("1 point ahead wins {} of the time, and 9 points ahead only {}", held[1], held[9])
    text.figures("9 ahead is little safer than 1")
    assert held[9] - held[1] < 0.1
    assert held[11] < 1 == held[12]


def check_that_second_place_does_not_pay(text):
    ran = text.run("close = ")
    text.says("first wins {} of such games, and second {}", *ran.value.loc["broad-street"])
    text.says("Without the penalty, first wins {}", ran.value["first wins"]["harsh"])
    errors = ran.names["close"].groupby("scoring").sem()
    text.says("bots (within {} in 100)", 100 * Z95 * errors.max(axis=None))
    games = ran.names["games"]  # the last that it played, which had no penalty
    assert ran.names["rules"].scoring.leader_times == 1
    before = games.points[:, :-1].sum(axis=1)
    second, first = np.sort(before)[:, -2:].T
    leader = np.arange(len(before)), before.argmax(axis=1)
    slipped = np.isin(first - second, [1, 2, 3]) & (games.points[:, -1][leader] < 0)
    assert games.wins[leader][slipped].mean() < 0.15


def check_that_the_path_ends_in_a_rank(text):
    text.says("A rank needs {} rounds", ENOUGH_ROUNDS)
    on_the_path = (sizes for (_, sizes), lesson in TABLES.items() if lesson in PATHS["Play well"])
    assert sum(map(len, on_the_path)) >= ENOUGH_ROUNDS
    (peak,) = text.figures("set **Peak** to {} at the table")
    table = Page(text.run("oh.play(").value).click(f"{peak:.0f}")
    text.says("each such game adds {}.", len(table.panel.game.rules.sizes))
    text.figures("the paper called **After the course**")
    assert Page(oh.self_test()).control("After the course")
