"""What is written on a score pad. A Night never changes, so undo costs nothing."""

import datetime
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..rules.cards import Pack, decks_needed
from ..rules.errors import IllegalMove, OhHellError
from ..rules.house import Rules, Source
from ..rules.reading.arguments import plain, whole
from ..rules.reading.limits import MAX_CARDS, MAX_PLAYERS, hand_size
from ..rules.reading.names import name_key
from ..rules.reading.scorings import scoring as read_scoring
from ..rules.scoring import Scoring, places
from ..rules.showing.words import count
from ..rules.view import barred_bid
from .dates import date_words
from .poker import Showdown

PENS = ("blue", "black", "red", "green")
LOOKS = ("legal", "plain")
DOODLES = ("plane", "tank")
MAX_DOODLES, MAX_ADJUSTMENTS = 200, 5_000
MAX_LINES = 1_100  # names on a pad: at a shared table, many may take turns in one seat


@dataclass(frozen=True)
class PadRound:
    """One column of the pad. A bid or result that is not in yet is absent, never zero."""

    cards: int
    players: tuple[str, ...]  # clockwise
    dealer: str | None  # None where a sheet did not say
    bids: Mapping[str, int] = field(default_factory=dict)
    won: Mapping[str, int] = field(default_factory=dict)
    missed: tuple[str, ...] = ()  # where a sheet says so, and does not say by how much

    def __post_init__(self) -> None:
        vars(self).update(cards=hand_size(self.cards))
        whole(len(self.players), "The number of players in a round", 2, MAX_PLAYERS)
        for name in (*self.bids, *self.won, *self.missed, self.dealer):
            if name is not None and name not in self.players:
                raise OhHellError(f"{name} is not playing in this round.")
        for name in self.players:
            check_entry(name, self.cards, self.bids.get(name), self.won.get(name))
        if len(set(self.missed) & self.bids.keys() - self.won.keys()) < len(self.missed):
            raise IllegalMove("A miss with no count of tricks needs a bid, and no other result.")
        tricks = sum(self.won.values())
        if tricks > self.cards or (len(self.won) == len(self.players) and tricks < self.cards):
            raise IllegalMove(
                f"The tricks add up to {tricks}, but with {count(self.cards, 'card')} they must "
                f"add up to {self.cards}: count them again."
            )

    @property
    def over(self) -> bool:
        return len(self.won) + len(self.missed) == len(self.players)

    @property
    def bidding(self) -> bool:
        return len(self.bids) < len(self.players)

    @property
    def bidding_order(self) -> tuple[str, ...]:
        first = 0 if self.dealer is None else self.players.index(self.dealer) + 1
        return self.players[first:] + self.players[:first]

    @property
    def turn(self) -> str | None:
        """Whose bid, or else whose result, is wanted next."""
        entered = self.bids if self.bidding else (*self.won, *self.missed)
        return next((name for name in self.bidding_order if name not in entered), None)

    @property
    def excess(self) -> int:
        """How far the bids are over the tricks; under, if negative."""
        return sum(self.bids.values()) - self.cards

    def barred(self, name: str, rules: Rules) -> int | None:
        """The bid that the hook denies this player, once everybody else has bid."""
        others = [bid for bidder, bid in self.bids.items() if bidder != name]
        last = name == self.dealer and len(others) == len(self.players) - 1
        return barred_bid(others, self.cards) if last and rules.hooks(self.cards) else None

    def first_to_play(self, rules: Rules) -> str:
        order = self.bidding_order
        return order[rules.first_leader([self.bids[name] for name in order])]

    def points(self, name: str, scoring: Scoring, leading: bool) -> int:
        bid = self.bids[name]
        if name in self.won:
            return scoring.points(bid, self.won[name], leading, self.cards)
        misses = (won for won in range(self.cards + 1) if won != bid)
        paid, *others = {scoring.points(bid, won, leading, self.cards) for won in misses}
        if others:
            raise OhHellError(
                f"{name} missed a bid of {bid}, but {scoring.name} scoring needs to know by how "
                "much: give the tricks won."
            )
        return paid

    def broke_hook(self, rules: Rules) -> bool:
        return not self.bidding and self.excess == 0 and rules.hooks(self.cards)


