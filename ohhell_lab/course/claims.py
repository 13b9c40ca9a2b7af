"""Eight pieces of table wisdom, each with its experiment and what `club` bots make of it."""

from collections.abc import Callable
from dataclasses import dataclass

from ..rules.reading.arguments import one_of, whole
from . import experiments
from .evidence import Evidence

VERDICTS = ("True", "Half right", "Wrong")
DEALS = {"club": 20_000, "strong": 2_000}  # for each figure: about a second of club's time


@dataclass(frozen=True)
class Claim:
    """One piece of table wisdom, with the experiment that tests it."""

    number: int
    title: str
    words: str
    method: str
    experiment: Callable[[experiments.Bench], Evidence]
    verdict: str  # with club bots
    moral: str

    @property
    def label(self) -> str:
        return f"Table wisdom: {self.title}"

    def test(self, play: str = "club", seed: int = 0) -> Evidence:
        play = one_of(play, "The players", DEALS)
        return self.experiment(experiments.Bench(play, DEALS[play], seed))


CLAIMS = (
    Claim(
        1,
        "three bids in four",
        "With the hook, four players can make at most three bids in four between them.",
        "The same cards are played with the hook and without it.",
        experiments.three_in_four,
        "True",
        "This one needs no luck and no bots: somebody misses in every round, so at most three of "
        "the four succeed. With one card the bots are almost at that ceiling. Four perfect players "
        "would still miss a quarter of their bids, so a miss is no proof of a mistake.",
    ),
    Claim(
        2,
        "the side ace",
        "A side-suit ace is nearly safe in a big hand, and a coin flip in a three-card hand.",
        "Whenever one side suit’s ace is dealt, we see whether it ends up winning a trick. "
        "Its owner may choose to throw it away.",
        experiments.side_ace,
        "Half right",
        "Table wisdom is too kind to the ace. With three cards it wins only about one time in "
        "four, because its suit is often never led, and is often trumped when it is. The coin "
        "flip comes at five cards, and safety at about ten.",
    ),
    Claim(
        3,
        "four small trumps",
        "Four small trumps win more tricks than a side ace-king.",
        "One player is given each hand below, in a random seat, and bids and plays as usual.",
        experiments.small_trumps,
        "True",
        "With five cards it is no contest: the trumps win about three times as many. But small "
        "trumps win by trumping, and in bigger hands you must follow suit for longer. By twelve "
        "cards the two hands are nearly level.",
    ),
    Claim(
        4,
        "overbid and underbid tables",
        "At an overbid table tricks are hard to get; at an underbid one they are hard to avoid.",
        "We keep the deals in which the first player bid 2, and sort them by the total bid.",
        experiments.over_and_under,
        "True",
        "The bid is the same, but the danger changes sides. So add up the bids before you play a "
        "card: when they are over, grab; when they are under, look for ways to lose.",
    ),
    Claim(
        5,
        "take your tricks early",
        "Take your tricks early, then duck.",
        "One player bids as a club bot does and follows each plan in turn, from every seat.",
        experiments.early_or_late,
        "Half right",
        "Early beats late by a mile, so the proverb is a good first rule. But it is meant for "
        "doubtful winners. A trump that cannot be beaten will still be there at the end: saving "
        "it lets you try your doubtful cards first, and is better again.",
    ),
    Claim(
        6,
        "a safe zero",
        "A zero bid wants low cards in several suits and no trump; a singleton king endangers it "
        "far more than a singleton two.",
        "One player, never the dealer, is given each hand below and must bid zero. The first three "
        "hands have the same ranks.",
        experiments.safe_zero,
        "Half right",
        "Trumps and lone kings are the dangers that people say they are. But “several suits” is "
        "wrong: low cards in one long suit are safer still. You always have a lower one to "
        "play, and every other suit lets you throw a card away.",
    ),
    Claim(
        7,
        "the dealer’s seat",
        "Dealing is a mixed blessing: hearing every bid helps in big hands, and the hook hurts "
        "most in small ones.",
        "Each deal is played three times: with the hook, without it, and without it by a dealer "
        "who cannot hear the other bids.",
        experiments.dealing,
        "True",
        "It is more curse than blessing, though. Hearing the bids is worth about half a point at "
        "any hand size. The hook costs about five points with one card, and only from about seven "
        "cards do the two cancel out.",
    ),
    Claim(
        8,
        "one low card",
        "With one low card, zero is usually the right bid.",
        "One card each. We watch one seat, and keep the deals in which it holds a 2 to 7.",
        experiments.one_low_card,
        "True",
        "The word “usually” is doing real work. A low side card almost never wins, but a low "
        "trump wins more often than not, unless somebody before you has bid 1. Look at the suit "
        "before you look at the number.",
    ),
)


def claim(number: int) -> Claim:
    return CLAIMS[whole(number, "The claim’s number", 1, len(CLAIMS)) - 1]
