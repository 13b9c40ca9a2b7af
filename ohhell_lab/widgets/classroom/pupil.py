"""A pupil's page: whatever the teacher has started, and practice in between."""

from pathlib import Path
from typing import Any

from ipywidgets import VBox

from ...classroom.duplicate import SEAT, Duplicate
from ...classroom.experiment import Experiment
from ...classroom.poll import Poll
from ...classroom.pupil import Pupil
from ...classroom.records import Activity
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...rules.board import Move
from ...rules.errors import count
from ...rules.game import Game
from ...rules.spelling import in_order
from ..controls import button, feedback, group, move_buttons, pressed
from ..panel import Panel
from . import scenes
from .board import DuplicateBoard
from .live import Live
from .practice import EXPLORERS, PAGES

CLASS = "Class"


class PupilPanel(Live, DuplicateBoard):
    title = "Your class"

    def __init__(self, pupil: Pupil) -> None:
        super().__init__()
        self.pupil, self.page = pupil, VBox([self])
        self.activity: Activity | None = None
        self.entries: list[dict[str, Any]] = []
        self._practice: dict[str, Panel] = {}
        self._catch_up()
        self._turn_to(pupil.page if pupil.page in self.pages and not self.busy else CLASS)
        self.refresh()
        self.keep_watch()

    @property
    def busy(self) -> bool:
        """The explorers would give the answer away, so practice waits for the pupil's own."""
        if not (self.activity and self.activity.takes_answers):
            return False
        if isinstance(self.activity.setup, Duplicate):
            return not (self.sitting and self.sitting.game.over)
        return not self.entries

    @property
    def pages(self) -> list[str]:
        """No explorer while a neighbour may still be deciding."""
        setup = self.activity and self.activity.takes_answers and self.activity.setup
        deciding = isinstance(setup, Poll | Duplicate)
        return [name for name in (CLASS, *PAGES) if not (deciding and name in EXPLORERS)]

    def news(self) -> object:
        return self.pupil.now()[0]

    def _catch_up(self) -> None:
        before, (self.activity, self.entries) = self.activity, self.pupil.now()
        self._news = self.activity
        if self.activity != before:
            self.sitting, self.problem = None, ""
            if self.activity and isinstance(self.activity.setup, Duplicate):
                moves = (move for entry in self.entries for move in entry["moves"].split())
                self.sit(self.activity.setup.replay(moves))

    def act(self, action: str, value: str) -> None:
        if action == "tick" and self._news == self.activity:
            return super().act(action, value)  # a bot's move, which needs no look at the file
        before = self.activity
        self._catch_up()
        if self.activity != before:
            self._turn_to(CLASS if self.activity else self.pupil.page or CLASS)
        else:
            super().act(action, value)
            if action in ("bid", "deal", "move"):
                self._catch_up()

    def _turn_to(self, name: str) -> None:
        if name != CLASS and name not in self._practice:
            self._practice[name] = PAGES[name](self.pupil)
        self.page.children = [self] if name == CLASS else [self, self._practice[name]]
        self.pupil.remember(name, self.pupil.practice)

    def render(self) -> Markup:
        pages = (
            button(name, "page", name, aria_pressed=pressed(name == self.pupil.page))
            for name in self.pages
        )
        who = tag("span", "You are ", tag("b", self.pupil.nickname), class_="oh-inline")
        return joined(
            group(not self.busy and pages, who, kind="oh-line oh-toolbar"),
            self._activity() if self.pupil.page == CLASS else self.alert(),
        )

    def _activity(self) -> Markup:
        setup = self.activity and self.activity.setup
        if self.sitting and self.activity and self.activity.takes_answers:
            return self.board(self.sitting, tag("p", self._state(), class_="oh-ask"))
        if isinstance(setup, Poll):
            bids = move_buttons(setup.view, "bid") if self.busy else scenes.held(setup.view)
            shown = joined(
                scenes.felt(setup.view), tag("p", tag("b", self._state()), class_="oh-middle"), bids
            )
        elif isinstance(setup, Experiment):
            shown = self._experiment(setup)
        else:
            shown = tag("p", self._state(), class_="oh-prompt")
        return joined(shown, self.alert())

    def _experiment(self, experiment: Experiment) -> Markup:
        last = self.entries[-1] if self.entries else {}
        more = len(self.entries) < experiment.each and (
            group(
                button(
                    "Deal on the screen", "deal", kind="oh-main", data_again=True, data_focus=True
                )
            ),
            group(
                tag("span", "Or with real cards:"),
                button("It won", "deal", "won", data_again=True),
                button("It lost", "deal", "lost", data_again=True),
            ),
        )
        trick = "trick" in last and scenes.trick(in_order(last["trick"]), last["wins"])
        return joined(
            tag("p", experiment.trial.setting, " Does it win?", class_="oh-prompt"),
            more,
            feedback(self._state()),
            trick and trick.svg(),
        )

    def _state(self) -> str:
        activity, entries = self.activity, self.entries
        if activity is None:
            return "You are in. Wait for your teacher, or choose something to practise."
        if isinstance(activity.setup, Poll):
            if entries:
                then = "Look at the board." if activity.revealed else "Wait for the others."
                return f"You bid {entries[0]['bid']}. {then}"
            return (
                "The poll is closed." if activity.revealed else "What do you bid? You get one try."
            )
        if isinstance(activity.setup, Experiment):
            wins = sum(entry["wins"] for entry in entries)
            left = activity.setup.each - len(entries)
            then = f"{left} to go." if left else "That is all of yours: watch the board."
            return f"It has won {wins} of your {count(len(entries), 'deal')}. {then}"
        if not entries:
            return "The duplicate is over. Look at the board."
        points = count(self.sitting.game.totals[SEAT] if self.sitting else 0, "point")
        return (
            f"You scored {points}. The ranking {'is' if activity.revealed else 'will be'} on the "
            f"board."
        )

    def announcement(self) -> str:
        playing = self.sitting and self.busy
        return super().announcement() if playing else self._state()

    def pause(self) -> int | None:
        return super().pause() if self.busy else None

    def picture(self) -> Drawing:
        return note(self.title, 720)

    def store(self, game: Game, move: Move) -> None:
        self.pupil.move(self._number, game, move)

    @property
    def _number(self) -> int:
        return self.activity.number if self.activity else 0

    def on_page(self, name: str) -> None:
        if not self.busy and name in self.pages:
            self._turn_to(name)

    def on_bid(self, bid: str) -> None:
        self.pupil.bid(self._number, bid)

    def on_deal(self, how: str) -> None:
        self.pupil.deal(self._number, how == "won" if how else None)


def pupil_page(path: str, token: str) -> VBox:
    page: VBox = PupilPanel(Pupil(Path(path), token)).page
    return page
