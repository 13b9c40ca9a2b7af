"""Every right answer passes its check, and then works in the rest of its lesson."""

import re

import pytest

import ohhell_lab as oh
from ohhell_lab.course.exercises import lesson_of
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.course.prose.text import Text, run
from tests.course.test_tasks import PLAUSIBLE, RIGHT, TASKS

NEAREST = """
def nearest(view, worth):
    best = view.legal_moves()[0]
    for bid in view.legal_moves():
        if abs(bid - worth) {closer} abs(best - worth):
            best = bid
    return best
"""
BY_THE_HINTS = """
def my_bid(view):
    worth = 0
    for card in view.hand:
        if card.suit == view.trump:
            worth += 1 if card.rank >= 10 else 0.5
        elif card.rank in (13, 14):
            worth += 0.5
    short = len(view.bids_made) * view.cards / 4 - sum(view.bids_made)
    {listening}
    return nearest(view, worth)
"""
LISTENING = BY_THE_HINTS.format(listening="worth += 0.1 if short >= 1 else -0.1")
ONLY_HALVES = BY_THE_HINTS.format(listening="worth += worth % 1 * (1 if short >= 1 else -1)")
DEAF = BY_THE_HINTS.format(listening="worth -= 0.1")
FINER_WORTHS = """
def my_bid(view):
    worth = -0.35
    for card in view.hand:
        if card.suit == view.trump:
            worth += 0.55 + (card.rank - 2) / 16
        else:
            worth += {14: 0.45, 13: 0.35}.get(card.rank, 0)
    worth -= 0.35 * (sum(view.bids_made) - len(view.bids_made) * view.cards / 4)
    return min(view.legal_moves(), key=lambda bid: abs(bid - worth))
"""
NO_TRUMPS = """
def no_trumps(deals):
    pack = [card for card in oh.DECK if card != oh.card("5♠")]
    wins = 0
    for _ in range({deals}):
        random.shuffle(pack)
        if "♠" not in [card.suit for card in pack[:5]]:
            wins += 1
    {indent}return wins / {deals}
"""
# Answers of several lines, and what each is told. Those of one line are in test_tasks.py.
WRITTEN_OUT = {
    "5b": {
        """
def beats_king(card):
    if card.suit == oh.Suit.SPADES:
        return True
    return card.suit == oh.Suit.HEARTS and card.rank == 14
""": RIGHT,
        """
def beats_king(card):
    print(card.suit == "♠")
""": "return line",
    },
    "5d": {
        """
import math

def standard_error(p, n):
    variance = p * (1 - p) / n
    return math.sqrt(variance)
""": RIGHT,
    },
    "5f": {
        NO_TRUMPS.format(deals="deals", indent=""): RIGHT,
        NO_TRUMPS.format(deals="deals", indent="    "): "inside the loop",
        NO_TRUMPS.format(deals=1000, indent=""): "just as many as deals says",
    },
    "11a": {
        """
def count_trumps(view):
    count = 0
    for n in range(view.cards):
        if view.hand[n].suit == view.trump:
            count += 1
    return count
""": RIGHT,
        """
def count_trumps(view):
    for card in view.hand:
        count += card.suit == view.trump
    return count
""": "starting value",
    },
    "11b": {
        NEAREST.format(closer="<"): RIGHT,
        NEAREST.format(closer="<="): RIGHT,
        NEAREST.format(closer=">"): "the nearest to 1.8 is 1",
        """
def nearest(view, worth):
    bid = min(max(round(worth), 0), 5)
    if bid not in view.legal_moves():
        bid += 1 if worth > bid else -1
    return bid
""": "the nearest to",
    },
    "11c": {
        NEAREST.format(closer="<") + LISTENING: RIGHT,
        NEAREST.format(closer="<=") + ONLY_HALVES: RIGHT,
        NEAREST.format(closer="<") + DEAF: "the earlier bids are",
        FINER_WORTHS: RIGHT,
    },
    "11e": {
        """
def my_card(view):
    usual = oh.bot("club")(view)
    if len(view.trick) > 0 or view.won[view.seat] < view.bids[view.seat]:
        return usual
    for card in sorted(view.hand, key=lambda card: card.rank):
        if card.suit != view.trump:
            return card
    return usual
""": RIGHT,
    },
    "12c": {
        """
def trump_chance(cards, trumps):
    chance = comb(cards, trumps)
    for n in range(cards):
        chance *= (12 - n if n < trumps else 39 - n + trumps) / (51 - n)
    return chance
""": RIGHT,
    },
    "12g": {
        """
def can_trump(cards, hearts, trumps):
    others = 51 - cards - hearts - trumps
    hands = sum(comb(trumps, n) * comb(others, cards - n) for n in range(1, cards + 1))
    return hands / comb(51 - cards, cards)
""": RIGHT,
    },
    "13d": {
        """
def posterior(table):
    table["product"] = table["prior"] * table["likelihood"]
    table["posterior"] = table["product"] / table["product"].sum()
    return table.posterior
""": RIGHT,
        """
def posterior(table):
    table["prior"] *= table.likelihood
    return table.prior / table.prior.sum()
""": "as they were",
    },
    "16a": {
        """
def unseen(view):
    cards = list(oh.DECK)
    for card in [*view.hand, view.upcard]:
        cards.remove(card)
    return cards
""": RIGHT,
    },
    "16b": {
        """
def fits(dealt, bids):
    club = oh.bot("club")
    said = [club(dealt.after(*bids[:seat]).view()) for seat in (1, 2, 3)]
    return said == [bids[1], bids[2], bids[3]]
""": RIGHT,
    },
    "16c": {
        """
def play_out(now):
    if now.over:
        return now.points[0]
    return play_out(now.after(oh.bot("club")(now.view())))
""": RIGHT,
        """
def play_out(now):
    while not now.over:
        now.after(oh.bot("club")(now.view()))
    return now.points[0]
""": "never ends",
        """
def play_out(now):
    for _ in range(12):
        now = now.after(oh.bot("club")(now.view()))
    return now.points[0]
""": "Your code stopped",
    },
    "16d": {
        """
def best_move(scores):
    best = scores.columns[0]
    for card in scores:
        if sum(scores[card]) > sum(scores[best]):
            best = card
    return best
""": RIGHT,
    },
    "16e": {
        """
def controls(react):
    slider = widgets.IntSlider(10, min=10, max=100)
    box = widgets.BoundedIntText(10, min=10, max=100)
    widgets.dlink((slider, "value"), (box, "value"))
    widgets.dlink((box, "value"), (slider, "value"))
    box.observe(lambda change: react(change), names=["value"])
    return widgets.HBox([slider, box])
""": RIGHT,
    },
}