def check_entry(name: str, cards: int, bid: int | None, won: int | None) -> None:
    for verb, tricks in (("bid", bid), ("win", won)):
        if tricks is not None and (type(tricks) is not int or not 0 <= tricks <= cards):
            what = count(tricks, "trick") if type(tricks) is int else f"{tricks!r:.20} tricks"
            raise IllegalMove(f"{name} cannot {verb} {what} with {count(cards, 'card')}.")
    if bid is None and won is not None:
        raise IllegalMove(f"{name} has a result but no bid: enter the bid first.")


def tricks_or_blank(tricks: object, what: str) -> int | None:
    return None if plain(tricks) is None else whole(tricks, what, 0, MAX_CARDS)


class Scored(NamedTuple):
    """One round's scores on the pad."""

    leaders: tuple[str, ...]  # going into the round
    points: dict[str, int]  # empty until the round is over
    totals: dict[str, int]  # after it


class Adjustment(NamedTuple):
    """A bonus, a penalty or a starting score."""

    round: int  # it is in the totals after this one; 0 is before the game
    name: str
    points: int
    reason: str


class Doodle(NamedTuple):
    kind: str
    x: float  # as shares of the page, which is laid out differently on a phone
    y: float
    pen: str


@dataclass(frozen=True)
class Night:
    """All that is written on a score pad for one game. It never changes."""

    rules: Rules
    names: tuple[str, ...]  # everybody who played, clockwise as they sit now
    rounds: tuple[PadRound, ...]  # those still to come as well
    ended: bool = False  # early
    title: str = ""
    pen: str = PENS[0]
    look: str = LOOKS[0]
    doodles: tuple[Doodle, ...] = ()
    showdown: Showdown | None = None
    adjustments: tuple[Adjustment, ...] = ()
    source: str = ""  # names the game on a screen that it records: two may have the same entries
    date: datetime.date | None = None  # on which it was played

    def __post_init__(self) -> None:
        whole(len(self.adjustments), "The number of bonuses and penalties", 0, MAX_ADJUSTMENTS)
        read_scoring(self.rules.scoring, {played.cards for played in self.rounds})
        for number, later in enumerate(self.rounds[self.finished + 1 :], self.finished + 2):
            if later.bids:
                raise IllegalMove(
                    f"Round {self.finished + 1} needs all its bids and results, "
                    f"since round {number} has begun."
                )
        if any(played.missed for played in self.rounds):
            _ = self.scores  # which refuses a scoring that needs the missing counts

    @property
    def name(self) -> str:
        """Its title and date, as far as it has them."""
        return " · ".join(filter(None, (self.title, date_words(self.date))))

    @cached_property
    def finished(self) -> int:
        """How many rounds are scored."""
        return next((n for n, each in enumerate(self.rounds) if not each.over), len(self.rounds))

    @property
    def over(self) -> bool:
        return self.cut_short or self.finished == len(self.rounds)

    @property
    def cut_short(self) -> bool:
        """By agreement, or by the target. A table that played on past that keeps its rounds."""
        between_rounds = 0 < self.finished == self.unstarted
        return self.ended or (between_rounds and self.rules.reaches_target(self.totals.values()))

    @property
    def unstarted(self) -> int:
        """The index of the first round with nothing entered."""
        return next((n for n, each in enumerate(self.rounds) if not each.bids), len(self.rounds))

    @cached_property
    def scores(self) -> tuple[Scored, ...]:
        """One for each finished round, and one for the round in hand."""
        scores, totals, scoring = [], self.starting_totals, self.rules.scoring
        shown, due = self.rounds[: self.finished + 1], defaultdict(list)
        for adjustment in self.adjustments:
            due[min(adjustment.round, len(shown))].append(adjustment)
        for number, played in enumerate(shown):
            # Somebody who has gone home cannot miss, so the lead passes to those at the table.
            top = max(totals[name] for name in played.players)
            leaders = tuple(name for name in played.players if number and totals[name] == top)
            scoring_now = played.players if played.over else ()
            points = {name: played.points(name, scoring, name in leaders) for name in scoring_now}
            totals = {name: total + points.get(name, 0) for name, total in totals.items()}
            for adjustment in due[number + 1]:
                totals[adjustment.name] += adjustment.points
            scores.append(Scored(leaders, points, totals))
        return tuple(scores)

    @property
    def starting_totals(self) -> dict[str, int]:
        early = [adjustment for adjustment in self.adjustments if adjustment.round == 0]
        return {name: sum(a.points for a in early if a.name == name) for name in self.names}

    @cached_property
    def entries(self) -> tuple[Hashable, ...]:
        """Each finished round's bids and results, whatever the order or spelling of its names."""
        return tuple(
            frozenset(
                (name_key(name), bid, played.won.get(name)) for name, bid in played.bids.items()
            )
            for played in self.rounds[: self.finished]
        )

    @property
    def totals(self) -> dict[str, int]:
        return dict(self.scores[-1].totals)

    @property
    def places(self) -> dict[str, int]:
        """The best first. Somebody who has not finished a round has no place."""
        played = {name for scored in self.scores for name in scored.points}
        totals = {name: total for name, total in self.totals.items() if name in played}
        ranked = zip(totals, places(list(totals.values())), strict=True)
        return dict(sorted(ranked, key=lambda pair: pair[1]))

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(name for name, place in self.places.items() if self.over and place == 1)

    @property
    def seated(self) -> tuple[str, ...]:
        """Who is at the table from now on."""
        return self.rounds[-1].players

    @property
    def decks(self) -> int:
        """As the rules say, or more if late arrivals need them."""
        needed = (decks_needed(len(played.players), played.cards) for played in self.rounds)
        return max(self.rules.decks, *needed)

    def trump_source(self, index: int) -> Source:
        played = self.rounds[index]
        return self.rules.trump_source(Pack(self.decks, len(played.players), played.cards), index)

    def with_round(self, index: int, changed: PadRound) -> "Night":
        night = replace(self, rounds=(*self.rounds[:index], changed, *self.rounds[index + 1 :]))
        if changed.dealer == self.rounds[index].dealer:
            return night
        return night.seating(self.seated, max(index + 1, night.unstarted))

    def seating(self, seated: tuple[str, ...], start: int) -> "Night":
        """These players in every round from `start`, with the deal passing left among them."""
        rounds = list(self.rounds)
        for n in range(start, len(rounds)):
            dealer = rounds[max(n - 1, 0)].dealer
            if dealer is not None:
                first = self.names.index(dealer) + (n > 0)
                clockwise = self.names[first:] + self.names[:first]
                dealer = next((name for name in clockwise if name in seated), None)
            rounds[n] = PadRound(rounds[n].cards, seated, dealer)
        return replace(self, rounds=tuple(rounds))

    def renamed(self, names: Sequence[str]) -> "Night":
        name = dict(zip(self.names, names, strict=True))
        rounds = tuple(
            PadRound(
                played.cards,
                tuple(name[player] for player in played.players),
                played.dealer and name[played.dealer],
                {name[player]: bid for player, bid in played.bids.items()},
                {name[player]: won for player, won in played.won.items()},
                tuple(name[player] for player in played.missed),
            )
            for played in self.rounds
        )
        showdown = self.showdown and replace(
            self.showdown, hands={name.get(n, n): hand for n, hand in self.showdown.hands.items()}
        )
        adjustments = tuple(each._replace(name=name[each.name]) for each in self.adjustments)
        return replace(
            self, names=tuple(names), rounds=rounds, showdown=showdown, adjustments=adjustments
        )

    def less_one_entry(self) -> "Night":
        """Without whatever was most likely written last."""
        if self.doodles and self.over:
            return replace(self, doodles=self.doodles[:-1])
        if self.showdown or self.ended:
            return replace(self, showdown=None) if self.showdown else replace(self, ended=False)
        if not self.unstarted:
            raise OhHellError("There is nothing to undo yet.")
        last = self.rounds[self.unstarted - 1]
        if last.missed:
            last = replace(last, missed=last.missed[:-1])
        elif last.won:
            last = replace(last, won=dict(list(last.won.items())[:-1]))
        else:
            last = replace(last, bids=dict(list(last.bids.items())[:-1]))
        return self.with_round(self.unstarted - 1, last)
