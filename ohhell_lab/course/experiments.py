"""The experiment behind each piece of table wisdom. All are at the classic table."""

from collections.abc import Sequence

import numpy as np

from ..bots.bot import as_bot
from ..bots.club import Club
from ..bots.habits import Dawdling, Deaf, Hasty
from ..rules.house import CLASSIC, Rules
from ..rules.reading.spelling import card, hand
from ..rules.showing.words import count
from ..sim.codes import RANK, SUIT, Int8s, code
from ..sim.deals import Deals, deal, deal_around
from ..sim.rounds import Rounds, points_table
from ..sim.views import Boards, Player
from .evidence import ClaimPart, Estimate, Evidence, Measure

NO_HOOK = CLASSIC.replace(hook=False)
UPCARD = "9♠"


class Bench:
    """The table for an experiment: four bots of one kind, and so many deals for each figure."""

    def __init__(self, play: str, deals: int, seed: int) -> None:
        self.bot = as_bot(play)
        self.deals = deals
        self.rng = np.random.default_rng(seed)

    def deal(self, cards: int) -> Deals:
        return deal(CLASSIC, cards, self.deals, self.rng)

    def deal_to(self, held: str, place: Int8s) -> Deals:
        mine = np.array(list(map(code, hand(held))), np.int8)
        return deal_around(CLASSIC, mine, code(card(UPCARD)), place, self.rng)

    def play(self, dealt: Deals, rules: Rules = CLASSIC, table: Sequence[Player] = ()) -> Boards:
        return Rounds(rules, dealt).finish(table or [self.bot] * 4, self.rng)

    def any_place(self, among: int = 4) -> Int8s:
        return self.rng.integers(among, size=self.deals, dtype=np.int8)


def _points(board: Boards) -> np.ndarray:
    return np.asarray(points_table(CLASSIC.scoring, board.cards)[board.bids, board.won])


def three_in_four(bench: Bench) -> Evidence:
    share, everybody = {}, {}
    for cards in (1, 3, 7):
        dealt = bench.deal(cards)
        for name, rules in (("hook", CLASSIC), ("no hook", NO_HOOK)):
            board = bench.play(dealt, rules)
            label = f"{count(cards, 'card')}, {name}"
            share[label] = Estimate.mean_of((board.bids == board.won).mean(axis=0))
            everybody[label] = Estimate.mean_of((board.bids == board.won).all(axis=0))
    hooked = [label for label in share if "no hook" not in label]
    most = max(share[label].value for label in hooked)
    return Evidence(
        (Measure("Bids made", share), Measure("Rounds in which all four are made", everybody)),
        (
            ClaimPart(
                "With the hook, does somebody miss in every round?",
                not any(everybody[label].value for label in hooked),
                f"At best, {most:.1%} of the bids were made.",
            ),
        ),
    )


def side_ace(bench: Bench) -> Evidence:
    wins = {}
    for cards in (3, 5, 7, 10, 12):
        dealt = bench.deal(cards)
        board, each = bench.play(dealt), np.arange(bench.deals)
        ace = (dealt.trump ^ 16) + 14  # of one side suit, so that each deal counts once
        turns = (board.led_by[1:] - board.led_by[:-1]) % 4
        winners = board.played[np.arange(cards)[:, None], turns, each]
        held = (dealt.hands == ace).any(axis=(0, 1))
        wins[cards] = Estimate.mean_of((winners == ace).any(axis=0)[held])
    return Evidence(
        (Measure("A side ace wins a trick", {f"{n} cards": f for n, f in wins.items()}),),
        (
            ClaimPart(
                "Is it nearly safe in a big hand, winning over 80% of the time?",
                wins[10].above(0.8),
                f"With ten cards it won {wins[10].value:.0%} of the time.",
            ),
            ClaimPart(
                "Is it a coin flip with three cards?",
                0.4 < wins[3].value < 0.6,
                f"It won {wins[3].value:.0%} of the time, and a coin wins half.",
            ),
        ),
    )


