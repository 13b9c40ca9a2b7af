"""The score pad's panel: it turns taps into calls on a ScorePad."""

from datetime import date
from pathlib import Path

from ...club.pad import ScorePad
from ...club.sheets.read import read_content
from ...draw import pad as drawn
from ...draw.markup import Drawing, Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, MAX_PLAYERS, Rules, as_rules
from ...storage.folder import GameFolder
from .. import rules_form
from ..controls import button, group, pressed, whole_number
from . import drawers, entry
from .paper import PadOnShow

DRAWERS = {"correct": "Correct", "players": "Players", "rules": "Rules"}
NIGHT_DRAWERS = {"new": "New night", "nights": "Nights and sheets"}
CAUGHT_UP = "Another pad has written to this night. This one has caught up"


class PadPanel(PadOnShow):
    title = "Score pad"
    watches = True

    def __init__(self, pad: ScorePad | None, rules: Rules, folder: str | Path) -> None:
        super().__init__()
        self.folder, self._given = GameFolder(folder), pad
        self._pad: ScorePad | None = None
        self._sheet: tuple[bytes, str] | None = None
        self._sheet_games: list[ScorePad] = []
        self.drawer, self._asked, self.remark = "new", "", ""
        self.form = rules_form.fields_of(rules) | {"sheet_scoring": rules.scoring.name}
        if self.form["sheet_scoring"] == "own":
            self.form["sheet_scoring"] = "classic"
        self.form |= dict.fromkeys(
            ("first", "title", *(f"name{n}" for n in range(MAX_PLAYERS))), ""
        )
        if pad is not None:
            self._take_up(pad)
        elif latest := self.folder.games()[:1]:
            self.do("open", latest[0].name)
        self.refresh()

    @property
    def pad(self) -> ScorePad:
        """The night on show."""
        if self._pad is None:
            raise OhHellError("Start a night first.")
        return self._pad

    @property
    def asked(self) -> str:
        """Whose entry the keys are for."""
        played = self.pad.round
        return (
            self._asked
            if played and self._asked in played.players
            else (played and played.turn) or ""
        )

    def _take_up(self, pad: ScorePad) -> None:
        self._pad, self.drawer, self._asked, self._typing_hands = pad, "", "", False

    def render(self) -> Markup:
        inside = self._drawer()
        said = joined(
            self.alert(), tag("p", self.remark, class_="oh-remark", hidden=not self.remark)
        )
        problem = Markup() if inside else said
        return joined(
            self._toolbar(),
            group(inside, bool(inside) and said, kind="oh-drawer", hidden=not inside),
            self._pad and self.drawer != "new" and self._night(problem),
        )

    def _toolbar(self) -> Markup:
        names = (DRAWERS if self._pad else {}) | NIGHT_DRAWERS
        return group(
            self._pad and button("Undo", "undo", data_again=True),
            (
                button(label, "drawer", name, aria_expanded=pressed(name == self.drawer))
                for name, label in names.items()
            ),
            self._pad and not self.pad.over and button("End early", "end"),
            kind="oh-line oh-toolbar",
        )

    def _drawer(self) -> Markup:
        match self.drawer:
            case "new":
                return drawers.new_night(self.form)
            case "nights":
                return drawers.nights(self.form, self.folder.games(), self._sheet_games)
            case "correct":
                return drawers.correction(self.form, self.pad.night)
            case "players":
                return drawers.players(self.form, self.pad.night)
        return drawers.house_rules(self.form) if self.drawer == "rules" else Markup()

    def _night(self, problem: Markup) -> Markup:
        night, file = self.pad.night, self.pad.file
        if night.over:
            top = joined(
                tag("p", drawn.winner_words(night), class_="oh-ask"),
                night.ended
                and group(button("Take the game up again", "resume"), kind="oh-line oh-centre"),
                problem,
                self.showdown_section(real_cards=True),
            )
        else:
            top = entry.entry(night, self.asked, problem)
        saved = f"Every entry is saved in {file.parent.name}/{file.name}." if file else ""
        return joined(
            group(top, kind="oh-stack", data_key=f"over {night.over}"),
            self.pad_sheet(),
            drawers.remarks(self.pad),
            tag("p", saved or "This pad is saved from its first entry here.", class_="oh-small"),
        )

    def picture(self) -> Drawing:
        # Not the night in the folder: a stored notebook must not depend on anybody's files.
        blank = ScorePad(["Ada", "Bo", "Cy", "Dee"], CLASSIC.replace(peak=5))
        return drawn.pad((self._given or blank).night)

    def announcement(self) -> str:
        if self._pad is None or self.drawer:
            return self.remark
        night, played = self.pad.night, self.pad.round
        if played is None:
            showdown = night.showdown and drawn.pot_words(night.showdown)
            return showdown or f"{drawn.winner_words(night)} {drawn.standings_words(night)}"
        opening = (
            ()
            if played.bids
            else (entry.last_round(night), entry.heading(night) + ".", entry.leader_note(night))
        )
        asking = entry.progress(night), entry.question(played, self.asked)
        return " ".join(
            filter(None, (self.remark, *opening, *asking, entry.hook_note(night, self.asked)))
        )

    def act(self, action: str, value: str) -> None:
        self.remark = self.remark if action == "tick" else ""
        # Somebody may want another night just because this one's file has been spoilt.
        leaving = action in ("start", "open", "keep", "upload", "edit", "drawer", "preset")
        if self._pad and not leaving and self._pad.reload():
            self._take_up(self._pad)
            if action != "tick":
                raise OhHellError(
                    f"{CAUGHT_UP}, and your last tap was not entered: look, then go on."
                )
        super().act(action, value)
        if self._pad and not self._pad.file and not leaving and action != "tick":
            self._keep(self._pad)

    def _keep(self, pad: ScorePad) -> None:
        pad.save(self.folder.dated_path(date.today()))

    def on_tick(self, _: str) -> None:
        """Coming into view is only a reason to catch up with the file."""

    def on_key(self, tricks: str) -> None:
        played = self.pad.round
        (self.pad.bid if played and played.bidding else self.pad.win)(self.asked, int(tricks))
        self._asked = self.drawer = ""

    def on_rebid(self, _: str) -> None:
        self.pad.bid(self.asked, None)

    def on_ask(self, name: str) -> None:
        self._asked = name

    def on_undo(self, _: str) -> None:
        before = self.pad.night
        self.pad.undo()
        self._take_up(self.pad)
        self.remark = entry.taken_back(before, self.pad.night)

    def on_end(self, _: str) -> None:
        self.pad.end()
        self.drawer = ""

    def on_resume(self, _: str) -> None:
        self.pad.end(False)

    def on_drawer(self, name: str) -> None:
        self.drawer = "" if name == self.drawer and self._pad else name
        if self._pad and self.drawer in ("new", "rules"):
            seated = self.pad.night.seated
            self.form |= rules_form.fields_of(self.pad.rules) | {"players": str(len(seated))}
            self.form |= {f"name{n}": name for n, name in enumerate(seated)}
        elif self.drawer == "correct":
            self.form["fix_round"] = str(self.pad.night.unstarted or 1)
            self.on_edit("fix_round")
        elif self.drawer == "players":
            self._list_players()

    def _list_players(self) -> None:
        self.form |= {f"rename{n}": name for n, name in enumerate(self.pad.names)}
        self.form |= {"newcomer": "", "after": self.pad.names[-1]}

    def on_edit(self, field: str) -> None:
        if field == "fix_round":
            self.form |= drawers.correction_fields(self.pad.rounds[int(self.form[field]) - 1])
        elif field == "players":
            self.form["first"] = ""
        elif field == "sheet_scoring" and self._sheet:
            self._read_sheet(*self._sheet)
        elif field.startswith("rename"):
            self.pad.rename(self.pad.names[int(field.removeprefix("rename"))], self.form[field])
            self._list_players()

    def on_preset(self, name: str) -> None:
        self.form |= rules_form.fields_of(as_rules(name)) | {"first": ""}

    def on_start(self, _: str) -> None:
        rules = rules_form.rules_of(self.form)
        names = [self.form[f"name{n}"].strip() for n in range(rules.players)]
        if "" in names:
            raise OhHellError(
                f"Player {names.index('') + 1} has no name: type one, or have fewer players."
            )
        dealer = names[int(self.form["first"] or -1)]
        pad = ScorePad(names, rules, dealer=dealer, title=self.form["title"].strip())
        self._keep(pad)
        self._take_up(pad)

    def on_correct(self, _: str) -> None:
        number = int(self.form["fix_round"])
        players = range(len(self.pad.rounds[number - 1].players))
        bids, won = (
            [
                whole_number(typed, column) if (typed := self.form[f"fix_{column}{n}"]) else None
                for n in players
            ]
            for column in ("bid", "won")
        )
        cards, dealer = int(self.form["fix_cards"]), self.form["fix_dealer"] or None
        self.pad.correct(number, bids, won, cards=cards, dealer=dealer)
        self._take_up(self.pad)
        self.remark = f"Round {number} is corrected, and every later total with it."

    def on_join(self, name: str) -> None:
        self.pad.join(name or self.form["newcomer"], self.form["after"])
        self._list_players()
        self.remark = f"They are dealt in {self._from_when()}"

    def on_leave(self, name: str) -> None:
        self.pad.leave(name)
        self.remark = f"{name} is left out {self._from_when()}"

    def _from_when(self) -> str:
        night = self.pad.night
        sooner = " For this round, undo this and the round’s bids first."
        return f"from round {night.unstarted + 1}." + sooner * (night.unstarted > night.finished)

    def on_rules(self, _: str) -> None:
        self.pad.change_rules(rules_form.rules_of(self.form))
        self.drawer = ""

    def on_open(self, name: str) -> None:
        self._take_up(ScorePad.open(self.folder.folder / Path(name).name))

    def on_upload(self, name: str) -> None:
        self._sheet, self._sheet_games = None, []
        self._read_sheet(self.uploaded(), name)
        self.remark = f"{name} is read."

    def _read_sheet(self, content: bytes, name: str) -> None:
        rules = CLASSIC.replace(scoring=self.form["sheet_scoring"])
        self._sheet_games, self._sheet = read_content(content, name, rules), (content, name)

    def on_keep(self, which: str) -> None:
        pads = self._sheet_games if which == "all" else [self._sheet_games[int(which)]]
        tonight = self._pad and not self._pad.over and self._pad.file
        for pad in pads:
            if not pad.file:
                self._keep(pad)
            if tonight and pad.file:  # so that a refresh still opens tonight's game
                self.folder.list_after(pad.file, tonight)
        if not tonight:
            self._take_up(pads[-1])
        self.remark = "Kept with the earlier nights."


def score_pad(
    pad: ScorePad | str | Path | None = None,
    *,
    rules: Rules | str = CLASSIC,
    folder: str | Path = "club-nights",
) -> PadPanel:
    """The panel for this pad or saved night; or else for the latest night in the folder.

    `rules` are the ones offered for a first night.
    """
    opened = pad if pad is None or isinstance(pad, ScorePad) else ScorePad.open(pad)
    return PadPanel(opened, as_rules(rules), folder)
