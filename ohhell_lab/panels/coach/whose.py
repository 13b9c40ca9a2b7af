"""Choosing which player is you, and leaving a game out."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from ...coach.whose import LEFT_OUT, GameList, ListedGame
from ...draw.markup import Markup, joined, tag
from ...rules.reading.names import find_name
from ...rules.showing.words import count, together
from ..controls import button, group, pressed, remark, stamp
from ..part import Part


class WhoseGames(Part):
    """The names at the learner's tables, and a list of the games that opens."""

    def __init__(self, listed: Callable[[], GameList], changed: Callable[[], None]) -> None:
        super().__init__()
        self.games = listed()
        self._listed = listed
        self._changed = changed
        self._listing = False

    def on_refresh(self, _: str) -> None:
        self.games = self._listed().with_choices_of(self.games)
        self._changed()

    def on_player(self, name: str) -> None:
        """A learner may go by several names, but never by two at one table."""
        chosen = self.games.chosen
        if find_name(name, chosen):
            self.games.choose([other for other in chosen if not find_name(other, [name])])
        else:
            rivals = self.games.rivals_of(name)
            self.games.choose([*(other for other in chosen if not find_name(other, rivals)), name])
        self._changed()

    def on_list(self, _: str) -> None:
        self._listing = not self._listing

    def on_leave_out(self, number: str) -> None:
        self.games.count(self.games.game_called(int(number)), counted=False)
        self._changed()

    def on_take_back(self, number: str) -> None:
        self.games.count(self.games.game_called(int(number)), counted=True)
        self._changed()

    def render(self) -> Markup:
        games = self.games.games
        counted = sum(not each.why_not for each in games)
        label = f"Games: {counted} of {len(games)} counted"
        return joined(
            self._names(),
            remark(self._unclaimed()),
            group(
                button("Look for new games", "refresh"),
                bool(games) and button(label, "list", aria_expanded=pressed(self._listing)),
            ),
            self._listing
            and tag("ul", map(self._row, reversed(games)), class_="oh-drawer oh-own-games"),
            self.alert(),
        )

    def _names(self) -> Markup:
        people, chosen = self.games.people, self.games.chosen
        if len(people) < 2 and all(find_name(name, chosen) for name in people):
            return Markup()
        buttons = []
        for name in people:
            is_chosen = bool(find_name(name, chosen))
            doing = stamp(is_chosen)  # so that a second tap does not undo the first
            buttons.append(
                button(name, "player", name, meant_for=doing, aria_pressed=pressed(is_chosen))
            )
        asked = "Which of these are you?"
        return group(tag("span", asked), buttons, role="group", aria_label=asked)

    def _unclaimed(self) -> str:
        unclaimed = len(self.games.unclaimed)
        if not (unclaimed and self.games.people) or self.games.has_chosen:
            return ""
        return (
            f"Several people played {count(unclaimed, 'game')}. Tap your name to count yours, or "
            "open Games to leave one out."
        )

    def _row(self, listed: ListedGame) -> Markup:
        number, played, _, why_not = listed
        game = played.game
        scores = [f"{name} scored {game.totals[seat]}" for name, seat in played.people.items()]
        about = f"{together(scores)} in {count(len(game.rounds), 'round')}"
        about += f" with {game.rules.players} players"
        is_out = why_not == LEFT_OUT
        label, action = ("Take back", "take_back") if is_out else ("Leave out", "leave_out")
        return tag(
            "li",
            tag(
                "span",
                tag("b", f"Game {number}. "),
                about,
                why_not and tag("i", f" Not counted. {why_not}"),
                played.name and tag("span", f" {_in_words(played.name)}", class_="oh-small"),
            ),
            button(
                label,
                action,
                number,
                meant_for=played.key,
                aria_label=f"{label} game {number}",
                data_key=f"game {number}",
            ),
        )


def _in_words(file_name: str) -> str:
    """A table names a file by the time, and then a token. Any other name is a person's choice."""
    found = re.fullmatch(r"(\d{4}-\d\d-\d\d \d{4}) [0-9a-f]{8}", file_name)
    with suppress(ValueError):
        if found:
            ended = datetime.strptime(found[1], "%Y-%m-%d %H%M")
            return f"{ended.day} {ended:%b %Y, %H:%M}"
    return file_name
