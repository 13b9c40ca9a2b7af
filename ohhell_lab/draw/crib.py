"""The one-page crib: the rules, a bidding guide and a glossary."""

from collections.abc import Iterator

from ..course import counting, guide, rules_of_thumb
from ..rules.house import CLASSIC, Rules
from ..rules.showing.words import count
from ..rules.view import View
from .markup import Markup, joined, tag
from .paper import Paper, grid
from .rule_sentences import pay_table, rule_book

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


def crib(rules: Rules) -> Paper:
    steps = (tag("li", tag("b", step), " ", said) for step, said in rule_book(rules).items())
    words = {w: sense for w, sense in GLOSSARY.items() if w != "Barred" or rules.hooks(rules.peak)}
    return Paper(
        "Oh Hell crib",
        tag(
            "div",
            tag("h1", "Oh Hell on one page" if rules == CLASSIC else "Oh Hell at our table"),
            tag("h2", "The rules"),
            tag("ol", steps),
            rules.scoring != CLASSIC.scoring and pay_table(rules.scoring),
            _guides(rules),
            tag("h2", "How to play"),
            _how_to_play(),
            tag("h2", "Words"),
            tag(
                "div",
                (tag("p", tag("b", word), f": {sense}") for word, sense in words.items()),
                class_="two",
            ),
            style="line-height:1.22",  # so that it fits on US Letter, which is shorter than A4
        ),
    )


def _how_to_play() -> Markup:
    """The course's picture, in words."""

    def advice(situation: rules_of_thumb.Situation, square: rules_of_thumb.Square) -> Markup:
        role = "Leading" if situation.leading else "Following"
        heading = f"{role}, and {'have enough' if situation.has_enough else 'need more'}."
        others = [rule.words for rule in square.rules if rule != square.usually]
        return tag("li", tag("b", heading), " ", " ".join([square.usually.words, *others]))

    return joined(
        tag("p", f"{rules_of_thumb.HOW_TO_TELL} {rules_of_thumb.SMALL_PRINT}"),
        tag("ul", (advice(*each) for each in rules_of_thumb.SQUARES.items())),
    )


def _guides(rules: Rules) -> Iterator[Markup]:
    """One for the rounds that have a trump, and one for those that have none."""
    sizes: dict[bool, set[int]] = {True: set(), False: set()}
    for number, cards in enumerate(rules.sizes):
        if not rules.is_blind(cards):
            sizes[rules.trump_source(rules.pack(cards), number) is not None].add(cards)
    players = "four players" if rules.players == 4 else f"{rules.players} players"
    for with_trump in filter(sizes.get, sizes):
        table = guide.plain_table(rules, rules.decks, with_trump)
        yield tag("h2", f"What to bid, with {players}{'' if with_trump else ' and no trump'}")
        yield (
            _classic_guide() if guide.is_classic(table) else _fitted_guide(table, sizes[with_trump])
        )
    if rules.is_blind(min(rules.sizes)):
        yield tag("p", "Blind, bid 1 if more than half of the cards that you cannot see would win.")


def _fitted_guide(table: Rules, sizes: set[int]) -> Markup:
    bands = sorted({guide.band_of(table, cards) for cards in sizes})
    columns = [guide.column(table, band) for band in bands]
    how = (
        "Add up the column for your hand size; other cards count nothing. Bid the nearest number "
        "that is allowed."
    )
    method = (
        f"The figures are those, to the nearest tenth, whose sum best foretold the tricks won by "
        f"{guide.FITTED_HANDS:,} hands of each size, among {table.players} club bots with "
        f"{count(table.decks, 'deck')}."
    )
    rows = (
        [_label(row, table), *(f"{each[row] / 10}".replace("-", "−") for each in columns)]
        for row in columns[0]
    )
    head = ["Cards in the hand", *("–".join(map(str, band)) for band in bands)]
    return joined(tag("p", how), grid(head, rows), tag("p", tag("small", method)))


def _label(row: str, table: Rules) -> str:
    """With no trump, no suit is a side suit."""
    if table.rotation != (None,):
        return row
    plain = row.removeprefix("Side ")
    return plain[0].upper() + plain[1:]


def _classic_guide() -> Markup:
    head, *rows = counting.scale_rows()
    how = (
        "Add up your cards from the column for your hand size; the rest count nothing. With spades "
        f"trump, {EXAMPLE.hand} counts {counting.the_sum(EXAMPLE)}, so bid {guide.guide(EXAMPLE)}."
    )
    listening = (
        f"Then listen. A player’s fair share is a quarter of the tricks. {counting.LISTEN} "
        "If that bid is barred, round the other way; with no spare half, go one step the way that "
        "you would have rounded."
    )
    return joined(tag("p", how), grid(head, rows), tag("p", listening))
