"""Lessons 12 and 13: counting hands, and Bayes."""

from ...rules.reading.spelling import hand
from ..make_question import make_question
from ..question import Question, Spread

_SMALL_TRUMP = Spread("Turned up", hand("AS"), ("trump",)), Spread("Your hand", hand("6S"))

QUESTIONS: dict[str, Question] = {
    "12a": make_question(
        "You are dealt five cards. How often is at least one suit missing from your hand?",
        "About 3 times in 4",
        choices=["About 1 time in 4", "About half the time", "About 3 times in 4"],
        why=(
            "Having none of some suit is the usual thing: it is so for 74% of five-card hands. "
            "This lesson shows how such things are counted."
        ),
        guess=True,
    ),
    "12b": make_question(
        "How many different two-card hands can be made from these five cards?",
        "10",
        slips={
            "20": "That counts each hand twice: ace then king, and king then ace.",
            "25": "The second card cannot be the same as the first.",
        },
        why="5 × 4 ways to pick two in order, and each hand comes up in 2 orders.",
        hints=[
            "How many choices for the first card? And then for the second?",
            "Does the order matter?",
        ],
        spreads=(Spread("The cards", hand("♠AKQJT")),),
    ),
    "12d": make_question(
        "Spades are trump, and one is turned up. You are dealt three cards. What is the "
        "probability that you hold at least one trump? Give it to the nearest per cent.",
        "56%",
        slips={
            "44%": "That is the probability of no trump. You want its complement.",
            "71%": "Adding 12/51 three times counts a hand with two trumps twice.",
            "43%": "That is exactly one trump. Two or three would do as well.",
        },
        within=0.0049,
        why="comb(39, 3) / comb(51, 3) is 44%, and the rest of the hands hold a trump.",
        hints=[
            "Count the hands with no trump: all three come from the 39 side cards.",
            "Take it from 1.",
        ],
    ),
    "12f": make_question(
        "Ada’s five cards come from the 46 that you cannot see. What is the probability that she "
        "has no heart? Give it to the nearest per cent.",
        "24%",
        slips={
            "76%": "That is its complement: the probability that she has a heart.",
            "26%": "Close. Each card dealt leaves one fewer: 35 of 46, then 34 of 45.",
            "21%": "That counts from 51 cards, but you can see five more of them.",
            "17%": "You hold two of the hearts, so only 11 are among the 46.",
            "20%": "That is no heart and a trump as well. For now, ask only about the hearts.",
        },
        within=0.0049,
        why="35 of the 46 are not hearts, so it is comb(35, 5) / comb(46, 5).",
        hints=[
            "How many of the 46 are not hearts? All five of hers must come from those.",
            "It is 35/46 × 34/45 × 33/44 × 32/43 × 31/42.",
        ],
        spreads=(
            Spread("Turned up", hand("5S"), ("trump",)),
            Spread("Your hand", hand("♠K7 ♥A4 ♣9")),
        ),
    ),
    "12e": make_question(
        "Seven cards each, and you lead the A♥ at the first trick. When is it more likely that all "
        "three opponents must follow suit?",
        "When it is your only heart",
        choices={
            "When it is your only heart": "",
            "When you hold five hearts": "Every heart that you hold is one that they cannot.",
            "It is the same: their cards are random": "Random, but only from the cards left.",
        },
        why=(
            "A lone ace leaves twelve hearts for the others, and five leave only eight. So an ace "
            "in a long suit is in far more danger."
        ),
        hints=["Read along the line for seven cards in the chart."],
    ),
    "13a": make_question(
        "One card each. Before anybody bids, your 6♠ wins 63% of the time. Bo, a careful player, "
        "bids first and says 1. How often does it win now?",
        "About 20%",
        choices=["Still 63%: no card has moved", "About 45%", "About 20%"],
        why="One word from Bo has turned a clear bid of 1 into a clear bid of 0.",
        spreads=_SMALL_TRUMP,
        guess=True,
    ),
    "13b": make_question(
        "Take that last step yourself. After his bid of 1, what is the probability that Bo "
        "holds a lower trump?",
        "30%",
        slips={
            "6%": "That is prior × likelihood. Now divide by the total of that column.",
            "75%": "That is the likelihood: how often he bids 1 if he holds one.",
            "8%": "That is the prior, from before he spoke.",
            "36%": "He would not bid 1 with the 2♠, so only three of the four count.",
            "70%": "That is the probability of a higher trump.",
        },
        within=0.0049,
        why="The products are 7/50, 3/50 and 0, which add up to 10/50. So it is 3 in 10.",
        hints=[
            "Add up the last column. That is how often he bids 1.",
            "What share of that total is in the row for a lower trump?",
        ],
    ),
    "13c": make_question(
        "Suppose that Bo bids 0 instead. He does that with the 2♠, and with every side card. "
        "What is the probability now that he holds a side card?",
        "97.5%",
        slips={
            "78%": "That is the prior. His bid has ruled some cards out.",
            "100%": "Nearly. There is one trump with which he bids 0.",
            "2.5%": "That is the probability of the 2♠.",
        },
        within=0.0051,
        why=(
            "39 of the 40 cards that fit. None of the 40 beats you, so only the other two can: "
            "your chance rises from 63% to 73%."
        ),
        hints=[
            "His likelihoods are now 0, 1/4 and 1.",
            "Or just count the cards that fit his bid.",
        ],
    ),
    "13e": make_question(
        "Bo slips only one time in five. Why does that more than double your chance after his "
        "bid of 1?",
        "Side cards are so common that a few slips count for a lot",
        choices={
            "Side cards are so common that a few slips count for a lot": "",
            "He plays his card badly too": "With one card, nobody has any choice in the play.",
            "The priors have changed": "The deal is the same. Only the likelihoods changed.",
        },
        why=(
            "A fifth of 39 side cards is 7.8, and four fifths of 7 higher trumps is only 5.6. "
            "Forgetting how common something is to begin with is called the base rate fallacy."
        ),
        hints=["Picture 50 deals. In how many does he hold a side card, and yet bid 1?"],
    ),
}
