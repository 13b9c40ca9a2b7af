"""`hand_odds`: what each bid is worth, for one hand at one table."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..bots.bot import Bot, BotLike, as_bot
from ..bots.search import Trials, try_moves
from ..rules.board import BY_THE_RULES, Move
from ..rules.cards import Card, seed_or_fresh
from ..rules.errors import OhHellError, listed, whole, yes_or_no
from ..rules.house import CLASSIC, Rules, as_rules
from ..rules.spelling import Cards
from ..rules.spelling import hand as read_hand
from ..rules.view import View
from ..sim.deals import turns_a_card
from ..sim.rounds import BATCH
from .runs import Chunk, Crew, chunks
from .setting import report
from .trust import MAX_DEALS, Floats, deals_for, standard_error
from .words import ordinal

if TYPE_CHECKING:
    import pandas as pd

EFFECTIVE = 2_401  # deals that put any chance within two percentage points (95%)
PATIENCE = 40  # give up on a precision after this many deals for each effective one wanted


@dataclass
class MoveOdds:
    """The trials so far of some moves in one position. More can be added at any time."""

    view: View
    moves: list[Move]
    opponents: Bot
    me: Bot
    seed: int
    trials: Trials | None = None

    @classmethod
    def of(cls, view: View, play: BotLike, me: BotLike | None, seed: int | None) -> "MoveOdds":
        """By default we play on as the opponents do, unless they do not try to make their bids."""
        opponents = as_bot(play).stand_in
        if me is None:
            me = opponents if opponents.aims else "club"
        return cls(view, view.legal_moves(), opponents, as_bot(me).stand_in, seed_or_fresh(seed))

    @property
    def effective(self) -> float:
        return self.trials.effective if self.trials else 0.0

    @property
    def effort(self) -> int:
        """Cards played for each deal, counted in club's."""
        left = self.view.cards * self.view.rules.players - len(self.view.plays)
        playing = left * len(self.moves) * (self.me.effort // 2 + self.opponents.effort)
        # Reading one earlier bid takes about a dozen trial bids, each as dear as three cards.
        return playing + 36 * len(self.view.bids_made) * self.opponents.effort

    def chunks(self, deals: int) -> Iterator[Chunk[Trials]]:
        bidder = self.opponents if self.opponents.reads_its_cards else None
        work = partial(try_moves, self.view, self.moves, self.me, self.opponents, bidder)
        size = min(max(BATCH // len(self.moves), 512), 2_048)
        size = 128 if self.me.functions or self.opponents.functions else size
        return chunks(work, deals, self.seed, (self.trials.deals if self.trials else 0,), size)

    def add(self, trials: Trials) -> None:
        self.trials = self.trials + trials if self.trials else trials

    def run(self, deals: int | None, precision: float | None, default: int, crew: Crew) -> Trials:
        """So many deals, or else deals until they are effective enough."""
        wanted = deals_for(deals, precision, default)
        most = wanted if deals is not None else min(wanted * PATIENCE, MAX_DEALS)
        bots = [self.opponents, self.me]
        played = wanted * self.effort // max(bot.effort for bot in bots)
        results = crew.run(self.chunks(most), wanted, played, bots)
        with closing(results):
            for _, trials in results:
                self.add(trials)
                if deals is None and self.effective >= wanted - 1e-6:
                    break
        assert self.trials is not None
        return self.trials

    def columns(self) -> dict[str, Floats]:
        assert self.trials is not None
        return {
            "chance": self.trials.chance,
            "points": self.trials.mean,
            "error": standard_error(self.trials.chance, self.effective),
            "points_error": self.trials.points_error(),
        }

    @property
    def remark(self) -> str:
        """Says so when an earlier bid could not be taken at face value."""
        if not self.trials or not self.trials.odd_bidders:
            return ""
        odd = sorted(self.trials.odd_bidders)
        bids = " or ".join(f"{self.view.bids_made[p]} from the {ordinal(p + 1)} seat" for p in odd)
        return (
            f"The {self.opponents.name} bot would hardly ever bid {bids} here, "
            "so the hands that come nearest are assumed."
        )

    def frame(self, index: str) -> "pd.DataFrame":
        import pandas as pd

        assert self.trials is not None
        frame = pd.DataFrame(self.columns(), index=pd.Index(self.moves, name=index))
        if self.remark:
            frame["remark"] = self.remark
        frame.attrs.update(self.report())
        return frame

    def report(self) -> dict[str, object]:
        assert self.trials is not None
        rules = self.view.rules.replace(decks=self.view.decks)
        dealt = {"deals": self.trials.deals, "effective_deals": round(self.effective)}
        return (
            report(rules, [self.opponents], self.seed)
            | dealt
            | {"me": self.me.name, "remark": self.remark}
        )


def check_trump_is_known(rules: Rules, cards: int, upcard: object, trump: str | None) -> None:
    if upcard is None and trump == BY_THE_RULES and turns_a_card(rules, cards):
        raise OhHellError("Give the turned card, such as 3♠: it sets trump.")


def bidding_view(
    hand: Cards | None,
    upcard: str | Card | None,
    bids_before: Iterable[int],
    rules: Rules | str,
    leading: bool = False,
    seen: Cards | None = None,
    trump: str | None = BY_THE_RULES,
) -> View:
    """The position of somebody who is about to bid. Seat 0 bid first."""
    rules, mine = as_rules(rules), read_hand(hand or "")
    bids = listed(bids_before, "The earlier bids")
    if not mine and seen is None:
        raise OhHellError("Give a hand of at least one card, such as AS 10h.")
    if mine and seen is not None and not rules.blind:
        raise OhHellError("seen= is for a blind round, where your card is unknown: leave one out.")
    if len(bids) >= rules.players:
        raise OhHellError(
            f"With {rules.players} players at most {rules.players - 1} bid before you, "
            f"not {len(bids)}: remove a bid, or add a player."
        )
    cards = len(mine) or 1
    check_trump_is_known(rules, cards, upcard, trump)
    return View.from_play(
        mine,
        upcard=upcard,
        seat=len(bids),
        moves=[whole(bid, "An earlier bid", 0, cards) for bid in bids],
        rules=rules if seen is None else rules.replace(blind=True),
        leaders=[len(bids)] if yes_or_no(leading, "Leading") else [],
        trump=trump,
        seen=seen,
    )


def hand_odds(
    hand: Cards | None = None,
    upcard: str | Card | None = None,
    bids_before: Iterable[int] = (),
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    me: BotLike | None = None,
    leading: bool = False,
    seen: Cards | None = None,
    trump: str | None = BY_THE_RULES,
    deals: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """Each legal bid's chance of being made and its expected points, on the same hidden hands.

    By default each chance is within two percentage points (95%). In a blind round leave out the
    hand, and give as `seen` the other players' cards in the bidding order.
    """
    view = bidding_view(hand, upcard, bids_before, rules, leading, seen, trump)
    odds = MoveOdds.of(view, play, me, seed)
    odds.run(deals, precision, EFFECTIVE, Crew(workers, executor, progress))
    return odds.frame("bid")
