"""House rules in words, and a small table of what their scoring pays."""

from ..rules.cards import Suit
from ..rules.house import DEALER, TURNED, Rules, Source
from ..rules.reading.payouts import sizes_paid
from ..rules.scoring import Scoring
from ..rules.showing.words import count
from .markup import Markup, joined, tag
from .paper import grid
from .sheet import signed

EXAMPLE_CARDS, EXAMPLE_BIDS = 5, 4
MOST_LISTED = 30  # hand sizes or trumps
SHOWDOWN = "After the last round, deal everybody seven cards face up. The best poker hand wins too."


def scoring_words(scoring: Scoring) -> str:
    """'10 + bid, or 0'."""
    if scoring.payouts:
        return "as our function pays"
    leader = f" (leader ×{scoring.leader_times})" if scoring.leader_times > 1 else ""
    zero = f" ({paid} for a made zero)" if (paid := _own_zero(scoring)) else ""
    return f"{_made(scoring)}{zero}, or {_missed(scoring) or 0}{leader}"


def _made(scoring: Scoring) -> str:
    by_bid = (scoring.per_bid + scoring.per_trick, "bid"), (scoring.per_bid_squared, "bid²")
    return _sum(scoring.bonus, *by_bid) or "0"


def _own_zero(scoring: Scoring) -> str:
    """What a made zero pays, if it has a reward of its own."""
    if scoring.zero is None and not scoring.zero_per_card:
        return ""
    zero = scoring.bonus if scoring.zero is None else scoring.zero
    return _sum(zero, (scoring.zero_per_card, "the hand size")) or "0"


def _sum(constant: int, *terms: tuple[int, str]) -> str:
    written = [thing if times == 1 else f"{times} × {thing}" for times, thing in terms if times]
    return " + ".join([str(constant), *written] if constant else written)


def _missed(scoring: Scoring) -> str:
    parts = []
    if scoring.per_trick:
        parts.append(f"{scoring.per_trick} a trick won")
    if scoring.per_trick_if_over:
        parts.append(f"{scoring.per_trick_if_over} a trick won if over")
    if lost := _sum(scoring.miss, (scoring.miss_per_bid, "bid")):
        parts.append(f"−({lost})" if "+" in lost else f"−{lost}")
    if scoring.penalty_rise:
        costs = (scoring.penalty * n + scoring.penalty_rise * sum(range(n)) for n in (1, 2, 3))
        parts.append(f"{', '.join(f'−{cost}' for cost in costs)}… for 1, 2, 3… off")
    elif scoring.penalty:
        parts.append(f"−{scoring.penalty} a trick off")
    return ", ".join(parts)


def pay_rows(scoring: Scoring) -> tuple[str, list[list[str]]]:
    """A caption, and a heading row followed by a row for each of the first few bids."""
    sizes = sizes_paid(scoring.payouts)
    cards = min(sizes, key=lambda size: abs(size - EXAMPLE_CARDS))
    tricks = range(min(cards, EXAMPLE_CARDS) + 1)
    rows = [
        [f"Bid {bid}", *(signed(scoring.points(bid, won, cards=cards), "") for won in tricks)]
        for bid in tricks[:EXAMPLE_BIDS]
    ]
    caption = f"What it pays with {count(cards, 'card')}."
    results = [(bid, won) for bid in (0, 1) for won in (0, 1)]
    if len({tuple(scoring.points(*each, cards=size) for each in results) for size in sizes}) > 1:
        caption += " Other hand sizes pay differently."
    if scoring.leader_times > 1:
        caption += f" Whoever leads the game loses {scoring.leader_times} times as much."
    return caption, [["Tricks won", *map(str, tricks)], *rows]


def pay_table(scoring: Scoring) -> Markup:
    caption, (head, *rows) = pay_rows(scoring)
    return joined(tag("p", caption, class_="oh-small"), grid(head, rows, class_="oh-list oh-pays"))


def pay_lines(scoring: Scoring) -> list[str]:
    """For a terminal."""
    caption, rows = pay_rows(scoring)
    return [caption, *(f"{first:<10}" + "".join(f"{n:>7}" for n in rest) for first, *rest in rows)]


def rule_book(rules: Rules) -> dict[str, str]:
    """Each step of a round, as this table plays it."""
    steps = {
        "Deal.": f"Give everybody the round’s number of cards: {_sizes(rules)}. {_trump(rules)}",
        "Bid.": _bidding(rules),
        "The hook.": _hook(rules),
        "Play.": _play(rules),
        "Score.": f"{_score(rules.scoring)} The deal moves left, and {_end(rules)}",
        "Showdown.": SHOWDOWN if rules.showdown else "",
    }
    return {step: words for step, words in steps.items() if words}


