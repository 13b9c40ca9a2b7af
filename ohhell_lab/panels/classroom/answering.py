"""A pupil's side of each activity. A duplicate is the table with no undo, hint or second game."""

from functools import partial
from typing import Generic, cast

from ...classroom.activity import Activity, AnswerEntry, Kind
from ...classroom.duplicate import SEAT, Duplicate
from ...classroom.duplicate_table import DuplicateTable
from ...classroom.experiment import Experiment
from ...classroom.poll import Poll
from ...classroom.pupil import Pupil
from ...classroom.reading import Reading
from ...classroom.scorecards import Scorecard
from ...draw.markup import Markup, joined, tag
from ...rules.game import Game
from ...rules.reading.spelling import in_order
from ...rules.showing.words import count, ordinal
from ...rules.view import Move
from ..controls import button, feedback, group, stamp
from ..moves import move_buttons
from ..part import Part
from . import class_rules, scenes
from .duplicate_area import DuplicateArea


class Waiting(Part):
    """What a pupil has while no activity is on the screens."""

    def is_behind(self, entries: list[AnswerEntry]) -> bool:
        """Has somebody else changed what it shows, as when the teacher takes back a slip?"""
        return False

    @property
    def fills_the_screen(self) -> bool:
        return False

    @property
    def owed(self) -> bool:
        """Is the teacher waiting for this pupil's answer?"""
        return False

    def state(self) -> str:
        return "You are in. Wait for your teacher, or choose something to practise."

    def render(self) -> Markup:
        return tag("p", self.state(), class_="oh-prompt")


class Answering(Waiting, Generic[Kind]):
    """A pupil's side of the activity on the screens."""

    is_ranked = False  # finding a pupil's place reads the whole class's answers

    def __init__(self, pupil: Pupil, activity: Activity, entries: list[AnswerEntry]) -> None:
        super().__init__()
        self.pupil, self.activity, self.setup = pupil, activity, cast(Kind, activity.setup)
        self._entries = entries
        self._place = self._place_now()

    def _place_now(self) -> tuple[Scorecard, int, int] | None:
        return self.pupil.place() if self.is_ranked and self.activity.revealed else None

    def is_behind(self, entries: list[AnswerEntry]) -> bool:
        """A result that comes in late may change the places."""
        return self._place_now() != self._place or entries != self._entries


class Bidding(Answering[Poll]):
    @property
    def owed(self) -> bool:
        return self.activity.takes_answers and not self._entries

    def state(self) -> str:
        revealed = self.activity.revealed
        if self._entries:
            then = "Look at the board." if revealed else "Wait for the others."
            return f"You bid {self._entries[0]['bid']}. {then}"
        return "The poll is closed." if revealed else "What do you bid? You get one try."

    def render(self) -> Markup:
        view = self.setup.view
        return joined(
            scenes.polled(view, self.narrow),
            tag("p", tag("b", self.state()), class_="oh-middle"),
            move_buttons(view, "bid", self.activity.number) if self.owed else scenes.held(view),
            self.alert(),
            class_rules.told(view.rules),
        )

    def on_bid(self, bid: str) -> None:
        self._entries = self.pupil.bid(self.activity.number, bid)


class Dealing(Answering[Experiment]):
    @property
    def owed(self) -> bool:
        return not self._entries

    def state(self) -> str:
        dealt, wins = len(self._entries), sum(entry["wins"] for entry in self._entries)
        left = self.setup.each - dealt
        then = f"{left} to go." if left > 0 else "That is all of yours: watch the board."
        return f"It has won {wins} of your {count(dealt, 'deal')}. {then}"

    def render(self) -> Markup:
        entries, last = self._entries, self._entries[-1] if self._entries else {}
        deal = partial(button, meant_for=stamp(self.activity.number, len(entries)))
        more = len(entries) < self.setup.each and (
            group(
                deal("Deal on the screen", "deal", kind="oh-main", data_focus=True, data_again=True)
            ),
            group(
                tag("span", "Or with real cards:"),
                deal("It won", "deal", "won"),
                deal("It lost", "deal", "lost"),
            ),
        )
        trick = "trick" in last and scenes.trick(in_order(last["trick"]), last["wins"])
        return joined(
            tag("p", self.setup.trial.setting, " Does it win?", class_="oh-prompt"),
            more,
            feedback(self.state()),
            trick and trick.svg(),
            bool(last) and not trick and group(deal("I pressed the wrong one", "take_back")),
            self.alert(),
        )

    def on_deal(self, how: str) -> None:
        self._entries = self.pupil.deal(self.activity.number, how == "won" if how else None)

    def on_take_back(self, _: str) -> None:
        self._entries = self.pupil.take_back(self.activity.number)


class Playing(Answering[Duplicate]):
    is_ranked = True

    def __init__(self, pupil: Pupil, activity: Activity, entries: list[AnswerEntry]) -> None:
        super().__init__(pupil, activity, entries)
        self._real = any("seat" in entry for entry in entries)
        game = self.setup.replay(" ".join(entry.get("moves", "") for entry in entries).split())
        self.table = DuplicateTable(self.setup, game, self._store)
        self.area = self.add("board", DuplicateArea(self.table, self._result))

    def _result(self) -> Markup:
        return tag("p", self.state(), class_="oh-ask")

    def _store(self, game: Game, move: Move) -> None:
        self._entries = self.pupil.move(self.activity.number, game, move)

    @property
    def owed(self) -> bool:
        return self.activity.takes_answers and not (self._real or self.table.game.over)

    def state(self) -> str:
        if self.owed:
            return self.area.announcement()
        if self._place:
            card, place, pupils = self._place
            points = count(card.total, "point")
            return f"You scored {points}: {ordinal(place)} of {pupils} in the class."
        if self.activity.revealed:
            return "The duplicate is over. Look at the board."
        points = count(self.table.game.totals[SEAT], "point")
        result = "Your result with real cards is in." if self._real else f"You scored {points}."
        return f"{result} The ranking will be on the board."

    def render(self) -> Markup:
        if self.activity.takes_answers and not self._real:
            rules = class_rules.told(self.setup.rules)
            return joined(group(self.area.shown(), kind="oh-stage"), rules)
        return self._result()


class Sent(Answering[Reading]):
    """The server takes a pupil there once. This is for one who has come back."""

    def state(self) -> str:
        return f"The class is on {self.setup.in_brief}."

    def render(self) -> Markup:
        link = tag("a", "Open the lesson", href=self.setup.sends_to, class_="oh-button oh-main")
        return joined(super().render(), group(link))
