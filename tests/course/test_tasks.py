import subprocess
import sys

import pytest

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.task import UNANSWERED, Task

TASKS = {name: task for name, task in EXERCISES.items() if isinstance(task, Task)}


def handed_in(name, answer):
    if isinstance(answer, str):
        names = {"oh": oh}
        exec(answer, names)
        answer = names[TASKS[name].function_name]
    return oh.check(name, answer)


def left_by_nbgrader(*_):
    raise NotImplementedError()


WHY = {
    "5b": "The A♥ beats your king",
    "5d": "square root",
    "5f": "Divide by the deals",
    "6d": "That is a count",
    "7b": "all four places",
    "11a": "the answer is 0, but yours gives 1",
    "11b": "the nearest to 1.8 is 1",
    "11c": "lesson 7’s rule bids",
    "11e": "not your lead",
    "12c": "a count of hands",
    "12g": "no trump either",
    "13d": "Those are the products",
    "16a": "is the turned card",
    "16b": "you say no",
    "16c": "when club plays every card",
    "16d": "the best on average is K♠",
    "16e": "both ways",
}


def test_the_bot_called_club_is_not_taken_for_a_suit():
    assert handed_in("16b", TASKS["16b"].slip).message.endswith("but you say no.")


@pytest.mark.parametrize("name", TASKS)
def test_the_solution_passes_a_slip_is_explained_and_the_starter_waits(name):
    task = TASKS[name]
    assert handed_in(name, task.solution).passed
    slip, waiting = handed_in(name, task.slip), handed_in(name, task.starter)
    assert not slip.passed
    assert WHY[name] in slip.message
    assert (waiting.passed, waiting.message) == (False, UNANSWERED)


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (None, "Not answered"),
        (3, "the function itself"),
        (lambda *_: None, "return line"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: sys.exit(), "SystemExit"),
        (left_by_nbgrader, "Not answered"),
        (lambda *_: "yes", "Not yet"),
        (lambda *_: float("nan"), "Not yet"),
    ],
)
def test_nothing_that_a_learner_hands_in_raises_or_passes(name, answer, said):
    result = handed_in(name, answer)
    assert not result.passed
    assert said in result.message


def test_a_remembered_answer_is_not_a_simulation():
    assert "Deal the hands" in handed_in("5f", lambda deals: 0.245).message