def round_in_brief(rules: Rules, cards: int) -> str:
    """The rules that bear on a bid with so many cards, in one line."""
    leaders = {"dealer": "the dealer leads", "highest-bidder": "the highest bidder leads"}
    sources = dict.fromkeys(rules.trump_sources(rules.pack(cards)))
    facts = (
        count(rules.decks_for(cards), "deck"),
        "the hook" if rules.hooks(cards) else "no hook",
        f"trump: {', '.join(map(source_words, sources))}" if any(sources) else "no trump",
        "sealed bids" if rules.sealed else "",
        "blind" if rules.is_blind(cards) else "",
        leaders.get(rules.first_lead),
        "trump must be broken" if rules.trump_must_be_broken else "",
    )
    return f"Scoring: {scoring_words(rules.scoring)}; {'; '.join(filter(None, facts))}."


def _sizes(rules: Rules) -> str:
    peak = rules.peak
    shapes = {
        "up-down": f"1, then 2, up to {peak}, and back down to 1",
        "down-up": f"{peak}, then {peak - 1}, down to 1, and back up to {peak}",
        "up": f"1, then 2, up to {peak}",
        "down": f"{peak}, then {peak - 1}, down to 1",
    }
    if rules.shape == "fixed":
        words = f"always {peak}, for {count(len(rules.sizes), 'round')}"
    elif isinstance(rules.shape, str) and peak > 2:
        words = shapes[rules.shape]
    else:
        words = _listed(list(map(str, rules.replace(rounds=None).sizes)))
    if rules.rounds and rules.shape != "fixed":
        words += f", and so on, for {count(rules.rounds, 'round')} at most"
    return words + (f". Use {count(rules.decks, 'deck')}" if rules.decks > 1 else "")


def _listed(words: list[str]) -> str:
    return ", ".join(words[:MOST_LISTED]) + ("…" if words[MOST_LISTED:] else "")


def source_words(source: Source) -> str:
    if isinstance(source, Suit):
        return source.word
    return {TURNED: "a turned card", DEALER: "the dealer’s last card", None: "no trump"}[source]


def _trump(rules: Rules) -> str:
    if rules.dealer_keeps_upcard:
        return "Turn up the dealer’s last card. Its suit is trump, and it stays in their hand."
    if not rules.rotation:
        return "Turn up the next card. Its suit is trump. If no card is left, there is no trump."
    first, *others = rules.rotation
    if not others:
        return f"{source_words(first).title()} are always trump." if first else "There is no trump."
    sources = _listed(list(map(source_words, rules.rotation)))
    return f"Trump goes round by round, and then again: {sources}."


def _bidding(rules: Rules) -> str:
    if rules.sealed:
        words = "Everybody chooses in secret how many tricks they will win, and all show at once."
    else:
        words = "From the dealer’s left, each player says how many tricks they will win."
    blind = " With one card, hold it to your forehead unseen, and bid seeing all the others."
    return f"{words} Zero is allowed.{blind if rules.is_blind(1) else ''}"


def _hook(rules: Rules) -> str:
    hooked = [cards for cards in range(1, rules.peak + 1) if rules.hooks(cards)]
    if not hooked:
        return ""
    who = "The dealer" if hooked[0] == 1 else f"With {hooked[0]} cards or more, the dealer"
    return f"{who} may not bid the number that makes the bids add up to the tricks."


def _play(rules: Rules) -> str:
    leaders = {0: "The dealer’s left", rules.players - 1: "The dealer"}
    place = rules.fixed_leader(rules.players)
    leader = "The highest bidder (the earliest, if tied)" if place is None else leaders[place]
    lead = f"{leader} leads any card."
    if rules.trump_must_be_broken:
        lead = (
            f"{leader} leads. Nobody may lead a trump until one has been played, unless they hold "
            "nothing else."
        )
    twins = f" Of identical cards, the {rules.identical} played wins." if rules.decks > 1 else ""
    return (
        f"{lead} Follow suit if you can; if not, play anything. The highest trump wins, or else "
        f"the highest card of the suit led. Aces are high.{twins} The winner leads."
    )


def _score(scoring: Scoring) -> str:
    if scoring.payouts:
        return "Points are by our own function, of which the table below is a sample."
    made = _made(scoring).replace("+ bid", "+ the bid").replace("+", "plus")
    sentences = [f"An exact bid scores {made}."]
    if paid := _own_zero(scoring):
        sentences.append(f"A made zero scores {paid.replace('+', 'plus')}.")
    sentences.append(f"A miss scores {_missed(scoring) or 'nothing'}.")
    if scoring.leader_times > 1:
        sentences.append(f"Whoever leads the game loses {scoring.leader_times} times as much.")
    return " ".join(sentences)


def _end(rules: Rules) -> str:
    if rules.target is None:
        return "the highest total after the last round wins."
    return (
        f"the game ends after a round in which somebody reaches {rules.target:,}, or else after "
        "the last. The highest total wins."
    )
