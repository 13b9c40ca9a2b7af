"""Questions about a given case. The rule book supplies each answer, so none can be mistyped."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from ..bots.hidden import unseen_cards
from ..odds.one_card.chance import one_card_odds
from ..odds.proofs import needs
from ..rules.cards import SUITS, Card
from ..rules.reading.scorings import scoring
from ..rules.reading.spelling import Cards, card, hand
from ..rules.showing.reasons import why_it_wins
from ..rules.showing.words import NAMES, count, together
from ..rules.tricks import Play, must_follow, trick_winner
from ..rules.view import View, barred_bid
from . import counting
from .make_question import make_question
from .question import TOO_FEW, TOO_MANY, Choice, Question, Spread

THRESHOLD = Fraction(10, 21)  # above this chance, bidding 1 for 11 beats bidding 0 for 10
NOT_FOLLOWING = "Did not follow suit"


def _turned(upcard: Card | None) -> tuple[Spread, ...]:
    return (Spread("Turned up", (upcard,), ("trump",)),) if upcard else ()


def _trick(plays: Sequence[Play]) -> Spread:
    captions = tuple(f"{NAMES[seat]} led" if seat == 0 else NAMES[seat] for seat, _ in plays)
    return Spread("The trick, in the order played", tuple(c for _, c in plays), captions)


def _plays(cards: Sequence[str | Card]) -> list[Play]:
    return [Play(seat, card(played)) for seat, played in enumerate(cards)]


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def who_wins(cards: Sequence[str | Card], upcard: str | Card | None = None) -> Question:
    trick = _plays(cards)
    turned = None if upcard is None else card(upcard)
    trump, led = turned.suit if turned else None, trick[0].card.suit
    best = trick_winner(trick, trump)

    def why_not(loser: Card) -> tuple[str, str]:
        if loser.suit not in (led, trump):
            nor = " nor a trump" if trump else ""
            return (
                f"The {loser} is {'neither' if trump else 'not'} of the suit led{nor}, "
                "so it cannot win, however high it is.",
                "Chose a card that neither follows suit nor is a trump",
            )
        if loser.suit == best.card.suit:
            why = f"Somebody played a higher {loser.suit.word[:-1]} than the {loser}."
            return why, "Missed a higher card of the same suit"
        why = f"The {loser} follows suit, but somebody played a trump, and any trump beats it."
        return why, "Missed a trump"

    hints = [f"The first card sets the suit: {led.word} were led."]
    if trump:
        hints.append(f"The turned card makes {trump.word} trump. Did anybody play one?")
    return Question(
        "Which card wins this trick?",
        tuple(Choice(str(play.card), play == best, *why_not(play.card)) for play in trick),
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
    left_out = "Left out a card of the suit led" if follow else "Left out a card when void"
    choices = (
        Choice(str(c), True, missed, left_out)
        if c in allowed
        else Choice(str(c), False, rule, NOT_FOLLOWING)
        for c in mine
    )
    return Question(
        "It is your turn. Pick every card that you are allowed to play.",
        tuple(choices),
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

    def why_not(other: Card) -> tuple[str, str]:
        if other not in follow:
            return f"You hold {led}, so you must follow suit.", NOT_FOLLOWING
        if other not in losers:
            return (
                f"The {other} would win this trick, and your zero would be gone.",
                "Won the trick",
            )
        why = f"The {other} loses, but leaves you holding a higher card that may win later."
        return why, "Kept a higher card that would also have lost"

    return Question(
        "You bid 0, and you play last to this trick. Which card do you play?",
        tuple(Choice(str(c), c == losers[0], *why_not(c)) for c in mine),
        f"The {losers[0]} is your highest card that is sure to lose. Be rid of it while you can.",
        (f"Which of your {led} cannot win this trick?", "Which would you rather be left with?"),
        (*_turned(card(upcard)), _trick(trick), Spread("Your hand", mine)),
        by_card=True,
    )


def _spoken(bids: Sequence[int]) -> str:
    return together(list(map(str, bids)))


def what_is_barred(cards: int, earlier: Sequence[int]) -> Question:
    barred = barred_bid(earlier, cards)
    total = sum(earlier)
    tricks = count(cards, "trick")
    mistake = "Barred a bid when the table was over" if barred is None else "Barred the wrong bid"
    choices = []
    for bid in range(cards + 1):
        why = f"{total} + {bid} is {total + bid}, not {cards}: allowed."
        choices.append(Choice(str(bid), bid == barred, why, mistake))
    why = f"One of them makes the total {cards}."
    choices.append(Choice("None of them", barred is None, why, "Missed that a bid was barred"))
    return Question(
        f"You deal {count(cards, 'card')} each. The others bid {_spoken(earlier)}. "
        "Which bid does the hook deny you?",
        tuple(choices),
        f"The others have already bid {total} for only {tricks}, so you may bid anything."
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
        times = ", five times over for the top total" if leading else ""
        rule = f"A miss costs a point for each trick off{times}: {points}."
        had = "had" if leading else "did not have"
        nudge = f"You were {abs(bid - won)} off, and you {had} the top total."
    off = abs(bid - won)
    offered = {points, 0, won, 10, 10 + bid, 10 + won, -off}
    offered |= {-5 * off} if name == "broad-street" else set()
    mistake = "Misscored an exact bid" if bid == won else "Misscored a miss"
    where = "At Broad Street, " if name == "broad-street" else ""
    lead = "you have the top total. You" if leading else "you"
    return Question(
        _sentence(f"{where}{lead} bid {bid} and win {count(won, 'trick')}") + " What do you score?",
        tuple(
            Choice(str(n).replace("-", "−"), n == points, nudge, mistake) for n in sorted(offered)
        ),
        rule,
        ("First ask whether the tricks won equal the bid.", nudge),
    )


def over_or_under(cards: int, bids: Sequence[int]) -> Question:
    """The bids must not add up to the cards."""
    total = sum(bids)
    over = total > cards
    sums = f"The bids add up to {total}, for {count(cards, 'trick')}."
    return Question(
        f"Everybody holds {count(cards, 'card')}. The bids are {_spoken(bids)}. "
        "What kind of round is this?",
        (
            Choice("Over: somebody will be left short", over, sums, "Took under for over"),
            Choice(
                "Under: somebody will get a trick they do not want",
                not over,
                sums,
                "Took over for under",
            ),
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
    place = "You bid first, and will lead."
    if not leading:
        place = "Ada will lead. This table bids in secret, so you have heard nothing."
    return Question(
        f"Four players, one card each. {place} Which bid scores more in the long run?",
        (
            Choice("0", not wins, f"{look} {odds}", "Bid 0 on a card that is worth 1"),
            Choice("1", wins, f"{look} {odds}", "Bid 1 on a card that is worth 0"),
        ),
        f"{look} {odds}",
        ("Is your card a trump?", look),
        (*_turned(turned), Spread("Your hand", (mine,))),
    )


def what_it_counts(view: View) -> Question:
    """By the course's scale."""
    tricks = counting.winners(view)
    column = counting.column_for(view.cards)
    scale = "; ".join(
        f"{kind.lower()}: {counting.in_halves(worths[column])}"
        for kind, worths in counting.SCALE.items()
    )
    counted = [str(held) for held in view.hand if counting.worth(held, view)]
    which = f"Only the {together(counted)} count{'s' * (len(counted) == 1)}"
    choices = (
        Choice(
            counting.in_halves(halves / 2),
            halves / 2 == tricks,
            f"That is too {'many' if halves / 2 > tricks else 'few'}. {which}.",
            TOO_MANY if halves / 2 > tricks else TOO_FEW,
        )
        for halves in range(max(2 * view.cards // 3 + 4, round(2 * tricks) + 1))
    )
    return Question(
        f"Four players, {view.cards} cards each. How many tricks does this hand count?",
        tuple(choices),
        f"{which}: {counting.the_sum(view)}. As first bidder, bid "
        f"{counting.bid_by_the_scale(view)}.",
        (f"With {counting.SIZES[column]} cards, {scale}.",),
        _so_far(view),
    )


def names_round(view: View) -> list[str]:
    """By seat. Ada sits on the learner's left."""
    players = view.rules.players
    return [("You", *NAMES)[(seat - view.seat) % players] for seat in range(players)]


def _so_far(view: View) -> tuple[Spread, ...]:
    """The turned card, every trick, and the hand."""
    names = names_round(view)
    titled = [(f"Trick {n}", trick) for n, trick in enumerate(view.tricks, 1)]
    tricks = (
        Spread(title, tuple(c for _, c in trick), tuple(names[seat] for seat, _ in trick))
        for title, trick in (*titled, ("This trick", view.trick))
        if trick
    )
    return *_turned(view.upcard), *tricks, Spread("Your hand", view.hand)


def _bids(view: View) -> str:
    names = names_round(view)
    return together(
        [f"{names[s].replace('You', 'you')} {view.bids[s]}" for s in view.bidding_order]
    )


def what_to_play(
    view: View, right: str, wrong: Mapping[str, str], explanation: str, hints: tuple[str, ...] = ()
) -> Question:
    """`wrong` says why not, for the other legal cards. A key may name several."""
    why = {one: words for several, words in wrong.items() for one in hand(several)}
    score = ""
    if view.totals:
        totals = (
            f"{name} {total}" for name, total in zip(names_round(view), view.totals, strict=True)
        )
        score = f"The last round, and the totals are: {', '.join(totals)}. "
    return Question(
        f"{score}{count(view.cards, 'card')} each. The bids are: {_bids(view)}. "
        f"What do you {'play' if view.trick else 'lead'}?",
        tuple(
            Choice(str(c), False, refusal, "Chose a card that may not be played")
            if (refusal := view.refusal(c))
            else Choice(str(c), c == card(right), why.get(c, ""), "Chose a weaker card")
            for c in view.hand
        ),
        explanation,
        hints,
        _so_far(view),
        by_card=True,
        view=view,
    )


def trumps_unseen(view: View) -> Question:
    mine = sum(held.suit == view.trump for held in view.hand)
    played = sum(play.card.suit == view.trump for play in view.plays)
    left = sum(other.suit == view.trump for other in unseen_cards(view))
    slips = {str(left + 1): "Remember the turned card: it is a trump that nobody holds."}
    if mine > 1:
        slips[str(left + mine)] = "Take off the trumps in your own hand, too."
    asked = make_question(
        "How many trumps have you still not seen?",
        str(left),
        slips=slips,
        why=(
            f"13, less the turned card, {played} played and {mine} in your hand, is {left}. "
            "Some of those were never dealt."
        ),
        hints=[
            "Start from 12, since one is turned up.",
            "Take off those played, and then your own.",
        ],
        spreads=_so_far(view),
    )
    mistakes = "", "Counted one too many, as if none were turned", "Counted their own as unseen"
    named = zip(asked.choices, mistakes, strict=False)
    return replace(asked, choices=tuple(replace(c, mistake=words) for c, words in named))


def who_is_void(view: View) -> Question:
    """Somebody must have shown a void."""
    names = names_round(view)
    others = [(view.seat + n) % 4 for n in (1, 2, 3)]
    shown = {suit for seat in others for suit in view.voids(seat)}
    led = [suit for suit in SUITS if suit in shown | {view.tricks[0][0].card.suit}]
    choices = tuple(
        Choice(
            f"{names[seat]} has no {suit.word}",
            True,
            f"Watch {names[seat]} on each trick.",
            "Missed a void",
        )
        if suit in view.voids(seat)
        else Choice(
            f"{names[seat]} has no {suit.word}",
            False,
            f"{names[seat]} has never failed to follow {suit.word}, so you cannot be sure.",
            "Claimed a void that was not proved",
        )
        for seat in others
        for suit in led
    )
    return Question(
        "Pick everything that the play so far has proved.",
        choices,
        "Only failing to follow suit proves a void, and it stays true to the end of the round.",
        ("The first card of each trick sets its suit.", "Who played a card of another suit?"),
        _so_far(view)[:-1],
        several=True,
    )


def who_needs_tricks(view: View) -> Question:
    """Somebody else must still need one."""
    names = names_round(view)
    others = [(view.seat + n) % 4 for n in (1, 2, 3)]
    standing = {s: f"{names[s]} bid {view.bids[s]} and has won {view.won[s]}." for s in others}
    choices = (
        Choice(names[seat], True, standing[seat], "Missed a player who needs a trick")
        if needs(view, seat) > 0
        else Choice(names[seat], False, standing[seat], "Picked a player who has enough")
        for seat in others
    )
    return Question(
        f"The bids were: {_bids(view)}. Pick each opponent who still needs a trick.",
        tuple(choices),
        " ".join(standing.values()),
        ("Work out who won each trick.", "Take each player’s tricks from their bid."),
        _so_far(view)[:-1],
        several=True,
    )