RIGHT = "✓ Right"
HANDS = "[random.sample(pack, 5) for _ in range(deals)]"
BY_TRUMPS = 'hands.groupby("trumps")'
FIRST = "hands[(hands.place == 0) & (hands.bid == bid)]"
SIDE = "[c for c in view.hand if c.suit != view.trump]"
CONTENT = "view.won[view.seat] >= view.bids[view.seat]"
JUST_MADE = CONTENT.replace(">=", "==")
WAYS = "comb(12, trumps) * comb(39, cards - trumps)"
NEITHER = "comb(unseen - hearts - trumps, cards)"
LEGAL = "view.legal_moves()"
LINK = 'widgets.link((slider, "value"), (box, "value"))'
BOX = "widgets.HBox([slider, box])"
# What learners might put for the three dots, and what each is told.
PLAUSIBLE = {
    "5b": {
        'card.suit == oh.Suit.SPADES or card == oh.card("AH")': RIGHT,
        'card.suit == "♠" or (card.suit == "♥" and card.rank > 13)': RIGHT,
        'card.suit == "S" or card == oh.card("AH")': "oh.Suit.SPADES",
        'card.suit == "♠" or card == "A♥"': 'Write oh.card("A♥")',
        'card.suit == "♠" or (card.suit == "♥" and card.rank == "A")': "write 14",
        'card.suit == "♠" or oh.card("A♥")': "a whole test",
    },
    "5d": {
        '__import__("numpy").sqrt(chance * (1 - chance) / deals)': RIGHT,
        "round((chance * (1 - chance) / deals) ** (1 / 2), 3)": RIGHT,
        "(chance * (1 - chance) / deals) ** 1 / 2": "only halves",
        "(chance * (1 - chance)) ** 0.5 / deals": "under the square root too",
        "1.96 * (chance * (1 - chance) / deals) ** 0.5": "one standard error",
        "100 * (chance * (1 - chance) / deals) ** 0.5": "a percentage",
        "round((chance * (1 - chance) / deals) ** 0.5, 2)": "Do not round",
        "(chance * 1 - chance / deals) ** 0.5": "in brackets",
        "0.5 / deals**0.5": "is 0.01, but yours gives 0.0125",
        "(chance * (1 - chance) / deals) ^ 0.5": "two stars",
        "(chance(1 - chance) / deals) ** 0.5": "put a * before",
        "sqrt(chance * (1 - chance) / deals)": "Check its spelling",
    },
    "5f": {
        f'__import__("numpy").mean([all(c.suit != "♠" for c in h) for h in {HANDS}])': RIGHT,
        f'round(sum("♠" not in str(h) for h in {HANDS}) / deals, 3)': RIGHT,
        f'sum(any(c.suit == "♠" for c in h) for h in {HANDS}) / deals': "at least one spade",
        f'sum(all(c.suit != "spades" for c in h) for h in {HANDS}) / deals': "oh.Suit.SPADES",
        f'100 * sum("♠" not in str(h) for h in {HANDS}) / deals': "a percentage",
        f'deals / sum(any(c.suit == "♠" for c in h) for h in {HANDS} + [pack])': "too far out",
    },
    "6d": {
        f"{BY_TRUMPS}.made.mean().round(3)": RIGHT,
        f"{BY_TRUMPS}.made.mean().round(1)": RIGHT,
        f"{BY_TRUMPS}.won.mean().round(1)": "For 0 trumps the answer is",
        f"{BY_TRUMPS}.mean()": RIGHT,
        f"{BY_TRUMPS}.made.mean().reset_index()": RIGHT,
        f"{BY_TRUMPS}.made.mean().sort_values().to_dict()": RIGHT,
        f'{BY_TRUMPS}.made.agg(["size", "mean", "sem"]).round(3)': RIGHT,
        f'{BY_TRUMPS}.agg({{"made": ["size", "mean"]}})': RIGHT,
        f'{BY_TRUMPS}.agg(share=("made", "mean"))': RIGHT,
        'hands.pivot_table("made", "trumps")': RIGHT,
        f'{BY_TRUMPS}.won.agg(["size", "mean"])': "For 0 trumps the answer is",
        f'{BY_TRUMPS}.made.agg(["size", "sum"])': "for each trump length",
        f"100 * {BY_TRUMPS}.made.mean()": "a percentage",
        "hands.made.mean()": "for each trump length",
    },
    "7b": {
        f"round({FIRST}.trumps.mean(), 2)": RIGHT,
        'hands.query(f"place == 0 and bid == {bid}").trumps.mean()': RIGHT,
        'hands[hands.place == 0].groupby("bid").trumps.mean()[bid]': RIGHT,
        "hands[hands.place == 0][hands.bid == bid].trumps.mean()": RIGHT,
        "first[hands.bid == bid].trumps.mean()": RIGHT,
        f"{FIRST}.trumps.mean().round(1)": RIGHT,
        "hands[hands.bid == bid].trumps.mean().round(1)": "all four places",
        "bid": "but yours gives",
        f"{FIRST}.trumps": "one number",
        "hands[hands.place == 0 and hands.bid == bid].trumps.mean()": "Join two tests with &",
    },
    "11a": {
        "len([card for card in view.hand if card.suit == view.trump])": RIGHT,
        "[card.suit for card in view.hand].count(view.trump)": RIGHT,
        "sum(card.suit == view.upcard.suit for card in view.hand)": RIGHT,
        "[card for card in view.hand if card.suit == view.trump]": "one number",
        "sum(card == view.trump for card in view.hand)": "trump, the answer is",
        "sum(card.suit == view.trump for card in view.hand())": "no round brackets",
    },
    "11b": {
        f"sorted({LEGAL}, key=lambda bid: (bid - worth) ** 2)[0]": RIGHT,
        f"min((abs(bid - worth), bid) for bid in {LEGAL})[1]": RIGHT,
        f"min({LEGAL}, key=lambda bid: bid - worth)": "the nearest to 1.8 is 1",
        f"min(abs(bid - worth) for bid in {LEGAL})": "yours gives 0.8.",
        "min(view.legal_moves)": "needs round brackets",
        "int(worth)": "the nearest to 2.2 is 3",
        f"float(min({LEGAL}, key=lambda bid: abs(bid - worth)))": "a whole number",
    },
    "11c": {
        'oh.bot("club")(view)': RIGHT,
        "oh.rules_of_thumb(view)": RIGHT,
        "1": "Choose from view.legal_moves()",
        "view.cards / 4": "bid a whole number",
        f"{LEGAL}[0]": "points a round",
    },
    "11e": {
        f"min({SIDE}) if {SIDE} and not view.trick and {CONTENT} else usual": RIGHT,
        f"str(min({SIDE}) if {SIDE} and not view.trick and {CONTENT} else usual)": RIGHT,
        f"max({SIDE}) if {SIDE} and not view.trick and {CONTENT} else usual": "trump, you need no",
        f"min({SIDE}) if {SIDE} and not view.trick else usual": "you still need a trick",
        "usual": "So lead the",
        f"min({SIDE}) if not view.trick and {CONTENT} else usual": "That list is empty",
        f"min({SIDE}) if {SIDE} and view.trick == [] and {CONTENT} else usual": "never equal to []",
        f"min({SIDE}) if {SIDE} and not view.trick and {JUST_MADE} else usual": "bid 0, and have",
    },
    "12c": {
        "comb(cards, trumps) * comb(51 - cards, 12 - trumps) / comb(51, 12)": RIGHT,
        "round(comb(12, trumps) * comb(39, cards - trumps) / comb(51, cards), 3)": RIGHT,
        "oh.trump_length_odds(cards)[trumps]": RIGHT,
        "comb(13, trumps) * comb(39, cards - trumps) / comb(52, cards)": "There are 12 trumps",
        "comb(12, trumps) / comb(51, cards)": "fill the other places",
        WAYS: "the answer is 0.2568, but yours gives 603,174.",
        "1 / comb(51, cards)": "yours gives 0.0000004257.",
        f"100 * {WAYS} / comb(51, cards)": "a percentage",
        f"{WAYS} // comb(51, cards)": "Divide with /",
        f"comb(51, cards) / ({WAYS})": "upside down",
        f"{WAYS} / comb(51, trumps)": "All the hands are comb(51, cards)",
        f"{WAYS} / 51": "All the hands are comb(51, cards)",
        f"{WAYS} / comb(51, 5)": "For 0 trumps in a hand of 1",
        f"round({WAYS} / comb(51, cards), 2)": "Do not round",
    },
    "12g": {
        f"no_heart / comb(unseen, cards) - {NEITHER} / comb(unseen, cards)": RIGHT,
        f"no_heart / comb(unseen, cards) * (1 - {NEITHER} / no_heart)": RIGHT,
        f'__import__("fractions").Fraction(no_heart - {NEITHER}, comb(unseen, cards))': RIGHT,
        f"no_heart - {NEITHER}": "a count of hands",
        f"no_heart - {NEITHER} / comb(unseen, cards)": "in brackets",
        f"{NEITHER} / comb(unseen, cards)": "They are harmless",
        f"(no_heart - {NEITHER}) / comb(46, 5)": "For 3 cards each",
        f"(no_heart - {NEITHER}) / comb(51, cards)": "all her hands",
        "no_heart * (1 - comb(unseen - trumps, cards) / (n := comb(unseen, cards))) / n": "cannot",
    },
    "13d": {
        "(product / sum(product)).round(3)": RIGHT,
        "product.to_numpy() / product.sum()": RIGHT,
        "(product / product.sum()).sort_values()": RIGHT,
        "(product / sum(product)).round(2)": "Do not round",
        "(each / product.sum() for each in product)": "Give back a column",
        "(product / product.sum()).to_dict()": "Give back a column",
        "(product / product.sum()).reset_index(drop=True)": "the names of the rows",
        "product / 0.2": "the sum of those products",
        "[each / product.sum() for each in product]": RIGHT,
        "table.assign(posterior=product / product.sum())": "a whole table",
        "product.sum()": "one probability for each row",
        "product / table.likelihood.sum()": "the sum of those products",
    },
    "16a": {
        "list(set(oh.DECK) - {*view.hand, view.upcard})": RIGHT,
        "oh.hand([c for c in oh.DECK if c not in [*view.hand, view.upcard]])": RIGHT,
        "set(oh.DECK) - {*view.hand, view.upcard}": "a list",
        "[c for c in oh.DECK if c != view.hand and c != view.upcard]": "so nobody else can",
        "[c for c in oh.DECK if c not in view.hand or c != view.upcard]": "the turned card",
        "[c for c in oh.DECK if c not in view.hand and c not in view.upcard]": "For one card",
    },
    "16b": {
        "not club(dealt.view()) == bid": RIGHT,
        "bid != club(dealt.view(dealt.turn))": RIGHT,
        "club(dealt) != bid": "round.view()",
        "club(dealt.view()) > bid": "yet you accept",
        "club != bid": "you say no",
        "abs(club(dealt.view()) - bid) == 1": "yet you accept",
        "dealt.turn < 3 and club(dealt.view()) != bid": "yet you accept",
    },
    "16c": {
        "now.after(club(now.view(now.turn)))": RIGHT,
        "now.after(str(club(now.view())))": RIGHT,
        "now.after(club(now))": "round.view()",
        "club(now.view())": "AttributeError",
        "now": "never ends",
        "now.after(max(now.legal_moves()))": "when club plays every card",
    },
    "16d": {
        "scores.sum().idxmax()": RIGHT,
        "max(scores, key=lambda card: scores[card].mean())": RIGHT,
        "oh.card(scores.mean().idxmax())": RIGHT,
        "scores.mean().max()": "not its figure",
        "scores.median().idxmax()": "the best on average is 3♥",
        "scores.mean().idxmin()": "the best on average",
    },
    "16e": {
        f'({LINK}, box.observe(react, names="value"), {BOX})[-1]': RIGHT,
        f'({LINK}, box.observe(react, "value"), widgets.VBox([box, slider]))[-1]': RIGHT,
        f"({LINK}, {BOX})[-1]": "observe one of them",
        f'({LINK}, [w.observe(react, "value") for w in (slider, box)], {BOX})[-1]': "once for each",
        "slider": "widgets.HBox",
        f"({LINK}, slider.observe(react), {BOX})[-1]": "more than the value",
        f'({LINK}, slider.observe(react("value")), {BOX})[-1]': "Do not call react",
        f'({LINK}, slider.observe(lambda c: react(c.new), "value"), {BOX})[-1]': "whole change",
        f'({LINK}, slider.observe(react, "value"), [slider, box])[-1]': "widgets.HBox",
    },
}


