"""The table's panel: it turns clicks into calls on a Sitting."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from ...bots.bot import LEVELS, Bot
from ...draw.markup import Drawing, Markup, joined, tag
from ...rules.errors import OhHellError, one_of
from ...rules.game import Game
from ...rules.house import CLASSIC, MAX_PLAYERS, Rules, as_rules
from ...rules.view import read_move
from ...storage.folder import GameFolder
from .. import rules_form
from ..controls import button, group
from . import commentary, drawers, stage
from .coaching import Coaching
from .ending import Ending
from .sitting import NAMES, PERSON, Seats, Sitting, seat_bots


class Table(Coaching, Ending):
    title = "Oh Hell table"

    def __init__(
        self, sitting: Sitting, speed: str, folder: str | Path | None, remark: str = ""
    ) -> None:
        """With no folder, it neither reads nor writes any file."""
        super().__init__()
        self.folder, self.has_files = GameFolder(folder or "."), folder is not None
        self.form = {"speed": one_of(speed, "The speed", drawers.SPEEDS)}
        self._own_bots: dict[str, Bot] = {}
        self._sit(sitting)
        self.remark = remark
        self.refresh()

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self.sitting.game

    def _sit(self, sitting: Sitting) -> None:
        self.sitting, self.drawer, self.remark = sitting, "", ""
        self._waiting: Sitting | None = None  # a new game that the player has yet to agree to
        self._stalled = False  # a learner's bot failed, and would only fail again
        self._hint = self.review = None
        self.folder.forget()
        self.form |= rules_form.fields_of(sitting.game.rules) | {"file": ""}
        spare = (name for name in NAMES if name not in sitting.names)
        for seat in range(MAX_PLAYERS):
            seated = seat < len(sitting.bots)
            self.form[f"name{seat}"] = sitting.names[seat] if seated else next(spare)
            self.form[f"who{seat}"] = self._kind(sitting.bots[seat]) if seated else "club"

    def _kind(self, bot: Bot | None) -> str:
        if bot is None or (bot.name in LEVELS and not bot.functions):
            return bot.name if bot else PERSON
        known = {(own.name, *map(id, own.functions)): key for key, own in self._own_bots.items()}
        key = known.get((bot.name, *map(id, bot.functions)), f"own{len(known)}")
        self._own_bots[key] = bot
        return key

    def render(self) -> Markup:
        if self.review:
            return joined(group(button("Back to the table", "leave")), self.review_page())
        inside = self._drawer()
        remark = tag("p", self.remark, class_="oh-remark", hidden=not self.remark)
        return joined(
            drawers.toolbar(self.sitting, self.form, self.drawer, self.has_files),
            group(inside, bool(inside) and self.alert(), kind="oh-drawer", hidden=not inside),
            remark,
            stage.stage(self.sitting, "" if inside else self.problem, self.ending()),
            self.aids(),
        )

    def act(self, action: str, value: str) -> None:
        filing = action in ("save", "resume", "save_pad") or value in ("files", "save")
        if filing and not self.has_files:
            raise OhHellError("Games cannot be saved here.")
        super().act(action, value)

    def _drawer(self) -> Markup:
        if self._waiting:
            return drawers.confirmation(self.has_files)
        if self.drawer == "rules":
            return drawers.house_rules(self.form, self._own_bots)
        if self.drawer == "files":
            return drawers.files(self.form, self.folder.games())
        return stage.scores(self.sitting) if self.drawer == "scores" else Markup()

    def picture(self) -> Drawing:
        return stage.picture(self.sitting)

    def announcement(self) -> str:
        if self.review:
            return self.review_announcement()
        if hint := self.current_hint():
            return f"{hint.verdict} {hint.options[0].reason}"
        if self._waiting:
            return "This starts a new game, and yours is not finished."
        return self.remark or f"{commentary.latest(self.sitting)} {commentary.prompt(self.sitting)}"

    def pause(self) -> int | None:
        if self.thinking:
            return 0
        held = self._waiting or self._stalled or self.drawer in ("rules", "files")
        return None if held else self.sitting.pause(drawers.SPEEDS[self.form["speed"]])

    def on_tick(self, _: str) -> None:
        if self.thinking:
            self.think()
        else:
            self._stalled, self.problem = True, ""
            self.sitting.move_bot()
            self._stalled = False

    def on_move(self, value: str) -> None:
        moment, _, move = value.rpartition(" ")
        if moment == stage.moment(self.sitting):
            self.sitting.move(read_move(move))
            self.drawer, self.remark, self._waiting = "", "", None

    def on_uncover(self, moment: str) -> None:
        if moment == stage.moment(self.sitting):
            self.sitting.uncover()

    def on_next(self, _: str) -> None:
        self.sitting.next_round()

    def on_undo(self, _: str) -> None:
        self.sitting.undo()
        self._stalled, self.remark = False, ""

    def on_drawer(self, name: str) -> None:
        self.drawer, self._waiting = "" if name == self.drawer else name, None
        if self.drawer == "files" and not self.form["file"]:
            self.form["file"] = self.folder.unused_name()

    def on_new(self, _: str) -> None:
        self._offer_game(self.game.rules)

    def on_peak(self, peak: str) -> None:
        rules = self.game.rules
        shape = rules.shape if isinstance(rules.shape, str) else "up-down"
        if (int(peak), shape) != (rules.peak, rules.shape):
            self._offer_game(rules.replace(peak=int(peak), shape=shape))

    def on_preset(self, name: str) -> None:
        self.form |= rules_form.fields_of(as_rules(name))

    def on_apply(self, _: str) -> None:
        rules = rules_form.rules_of(self.form)
        kinds = [self.form[f"who{seat}"] for seat in range(rules.players)]
        bots = seat_bots([self._own_bots.get(kind, kind) for kind in kinds], rules.players)
        names = [self.form[f"name{seat}"] for seat in range(rules.players)]
        if "You" in names and (bots.count(None) != 1 or bots[names.index("You")]):
            # "Pass the screen to You" would make no sense.
            free = (f"Player {n}" for n in count(names.index("You") + 1))
            names[names.index("You")] = next(name for name in free if name not in names)
        self._offer(Sitting(Game.new(rules), bots, names))

    def on_save(self, _: str) -> None:
        path = self.folder.save(self.form["file"], self.sitting.save)
        self.drawer, self.remark = "", f"Saved as {path}."

    def on_resume(self, name: str) -> None:
        sitting, remark = Sitting.resume(self.folder.path_of(name))
        self._offer(sitting, remark, name)

    def on_keep(self, _: str) -> None:
        self._waiting = None

    def on_switch(self, how: str) -> None:
        if self._waiting is None:
            return
        remark = ""
        if how == "save":
            path = self.folder.save(self.folder.unused_name(), self.sitting.save)
            remark = f"Your last game is saved as {path}. "
        self._begin(self._waiting, remark)

    def _offer_game(self, rules: Rules) -> None:
        self._offer(Sitting(Game.new(rules), self.sitting.bots, self.sitting.names))

    def _offer(self, sitting: Sitting, remark: str = "", file: str = "") -> None:
        self._waiting, self._arrival = sitting, (remark, file)
        if not self.sitting.unsaved:
            self._begin(sitting)

    def _begin(self, sitting: Sitting, earlier_remark: str = "") -> None:
        remark, file = self._arrival
        self._sit(sitting)
        self.remark = (earlier_remark + remark).strip()
        if file:
            self.form["file"] = self.folder.adopt(file)


def play(
    rules: Rules | str = CLASSIC,
    bots: Seats | None = None,
    seed: int | None = None,
    *,
    names: Iterable[str] | None = None,
    dealer: int | None = None,
    game: Game | str | Path | None = None,
    speed: str = "steady",
    folder: str | Path = "saved-games",
) -> Table:
    """A table to play at.

    `bots` is one bot for every other seat, or a list of the seats with None for each person.
    `game` carries on from a Game, or from a saved file, under that game's own rules.
    """
    if game is not None and (as_rules(rules) != CLASSIC or seed is not None or dealer is not None):
        raise OhHellError("A game brings its own rules, seed and dealer, so leave those out.")
    if game is not None and not isinstance(game, Game):
        sitting, remark = Sitting.resume(game, bots)
        if names is not None:
            sitting = Sitting(sitting.game, sitting.bots, names)
        return Table(sitting, speed, folder, remark)
    game = game or Game.new(rules, seed, dealer=dealer)
    seated = seat_bots("club" if bots is None else bots, game.rules.players)
    return Table(Sitting(game, seated, names), speed, folder)
