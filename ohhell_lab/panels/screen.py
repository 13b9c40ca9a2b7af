"""A panel in use: what a person does goes in, and frames for static/panel.js come out.

Both hosts put a Screen between the browser and the panel. It lets a browser work only the controls
that are on show, which is what makes a late or repeated tap harmless.
"""

import logging
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..draw.markup import Markup, joined, tag
from ..draw.polite import politely
from ..rules.errors import OhHellError
from ..storage import backlog
from ..storage.backlog import Held
from .part import Handout, Job, Panel, Part, Urgency

STATIC = Path(__file__).parent / "static"
TOO_LATE = "Things had moved on, so your last tap was not entered. Look, then go on."
UNSURE = "The connection was lost at your last tap. Look to see if it counted, then go on."
KEPT = "Your last tap is kept. It will be entered as soon as another program lets go of {}."
NOT_HERE = "That cannot be done here."
REFINING_PAUSE = 20  # milliseconds, in which a click can get ahead of the next step
# Safari 15 cannot ask a panel's width, so it asks the screen's, which includes the margins.
NARROW_RULES = re.compile(r"@container \(max-width: 560px\) (\{.*?\n\})", re.DOTALL)
WITH_A_FALLBACK = (
    r"\g<0> @supports not (container-type: inline-size) { @media (max-width: 598px) \1 }"
)

Message = Mapping[str, Any]


def script(link: Path) -> str:
    """The front end as one module. `link` is the file that joins it to its host."""
    shared = (STATIC / name for name in ("morph.js", "browser.js", "panel.js"))
    return "\n".join(file.read_text("utf-8") for file in (*shared, link))


def style() -> str:
    sheets = "panel.css", "classroom.css", "shared.css"
    css = "\n".join((STATIC / name).read_text("utf-8") for name in sheets)
    return NARROW_RULES.sub(WITH_A_FALLBACK, css)


