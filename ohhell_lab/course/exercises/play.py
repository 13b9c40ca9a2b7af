"""Lessons 14 and 15, and one trap from lesson 8. A test holds each move to the adviser."""

from dataclasses import replace

from ...rules.reading.spelling import hand
from ...rules.reading.views import in_a_game
from ...rules.view import View
from ..cases import what_to_play
from ..make_question import make_question
from ..question import Question, Spread, as_guess


def _at(held: str, upcard: str, seat: int, moves: str) -> View:
    return View.from_play(held, upcard=upcard, seat=seat, moves=moves.split())


_BEHIND = in_a_game(_at("AS 7S JD", "3S", 3, "1 1 1"), [85, 50, 55, 80], [])
_AHEAD = in_a_game(_at("KS AH AC", "3S", 2, "1 1"), [75, 50, 80, 55], [])


def _last_round(question: Question, view: View) -> Question:
    turned = Spread("Turned up", hand(str(view.upcard)), ("trump",))
    return replace(question, spreads=(turned, Spread("Your hand", view.hand)), view=view)


QUESTIONS: dict[str, Question] = {
    "8e": what_to_play(
        _at("4D QC 5C", "6D", 0, "1 0 0 0"),
        "5♣",
        {
            "Q♣": "Everybody else bid zero, so they will duck under it. Then your trump wins too.",
            "4♦": "That will probably win, and leave you in the lead with two cards to lose.",
        },
        "When nobody else wants a trick, even a small trump is nearly a sure one. So you have "
        "enough already: get out of the lead with your lowest card.",
        ("Who is going to beat your trump?", "So how many more tricks are you looking for?"),
    ),
    "14a": as_guess(
        what_to_play(
            _at("9S 6D 4D 2D 5C", "QC", 0, "0 1 2 1"),
            "5♣",
            {},
            "Lead your trump, though you want to lose! The others need four tricks, and will be "
            "glad to beat it now. Later, when their trumps are spent, it might win.",
        )
    ),
    "14b": make_question(
        "Ada did not follow to a heart. She bid 2 and has won 2. You have made your bid too, and "
        "hold the top heart. Is it safe to lead it, so that she trumps it?",
        "No: she will not trump",
        choices={
            "Yes: she is void, so she will trump": "She may. Does she want another trick?",
            "Yes: a void player must trump": "Nobody ever has to trump, while they have a choice.",
            "No: she will not trump": "",
        },
        why="A void says what she can do, and her bid says what she wants to do. You need both.",
        hints=["How many more tricks does Ada need?"],
    ),
    "14c": what_to_play(
        _at("KS 3S 9D", "5S", 3, "1 1 1 2 AH 7H 4H"),
        "3♠",
        {
            "K♠": "That wins, but so would the three. Will the three win a trick later?",
            "9♦": "That lets a sure trick go, and you need two.",
        },
        "Win cheaply. The three is as good as the king here, and the king will win another.",
        ("You play last, and have no hearts.", "Which trump has the better chance later on?"),
    ),
    "14d": make_question(
        "You need one trick, and your hope is the K♥. You cannot follow suit, and must discard. "
        "Why is a club a better discard than the 3♥?",
        "If the A♥ is played, the three can go under it",
        choices={
            "The three might win a trick": "That would be a second trick, which you do not want.",
            "If the A♥ is played, the three can go under it": "",
            "It makes a void in clubs": "You would have three clubs left, and no trump to use.",
        },
        why=(
            "Guard your winner. A king on its own must be played to the first heart trick, even if "
            "the ace or a trump is already there."
        ),
        hints=["Suppose that the king is your only heart, and Ada leads the ace."],
        spreads=(
            Spread("Turned up", hand("5S"), ("trump",)),
            Spread("Your hand", hand("♥K3 ♣8742")),
        ),
    ),
    "15a": _last_round(
        make_question(
            "The last round. You have 80, Ada has 85, and the others are far behind. All three "
            "have bid 1, so 0 is barred. A bid of 1 scores most on average. Which bid wins the "
            "game most often?",
            "2",
            choices=["1", "2", "3"],
            why=(
                "If Ada makes her 1 she has 96, and no bid catches her. So she must miss. Take one "
                "trick, and she misses about half the time. Take two, and three players fight over "
                "the last: she misses about four times in five. A bid of 3 is made too seldom."
            ),
            guess=True,
        ),
        _BEHIND,
    ),
    "15b": make_question(
        "The last round. You have 70, and Ada has 72. She has bid 1. What is the lowest bid that "
        "puts you ahead of her, if you both make your bids?",
        "4",
        slips={
            "3": "That takes you to 83, which is only a tie.",
            "0": "That is enough if she misses. What if she does not?",
            "2": "That makes up her lead, but she scores for her trick too.",
        },
        why=(
            "She reaches 83, so you need 84. If your hand is nowhere near 4, she must miss, and "
            "then any made bid passes her. Choose one that you can make while keeping her from "
            "hers."
        ),
        hints=["What is her total if she makes 1?", "A made bid adds 10, plus the bid."],
    ),
    "15c": _last_round(
        make_question(
            "The last round. You have 80, Bo has 75, and the others are far behind. Bo and Cy have "
            "each bid 1. You make 1 or 2 about equally often. Which wins the game more often?",
            "1",
            choices={
                "1": "",
                "2": "You do not need the extra point. When you miss 2, who gets your trick?",
            },
            why=(
                "Making either wins the game, so what matters is Bo’s fate when you miss. You "
                "usually miss 2 by falling short, which leaves him a trick. You miss 1 by taking "
                "too many, and then he usually misses too. So 1 wins about 90% of games, and 2 "
                "about 70%."
            ),
            hints=[
                "When can Bo pass you?",
                "Which way would you miss each bid, and who gets the trick?",
            ],
        ),
        _AHEAD,
    ),
    "15e": make_question(
        "At Broad Street, whoever has the top total pays five times as much for a miss. So some "
        "say that it is best to lurk in second place. With one round to go, the top two are 1 to "
        "3 points apart. Would you rather be first, or second?",
        "First",
        choices=["First", "Second", "It is about even"],
        why=(
            "Among nine club bots, first wins 66% of such games, and second 27%. Without the "
            "penalty, first wins 65%: no more often. If first misses, they are nearly "
            "always passed anyway, so it costs points, but hardly any games."
        ),
        guess=True,
    ),
    "15d": make_question(
        "The last round. You are 5 points ahead of Ada, and the others are far behind. Your own "
        "bid is already lost. She bid 1 and has won 1. You play last, and her card is winning this "
        "trick. You could beat it. Should you?",
        "No: let her have it",
        choices={
            "Yes: take it from her": "That keeps her on exactly what she bid.",
            "No: let her have it": "",
            "It makes no difference now": "Not to your score. But it does to who wins.",
        },
        why=(
            "Spoil a bid. A second trick sinks her, and you win the game with a round worth "
            "nothing."
        ),
        hints=["What does Ada score if she wins no more?", "And if she wins this one?"],
    ),
}
