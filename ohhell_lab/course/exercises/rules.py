"""Lessons 0 to 3: the rules."""

from ...rules.reading.spelling import hand
from .. import cases
from ..make_question import make_question
from ..question import Question, Spread, as_guess

QUESTIONS: dict[str, Question] = {
    "0a": make_question(
        "Ada bids 0 and wins no tricks. Bo bids 3 and wins 4. Who has had the better round?",
        "Ada, by ten points",
        choices=["Bo, by four points", "They are level", "Ada, by ten points"],
        why="Only an exact bid scores. That is why you will sometimes throw an ace away with joy.",
        guess=True,
    ),
    "1a": as_guess(cases.who_wins(["9H", "AS", "JH", "4H"])),
    "1b": as_guess(cases.who_wins(["7C", "AC", "2D", "KC"], "9D")),
    "1c": cases.who_wins(["KH", "5S", "AH", "8S"], "QS"),
    "1d": cases.who_wins(["3C", "AD", "KH", "QD"], "6S"),
    "1e": cases.what_is_legal("♠A7 ♥3 ♦K9", ["10H", "4S"], "2S"),
    "1f": cases.what_is_legal("♠Q5 ♦J8 ♣2", ["6H", "KH"], "9S"),
    "2a": make_question(
        "One card each. Clubs are trump, and this is your hand. What should you bid?",
        "1",
        choices={"0": "No card can beat the highest trump, so you would win a trick.", "1": ""},
        why=(
            "The ace of clubs is lying on the table, so your king is the highest trump in play. "
            "You could not lose this trick if you tried."
        ),
        hints=["Which card beats the king of clubs?", "Where is that card now?"],
        spreads=(Spread("Turned up", hand("AC"), ("trump",)), Spread("Your hand", hand("KC"))),
    ),
    "2b": cases.what_is_scored(2, 5),
    "2f": make_question(
        "In three rounds you bid 1 and win 1, bid 0 and win 0, then bid 2 and win 3. "
        "What is your total?",
        "21",
        slips={
            "11": "A made zero scores too.",
            "24": "The third round was a miss, so its tricks earn nothing.",
            "33": "The third round was one over, and that is a miss.",
        },
        why="11 for the first round, 10 for the second, and nothing for the third.",
        hints=["Score each round by itself.", "Which rounds were exact?"],
    ),
    "2c": make_question(
        "Three cards each. The four bids are 1, 1, 0 and 2. Can all four players be exactly right?",
        "No, never",
        choices=["Yes, with good play", "Yes, with luck", "No, never"],
        why=(
            "Between them they have promised four tricks, and there are only three. Everybody can "
            "be right only when the bids add up to the number of tricks."
        ),
        guess=True,
    ),
    "2d": cases.what_is_barred(1, [0, 0, 0]),
    "2e": cases.what_is_barred(5, [2, 3, 1]),
    "3a": make_question(
        "A game goes from one card up to a peak of 7, and back to one. How many rounds is that?",
        "13",
        choices={
            "7": "That is only the way up.",
            "13": "",
            "14": "The seven-card round is played once, not twice.",
            "49": "That is how many cards you will be dealt in the whole game.",
        },
        why="Seven rounds on the way up, and six on the way down.",
        hints=["Write them out: 1, 2, 3…", "After the round of 7 comes a round of 6."],
    ),
    "3b": cases.over_or_under(5, [1, 0, 2, 1]),
    "3c": cases.how_to_duck("KH 2H 5C", ["AH", "6H", "9H"], "4S"),
    "3d": make_question(
        "With two rounds left, of 2 cards and then 1, you are behind. What is the most that you "
        "can still score?",
        "23",
        slips={
            "20": "That is two made zeros. A bigger bid earns a little more.",
            "3": "Each made bid earns 10 as well.",
        },
        why=(
            "Bid and win 2 for 12, then bid and win 1 for 11. With two rounds left, a player "
            "must be 24 points ahead to be out of reach."
        ),
        hints=[
            "What is the most for the two-card round alone?",
            "A made bid scores 10 plus the bid.",
        ],
    ),
    "3e": make_question(
        "Four players are dealt 13 cards each from one deck. What is trump?",
        "Nothing",
        choices={
            "Spades": "No suit has a standing claim. Trump comes from the turned card.",
            "The same as last round": "Trump lasts for one round only.",
            "Nothing": "",
        },
        why="All 52 cards are dealt, so none is left to turn up, and the round has no trump.",
        hints=["How many cards is 4 × 13?", "How many are left to turn up?"],
    ),
}