def answers(name):
    """Each as it would stand in its cell, with what it is told."""
    starter = TASKS[name].starter
    one_line = {starter.replace("...", blank): told for blank, told in PLAUSIBLE[name].items()}
    return one_line | {starter + code: told for code, told in WRITTEN_OUT[name].items()}


def right_answers(name):
    return [TASKS[name].solution, *(code for code, told in answers(name).items() if told == RIGHT)]


def taken(lesson, typed):
    """The names after each cell that leans on an exercise has run, with this code typed in."""
    names = {"oh": oh}
    for source in Text(NOTEBOOKS / LESSONS[lesson].file).cells:
        if lesson == 16 or re.search("oh.exercise|yours_or_ours", source):
            for name, code in typed.items():
                source = source.replace(TASKS[name].starter, code)
            exec(source, names)
    return names


def move_the_last_slider(names):
    """As a browser does. It gives what the label then says."""
    slider, _ = oh.yours_or_ours("16e", names)(names["react"]).children
    slider.set_state({"value": 12})
    return names["answer"].value


@pytest.mark.parametrize("name", WRITTEN_OUT)
def test_an_answer_of_several_lines_is_accepted_or_explained(name):
    task = TASKS[name]
    for code, told in WRITTEN_OUT[name].items():
        function = run(task.starter + code).names[task.function_name]
        assert told in oh.check(name, function).message, code


def sittings():
    """Enough turns at each lesson for every right answer to be typed in one of them."""
    for lesson in sorted(set(map(lesson_of, WRITTEN_OUT))):
        right = {name: right_answers(name) for name in WRITTEN_OUT if lesson_of(name) == lesson}
        for turn in range(max(map(len, right.values()))):
            typed = {name: each[turn % len(each)] for name, each in right.items()}
            yield pytest.param(lesson, typed, id=f"{lesson}-{turn}")


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("lesson", "typed"), list(sittings()))
def test_a_lesson_runs_on_any_right_answers(lesson, typed):
    names = taken(lesson, typed)
    for name in typed:
        assert oh.yours_or_ours(name, names) is names[TASKS[name].function_name]
    if lesson == 13:
        assert names["win"] == pytest.approx(names["exact"], abs=0.001)
        assert names["wins"][2] == pytest.approx(0.4759, abs=0.001)
    if lesson == 16:
        assert move_the_last_slider(names).startswith("On 12 deals, lead the")


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [5, 11, 12, 13, 16])
def test_a_lesson_runs_on_wrong_answers(lesson):
    taken(lesson, {name: TASKS[name].slip for name in WRITTEN_OUT if lesson_of(name) == lesson})


def test_the_coach_outlasts_answers_that_are_spoilt_afterwards_and_gives_up_if_nothing_fits():
    names = taken(16, {})
    for name in ("16a", "16b", "16c", "16d"):
        exec(TASKS[name].starter, names)
    assert move_the_last_slider(names).startswith("On 12 deals, lead the")
    names["checked_fits"] = lambda dealt, bids: False
    with pytest.raises(oh.OhHellError, match="Hardly any"):
        names["try_moves"](names["view"], 5)
