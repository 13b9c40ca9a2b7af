"""The few ideas that the coach names, each with the lesson that helps."""

from enum import StrEnum


class Idea(StrEnum):
    """A principle of bidding or play that a reason can name."""

    NONE = ""
    COUNT_WINNERS = "count your winners"
    SURE_TRICKS = "count your sure tricks"
    HOOK = "the hook"
    TAKE = "take it while it is safe"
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


TAUGHT = {  # lesson 8 has the rest
    6: {Idea.COUNT_WINNERS},
    7: {Idea.HOOK},
    14: {Idea.KEEP_WINNER, Idea.GUARD, Idea.WIN_CHEAPLY, Idea.SAVE_TRUMPS, Idea.MAKE_A_VOID}
    | {Idea.IS_VOID, Idea.NEEDS_TRICKS, Idea.WILL_DUCK},
    15: {Idea.SPOIL},
}
