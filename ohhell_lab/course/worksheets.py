"""The worksheet and exit quiz of each lesson plan. A seed gives each class its own numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from secrets import randbelow

from ..odds.one_card.chance import one_card_odds
from ..rules.cards import DECK, Card
from ..rules.reading.arguments import one_of
from ..rules.reading.limits import seed_or_fresh
from .dice import Dice
from .drills import DRILLS
from .make_question import make_question
from .question import Question, Spread

Maker = Callable[[Dice], Question]


def _card_and_upcard(rng: Dice, trump: bool) -> tuple[Card, Card, int, tuple[Spread, ...]]:
    """And how many of the 50 unseen cards would beat it when it is led."""
    upcard = rng.choice(DECK)
    mine = rng.choice(
        [c for c in DECK if (c.suit == upcard.suit) == trump and c != upcard and 6 < c.rank < 13]
    )
    unseen = [card for card in DECK if card not in (mine, upcard)]
    beaters = sum(c > mine if c.suit == mine.suit else c.suit == upcard.suit for c in unseen)
    return mine, upcard, beaters, (Spread("Turned up", (upcard,)), Spread("You lead", (mine,)))


def _count_beaters(rng: Dice) -> Question:
    mine, upcard, beaters, spreads = _card_and_upcard(rng, trump=False)
    return make_question(
        "One card each. Of the 50 cards that you cannot see, how many would beat yours?",
        str(beaters),
        slips={str(beaters + 1): "The turned card is a trump, but nobody holds it."},
        why=f"The 12 unseen {upcard.suit.word}, and the {beaters - 12} higher {mine.suit.word}.",
        spreads=spreads,
    )


def _one_opponent(rng: Dice) -> Question:
    _, _, beaters, spreads = _card_and_upcard(rng, trump=rng.random() < 0.5)
    safe = 50 - beaters
    return make_question(
        "One card each, and just one opponent. What is the chance that you win?",
        f"{safe}/50",
        slips={f"{safe + 2}/52": "Two cards are known, so the opponent holds one of 50."},
        why=f"{beaters} of the 50 unseen cards beat yours and {safe} do not: {safe / 50:.0%}.",
        spreads=spreads,
    )


def _three_opponents(rng: Dice) -> Question:
    mine, upcard, beaters, spreads = _card_and_upcard(rng, trump=rng.random() < 0.5)
    safe, chance = 50 - beaters, float(one_card_odds(mine, upcard))
    return make_question(
        "One card each, and three opponents. What is the chance that you win, as a percentage?",
        f"{chance:.1%}",
        slips={f"{(safe / 50) ** 3:.2%}": "Close, but a dealt card cannot be dealt again."},
        why=f"All three must miss: {safe}/50 × {safe - 1}/49 × {safe - 2}/48.",
        spreads=spreads,
    )


def _expected_points(rng: Dice) -> Question:
    percent = rng.choice([20, 30, 40, 60, 70, 80])
    one, zero = 11 * percent / 100, (100 - percent) / 10
    return make_question(
        f"Your one card wins {percent}% of the time. A made bid of 1 scores 11, a made 0 scores "
        "10, and a miss nothing. What does the better bid score, on average?",
        f"{max(one, zero):g}",
        slips={f"{min(one, zero):g}": "That is the other bid’s average."},
        why=(
            f"Bidding 1 gives 11 × {percent}% = {one:g}. Bidding 0 gives 10 × {100 - percent}% = "
            f"{zero:g}."
        ),
    )


def _pooling(rng: Dice) -> Question:
    few, many = rng.choice([5, 10]), rng.choice([20, 40])
    lucky, usual = few - rng.randint(1, 2), many * 2 // 5 + rng.randint(-2, 1)
    together, averaged = Fraction(lucky + usual, few + many), (lucky / few + usual / many) / 2
    return make_question(
        f"Ada’s card wins {lucky} of {few} deals. The same card wins {usual} of Bo’s {many}. "
        "What is the best estimate of its chance, as a percentage?",
        f"{float(together):.0%}",
        slips={
            f"{averaged:.0%}": "That averages the two shares, as if they had dealt equally often."
        },
        why=f"Pool the deals: {lucky + usual} wins in {few + many}.",
    )


def _due_a_win(rng: Dice) -> Question:
    same = "The same as ever"
    return make_question(
        f"A card that wins 43% of deals has just lost {rng.randint(4, 7)} in a row. The deck is "
        "shuffled well. What is its chance in the next deal?",
        same,
        choices={
            "Higher": "The cards have no memory: a run is diluted by later deals, never repaid.",
            same: "",
            "Lower": "The chance was counted, so a run of bad luck tells us nothing new.",
        },
        why="Every shuffle starts afresh.",
    )


def _error_of_a_run(rng: Dice) -> Question:
    share, deals = rng.choice([0.1, 0.2, 0.5, 0.8]), rng.choice([100, 400, 2_500, 10_000])
    error = 100 * sqrt(share * (1 - share) / deals)
    return make_question(
        f"A card wins {round(share * deals):,} of {deals:,} simulated deals. The standard error is "
        "√(p × (1 − p) ÷ n). What is it here, in percentage points?",
        f"{error:.3g}",
        slips={f"{error / 100:.3g}": "That is the error as a fraction. Multiply by 100."},
        why=f"p is {share:g}, so the 95% interval is about {share:.0%} ± {2 * error:.3g}.",
    )


def _deals_needed(rng: Dice) -> Question:
    deals, times = rng.choice([200, 500, 1_000, 3_000]), rng.choice([2, 3, 5, 10])
    return make_question(
        f"You ran {deals:,} deals. How many do you need for an error {times} times smaller?",
        f"{deals * times**2:,}",
        slips={f"{deals * times:,}": "The error shrinks only with the square root of the deals."},
        why=f"{times}² = {times**2} times as many.",
    )


def _luck_or_bug(rng: Dice) -> Question:
    errors, error = rng.choice([0.5, 1, 6, 9]), rng.choice([0.2, 0.4])
    right = "A bug" if errors > 3 else "Luck"
    return make_question(
        f"Counting gives 43.0%. Your simulation gives {43 + errors * error:.1f}%, with a standard "
        f"error of {error} points. What is the likelier reason for the gap?",
        right,
        choices=dict.fromkeys(("Luck", "A bug"), "Measure the gap in standard errors."),
        why=f"The gap is {errors:g} times the standard error. Luck seldom gives more than 2.",
    )


def _spot_the_bug(rng: Dice) -> Question:
    bugs = {
        "[random.choice(unseen) for _ in range(3)]": "One card can be dealt twice",
        "random.sample(oh.DECK, 3)": "The two known cards can be dealt",
        "random.Random(1).sample(unseen, 3)": "Every deal is the same",
    }
    code = rng.choice(list(bugs))
    return make_question(
        f"Inside the loop of a simulation the other three cards are {code}. What is wrong with it?",
        bugs[code],
        choices=list(bugs.values()),
        why="Seed once, outside the loop; then use random.sample on the 50 unseen cards.",
    )


@dataclass(frozen=True)
class Worksheet:
    """The printed questions and exit quiz of one lesson plan."""

    title: str
    questions: tuple[Question, ...]
    exit_quiz: tuple[Question, ...]
    seed: int


def _drills(kinds: str) -> list[Maker]:
    return [DRILLS[kind] for kind in kinds.split()]


PLANS: dict[str, tuple[str, list[Maker], list[Maker]]] = {
    "club-evening": (
        "A first club evening",
        _drills("winner winner legal legal hook hook score over-under"),
        _drills("winner hook score"),
    ),
    "probability": (
        "One card: what are the odds?",
        [
            DRILLS["winner"],
            _count_beaters,
            _one_opponent,
            _three_opponents,
            _three_opponents,
            _pooling,
            _expected_points,
        ],
        [_one_opponent, _due_a_win, _expected_points],
    ),
    "monte-carlo": (
        "Trusting a simulation",
        [
            _three_opponents,
            _pooling,
            _error_of_a_run,
            _error_of_a_run,
            _deals_needed,
            _luck_or_bug,
            _spot_the_bug,
        ],
        [_error_of_a_run, _deals_needed, _luck_or_bug],
    ),
}


def worksheet(plan: str, seed: int | None) -> Worksheet:
    title, questions, quiz = PLANS[one_of(plan, "The plan", PLANS)]
    seed = 1 + randbelow(9_999) if seed is None else seed_or_fresh(seed)
    rng = Dice(seed)
    made = list[Question]()
    answers = set[tuple[Maker, str]]()
    for make in (*questions, *quiz):
        while (make, (question := make(rng)).answer) in answers:
            pass
        answers.add((make, question.answer))
        made.append(question)
    return Worksheet(title, tuple(made[: len(questions)]), tuple(made[len(questions) :]), seed)
