"""Named house rules, ours and the club's: to start a form from, and to save a form as."""

from collections.abc import Callable

from ..draw.markup import Markup, joined, tag
from ..rules.house import Rules
from ..rules.reading.named_rules import as_rules
from ..storage.rulesets import NameTaken, save_rules, saved_rules
from . import rules_form
from .controls import button, group, submitting, textbox
from .part import Part

OURS = {"classic": "Classic", "broad-street": "Broad Street"}


class Presets(Part):
    def __init__(self, choose: Callable[[Rules], None]) -> None:
        super().__init__()
        self._choose = choose
        self.with_saved = True  # not for a visitor: the saved rules are the host's

    def render(self) -> Markup:
        named = OURS | {name: name for name in (saved_rules() if self.with_saved else ())}
        buttons = (button(label, "preset", name) for name, label in named.items())
        return joined(group(tag("span", "Start from"), buttons), self.alert())

    def on_preset(self, name: str) -> None:
        self._choose(as_rules(name))


class SaveRules(Part):
    def __init__(self, rules: Callable[[], Rules]) -> None:
        super().__init__()
        self._rules, self._remark, self._taken = rules, "", False
        self.form["rules_name"] = ""

    def render(self) -> Markup:
        return joined(
            submitting(
                "save_rules",
                textbox(self.form, "rules_name", "Keep these rules as", "Friday club"),
                button("Save the rules", "save_rules"),
                self._taken and button("Replace them", "save_rules", "replace"),
                kind="oh-line",
            ),
            self.outcome(self._remark),
        )

    def on_edit(self, field: str) -> None:
        self._remark, self._taken = "", False

    def on_save_rules(self, replace: str) -> None:
        self._taken = False
        try:
            path = save_rules(self.form["rules_name"], self._rules(), replace=bool(replace))
        except NameTaken:
            self._taken = True
            raise
        self._remark = f"Saved as {path.stem}, which every panel and command can now choose."


class RulesPart(Part):
    """A form for house rules, which can start from named ones and be saved under a name."""

    def __init__(self) -> None:
        super().__init__()
        self.presets = self.add("presets", Presets(self.choose))
        self.saving = self.add("saving", SaveRules(lambda: rules_form.rules_of(self.form)))

    def choose(self, rules: Rules) -> None:
        self.form |= rules_form.fields_of(rules)
