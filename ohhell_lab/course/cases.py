"""Questions about a given case. The rule book supplies each answer, so none can be mistyped."""

from collections.abc import Sequence
from fractions import Fraction

from ..odds.exact import one_card_odds
from ..odds.words import together
from ..rules.board import barred_bid
from ..rules.cards import Card
from ..rules.errors import count
from ..rules.scoring import scoring
from ..rules.spelling import Cards, card, hand
from ..rules.tricks import Play, must_follow, trick_winner, why_it_wins
from .question import Choice, Question, Spread

NAMES = ("Ada", "Bo", "Cy", "Dee", "Eli", "Fay")
THRESHOLD = Fraction(10, 21)  # where 11 × the chance passes 10 × the rest


def _turned(upcard: Card | None) -> tuple[Spread, ...]:
    return (Spread("Turned up", (upcard,), ("trump",)),) if upcard else ()


def _trick(plays: Sequence[Play]) -> Spread:
    captions = tuple(NAMES[seat] + " led" * (seat == 0) for seat, _ in plays)
    return Spread("The trick, in the order played", tuple(c for _, c in plays), captions)


def _plays(cards: Sequence[str | Card]) -> list[Play]:
    return [Play(seat, card(played)) for seat, played in enumerate(cards)]


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def who_wins(cards: Sequence[str | Card], upcard: str | Card | None = None) -> Question:
    trick, turned = _plays(cards), None if upcard is None else card(upcard)
    trump, led = turned.suit if turned else None, trick[0].card.suit
    best = trick_winner(trick, trump)

    def why_not(loser: Card) -> str:
        if loser.suit not in (led, trump):
            nor = " nor a trump" if trump else ""
            return (
                f"The {loser} is {'neither' if trump else 'not'} of the suit led{nor}, "
                "so it cannot win, however high it is."
            )
        if loser.suit == best.card.suit:
            return f"Somebody played a higher {loser.suit.word[:-1]} than the {loser}."
        return f"The {loser} follows suit, but somebody played a trump, and any trump beats it."

    hints = [f"The first card sets the suit: {led.word} were led."]
    if trump:
        hints.append(f"The turned card makes {trump.word} trump. Did anybody play one?")
    return Question(
        "Which card wins this trick?",
        tuple(Choice(str(play.card), play == best, why_not(play.card)) for play in trick),
        _sentence(why_it_wins(trick, trump)),
        tuple(hints),
        (*_turned(turned), _trick(trick)),
        by_card=True,
    )


def what_is_legal(held: Cards, played: Sequence[str | Card], upcard: str | Card) -> Question:
    mine, trick = hand(held), _plays(played)
    follow, led = must_follow(mine, trick), trick[0].card.suit.word
    if follow:
        rule = f"{led.title()} were led and you hold one, so you must play a {led[:-1]}."
        missed = f"There is another you could play: any {led[:-1]} will do, high or low."
    else:
        rule = f"{led.title()} were led and you have none, so you may play any card at all."
        missed = f"You have no {led}. Does anything then force you to play one suit?"
    allowed = follow or mine
    return Question(
        "It is your turn. Pick every card that you are allowed to play.",
        tuple(Choice(str(c), c in allowed, missed if c in allowed else rule) for c in mine),
        rule,
        ("Only the first card of the trick decides what you may play.", f"Do you hold any {led}?"),
        (*_turned(card(upcard)), _trick(trick), Spread("Your hand", mine)),
        by_card=True,
        several=True,
    )


def how_to_duck(held: Cards, played: Sequence[str | Card], upcard: str | Card) -> Question:
    """The hand must be able to follow suit and lose."""
    mine, trick, trump = hand(held), _plays(played), card(upcard).suit
    follow, led = must_follow(mine, trick), trick[0].card.suit.word
    losers = [c for c in follow if trick_winner([*trick, Play(3, c)], trump).seat != 3]

    def why_not(other: Card) -> str:
        if other not in follow:
            return f"You hold {led}, so you must follow suit."
        if other not in losers:
            return f"The {other} would win this trick, and your zero would be gone."
        return f"The {other} loses, but leaves you holding a higher card that may win later."

    return Question(
        "You bid 0, and you play last to this trick. Which card do you play?",
        tuple(Choice(str(c), c == losers[0], why_not(c)) for c in mine),
        f"The {losers[0]} is your highest card that is sure to lose. Be rid of it while you can.",
        (f"Which of your {led} cannot win this trick?", "Which would you rather be left with?"),
        (*_turned(card(upcard)), _trick(trick), Spread("Your hand", mine)),
        by_card=True,
    )


