"""Named house rules, ours and the club's: to start a form from, and to save a form as."""

from collections.abc import Callable
from contextlib import suppress

from ..draw.markup import Markup, joined, tag
from ..rules.errors import OhHellError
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

    def _labels(self) -> dict[str, str]:
        return OURS | {name: name for name in (saved_rules() if self.at_home else ())}

    def name_of(self, rules: Rules) -> str | None:
        """What these rules are called, if anything. A club's own name comes before ours."""
        for name, label in reversed(self._labels().items()):
            with suppress(OhHellError):  # a damaged file is refused when it is chosen
                if as_rules(name) == rules:
                    return label
        return None

    def render(self) -> Markup:
        buttons = (button(label, "preset", name) for name, label in self._labels().items())
        return joined(group(tag("span", "Start from"), buttons), self.alert())

    def on_preset(self, name: str) -> None:
        self._choose(as_rules(name))


class SaveRules(Part):
    def __init__(
        self, rules: Callable[[], Rules], saved: Callable[[Rules], None] | None = None
    ) -> None:
        super().__init__()
        self._rules = rules
        self._saved = saved
        self._remark = ""
        self._taken = False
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
        rules = self._rules()
        try:
            path = save_rules(self.form["rules_name"], rules, replace=bool(replace))
        except NameTaken:
            self._taken = True
            raise
        self._remark = f"Saved as {path.stem}, which every panel and command can now choose."
        if self._saved:
            self._saved(rules)


class RulesPart(Part):
    """A form for house rules, which can start from named ones and be saved under a name."""

    def __init__(self) -> None:
        super().__init__()
        self.presets = self.add("presets", Presets(self.choose))
        self.saving = self.add("saving", SaveRules(lambda: rules_form.rules_of(self.form)))

    def choose(self, rules: Rules) -> None:
        self.form |= rules_form.fields_of(rules)
