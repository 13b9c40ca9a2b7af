"""Lessons 8 to 11: playing, judging play, and other tables' rules."""

from ...rules.reading.spelling import hand, in_order
from .. import cases
from ..make_question import make_question
from ..question import Question, Spread, as_guess


def _last_to_play(upcard: str, trick: str, held: str) -> tuple[Spread, ...]:
    return (
        Spread("Turned up", hand(upcard), ("trump",)),
        Spread("The trick", tuple(in_order(trick)), ("Ada led", "Bo", "Cy")),
        Spread("Your hand", hand(held)),
    )


def _dealt(upcard: str, held: str) -> tuple[Spread, ...]:
    return Spread("Turned up", hand(upcard), ("trump",)), Spread("Your hand", hand(held))


QUESTIONS: dict[str, Question] = {
    "8a": as_guess(
        make_question(
            "Three cards each. You bid 1, and play last to the first trick. Which card?",
            "K♥",
            choices=["K♥", "10♥", "3♣"],
            why=(
                "The ten would win just as well, but then the king might win a second trick. When "
                "one trick is all you want, pay for it with your most dangerous card."
            ),
            spreads=_last_to_play("5S", "9H 4H 7H", "KH 10H 3C"),
        )
    ),
    "8b": make_question(
        "You bid 1 and have won nothing yet. You play last. Which card?",
        "3♥",
        choices={
            "A♠": "You hold hearts, so you must follow suit.",
            "K♥": "That wins this trick, and the ace of trumps will win another. That is two.",
            "3♥": "",
        },
        why=(
            "The ace of trumps will win whenever it is played, so your one trick is already in the "
            "bank. You have enough, so try to lose every other trick."
        ),
        hints=["Can the ace of spades ever lose?", "So how many other tricks do you want?"],
        spreads=_last_to_play("5S", "9H 4H 7H", "AS KH 3H"),
    ),
    "8c": make_question(
        "You have made your bid, and want no more. You play last, and have no hearts. Which card?",
        "J♠",
        choices={
            "J♠": "",
            "K♦": "That loses, but keeps a trump, which is much more likely to win later.",
            "2♣": "That is your safest card. Keep it for when you need it.",
        },
        why=(
            "Cy has trumped higher, so for once your trump is sure to lose. Chances like this are "
            "rare."
        ),
        hints=["Which card is winning the trick?", "Which of your cards frightens you most?"],
        spreads=_last_to_play("5S", "9H 4H QS", "JS KD 2C"),
    ),
    "8d": make_question(
        "Two cards are left. You need both tricks, and it is your lead. Ada has one small trump "
        "left, and no hearts; nobody else has a trump. Which card?",
        "A♠",
        choices={"A♠": "", "A♥": "Ada has no hearts, so she can trump it."},
        why=(
            "Ada must follow suit with her last trump. After that, nothing can touch the ace of "
            "hearts."
        ),
        hints=["What could beat your ace of hearts?", "Can you force that card out first?"],
        spreads=(Spread("Turned up", hand("5S"), ("trump",)), Spread("Your hand", hand("AS AH"))),
    ),
    "9a": make_question(
        "One card each. Bo bids first, holding the king of trumps. Bo bids 1, and loses to the "
        "ace. In the same position, Cy bids 0, and loses to the ace. Who bid better?",
        "Bo, who scored 0",
        choices=["Bo, who scored 0", "Cy, who scored 10"],
        why=(
            "The king wins 94 times in 100. Bo made a fine bid and was unlucky; Cy made a dreadful "
            "one and got away with it."
        ),
        guess=True,
    ),
    "9b": make_question(
        "A bid of 2 will be made half the time. What are its expected points?",
        "6",
        slips={
            "12": "That is what it scores when it is made. Half the time it scores nothing.",
            "5": "A made bid of 2 scores 10 plus the bid.",
            "1": "Count points, not tricks.",
        },
        why="Half of 12. You will never score 6 in any one round, but that is what it averages.",
        hints=["What does a made bid of 2 score?", "Multiply by the chance."],
    ),
    "9c": make_question(
        "You bid 2, with its 6 expected points, and made it. A bid of 0 had an 80% chance. "
        "How many points did your decision cost?",
        "2",
        slips={
            "0": "You scored well, but that was luck. Compare the expected points.",
            "8": "That is what the zero was worth. How much more is it than 6?",
            "-4": "That compares the result with the zero. Compare the two expectations.",
        },
        why=(
            "The zero was worth 8 and your bid 6. You threw two points away, and luck handed you "
            "six."
        ),
        hints=[
            "What are the expected points of the zero?",
            "The cost is the best choice less yours.",
        ],
    ),
    "9d": make_question(
        "A review says: par +90, luck of the deal −4, luck of the play −19, decisions −2. "
        "You came last. What should you do next time?",
        "Much the same",
        choices={
            "Much the same": "",
            "Bid more cautiously": "Your bids and plays together cost only 2 points.",
            "Work on the 19 points lost in the play": (
                "Those are luck: how the hidden cards fell. Your own play is under “decisions”."
            ),
        },
        why=(
            "You played almost perfectly, and lost. Changing a good method after bad luck makes it "
            "worse."
        ),
        hints=["Which of the four parts was in your hands?", "How big is it, beside the others?"],
    ),
    "9e": make_question(
        "Four identical bots play a whole game of 13 rounds. How far ahead of the last does the "
        "winner usually finish?",
        "About 40 points",
        choices=["About 5 points", "About 15 points", "About 40 points"],
        why=(
            "A little of that comes from who dealt first, and the rest is the luck of the cards. "
            "One evening’s score sheet proves very little."
        ),
        guess=True,
    ),
    "10f": make_question(
        "You bid first, and under classic scoring your best bid is 3. Harsh scoring takes off a "
        "point for each trick that you miss by. Squared scoring pays 10 + bid × bid for a made "
        "bid. Which of them changes your best bid?",
        "Only squared",
        choices=["Only harsh", "Only squared", "Both", "Neither"],
        why=(
            "A made 4 now pays 26, against 19 for a made 3, and that is worth the extra risk. "
            "Harsh takes only a little from either bid."
        ),
        spreads=_dealt("9S", "♠AK5 ♥A2 ♦43"),
        guess=True,
    ),
    "10g": make_question(
        "Four players, and you bid first and lead. With spades as trump, this hand’s best bid is "
        "0. What is it with no trump?",
        "4",
        choices=["0", "2", "4", "7"],
        why="Nobody can trump your hearts now. But you have only three high ones: so why 4?",
        spreads=(Spread("Your hand", hand("♥AKQ54 ♦32")),),
        guess=True,
    ),
    "10h": make_question(
        "With five cards each, four good players make nearly two bids in three. How do nine "
        "players do?",
        "Better: about four in five",
        choices=["Worse: about half", "About the same", "Better: about four in five"],
        why="More opponents make it harder to win a trick, but easier to be right.",
        guess=True,
    ),
    "10d": make_question(
        "At a table of four, the best first bid with this hand is 3. What is it at Broad Street?",
        "2",
        choices={
            "1": "Not so low. Three trumps and two aces are still well above your share.",
            "2": "",
            "3": "With eight opponents, your aces and small trumps win much less often.",
            "4": "There are no more tricks than before, and over twice as many players.",
        },
        why=(
            "A fair share has fallen from 2.5 tricks to 1.1. It is the players that do it: with "
            "two decks and only four players, the best bid is still 3."
        ),
        hints=["Share ten tricks among nine players.", "Is this hand better than most?"],
        spreads=_dealt("3S", "♠K85 ♥A4 ♦A72 ♣93"),
    ),
    "10e": cases.what_is_scored(3, 5, "broad-street", leading=True),
    "10b": make_question(
        "Under harsh scoring a miss by one costs a point. Over 23 one-card rounds, how many must "
        "your card win for “always 1” and “always 0” to score the same?",
        "11",
        slips={
            "12": "Then bidding 1 scores 132 − 11, and bidding 0 scores 110 − 12.",
            "10": "Then bidding 1 scores 110 − 13, and bidding 0 scores 130 − 10.",
        },
        why=(
            "Both score 109. The threshold moves from 47.6% to 11/23, or 47.8%. Either bid "
            "can miss, so the penalty falls on both, and nearly cancels out."
        ),
        hints=[
            "Bidding 1 gains 11 for a win, and loses 1 for a loss.",
            "Bidding 0 gains 10 for a loss, and loses 1 for a win. Try a number near half.",
        ],
    ),
    "10a": make_question(
        "Four club bots play one-card rounds. If you take away the hook, who gains most?",
        "The dealer, by about 5 points a round",
        choices=[
            "Everybody, about equally",
            "The dealer, by about 1 point a round",
            "The dealer, by about 5 points a round",
        ],
        why=(
            "With one card there are only two bids, so whenever one is barred the dealer has no "
            "choice at all. That is why some tables use the hook only in bigger hands."
        ),
        guess=True,
    ),
    "10c": make_question(
        "Four equal bots play the classic game of 13 rounds, 4,000 times. The first dealer wins "
        "only about one game in six. What is the cause?",
        "It deals both of the one-card rounds",
        choices={
            "Luck: 4,000 games are too few": "Luck would move its share by only about 1 in 100.",
            "It deals both of the one-card rounds": "",
            "Dealing first is always bad": (
                "When the hands go down and then up, the first dealer wins its full share."
            ),
        },
        why=(
            "With four players, whoever deals the first round deals the last too, and the hook "
            "costs most with one card. Using the hook only from three cards helps, but the seats "
            "are still not level. The fair cure is to draw for the first deal."
        ),
        hints=["Who deals rounds 1, 5, 9 and 13?", "When does the hook hurt most?"],
    ),
    "11d": make_question(
        "You try twenty small changes to your bot, all on the same 1,000 deals. The best beats "
        "club by 0.05 ± 0.08 (95%). What have you shown?",
        "Nothing yet",
        choices={
            "That it is better than club": (
                "The edge is smaller than its own ±, and it is the luckiest of twenty."
            ),
            "That it is exactly as good as club": (
                "It might be a little better, or quite a bit worse."
            ),
            "Nothing yet": "",
        },
        why=(
            "The best of twenty tries is partly the luckiest. Test the winner on deals that it has "
            "never met, and on many more of them."
        ),
        hints=[
            "Is 0.05 big or small beside 0.08?",
            "Would the best of twenty equal bots score zero?",
        ],
    ),
}