# The same low side cards fill out both hands, as far as they can.
TRUMPS_OR_HONOURS = {
    5: ("♠5432 ♥7", "♥AK ♦64 ♣7"),
    7: ("♠5432 ♥7 ♦6 ♣4", "♥AK ♦764 ♣74"),
    10: ("♠5432 ♥73 ♦64 ♣74", "♥AK3 ♦7642 ♣743"),
    12: ("♠5432 ♥732 ♦642 ♣74", "♥AK32 ♦7642 ♣7432"),
}


def small_trumps(bench: Bench) -> Evidence:
    def tricks(held: str) -> Estimate:
        place = bench.any_place()
        return Estimate.mean_of(
            bench.play(bench.deal_to(held, place)).won[place, range(len(place))]
        )

    won = {held: tricks(held) for pair in TRUMPS_OR_HONOURS.values() for held in pair}
    figures = {
        f"{cards} cards: {held}": won[held]
        for cards, pair in TRUMPS_OR_HONOURS.items()
        for held in pair
    }
    return Evidence(
        (Measure(f"Tricks won, with the {UPCARD} turned", figures, percent=False),),
        tuple(
            ClaimPart(
                f"Do the small trumps win more with {cards} cards?",
                won[trumps].above(won[honours]),
                f"They won {won[trumps].value:.1f} tricks, and the ace-king "
                f"{won[honours].value:.1f}.",
            )
            for cards, (trumps, honours) in TRUMPS_OR_HONOURS.items()
            if cards <= 10
        ),
    )


def over_and_under(bench: Bench) -> Evidence:
    board = bench.play(bench.deal(7))
    over, bid_two = board.bids.sum(axis=0) > 7, board.bids[0] == 2
    short, spare = (
        {
            "At an overbid table": Estimate.mean_of(missed[bid_two & over]),
            "At an underbid table": Estimate.mean_of(missed[bid_two & ~over]),
        }
        for missed in (board.won[0] < 2, board.won[0] > 2)
    )
    (short_over, short_under), (spare_over, spare_under) = short.values(), spare.values()
    return Evidence(
        (
            Measure("A first bid of 2 of 7 falls short", short),
            Measure("A first bid of 2 of 7 wins too many", spare),
        ),
        (
            ClaimPart(
                "Are tricks harder to get at an overbid table?",
                short_over.above(short_under),
                f"{short_over.value:.0%} fell short there, and {short_under.value:.0%} at an "
                "underbid one.",
            ),
            ClaimPart(
                "Are they harder to avoid at an underbid table?",
                spare_under.above(spare_over),
                f"{spare_under.value:.0%} won too many there, and {spare_over.value:.0%} at an "
                "overbid one.",
            ),
        ),
    )


def early_or_late(bench: Bench) -> Evidence:
    plans = {
        "Duck first, win at the end": Dawdling(),
        "Win at once, with anything": Hasty(),
        "Win early, but save sure trumps": Club(),
    }
    dealt, made = bench.deal(7), []
    for plan in plans.values():
        tables = ([plan if seat == mine else bench.bot for seat in range(4)] for mine in range(4))
        boards = (bench.play(dealt, table=table) for table in tables)
        made.append(np.mean([b.bids[n] == b.won[n] for n, b in enumerate(boards)], axis=0))
    late, hasty, patient = made
    figures = dict(zip(plans, map(Estimate.mean_of, made), strict=True))
    return Evidence(
        (Measure("Bids made with 7 cards, on the same deals", figures),),
        (
            ClaimPart(
                "Is taking tricks early better than leaving them late?",
                Estimate.mean_of(hasty - late).above(0),
                f"Early made {hasty.mean():.1%} of its bids, and late {late.mean():.1%}.",
            ),
            ClaimPart(
                "Should even a sure trump be taken early?",
                Estimate.mean_of(hasty - patient).above(0),
                f"Saving it made {patient.mean():.1%}, and taking it {hasty.mean():.1%}.",
            ),
        ),
    )