class Screen:
    """What stands between one panel and its browser: it checks taps, and makes frames."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.frame: dict[str, Any] = {}
        self.outbox: list[dict[str, str]] = []  # downloads and printouts, for the host to send
        self._answered: deque[str] = deque([""], maxlen=32)  # a browser repeats until it hears
        self._last_tap: tuple[str, ...] = ()
        self.too_late = TOO_LATE  # for a tap on a control that is no longer on show
        self._stalled = False  # a job or a bot failed, and would only fail again
        self.unreadable = ""  # why the panel could not catch up
        self.warning = ""  # from the host
        self.held: Held | None = None  # what the latest tap ran into, if it may be made again
        self.refresh()

    @property
    def problem(self) -> str:
        return next((part.problem for part in self.panel.family() if part.problem), "")

    def _on_show(self) -> list[Part]:
        return [part for part in self.panel.family() if part.is_shown]

    def _stamp_of(self, part: Part, action: str, value: str) -> str | None:
        """What that control is now meant for, or None if the part has no such control on show."""
        path = part.path
        for control in self._html.controls if part.is_shown else ():
            if (control.part, control.action) == (path, action) and control.value in (value, None):
                return control.meant_for
        return None

    def refresh(self) -> None:
        panel = self.panel
        before = {part: part.is_shown for part in panel.family()}
        for part in before:
            part.is_shown = False
        try:
            self._html, said = panel.shown(), panel.announcement()
        except Exception as error:
            if not self.frame:
                raise
            # The last good frame stays, and its controls with it, so that there is a way back.
            for part, was_shown in before.items():
                part.is_shown = was_shown
            said = _in_words(error)
            if isinstance(error, Held):  # which passes, so the next look tries again
                self.unreadable = said
            else:
                panel.problem = said
        problem = self.problem or self.unreadable or self.warning
        unsaid = problem and joined(problem) not in self._html
        kind = "oh-problem oh-pinned" if self.warning else "oh-problem"
        html = joined(self._html, tag("p", problem, class_=kind) if unsaid else Markup())
        self.frame = {
            "number": self.frame.get("number", 0) + 1,
            "html": politely(str(html)),
            "title": politely(panel.title),
            "say": politely(problem or said),
            "narrow": panel.narrow,
            "watches": panel.watches,
            "answers": self._answered[-1],
        }

    @contextmanager
    def _explaining(self, part: Part) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            part.problem = self.unreadable or _in_words(error)

    def start_afresh(self) -> None:
        """Somebody has done something, so old refusals go and failed work may be tried again."""
        self._stalled = False
        self.held = None
        for part in self.panel.family():
            part.problem = ""

    def look(self) -> None:
        """Catch up with what others have done. There is a new frame only if that shows."""
        try:
            changed, trouble = self.panel.catch_up(), ""
        except Exception as error:
            changed, trouble = False, _in_words(error)
        if changed or trouble != self.unreadable:
            self.unreadable = trouble
            self.refresh()

    def receive(self, message: Message, upload: bytes | None = None) -> None:
        """A browser's message, which is not trusted."""
        number, action = str(message.get("id", ""))[:40], str(message.get("do"))
        repeated = number != "" and number in self._answered
        self._answered.append(number)
        self.panel.narrow = bool(message.get("narrow", self.panel.narrow))
        self.panel.cramped = bool(message.get("cramped", self.panel.cramped))
        if not repeated:
            self.look()
            if action != "catch-up":
                self._tapped(message, upload)
        self.refresh()

    def _tapped(self, message: Message, upload: bytes | None) -> None:
        tap = tuple(str(message.get(key, "")) for key in ("part", "do", "value", "for"))
        path, action, value, meant_for = tap
        parts = {part.path: part for part in self._on_show()}
        part = parts.get(path)
        on_offer = action == "edit" or (part and self._stamp_of(part, action, value) == meant_for)
        if not on_offer and tap == self._last_tap:
            return  # the first did what was meant, so there is nothing to say
        self.start_afresh()
        for edited, name in self._fill_in(parts, message.get("fields")):
            with self._explaining(edited):
                self._act(edited, "edit", name)
        if action == "edit" or self.problem:
            return
        with self._explaining(part or self.panel):
            if part is None or not on_offer:
                known = part is None or hasattr(part, f"on_{action}")
                raise OhHellError(self.too_late if known else NOT_HERE)
            self._act(part, action, *([value] if upload is None else [value, upload]))
            self._last_tap = tap

    def tap_again(self, message: Message, upload: bytes | None) -> None:
        """Like any other, it changes nothing if things have moved on."""
        self.look()
        self.held, self._last_tap = None, ()
        self._tapped({**message, "fields": {}}, upload)
        self.refresh()

    def _fill_in(self, parts: Mapping[str, Part], fields: object) -> list[tuple[Part, str]]:
        """Fields are named 'path/name'. Returns those that changed."""
        typed = []
        for whose, text in fields.items() if isinstance(fields, dict) else ():
            path, _, name = whose.rpartition("/")
            if (part := parts.get(path)) and part.form.accepts(name, str(text)):
                part.form[name] = str(text)
                typed.append((part, name))
        return typed

    def _act(self, part: Part, action: str, *arguments: object) -> None:
        handler = getattr(part, f"on_{action}", None)
        if handler is None:
            raise OhHellError(NOT_HERE)
        waiting = backlog.current.get()
        writes = waiting and waiting.writes
        try:
            if isinstance(handout := handler(*arguments), Handout):
                self.outbox.append(handout.message() | {"answers": self._answered[-1]})
        except Held as error:
            # A server makes the tap again once the file is free, unless some of it was written.
            if not waiting or waiting.writes != writes or action == "edit":
                raise
            self.held = error
            part.problem = KEPT.format(error.path.name)
        finally:  # an action may do some of what was asked, and refuse the rest
            told: Part | None = part
            while told:
                with suppress(Held):  # the next look catches up
                    told.acted()
                told = told.owner

    def do(self, action: str, value: str = "", **fields: str) -> None:
        """Act from Python, as a click would. The action may name its part: 'review.look'."""
        path, _, action = action.rpartition(".")
        value = str(value)
        parts = [part for part in self.panel.family() if part.path.endswith(path)]
        part = min(parts, key=lambda p: self._misfit(p, action, value, fields), default=self.panel)
        meant_for = self._stamp_of(part, action, value)
        self.start_afresh()
        self.look()
        with self._explaining(part):
            if meant_for is not None and self._stamp_of(part, action, value) != meant_for:
                raise OhHellError(TOO_LATE)
            for name, text in fields.items():
                owners = (each for each in (part, *parts) if name in each.form)
                if owner := next(owners, None):
                    owner.form[name] = str(text)
            self._act(part, action, value)
        self.refresh()

    def _misfit(self, part: Part, action: str, value: str, fields: Iterable[str]) -> list[bool]:
        """The reasons to doubt that an action is meant for this part, the strongest first."""
        if action == "edit":
            return [not {value, *fields} & part.form.keys(), not part.is_shown]
        no_handler = not hasattr(part, f"on_{action}")
        return [no_handler, self._stamp_of(part, action, value) is None, not part.is_shown]

    def pause(self) -> int | None:
        """Milliseconds until `pace` is due."""
        return None if self._stalled or not (part := self._pacing()) else part.pause()

    def _pacing(self) -> Part | None:
        return next((part for part in self._on_show() if part.pause() is not None), None)

    def pace(self) -> None:
        if not self._stalled and (part := self._pacing()):
            self._unasked(part.tick)

    def job(self) -> Job | None:
        jobs = () if self._stalled else filter(None, (part.job() for part in self._on_show()))
        return min(jobs, key=lambda job: job.urgency, default=None)

    def finish(self, job: Job, result: Callable[[], object]) -> None:
        self._unasked(lambda: job.take(result))

    def _unasked(self, step: Callable[[], object]) -> None:
        self._stalled = True
        with self._explaining(self.panel):
            step()
            self._stalled = False
        self.refresh()

    def work(self, least_urgent: Urgency) -> None:
        """Do here and now all the jobs that are at least this urgent."""
        while (job := self.job()) and job.urgency <= least_urgent:
            self.finish(job, job.work)

    def next_step(self) -> int | None:
        """For a host with no workers: milliseconds until `step` is due."""
        if job := self.job():
            return REFINING_PAUSE if job.urgency >= Urgency.REFINING else 0
        return self.pause()

    def step(self) -> None:
        if job := self.job():
            self.finish(job, job.work)
        else:
            self.pace()


def _in_words(error: Exception) -> str:
    if isinstance(error, OhHellError):
        return str(error)
    logging.getLogger(__name__).debug("A panel failed", exc_info=error)
    return f"Something went wrong: {type(error).__name__}: {error}"
