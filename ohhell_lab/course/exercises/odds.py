"""Lessons 4 to 7: the odds."""

from ...rules.reading.spelling import hand
from ..make_question import make_question
from ..question import Question, Spread


def _holding(held: str, upcard: str) -> tuple[Spread, ...]:
    return Spread("Turned up", hand(upcard), ("trump",)), Spread("Your hand", hand(held))


QUESTIONS: dict[str, Question] = {
    "4a": make_question(
        "Four players, one card each. You will lead. Is this ace more likely to win or to lose?",
        "To lose",
        choices=["To win, nearly always", "To win, but only just", "To lose"],
        why=(
            "Any trump at all beats it, and there are three chances for one to turn up. By the end "
            "of this lesson you will know exactly how often."
        ),
        spreads=_holding("AH", "5S"),
        guess=True,
    ),
    "4b": make_question(
        "How many of the 50 unseen cards can beat yours?",
        "3",
        slips={
            "4": "Four trumps are higher, but you can see one of them.",
            "12": "Only the trumps above yours can beat it.",
        },
        why="The ace, queen and jack of spades. The king is on the table, where it can do no harm.",
        hints=["Only a higher trump beats a trump. Name them.", "Look at the turned card."],
        spreads=_holding("10S", "KS"),
    ),
    "4c": make_question(
        "You lead this ace. How many of the 50 unseen cards would lose to it?",
        "38",
        slips={
            "12": "That is how many beat it. How many are left?",
            "37": "There are 13 spades, but one is the turned card, which is not among the 50.",
            "50": "It beats every heart, but not a trump.",
        },
        why="Only the 12 unseen trumps can beat it, which leaves 38.",
        hints=["Which cards can beat an ace that is led?", "How many trumps are unseen?"],
        spreads=_holding("AH", "5S"),
    ),
    "4d": make_question(
        "You lead the A♥ again, and spades are trump. What is the chance that it wins? "
        "Give it to the nearest per cent.",
        "43%",
        slips={
            "76%": "That gets it past one player. There are three.",
            "57%": "That is the chance that it loses.",
            "44%": "Close. Each harmless card dealt leaves one fewer: 38 of 50, then 37 of 49.",
        },
        within=0.0049,
        why="38/50 × 37/49 × 36/48 is about 0.43.",
        hints=[
            "The first opponent is harmless 38 times in 50.",
            "Then 37 in 49, and 36 in 48. Multiply.",
        ],
        spreads=_holding("AH", "5S"),
    ),
    "4e": make_question(
        "Play 21 rounds with the same card. How many must it win for “always bid 1” and "
        "“always bid 0” to score exactly the same?",
        "10",
        slips={
            "11": "Then bidding 1 scores 11 × 11 = 121, and bidding 0 scores 10 × 10 = 100.",
            "10.5": "Half would be right if both bids paid the same. But 1 pays 11.",
        },
        why=(
            "Ten wins at 11 points is 110, and so is eleven losses at 10. The threshold is 10/21, "
            "or 47.6%: bid 1 whenever your chance is above that."
        ),
        hints=[
            "Bidding 1 earns 11 for each win. Bidding 0 earns 10 for each loss.",
            "Try 9 wins: 99 against 120. Try a few more.",
        ],
    ),
    "4f": make_question(
        "The ace of spades is turned up, at a table of four, and you bid first. Which is the "
        "lowest of these trumps that is worth a bid of 1?",
        "3♠",
        choices={
            "9♠": "It is worth a bid of 1, but so is a lower one.",
            "6♠": "It is worth a bid of 1, but so is a lower one.",
            "3♠": "",
            "2♠": "It wins 46.6% of the time, which is just under the threshold.",
        },
        why=(
            "The three wins 50.4% of the time. For the first bidder, every trump but the very "
            "lowest is worth a bid of 1. Once somebody else has bid 1, a small trump is not."
        ),
        hints=["Set the explorer’s turned card to the A♠.", "Look for the last starred spade."],
        spreads=(Spread("Turned up", hand("AS"), ("trump",)), Spread("Which one?", hand("♠9632"))),
    ),
    "4g": make_question(
        "A blind round. Ada will lead, and you cannot see your own card. How many of the 48 "
        "unseen cards would win the trick for you?",
        "14",
        slips={
            "12": "Those are the trumps. Could a heart win too?",
            "2": "Those are the hearts. Could a trump win too?",
            "15": "One of the thirteen trumps is the turned card.",
        },
        why=(
            "Twelve trumps, and the king and ace of hearts. 14 in 48 is 29%, so you would like to "
            "bid 0, unless the others’ bids tell you more."
        ),
        hints=["Which card is winning so far?", "Count the hearts that beat it, then the trumps."],
        spreads=(
            Spread("Turned up", hand("5S"), ("trump",)),
            Spread(
                "On their foreheads", (*hand("QH"), *hand("AD"), *hand("4C")), ("Ada", "Bo", "Cy")
            ),
        ),
    ),
    "5a": make_question(
        "A card wins exactly 43% of the time. You deal it 100 times and count its wins. "
        "How often will your count be 42, 43 or 44?",
        "About one time in four",
        choices=["Nearly always", "About half the time", "About one time in four"],
        why=(
            "A hundred deals feels like a lot, but counts as far out as 35 or 51 are nothing "
            "unusual."
        ),
        guess=True,
    ),
    "5g": make_question(
        "Which power would make the last column nearly the same for every number of deals?",
        "0.5",
        choices={
            "0.25": "Then the column still falls as the deals grow.",
            "0.5": "",
            "1": "Then the column climbs. The spread shrinks more slowly than that.",
            "2": "Then the column shoots up. Try a smaller power.",
        },
        why=(
            "A power of 0.5 is a square root. The spread is a fixed number divided by the square "
            "root of the deals."
        ),
        hints=[
            "From row to row the spread halves, so deals ** power must double.",
            "The deals grow four times. Which power turns 4 into 2?",
        ],
    ),
    "5c": make_question(
        "2,500 deals pin a chance down to within 2 percentage points. How many deals would pin "
        "it down to within 1?",
        "10,000",
        slips={
            "5,000": "Twice the deals does not halve the error. Look at the table again.",
            "1,250": "Fewer deals would make the error bigger.",
        },
        why="Half the error costs four times the deals. A tenth of it costs a hundred times.",
        hints=[
            "In the table above, what happens to the spread from 100 deals to 400?",
            "It halves.",
        ],
    ),
    "5e": make_question(
        "Counting says 43.0%. A friend’s simulation of a million deals says 46.6% ± 0.1%. What "
        "should they do?",
        "Look for a mistake",
        choices={
            "Nothing: simulations are always a little off": (
                "They are seldom off by more than their ±. This is off by 36 times as much."
            ),
            "Run ten million deals": "More deals shrink the luck, but this gap is not luck.",
            "Look for a mistake": "",
        },
        why=(
            "The ± allows for bad luck and nothing else. A program that forgets one "
            "trump will give the wrong answer with great precision."
        ),
        hints=["How big is the gap?", "How does that compare with the ±?"],
    ),
    "6a": make_question(
        "Five cards each, four players. On average, how many more tricks does a hand with three "
        "trumps take than a hand with two?",
        "Most of a trick",
        choices={
            "Hardly any": "Compare the two squares: the gap is bigger than that.",
            "Most of a trick": "",
            "About two": "One card can win only one trick. Compare the two squares.",
        },
        why="Read on along that row, and every extra trump adds about the same.",
        hints=["Find the row for five cards, and take one square away from the next."],
    ),
    "6b": make_question(
        "Four club bots play. Which hand takes more tricks, on average?",
        "3 cards, all 3 trumps",
        choices={
            "3 cards, all 3 trumps": "",
            "10 cards, 2 of them trumps": "More cards, but compare the two squares on the map.",
        },
        why=(
            "In a ten-card hand two trumps is fewer than your share, so the others can outlast you."
        ),
        hints=["Set the hand size to 3 and the trumps to 3. Then try 10 and 2."],
    ),
    "6c": make_question(
        "Four club bots play with seven cards each. A hand has no trumps at all. "
        "What is its most likely number of tricks?",
        "0",
        choices={
            "0": "",
            "1": "That happens, but it is not the tallest bar.",
            "2": "That would be a fair share, but a hand with no trumps is far below fair.",
        },
        why="With no trumps, even your aces can be trumped, and you rarely get the lead.",
        hints=["Set the hand size to 7 and the trumps to 0.", "Look for the tallest bar."],
    ),
    "6e": make_question(
        "Going from three cards to ten, which card gains the most?",
        "A side ace",
        choices={
            "The ace of trumps": "It always wins, so it has nothing to gain.",
            "A small trump": "It wins by trumping, and a big hand must follow suit for longer.",
            "A side ace": "",
        },
        why="In a big hand its suit is sure to be led, and the others usually have to follow.",
        hints=["Test the first saying above, and look at its figures."],
    ),
    "6f": make_question(
        "Five cards each, and you bid first. Count this hand, and then find it in the atlas "
        "above. What do they say?",
        "Both say 2",
        choices={
            "Both say 1": "The king and the 5 of trumps are 1½ already, and there is an ace too.",
            "Both say 2": "",
            "The scale says 2, and the atlas 3": (
                "That square is for two high trumps. The 5 is not high."
            ),
        },
        why=(
            "It counts 1 + ½ + ½. Where the two differ, trust the atlas, unless its square is "
            "dashed: that marks a close choice, so keep your count."
        ),
        hints=["Find the row “2 trumps, 1 high”. The ace is its one side winner."],
        spreads=_holding("♠K5 ♥A8 ♦6", "3S"),
    ),
    "7a": make_question(
        "Five cards each. Ada bids first, and says 3. How many trumps would you guess she holds?",
        "About three",
        choices=["About one, like anybody", "About two", "About three"],
        why=(
            "An average hand has little more than one. With a single word, Ada has told you where "
            "three of the twelve trumps are."
        ),
        guess=True,
    ),
    "7c": make_question(
        "You hold these cards, and bid third. When is a bid of 3 most likely to be made?",
        "After 0 and 0",
        choices={
            "After 0 and 0": "",
            "After 2 and 2": (
                "They have claimed four of the five tricks, and hold the trumps to do it."
            ),
            "The same either way: my cards have not changed": (
                "Your cards have not. What you know about theirs has."
            ),
        },
        why="Two zeros mean that those players have few trumps, and will be trying to lose.",
        hints=[
            "Type 0 0 as the earlier bids in the explorer, and look at the bar for 3.",
            "Now try 2 2.",
        ],
        spreads=_holding("♠J4 ♥A ♦K4", "3S"),
    ),
    "7e": make_question(
        "Five cards each, and you bid third, after 0 and 0. Count, and then listen. "
        "What do you bid?",
        "2",
        choices={
            "1": "That is right if you have heard nothing. But they are well short of their share.",
            "2": "",
            "3": "Listening moves your count by half a trick, and this hand counts only 1½.",
        },
        why=("It counts 1½, and their bids were low, so round up. After 2 and 2, you would bid 1."),
        hints=["The jack of trumps is 1, and a side ace is ½.", "Their fair share is 2½ tricks."],
        spreads=_holding("♠J ♥A9 ♦83", "3S"),
    ),
    "7d": make_question(
        "Three cards each, and you bid third, after 1 and 1. What do you bid?",
        "2",
        choices={
            "1": "You cannot win fewer than two tricks with these cards.",
            "2": "",
            "3": "They expect tricks, and your two of diamonds is no match for them.",
        },
        why=(
            "Only one trick seems to be left, but bids are evidence about doubtful cards, and the "
            "top two trumps are not in doubt. One of the others is going to be disappointed."
        ),
        hints=[
            "Which of these cards could possibly lose?",
            "Put the hand in the explorer and try some bids.",
        ],
        spreads=_holding("♠AK ♦2", "3S"),
    ),
}
