"""The few ideas that the coach names, each with the lesson that helps and a question to ask."""

from enum import StrEnum


class Idea(StrEnum):
    """A principle of bidding or play that a reason can name."""

    NONE = ""
    COUNT_WINNERS = "count your winners"
    SURE_TRICKS = "count your sure tricks"
    HOOK = "the hook"
    TAKE = "take it while it is safe"
    FIND_OUT = "find out early"
    KEEP_WINNER = "keep your winner"
    GUARD = "guard your winner"
    WIN_CHEAPLY = "win cheaply"
    DRAW_TRUMP = "draw trump"
    SAVE_TRUMPS = "save your trumps"
    DUCK = "duck this trick"
    SHED = "shed the danger card"
    THROW_UNDER = "throw it under a higher card"
    KEEP_LOW = "keep a low card"
    MAKE_A_VOID = "make a void"
    IS_VOID = "she is void"
    NEEDS_TRICKS = "he needs tricks"
    WILL_DUCK = "they will duck"
    SPOIL = "spoil a bid"

    @property
    def lesson(self) -> int:
        return next((number for number, ideas in TAUGHT.items() if self in ideas), 8)

    @property
    def question(self) -> str:
        """What to ask yourself, to find a move that follows this idea."""
        return QUESTIONS[self]


TAUGHT = {  # lesson 8 has the rest
    6: {Idea.COUNT_WINNERS},
    7: {Idea.HOOK},
    14: {Idea.KEEP_WINNER, Idea.GUARD, Idea.WIN_CHEAPLY, Idea.SAVE_TRUMPS, Idea.MAKE_A_VOID}
    | {Idea.IS_VOID, Idea.NEEDS_TRICKS, Idea.WILL_DUCK},
    15: {Idea.SPOIL},
}
QUESTIONS = {
    Idea.NONE: "Think past this move. What will each choice leave you with?",
    Idea.COUNT_WINNERS: "Count your likely winners, suit by suit. What have the others claimed?",
    Idea.SURE_TRICKS: "Which of your trumps cannot lose, and how many tricks does that make?",
    Idea.HOOK: "The bid you want is barred. Is it easier to find one more trick, or to lose one?",
    Idea.TAKE: "Will a better chance than this trick really come?",
    Idea.FIND_OUT: "Which card’s fate would you most like to know, while you can still adjust?",
    Idea.KEEP_WINNER: "Which card has a better chance later than it has now?",
    Idea.GUARD: "Which low card keeps a high one from being forced out?",
    Idea.WIN_CHEAPLY: "How high a card does this trick really take?",
    Idea.DRAW_TRUMP: "What could spoil your winners, and can you get it out of the other hands?",
    Idea.SAVE_TRUMPS: "Would your trump do more for you later?",
    Idea.DUCK: "What happens next if you win this trick?",
    Idea.SHED: "Which card could later win you a trick that you do not want?",
    Idea.THROW_UNDER: "Which card could later win you a trick that you do not want?",
    Idea.KEEP_LOW: "Which card will you want later, to lose a trick with?",
    Idea.MAKE_A_VOID: "Would it help to run out of a suit?",
    Idea.IS_VOID: "Who plays after you, and which suit have they run out of?",
    Idea.NEEDS_TRICKS: "Who plays after you, and do they still want tricks?",
    Idea.WILL_DUCK: "Who plays after you, and do they still want tricks?",
    Idea.SPOIL: "Who is your nearest rival, and what do they need?",
}
