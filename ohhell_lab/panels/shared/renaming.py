"""For the host or the teacher: giving somebody another name."""

from ...draw.markup import Markup, tag
from ...room.register import NOBODY, Keeper
from ..controls import button, group, remark, select, submitting, textbox
from ..part import Part


class Renaming(Part):
    """The form that changes a person's name. Their seat, games and answers stay theirs."""

    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        self._keeper, self._remark = keeper, ""
        self.form |= {"who": "", "called": ""}

    def render(self) -> Markup:
        names = {"": "…"} | {str(n): name for n, name in self._keeper.register.names.items()}
        self.form["who"] = self.form["who"] if self.form["who"] in names else ""
        fields = select(self.form, "who", "Who", names), textbox(self.form, "called", "New name")
        return submitting(
            "rename",
            tag("h3", "Change a name"),
            group(fields, button("Rename", "rename"), kind="oh-grid"),
            remark(self._remark),
            self.alert(),
        )

    def on_rename(self, _: str) -> None:
        self._remark, person = "", int(self.form["who"] or NOBODY)
        with self._keeper.changing_register() as register:
            before = register.name_of(person)
            register.rename(person, self.form["called"])
        self._remark = f"{before} is now {register.name_of(person)}."
        self.form |= {"who": "", "called": ""}
