"""Every exercise in the course, named by its lesson and a letter."""

from dataclasses import replace

from ..rules.errors import one_of
from ..rules.spelling import hand
from . import cases
from .question import Question, Spread, options


def _guess(question: Question) -> Question:
    return replace(question, guess=True, hints=())


EXERCISES: dict[str, Question] = {
    "0a": Question(
        "Ada bids 0 and wins no tricks. Bo bids 3 and wins 4. Who has had the better round?",
        options(
            "Ada, by ten points",
            ("Bo, by four points", ""),
            ("They are level", ""),
            ("Ada, by ten points", ""),
        ),
        "Only an exact bid scores. That is why you will sometimes throw an ace away with joy.",
        guess=True,
    ),
    "1a": _guess(cases.who_wins(["9H", "AS", "JH", "4H"])),
    "1b": _guess(cases.who_wins(["7C", "AC", "2D", "KC"], "9D")),
    "1c": cases.who_wins(["KH", "5S", "AH", "8S"], "QS"),
    "1d": cases.who_wins(["3C", "AD", "KH", "QD"], "6S"),
    "1e": cases.what_is_legal("♠A7 ♥3 ♦K9", ["10H", "4S"], "2S"),
    "2a": Question(
        "One card each. Clubs are trump, and this is your hand. What should you bid?",
        options(
            "1", ("0", "No card can beat the highest trump, so you would win a trick."), ("1", "")
        ),
        "The ace of clubs is lying on the table, so your king is the highest trump in play. "
        "You could not lose this trick if you tried.",
        ("Which card beats the king of clubs?", "Where is that card now?"),
        (Spread("Turned up", hand("AC"), ("trump",)), Spread("Your hand", hand("KC"))),
    ),
    "2b": Question(
        "Three cards each. The four bids are 1, 1, 0 and 2. Can all four players be exactly right?",
        options(
            "No, never",
            ("Yes, with good play", ""),
            ("Yes, with luck", ""),
            ("No, never", ""),
        ),
        "Between them they have promised four tricks, and there are only three. Everybody can be "
        "right only when the bids add up to the number of tricks.",
        guess=True,
    ),
    "2c": cases.what_is_barred(1, [0, 0, 0]),
    "2d": cases.what_is_barred(5, [2, 3, 1]),
    "2e": cases.what_is_scored(2, 5),
    "3a": Question(
        "A game goes from one card up to a peak of 7, and back to one. How many rounds is that?",
        options(
            "13",
            ("7", "That is only the way up."),
            ("13", ""),
            ("14", "The seven-card round is played once, not twice."),
            ("49", "That is how many cards you will be dealt in the whole game."),
        ),
        "Seven rounds on the way up, and six on the way down.",
        ("Write them out: 1, 2, 3…", "After the round of 7 comes a round of 6."),
    ),
    "3b": Question(
        "Four players are dealt 13 cards each from one deck. What is trump?",
        options(
            "Nothing",
            ("Spades", "No suit has a standing claim. Trump comes from the turned card."),
            ("The same as last round", "Trump lasts for one round only."),
            ("Nothing", ""),
        ),
        "All 52 cards are dealt, so none is left to turn up, and the round has no trump.",
        ("How many cards is 4 × 13?", "How many are left to turn up?"),
    ),
    "3c": Question(
        "You bid 0. You play last to this trick, and hearts were led. Which card do you play?",
        options(
            "K♥",
            ("K♥", ""),
            ("2♥", "It loses this trick, but leaves you holding a king that may well win later."),
            ("5♣", "You hold hearts, so you must follow suit."),
        ),
        "Both hearts lose to the ace, so throw away the dangerous one while it is safe to.",
        ("Can either of your hearts win this trick?", "Which would you rather be left with?"),
        (
            Spread("Turned up", hand("4S"), ("trump",)),
            Spread("The trick", (*hand("AH"), *hand("6H"), *hand("9H")), ("Ada led", "Bo", "Cy")),
            Spread("Your hand", hand("KH 2H 5C")),
        ),
        by_card=True,
    ),
    "6a": Question(
        "Five cards each, four players. On average, how many more tricks does a hand with three "
        "trumps take than a hand with two?",
        options(
            "Most of a trick",
            ("Hardly any", ""),
            ("Most of a trick", ""),
            ("About two", ""),
        ),
        "Each extra trump is worth most of a trick. Read along the five-card row of the map below.",
        guess=True,
    ),
    "6b": Question(
        "Four club bots play. Which hand takes more tricks, on average?",
        options(
            "3 cards, all 3 trumps",
            ("3 cards, all 3 trumps", ""),
            ("10 cards, 2 of them trumps", "More cards, but compare the two squares on the map."),
        ),
        "In a ten-card hand two trumps is fewer than your share, so the others can outlast you.",
        ("Set the hand size to 3 and the trumps to 3. Then try 10 and 2.",),
    ),
    "6c": Question(
        "Four club bots play with seven cards each. A hand has no trumps at all. "
        "What is its most likely number of tricks?",
        options(
            "0",
            ("0", ""),
            ("1", "That happens, but it is not the tallest bar."),
            ("2", "That would be a fair share, but a hand with no trumps is far below fair."),
        ),
        "With no trumps, even your aces can be trumped, and you rarely get the lead.",
        ("Set the hand size to 7 and the trumps to 0.", "Look for the tallest bar."),
    ),
}


def exercise(name: str) -> Question:
    return EXERCISES[one_of(name, "The exercise", EXERCISES)]
