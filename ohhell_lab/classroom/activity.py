"""What every activity is: something set by the teacher, which makes sense of its own answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from ..rules.errors import OhHellError
from ..rules.round import Round
from ..rules.view import Board
from .scorecards import Scorecard

if TYPE_CHECKING:
    from ..table.shared_game import SharedGame

AnswerEntry = dict[str, Any]
SpreadsheetRow = dict[str, object]  # of the spreadsheet, by column
TableGames = tuple[tuple[int, "SharedGame"], ...]  # each with its table's number
UNCOUNTED: SpreadsheetRow = {"Place": None, "Note": "another try, not counted"}


class Answer(NamedTuple):
    """One thing that a pupil handed in for an activity."""

    number: int
    nickname: str | None  # None for a show of hands
    entry: AnswerEntry


class Setup:
    """One kind of activity, as the teacher has set it."""

    kind: ClassVar[str]
    steps: ClassVar[int] = 1  # of revealing
    closes_on_reveal: ClassVar[bool] = True
    slip: ClassVar[str] = ""  # what the teacher may take back for a pupil, if anything

    @property
    def title(self) -> str:
        """What tells it from others of its kind."""
        raise NotImplementedError

    @property
    def sends_to(self) -> str:
        """The page on which it is done, if that is not the class's own."""
        return ""

    def record(self) -> dict[str, Any]:
        raise NotImplementedError

    def check(self, answers: Sequence[Answer]) -> None:
        """Raises an error unless these could have been given."""

    def second_try(self, first: Sequence[Answer], second: Sequence[Answer]) -> Sequence[Answer]:
        """When two pupils who both answered are made one: the answers that no longer count."""
        return ()

    def scorecards(self, answers: Sequence[Answer], games: TableGames = ()) -> dict[str, Scorecard]:
        """Those to be ranked, by nickname."""
        return {}

    def in_words(self, answers: Sequence[Answer], revealed: bool) -> dict[str | None, str]:
        """How each pupil is getting on. It may be on the board, so it gives nothing away."""
        return {}

    def rows(self, answers: Sequence[Answer], games: TableGames = ()) -> Iterable[SpreadsheetRow]:
        return ()


Kind = TypeVar("Kind", bound=Setup)


@dataclass(frozen=True)
class Activity:
    """A setup that has been started in a class, and how far it has got."""

    number: int
    setup: Setup
    open: bool  # on the pupils' screens; at most one is
    revealed: int  # how many of its steps
    began: datetime | None = None  # by the teacher's clock. An older class did not keep it

    @property
    def takes_answers(self) -> bool:
        return self.open and not (self.revealed and self.setup.closes_on_reveal)

    @property
    def holds_back(self) -> bool:
        """Is there an answer still to reveal, which an explorer or a lesson could give away?"""
        return self.revealed < self.setup.steps and not self.setup.sends_to

    def of(self, kind: type[Kind], refusal: str) -> Kind:
        """Its setup, for something that only one kind of activity can do."""
        if not isinstance(self.setup, kind):
            raise OhHellError(refusal)
        return self.setup


def with_cards(
    results: Iterable[SpreadsheetRow], deals: Iterable[Round], seat: int
) -> Iterator[SpreadsheetRow]:
    """Each result, beside its deal's number and what that seat held."""
    for number, (result, deal) in enumerate(zip(results, deals, strict=False), 1):
        yield {"Deal": number, "Hand": str(deal.dealt[seat]), "Trump": trump_of(deal)} | result


def trump_of(board: Board) -> str:
    """The turned card, if there is one."""
    return str(board.upcard or (board.trump.word if board.trump else "none"))
