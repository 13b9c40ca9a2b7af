"""Games that earlier tables left behind: the offer of the last one, and the list of them all."""

from collections.abc import Callable
from pathlib import Path

from ...course.lessons import LESSONS
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.showing.words import count, together
from ...storage.folder import is_listed
from ...table.copies import AutomaticCopy, KeptGame
from ..controls import button, group
from ..part import Part

LISTED_AT_A_TIME = 8
MOST_NAMES = 5  # at a larger table, only the first three are named


def described(kept: KeptGame) -> Markup:
    """Who was playing and how far they got; and under that, where and when."""
    written, notes = kept.written, kept.notes
    facts = [f"Lesson {n.number}, {n.title}" for n in LESSONS if n.number == notes.lesson]
    if notes.saved_as:
        facts.append(f"saved as {Path(notes.saved_as).stem}")
    facts.append(f"{written.day} {written:%b, %H:%M}")
    small_print = tag("span", " · ".join(facts), class_="oh-small")
    return group(tag("b", _players_and_round(kept)), small_print, kind="oh-kept-game")


def _players_and_round(kept: KeptGame) -> str:
    game, names = kept.game, kept.names
    if game is None:
        return "A game that cannot be read"
    if len(names) > MOST_NAMES:
        names = (*names[:3], f"{len(names) - 3} others")
    if game.over:
        return f"{together(names)}, finished"
    out_of = "" if game.rules.target else f" of {len(game.rules.sizes)}"
    return f"{together(names)}, round {len(game.rounds)}{out_of}"


def _as_it_is_now(path: Path | None) -> KeptGame:
    if kept := path and KeptGame.read(path):
        return kept
    raise OhHellError("That game has been carried on or thrown away at another table.")


class KeptOffer(Part):
    """The offer to carry on with the last game of this cell. It stays until it is answered."""

    def __init__(
        self,
        copy: AutomaticCopy,
        carry_on: Callable[[KeptGame], None],
        show_all: Callable[[], None],
    ) -> None:
        super().__init__()
        self._copy = copy
        self._carry_on = carry_on
        self._show_all = show_all
        self._kept = next(filter(None, map(KeptGame.read, copy.earlier())), None)
        self.has_begun = False  # has anybody moved at this table? Then it makes way

    def render(self) -> Markup:
        """It lies on the felt, so that nothing moves when it goes. Later it is out of the way."""
        kept = self._kept
        if not (kept and is_listed(kept.path)) or (self.has_begun and kept.is_filed):
            return self.alert() if self.problem else Markup()
        others = len(self._copy.earlier()) - 1
        return group(
            tag("span", f"Your last game here is {'still ' * self.has_begun}kept."),
            described(kept),
            button("Carry on with it", "carry_on", kind="" if self.has_begun else "oh-main"),
            button("Not now" if self.has_begun else "No, start afresh", "afresh"),
            button(count(others, "other kept game"), "show_all") if others else None,
            self.alert(),
            kind="oh-line oh-kept oh-waiting-offer" if self.has_begun else "oh-line oh-notice",
        )

    def on_carry_on(self, _: str) -> None:
        self._carry_on(_as_it_is_now(self._kept.path if self._kept else None))

    def on_afresh(self, _: str) -> None:
        self._kept = None

    def on_show_all(self, _: str) -> None:
        self._show_all()


class KeptList(Part):
    """The automatic copies of other tables, each to be carried on or thrown away."""

    def __init__(self, copy: AutomaticCopy, carry_on: Callable[[KeptGame], None]) -> None:
        super().__init__()
        self._copy = copy
        self._carry_on = carry_on
        self._listed = LISTED_AT_A_TIME
        self._doomed: KeptGame | None = None  # it goes once the person says so again

    def render(self) -> Markup:
        if not (paths := self._copy.others()):
            return self.alert()
        more = min(len(paths) - self._listed, LISTED_AT_A_TIME)
        return joined(
            tag("p", tag("b", "Kept games."), " An unfinished one stays until you discard it."),
            self.alert(),
            map(self._row, filter(None, map(KeptGame.read, paths[: self._listed]))),
            group(button(f"Show {more} more", "more")) if more > 0 else None,
        )

    def _row(self, kept: KeptGame) -> Markup:
        name = kept.path.name
        if self._doomed and self._doomed.path == kept.path:
            # Keep is where Discard was, so that a double tap loses nothing.
            choices = [
                button("Throw it away", "discard", name),
                button("Keep it", "keep", kind="oh-main", data_grab=True),
            ]
        else:
            choices = [button("Carry on", "carry_on", name), button("Discard", "ask", name)]
        about = {"role": "group", "aria_label": _players_and_round(kept), "data_key": name}
        return group(described(kept), group(choices), kind="oh-line oh-kept", **about)

    def _named(self, name: str) -> KeptGame:
        return _as_it_is_now(next((p for p in self._copy.others() if p.name == name), None))

    def on_carry_on(self, name: str) -> None:
        self._carry_on(self._named(name))

    def on_ask(self, name: str) -> None:
        self._doomed = self._named(name)

    def on_keep(self, _: str) -> None:
        self._doomed = None

    def on_discard(self, _: str) -> None:
        doomed, self._doomed = self._doomed, None
        if doomed and not doomed.discard():
            raise OhHellError("That game has just been played on at another table, so it is kept.")

    def on_more(self, _: str) -> None:
        self._listed += LISTED_AT_A_TIME