@pytest.mark.parametrize("name", TASKS)
def test_plausible_answers_are_accepted_or_explained(name):
    assert len(PLAUSIBLE[name]) >= 5
    for blank, told in PLAUSIBLE[name].items():
        assert told in handed_in(name, TASKS[name].starter.replace("...", blank)).message, blank


def test_a_lesson_runs_on_the_learner_s_function_only_once_it_is_right():
    def right(chance, deals):
        return (chance * (1 - chance) / deals) ** 0.5

    assert oh.yours_or_ours("5d", {"standard_error": right}) is right
    for names in ({}, {"standard_error": max}):
        assert oh.yours_or_ours("5d", names)(0.5, 100) == 0.05
        assert names.get("standard_error") in (None, max)
    with pytest.raises(oh.OhHellError, match="globals"):
        oh.yours_or_ours("5d", right)
    with pytest.raises(oh.OhHellError, match="no function"):
        oh.yours_or_ours("5a", {})


def count_trumps(view):
    return sum(card.suit == view.trump for card in view.hand)


def test_a_verdict_can_be_asserted_and_reads_as_its_message():
    right, wrong = oh.check(" 11A", count_trumps), oh.check("11a", lambda view: 9)
    assert (bool(right), right.passed, bool(wrong), wrong.passed) == (True, True, False, False)
    assert str(right) == repr(right) == right.message
    assert str(AssertionError(wrong)).endswith("yours gives 9.")


@pytest.mark.parametrize("answer", [count_trumps, lambda view: 9, lambda view: sys.exit(3), ...])
def test_the_panel_gives_the_same_verdict_and_alone_records_it(answer, learners_folder):
    result = oh.check("11a", answer)
    assert not learners_folder.exists()
    panel = oh.exercise("11a", answer)
    assert (panel.passed, panel.message) == (result.passed, result.message)
    assert ("exercise 11a" in panel.done()) == (answer is count_trumps)


def test_a_check_can_be_interrupted():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        oh.check("11a", interrupted)


def test_only_an_exercise_in_python_can_be_checked():
    with pytest.raises(oh.OhHellError, match=r"5a is answered in its panel.* are 5b, 5d, "):
        oh.check("5a", count_trumps)


def test_a_check_loads_no_widgets():
    script = "import sys, ohhell_lab as oh; oh.check('11a', len); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"ipywidgets", "anywidget", "IPython"} & set(loaded)
