"""The pad's drawer for comings and goings, names and seats."""

from ...club.pad import ScorePad
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ..controls import button, entry, group, select, submitting, textbox, whole_number
from ..part import Part


class Players(Part):
    def __init__(self, pad: ScorePad) -> None:
        super().__init__()
        self._pad, self._remark, self._moves = pad, "", 0
        self._listed: tuple[str, ...] = ()
        self.form |= {"newcomer": "", "after": "", "score": "", "mover": "", "beside": ""}

    def render(self) -> Markup:
        form, night = self.form, self._pad.night
        if night.names != self._listed:
            self._moves += sorted(night.names) == sorted(self._listed)
            self._listed = night.names
            form |= {f"rename{n}": name for n, name in enumerate(night.names)}
            form["after"] = form["after"] if form["after"] in night.names else night.names[-1]
        # A button still holds if a name is corrected first, but not if anybody changes seat.
        seats = f"{len(night.names)}_{self._moves}"
        seated = {"": "Choose…"} | {name: name for name in night.seated}
        rows = (
            group(
                entry(form, f"rename{n}", aria_label=f"The name of {name}"),
                button("is leaving", "leave", n, "", seats, aria_label=f"{name} is leaving")
                if name in night.seated
                else button("is back", "back", n, "", seats, aria_label=f"{name} is back"),
                kind="oh-pair",
            )
            for n, name in enumerate(night.names)
        )
        about = (
            "Comings, goings and moves count from the next round to begin. Type over a name to "
            "mend it."
        )
        return joined(
            tag("p", about),
            group(rows, kind="oh-grid oh-seats"),
            submitting(
                "join",
                textbox(form, "newcomer", "A late arrival"),
                select(form, "after", "sits on the left of", {name: name for name in night.names}),
                textbox(form, "score", "and starts on", "0"),
                button("Join", "join", kind="oh-main"),
                kind="oh-line",
            ),
            group(
                select(form, "mover", "Somebody moves", seated),
                select(form, "beside", "to the left of", seated),
                button("Change seats", "move"),
            ),
            self.outcome(self._remark),
        )

    def on_edit(self, field: str) -> None:
        if field.startswith("rename"):
            old = self._listed[place := int(field.removeprefix("rename"))]
            self._pad.rename(old, self.form[field])
            for chosen in ("after", "mover", "beside"):  # a menu follows the person, not the name
                if self.form[chosen] == old:
                    self.form[chosen] = self._pad.names[place]

    def _mend_names(self) -> None:
        """A name that was refused is refused again, and not dropped behind the person's back."""
        for n, name in enumerate(self._listed):
            if self._listed == self._pad.names and self.form[f"rename{n}"] != name:
                self.on_edit(f"rename{n}")

    def on_join(self, name: str) -> None:
        self._mend_names()
        typed = "" if name else self.form["score"].strip().replace("−", "-")
        score = whole_number(typed, "The starting score") if typed else 0
        self._pad.join(name or self.form["newcomer"], self.form["after"] or None, score=score)
        self.form |= {} if name else {"newcomer": "", "after": "", "score": ""}
        self._listed, self._remark = (), f"They are dealt in {self._from_when()}"

    def on_move(self, _: str) -> None:
        self._mend_names()
        mover, beside = self.form["mover"], self.form["beside"]
        order = [name for name in self._pad.night.seated if name != mover]
        if mover not in self._pad.night.seated or beside not in order:
            raise OhHellError("Choose who moves, and somebody else for them to sit beside.")
        order.insert(order.index(beside) + 1, mover)
        self._pad.reseat(order)
        self.form |= {"mover": "", "beside": ""}
        self._remark = f"The order is {', '.join(order)}, {self._from_when()}"

    def on_back(self, who: str) -> None:
        self.on_join(self._named(who))

    def on_leave(self, who: str) -> None:
        self._pad.leave(name := self._named(who))
        self._remark = f"{name} is left out {self._from_when()}"

    def _named(self, who: str) -> str:
        """A button gives a player's place on the pad, and a program may give their name."""
        names = self._pad.names
        places = {str(place): name for place, name in enumerate(names)}
        return places.get(who, who)

    def _from_when(self) -> str:
        night = self._pad.night
        when = f"from round {night.unstarted + 1}."
        if night.unstarted > night.finished:
            return f"{when} For this round, undo this and the round’s bids first."
        return when
