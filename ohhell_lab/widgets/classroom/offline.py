"""A duplicate with no server: the pupil plays alone, and hands in a code."""

from hashlib import sha256

from ...classroom.codes import result_code
from ...classroom.duplicate import Duplicate, as_text, moves_of
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...rules.board import Move
from ...rules.game import Game
from ...storage import files
from ...storage.games import name_key, player_name
from ...storage.progress import learners_folder
from ..controls import button, group, textbox, whole_number
from .board import DuplicateBoard

FORMAT, VERSION = "ohhell-duplicate", 1
INVITATION = "Type a nickname, and the deal number that your teacher gives you."


class CodedDuplicate(DuplicateBoard):
    title = "Duplicate"

    def __init__(self, number: int | None) -> None:
        super().__init__()
        self.form = {"nickname": "", "number": "" if number is None else str(number)}
        self.refresh()

    def render(self) -> Markup:
        if self.sitting is None:
            fields = (
                textbox(self.form, "nickname", "Nickname"),
                textbox(self.form, "number", "Deal number"),
            )
            start = button("Start", "start", kind="oh-main")
            return joined(
                tag("p", INVITATION, class_="oh-prompt"), group(fields, start), self.alert()
            )
        ending = self.sitting.game.over and (
            tag("p", "Hand in this line, just as it is:", class_="oh-middle"),
            tag("p", self.handed_in(), class_="oh-ask oh-result"),
        )
        who = f"{self.nickname} · deal number {self.duplicate.number}"
        heading = group(tag("span", who, class_="oh-label"), button("Not you?", "leave"))
        return joined(heading, self.board(self.sitting, joined(ending)))

    def handed_in(self) -> str:
        assert self.sitting
        return f"{self.nickname}: {result_code(self.duplicate, self.nickname, self.sitting.game)}"

    def picture(self) -> Drawing:
        return note(f"Duplicate. {INVITATION}", 720)

    def announcement(self) -> str:
        over = self.sitting and self.sitting.game.over
        return super().announcement() + (f" Hand in {self.handed_in()}" if over else "")

    def on_start(self, _: str) -> None:
        self.nickname = player_name(self.form["nickname"])
        self.duplicate = Duplicate.numbered(whole_number(self.form["number"], "The deal number"))
        whose = sha256(name_key(self.nickname).encode()).hexdigest()[:8]
        self.path = learners_folder() / "duplicates" / f"{self.duplicate.number}-{whose}.json"
        game = self.duplicate.replay()
        if self.path.exists():
            with files.reading(self.path, FORMAT, VERSION) as body:
                self.duplicate = Duplicate.of(body["number"], body["deals"])
                game = self.duplicate.replay(body["moves"].split())
        self.sit(game)

    def on_leave(self, _: str) -> None:
        self.sitting = None

    def store(self, game: Game, move: Move) -> None:
        moves = as_text(moves_of(self.duplicate.turn(game, move)[0]))
        body = {"nickname": self.nickname, **self.duplicate.record(), "moves": moves}
        files.write(self.path, FORMAT, VERSION, body)


def duplicate(number: int | None = None) -> CodedDuplicate:
    """Four deals that are the same for everybody who has the number. It ends with a result code."""
    return CodedDuplicate(number)
