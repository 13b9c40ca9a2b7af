"""A duplicate with no server: the pupil plays alone, and hands in a code."""

from hashlib import sha256
from pathlib import Path

from ...classroom.codes import result_code, spellings
from ...classroom.duplicate import Duplicate, as_text, moves_of
from ...classroom.duplicate_table import DuplicateTable
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...rules.game import Game
from ...rules.reading.arguments import as_typed
from ...rules.reading.names import folded, player_name
from ...rules.view import Move
from ...storage import files
from ...storage.home import duplicates_folder
from ..controls import button, group, submitting, textbox
from ..part import Panel
from ..table.playing_area import PlayingArea
from .duplicate_area import DuplicateArea
from .starting import deal_number

FORMAT, VERSION = "ohhell-duplicate", 1
INVITATION = "Type a nickname, and the deal number that your teacher gives you."


class CodedDuplicate(Panel):
    title = "Duplicate"

    def __init__(self, number: int | None) -> None:
        super().__init__()
        self.form |= {"nickname": "", "number": "" if number is None else as_typed(number)}
        self.area: PlayingArea | None = None

    def render(self) -> Markup:
        if self.area is None:
            fields = (
                textbox(self.form, "nickname", "Nickname"),
                textbox(self.form, "number", "Deal number"),
            )
            start = button("Start", "start", kind="oh-main")
            return joined(
                tag("p", INVITATION, class_="oh-prompt"),
                submitting("start", fields, start, kind="oh-line"),
                self.alert(),
            )
        who = f"{self.nickname} · deal number {self.duplicate.number}"
        heading = group(tag("span", who, class_="oh-label"), button("Not you?", "leave"))
        return joined(heading, group(self.area.shown(), kind="oh-stage"))

    def _ending(self) -> Markup:
        return joined(
            tag("p", "Hand in this line, just as it is:", class_="oh-middle"),
            tag("p", self.handed_in(), class_="oh-ask oh-result"),
        )

    def handed_in(self) -> str:
        return f"{self.nickname}: {result_code(self.duplicate, self.nickname, self.table.game)}"

    def picture(self) -> Drawing:
        return note(f"Duplicate. {INVITATION}", 720)

    def announcement(self) -> str:
        if self.area is None:
            return ""
        said = self.area.announcement()
        return f"{said} Hand in {self.handed_in()}" if self.table.game.over else said

    def on_start(self, _: str) -> None:
        self.nickname = player_name(self.form["nickname"])
        self.duplicate = Duplicate.numbered(deal_number(self.form["number"]))
        places = [_file(self.duplicate.number, name) for name in spellings(self.nickname)]
        self._file = next(filter(Path.exists, places), places[0])
        game = self.duplicate.replay()
        if self._file.exists():
            with files.reading(self._file, FORMAT, VERSION) as body:
                self.duplicate = Duplicate.of(body["number"], body["deals"])
                game = self.duplicate.replay(body["moves"].split())
        self.table = DuplicateTable(self.duplicate, game, self._store)
        self.area = self.add("board", DuplicateArea(self.table, self._ending))

    def on_leave(self, _: str) -> None:
        self.area = None

    def _store(self, game: Game, move: Move) -> None:
        moves = as_text(moves_of(self.duplicate.turn(game, move)[0]))
        body = {"nickname": self.nickname, **self.duplicate.record(), "moves": moves}
        files.write(self._file, FORMAT, VERSION, body)


def _file(number: int, nickname: str) -> Path:
    whose = sha256(folded(nickname).encode()).hexdigest()[:8]
    return duplicates_folder() / f"{number}-{whose}.json"


def duplicate(number: int | None = None) -> CodedDuplicate:
    """Four deals that are the same for everybody who has the number. It ends with a result code."""
    return CodedDuplicate(number)