def _spoken(bids: Sequence[int]) -> str:
    return together(list(map(str, bids)))


def what_is_barred(cards: int, earlier: Sequence[int]) -> Question:
    barred, total, tricks = barred_bid(earlier, cards), sum(earlier), count(cards, "trick")
    choices = [
        Choice(str(bid), bid == barred, f"{total} + {bid} is {total + bid}, not {cards}: allowed.")
        for bid in range(cards + 1)
    ]
    choices.append(Choice("None of them", barred is None, f"One of them makes the total {cards}."))
    return Question(
        f"You deal {count(cards, 'card')} each. The others bid {_spoken(earlier)}. "
        "Which bid does the hook deny you?",
        tuple(choices),
        f"The others bid {total} for only {tricks}, so no bid of yours can make it even."
        if barred is None
        else f"{total} + {barred} would equal the {tricks}, and then everybody could succeed.",
        (f"Add up the other bids: they come to {total}.", f"What would take {total} to {cards}?"),
    )


def what_is_scored(bid: int, won: int, name: str = "classic", leading: bool = False) -> Question:
    points = scoring(name).points(bid, won, leading)
    if bid == won:
        rule = f"An exact bid scores 10 plus the bid, and 10 + {bid} is {points}."
        nudge = "The bid was exact. That earns 10, plus the bid."
    elif points == 0:
        rule = "A miss scores nothing, whether it is over or under, and however close."
        nudge = f"You bid {bid} but won {won}. Is close good enough?"
    else:
        times = ", five times over for the leader" if leading else ""
        rule = f"A miss costs a point for each trick off{times}: {points}."
        nudge = f"You were {abs(bid - won)} off, and you were {'' if leading else 'not '}leading."
    off = abs(bid - won)
    offered = {points, 0, won, 10, 10 + bid, 10 + won, -off}
    offered |= {-5 * off} if name == "broad-street" else set()
    where = "At Broad Street, " if name == "broad-street" else ""
    lead = "you are leading the game. You" if leading else "you"
    return Question(
        _sentence(f"{where}{lead} bid {bid} and win {count(won, 'trick')}") + " What do you score?",
        tuple(Choice(str(n).replace("-", "−"), n == points, nudge) for n in sorted(offered)),
        rule,
        ("First ask whether the tricks won equal the bid.", nudge),
    )


def over_or_under(cards: int, bids: Sequence[int]) -> Question:
    """The bids must not add up to the cards."""
    total = sum(bids)
    over, sums = total > cards, f"The bids add up to {total}, for {count(cards, 'trick')}."
    return Question(
        f"Everybody holds {count(cards, 'card')}. The bids are {_spoken(bids)}. "
        "What kind of round is this?",
        (
            Choice("Over: somebody will be left short", over, sums),
            Choice("Under: somebody will get a trick they do not want", not over, sums),
        ),
        f"{sums} " + ("There are not enough to go round." if over else "Some are left unwanted."),
        ("Add up the bids, and compare them with the number of cards.",),
    )


def one_or_none(held: str | Card, upcard: str | Card, leading: bool) -> Question:
    mine, turned = card(held), card(upcard)
    chance = one_card_odds(mine, turned, seat=0 if leading else 1)
    wins = chance > THRESHOLD
    odds = f"It wins {float(chance):.1%} of the time, {'above' if wins else 'below'} the threshold."
    if mine.suit == turned.suit:
        higher = 14 - mine.rank - (turned.rank > mine.rank)
        look = f"It is a trump, with {count(higher, 'higher trump')} unseen."
    else:
        look = "It is not a trump, so any of the 12 unseen trumps beats it."
    place = "You bid first, and will lead." if leading else "Ada will lead. Ignore her bid."
    return Question(
        f"Four players, one card each. {place} Which bid scores more in the long run?",
        (Choice("0", not wins, f"{look} {odds}"), Choice("1", wins, f"{look} {odds}")),
        f"{look} {odds}",
        ("Is your card a trump?", look),
        (*_turned(turned), Spread("Your hand", (mine,))),
    )
