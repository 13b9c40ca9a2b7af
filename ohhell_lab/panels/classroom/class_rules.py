"""The class's house rules: the teacher's form for them, and how the class is told of them."""

from collections.abc import Callable

from ...classroom.classroom import Classroom
from ...draw.markup import Markup, joined, tag
from ...draw.rule_sentences import rule_book
from ...rules.house import CLASSIC, Rules
from .. import rules_form
from ..controls import button, group, submitting
from ..rules_shelf import RulesPart

ABOUT = (
    "For new polls, duplicates and tables, and for practice. What has begun keeps its own rules."
)


class ClassRulesForm(RulesPart):
    """The drawer in which the teacher chooses the class's house rules."""

    def __init__(self, room: Classroom, chosen: Callable[[], None]) -> None:
        super().__init__()
        self._room, self._chosen = room, chosen

    def render(self) -> Markup:
        fields = rules_form.game_fields(self.form), rules_form.round_fields(self.form)
        return submitting(
            "apply",
            tag("p", ABOUT),
            self.presets.shown(),
            group(fields, kind="oh-grid"),
            group(button("Use these rules in this class", "apply", kind="oh-main")),
            self.alert(),
            self.saving.shown(),
        )

    def on_apply(self, _: str) -> None:
        self._room.rules = rules_form.rules_of(self.form)
        self._chosen()


def told(rules: Rules) -> Markup:
    """Whatever is not classic about a round. An activity has hand sizes of its own."""
    if rules == CLASSIC:
        return Markup()
    one_round = {"shape": [1], "target": None, "showdown": False}
    ours, usual = (rule_book(each.replace(**one_round)) for each in (rules, CLASSIC))
    said = [f"{rules.players} players." if rules.players != CLASSIC.players else ""]
    said += [f"{rules.decks} decks." if rules.decks > 1 else ""]
    for step in usual | ours:
        known = usual.get(step, "").split(". ")
        new = (words for words in ours.get(step, "No hook").split(". ") if words not in known)
        said += [f"{words.removesuffix('.')}." for words in new]
    words = " ".join(filter(None, said))
    return joined(bool(words) and tag("p", tag("b", "House rules. "), words, class_="oh-small"))
