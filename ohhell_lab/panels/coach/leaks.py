"""Am I getting better? Where the points go, and the costliest mistakes to try again."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ...coach.decisions import Decision, Inquiry
from ...coach.leaks import Leak, judged, leaks_by
from ...coach.rating import rated, rated_rounds, remark_on
from ...coach.records import Record, records_in
from ...coach.whose import GameList, Names, Sources
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...draw.notebook import seat_names
from ...draw.paper import grid
from ...odds.intervals import give_or_take
from ...rules.reading.arguments import one_of
from ...rules.showing.words import count
from ...storage.reviews import Verdict
from ..controls import button, group, toggle, way_back
from ..lessons.learner import Learner
from ..lessons.step import Step
from ..part import Job, Urgency
from .rating import over_time, scales
from .reviewing import Retry, progress_line
from .whose import WhoseGames

WORTH_PRACTISING = 1.0  # points
IDEAS_SHOWN = 7
SPLITS = {"kind": "Decision", "idea": "Idea", "cards": "Hand size"}
NO_GAMES = "Finish a game at the table, and this shows your rating, and where your points go."


@dataclass
class RoundInHand:
    """The round that is being reviewed."""

    record: Record
    number: int
    waiting: deque[Inquiry]
    verdicts: list[Verdict] = field(default_factory=list)


class Leaks(Step):
    """A learner's rating and leaks. It shows what is known, and reviews the rest meanwhile."""

    title = "Your leaks"

    def __init__(
        self,
        games: Sources,
        seat: int | None,
        learner: Learner | None = None,
        player: Names = None,
    ) -> None:
        super().__init__(learner)
        games = list(games) if isinstance(games, Iterator) else games
        player = list(player) if isinstance(player, Iterator) else player
        self._by = "kind"
        self._stopped = False
        self._records: dict[str, Record] = {}  # by key. A Game's review is kept nowhere else
        self._in_hand: RoundInHand | None = None
        listed = partial(GameList, games, seat, player)
        self._whose = self.add("whose", WhoseGames(listed, self._take_up_the_games))
        self._take_up_the_games()

    def _take_up_the_games(self) -> None:
        self._games = records_in(self._whose.games)
        for record in self._games:
            if earlier := self._records.get(record.key):
                record.kept = earlier.kept | record.kept
            self._records[record.key] = record
        self._mastered = self.done()
        self._skipped = 0
        self._wanted: tuple[Record, Verdict] | None = None
        self._retry: Retry | None = None
        self._take_stock()

    def _take_stock(self) -> None:
        """The newest game is reviewed first, since it is the one that the learner came to see."""
        self._unreviewed = [(r, n) for r in reversed(self._games) for n in r.unreviewed()]
        self._summaries: dict[object, Markup] = {}  # most frames differ only in the progress bar
        in_hand, self._in_hand = self._in_hand, None
        if self._unreviewed:
            record, number = self._unreviewed[0]
            if in_hand and (in_hand.record.key, in_hand.number) == (record.key, number):
                in_hand.record = record
            else:
                in_hand = RoundInHand(record, number, deque(record.inquiries(number)))
            self._in_hand = in_hand

    def job(self) -> Job | None:
        if self._stopped or not (in_hand := self._in_hand):
            return None
        return Job(in_hand.waiting[0].step, partial(self._stepped, in_hand), Urgency.BACKGROUND)

    def _stepped(self, in_hand: RoundInHand, found: Inquiry | Decision) -> None:
        if isinstance(found, Inquiry):
            in_hand.waiting[0] = found
            return
        in_hand.waiting.popleft()
        in_hand.verdicts.append(found.verdict)
        if not in_hand.waiting:
            in_hand.record.keep(in_hand.verdicts)
            self._take_stock()

    def on_stop(self, _: str) -> None:
        self._stopped = True

    def on_carry_on(self, _: str) -> None:
        self._stopped = False

    def on_split(self, by: str) -> None:
        self._by = one_of(by, "The split", SPLITS)

    def _mistakes(self) -> list[tuple[Record, Verdict]]:
        found = ((r, v) for r, v in judged(self._games) if v.cost >= WORTH_PRACTISING)
        unmastered = (each for each in found if _step(*each) not in self._mastered)
        return sorted(unmastered, key=lambda each: -each[1].cost)

    def on_practise(self, _: str) -> None:
        """One that was not got right comes back after the rest."""
        mistakes = self._mistakes()
        self._skipped += self._wanted in mistakes
        self._wanted = mistakes[self._skipped % len(mistakes)] if mistakes else None
        self._retry = None
        if self._wanted:
            record, verdict = self._wanted
            inquiry = record.sharpening(verdict)
            names = [seat.name for seat in record.played.seats]
            names = names or seat_names(inquiry.view)
            self._retry = self.add("mistake", Retry(inquiry, names, lambda _: self.acted()))

    def on_leave(self, _: str) -> None:
        self._wanted = self._retry = None

    def acted(self) -> None:
        if self._wanted and self._retry and self._retry.right_first_time:
            self._mastered.add(step := _step(*self._wanted))
            self.record(step)

    def picture(self) -> Drawing:
        return note(NO_GAMES, 720)

    def announcement(self) -> str:
        return self._retry.announcement() if self._retry else ""

    def render(self) -> Markup:
        left = len(self._mistakes())
        if self._retry:
            return joined(
                group(
                    way_back("Back to your leaks"),
                    button("Next mistake", "practise", data_again=True),
                    tag("span", f"{left} left. Each comes back until your first try is right."),
                ),
                self._retry.shown(),
                self.alert(),
            )
        listing = self._whose.games
        return joined(
            not listing.games and tag("p", NO_GAMES),
            self._whose.shown(),
            self._progress(),
            self.alert(),
            self._summary(),
            bool(left)
            and group(button(f"Practise {count(left, 'mistake')}", "practise", kind="oh-main")),
            (tag("p", f"Passed over: {why}", class_="oh-small") for why in listing.unreadable),
        )

    def _progress(self) -> Markup:
        if not (in_hand := self._in_hand):
            return Markup()
        total = sum(len(record.rounds) for record in self._games)
        done = total - len(self._unreviewed)
        words = f"{done} of {count(total, 'round')} reviewed."
        if not self._stopped:
            words += f" Now game {in_hand.record.number}, round {in_hand.number}."
        part = len(in_hand.verdicts) / (len(in_hand.verdicts) + len(in_hand.waiting))
        return progress_line(words, done + part, total, self._stopped)

    def _summary(self) -> Markup:
        if (shown := (self._by, self.narrow)) not in self._summaries:
            self._summaries[shown] = self._summed_up() if any(judged(self._games)) else Markup()
        return self._summaries[shown]

    def _summed_up(self) -> Markup:
        games = self._games
        leaks = leaks_by(games, self._by)
        total = sum(verdict.cost for _, verdict in judged(games))
        seen = count(sum(bool(record.kept) for record in games), "game")
        so_far = " so far" if self._unreviewed else ""
        cautious = any(leak.caution for leak in leaks.values())
        table = group(
            toggle("Split by", "split", SPLITS, self._by),
            _table(self._by, leaks),
            cautious and tag("p", "* Too few games or decisions to be sure.", class_="oh-small"),
            kind="oh-stack",
        )
        return joined(
            scales(rated(rated_rounds(games)), remark_on(games)),
            tag("h3", f"In {seen} you gave away about {total:.0f} points{so_far}"),
            group(table, over_time(games, self.narrow), kind="oh-columns"),
        )


def _step(record: Record, verdict: Verdict) -> str:
    return f"mistake {record.key} {verdict.round}.{verdict.moves_before}"


def _table(by: str, leaks: dict[str | int, Leak]) -> Markup:
    if not leaks:
        return tag("p", "No decision has cost you anything.")
    rows = []
    for name, leak in list(leaks.items())[: IDEAS_SHOWN if by == "idea" else None]:
        heading = count(name, "card") if isinstance(name, int) else name.capitalize()
        rows.append(
            [
                heading + (" *" if leak.caution else ""),
                leak.mistakes if by == "idea" else f"{leak.mistakes} of {leak.decisions}",
                f"{leak.cost:.1f} {give_or_take(leak.error, 1)}",
                f"{leak.per_decision:.2f}" if by == "cards" else leak.lesson or "",
            ]
        )
    head = [SPLITS[by], "Mistakes", "Points", "A decision" if by == "cards" else "Lesson"]
    return tag("div", grid(head, rows, class_="oh-list oh-leaks"))


def leaks_panel(games: Sources = None, seat: int | None = None, *, player: Names = None) -> Leaks:
    """Your rating and leaks, over the games that you have finished at the table, or those given."""
    return Leaks(games, seat, player=player)
