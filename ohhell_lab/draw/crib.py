"""The one-page crib: the rules, a bidding guide and a glossary."""

from ..course import guide
from ..odds.trust import Z95
from ..rules.view import View
from .markup import Markup, joined, tag
from .paper import Paper, grid

RULES = {
    "Deal.": "Give everybody the round’s number of cards: 1, then 2, up to 7, and back down to 1. "
    "Turn up the next card. Its suit is trump. If no card is left, there is no trump.",
    "Bid.": "From the dealer’s left, each player says how many tricks they will win. "
    "Zero is allowed.",
    "The hook.": "The dealer may not bid the number that makes the bids add up to the tricks.",
    "Play.": "The dealer’s left leads any card. Follow suit if you can; if not, play anything. The "
    "highest trump wins, or else the highest card of the suit led. Aces are high. The "
    "winner leads.",
    "Score.": "An exact bid scores 10 plus the bid. A miss scores nothing. The deal "
    "moves left, and "
    "the highest total after the last round wins.",
}
TIPS = (
    "Add up the bids. If they are over, grab your tricks; if under, look for ways to lose.",
    "Take doubtful winners early, and save a sure trump for later.",
    "Duck with the highest card that is sure to lose.",
)
GLOSSARY = {
    "Barred": "denied to the dealer by the hook",
    "Discard": "to play a side card when you cannot follow suit",
    "Draw trump": "to lead trumps, so that others must spend theirs",
    "Duck": "to lose a trick on purpose",
    "Follow suit": "to play a card of the suit led",
    "Lead": "to play the first card of a trick",
    "Make": "to win exactly your bid",
    "Miss": "to win more or fewer than your bid",
    "Over, under": "the bids add up to more, or fewer, than the tricks",
    "Peak": "the largest hand of the game",
    "Round": "one deal, with its bids and tricks",
    "Side suit": "any suit that is not trump",
    "Singleton": "your only card of a suit",
    "Trick": "one card from each player",
    "Trump": "the suit that beats the others in this round",
    "Void": "holding no cards of a suit",
}
EXAMPLE = View.from_play("♠K7 ♥A4 ♣9", upcard="3♠")


def crib() -> Paper:
    return Paper(
        "Oh Hell crib",
        joined(
            tag("h1", "Oh Hell on one page"),
            tag("h2", "The rules"),
            tag("ol", (tag("li", tag("b", step), " ", words) for step, words in RULES.items())),
            tag("h2", "What to bid, with four players"),
            _guide(),
            tag("h2", "How to play"),
            tag("ul", (tag("li", tip) for tip in TIPS)),
            tag("h2", "Words"),
            tag(
                "div",
                (tag("p", tag("b", word), f": {sense}") for word, sense in GLOSSARY.items()),
                class_="two",
            ),
        ),
    )


def _guide() -> Markup:
    stored = guide.stored()
    tenths, match = stored["tenths"], stored["match"]
    worths = [n for card in EXAMPLE.hand if (n := guide.worth(card, EXAMPLE, tenths))]
    return joined(
        tag(
            "p",
            "Add up your cards from the column for your hand size; the rest count nothing. Bid the "
            f"nearest number that is allowed. With spades trump, {EXAMPLE.hand} counts "
            f"{' + '.join(f'{n / 10}' for n in worths)} = {sum(worths) / 10}, "
            f"so bid {guide.guide(EXAMPLE)}.",
        ),
        grid(
            ["Cards in the hand", *guide.BANDS],
            ([kind, *(n / 10 for n in row)] for kind, row in tenths.items()),
        ),
        tag(
            "p",
            tag(
                "small",
                f"Each figure is how often such a card won a trick among four club bots, in "
                f"{stored['deals']:,} deals of each size. A bot that bid by this guide, and played "
                f"as club does, made {match['made']:.0%} of its bids to club’s "
                f"{match['club_made']:.0%}, and scored {abs(match['edge']):.2f} ± "
                f"{Z95 * match['error']:.2f} points a round "
                f"{'less' if match['edge'] < 0 else 'more'} "
                f"(95% interval; {match['deals']:,} duplicate deals of each size from 1 to 10).",
            ),
        ),
    )