ZERO_HANDS = {
    "Three suits": "♥85 ♦74 ♣632",
    "One suit": "♥8765432",
    "One trump": "♠8 ♥5 ♦74 ♣632",
    "Singleton two": "♥2 ♦753 ♣642",
    "Singleton king": "♥K ♦753 ♣642",
}


def safe_zero(bench: Bench) -> Evidence:
    made = {}
    for name, held in ZERO_HANDS.items():
        place = bench.any_place(among=3)  # not the dealer, whom the hook might deny a zero
        rounds = Rounds(CLASSIC, bench.deal_to(held, place))
        for turn in range(4):
            rounds.bid(bench.bot.bid(rounds.views(), bench.rng) * (place != turn))
        board = rounds.finish([bench.bot] * 4, bench.rng)
        made[name] = Estimate.mean_of(board.won[place, range(len(place))] == 0)
    figures = {f"{name}: {ZERO_HANDS[name]}": figure for name, figure in made.items()}
    three, one, trump, two, king = made.values()
    return Evidence(
        (Measure(f"A bid of zero is made, with the {UPCARD} turned", figures),),
        (
            ClaimPart(
                "Are low cards safer in several suits than in one?",
                three.above(one),
                f"One suit made zero {one.value:.1%} of the time, and three suits "
                f"{three.value:.1%}.",
            ),
            ClaimPart(
                "Is a zero safer with no trump?",
                three.above(trump),
                f"It was made {three.value:.0%} of the time with none, and {trump.value:.0%} "
                "with one.",
            ),
            ClaimPart(
                "Is a singleton king far more dangerous than a two?",
                two.above(king.value + 0.1),
                f"Zero was made {king.value:.0%} of the time with the king, and {two.value:.0%} "
                "with the two.",
            ),
        ),
    )


def dealing(bench: Bench) -> Evidence:
    hearing, hook = {}, {}
    for cards in (1, 3, 7, 10):
        dealt, label = bench.deal(cards), count(cards, "card")
        free = _points(bench.play(dealt, NO_HOOK))[-1]
        deaf = _points(bench.play(dealt, NO_HOOK, [*[bench.bot] * 3, Deaf(bench.bot)]))[-1]
        hearing[label] = Estimate.mean_of(free - deaf)
        hook[label] = Estimate.mean_of(free - _points(bench.play(dealt))[-1])
    one, three, _, ten = hook.values()
    return Evidence(
        (
            Measure("Points the dealer gains by hearing the bids", hearing, percent=False, scale=6),
            Measure("Points the dealer loses to the hook", hook, percent=False, scale=6),
        ),
        (
            ClaimPart(
                "Does hearing the bids help in big hands?",
                hearing["10 cards"].above(0),
                f"With ten cards it was worth {hearing['10 cards'].value:.1f} points.",
            ),
            ClaimPart(
                "Does the hook hurt most in small hands?",
                one.above(three) and three.above(ten),
                f"It cost {one.value:.1f} points with one card, {three.value:.1f} with three, "
                f"and {ten.value:.1f} with ten.",
            ),
        ),
    )


def one_low_card(bench: Bench) -> Evidence:
    dealt = bench.deal(1)
    place, each = bench.any_place(), np.arange(bench.deals)
    mine, won = dealt.hands[place, 0, each], bench.play(dealt).won[place, each]
    low, trump = mine & RANK <= 7, mine & SUIT == dealt.trump
    kinds = {"Any 2 to 7": low, "Of a side suit": low & ~trump, "Of trump": low & trump}
    zero = {name: Estimate.mean_of(won[held] == 0) for name, held in kinds.items()}
    return Evidence(
        (Measure("One low card loses, so zero is made", zero),),
        (
            ClaimPart(
                "Is zero usually right, at least three times in four?",
                zero["Any 2 to 7"].above(0.75),
                f"It was right {zero['Any 2 to 7'].value:.0%} of the time.",
            ),
        ),
    )
