"""A notebook's cells, sorted into prose, panel calls and other code. Nothing here runs any code."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from .plain_values import NotPlain, PanelCall, PlainValues

# A cell's tag or an element's class, for what no page shows.
LEFT_OFF = re.compile(r"notebook[-_ ]?only|remove[-_]cell", re.IGNORECASE)
# Whatever a writer has hidden, in any of the usual ways.
UNSEEN = re.compile(
    rf"<(\w+)\s[^>]*({LEFT_OFF.pattern}|display:\s*none|(?<=\s)hidden(?=[\s>=]))[^>]*>.*?</\1>"
    r"|<!--.*?-->|^\[[^]\n]*\]: (#|<>) [^\n]*",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
WIDGET = "application/vnd.jupyter.widget-view+json"
DISPLAYS = "display", "IPython.display.display"

StoredCell = Mapping[str, Any]  # as the notebook's file has it
Output = Mapping[str, str]  # by media type


@dataclass(frozen=True)
class Prose:
    """A cell of Markdown, and the pictures that were pasted into it, by name."""

    markdown: str
    attachments: Mapping[str, Output] = field(default_factory=dict)


@dataclass(frozen=True)
class Panels:
    """A cell that shows panels whose arguments are plain: nearly always one, as its last line."""

    calls: tuple[PanelCall, ...]
    has_others: bool = False  # panels that it makes, and a page cannot show


@dataclass(frozen=True)
class SavedOutput:
    """Code, and what it showed when the notebook was saved."""

    code: str
    outputs: tuple[Output, ...]


@dataclass(frozen=True)
class NeedsPython:
    """A panel or a widget that is fed by code, such as the learner's own."""

    code: str
    exercise: str | None
    unread: str = field(default="", compare=False)  # a piece of its last line that is not plain


NotebookCell = Prose | Panels | SavedOutput | NeedsPython


def cells(notebook: Mapping[str, Any], panels: Collection[str]) -> Iterator[NotebookCell]:
    """Those that a page shows. `panels` names the functions of `oh` that make one."""
    names = PlainValues(panels)
    return filter(None, (read_cell(cell, names) for cell in notebook["cells"]))


def read_cell(cell: StoredCell, names: PlainValues) -> NotebookCell | None:
    """None if no page shows it. `names` is brought up to date either way."""
    found: NotebookCell | None = None
    if cell["cell_type"] == "markdown":
        pasted = {name: _joined(each) for name, each in cell.get("attachments", {}).items()}
        found = Prose(UNSEEN.sub("", source_of(cell)), pasted)
    elif cell["cell_type"] == "code":
        found = _code_cell(cell, names)
    is_left_off = any(map(LEFT_OFF.fullmatch, cell["metadata"].get("tags", ())))
    return found if source_of(cell).strip() and not is_left_off else None


def source_of(cell: StoredCell) -> str:
    return "".join(cell["source"])


def statements(source: str) -> list[ast.stmt]:
    """Less any of IPython's % and ! lines. There are none if the rest is not Python."""
    for code in (source, re.sub(r"(?m)^[%!].*", "", source)):
        with suppress(SyntaxError, ValueError):
            return ast.parse(code).body
    return []


def _code_cell(cell: StoredCell, names: PlainValues) -> NotebookCell:
    source = source_of(cell)
    shown: list[PanelCall] = []
    unread: list[ast.AST] = []
    body = statements(source)
    culprit = ""
    for statement in body:
        try:
            shown += _panels_shown(statement, statement is body[-1], names)
        except (NotPlain, ArithmeticError, TypeError, ValueError) as error:
            names.forget(statement)
            unread += ast.walk(statement)
            culprit = str(error) if isinstance(error, NotPlain) else ""
    makes_a_panel = any(_is_interactive(node, names) for node in unread)
    if shown:
        return Panels(tuple(shown), makes_a_panel)
    if makes_a_panel or any(WIDGET in output.get("data", ()) for output in cell["outputs"]):
        return NeedsPython(source, _exercise_in(unread, names), culprit)
    return SavedOutput(source, tuple(map(_output, filter(is_for_readers, cell["outputs"]))))


def _panels_shown(statement: ast.stmt, is_last: bool, names: PlainValues) -> list[PanelCall]:
    match statement:
        case ast.Expr(ast.Call(function, shown, [])) if names.full_name(function) in DISPLAYS:
            values = list(map(names.value, shown))
        case ast.Expr(value) if is_last:
            values = [names.value(value)]
        case _:
            names.follow(statement)
            values = []
    return [value for value in values if isinstance(value, PanelCall)]


def _is_interactive(node: ast.AST, names: PlainValues) -> bool:
    return bool(names.panel_named(node)) or names.full_name(node).startswith("ipywidgets.")


def _exercise_in(nodes: list[ast.AST], names: PlainValues) -> str | None:
    for node in nodes:
        match node:
            case ast.Call(function, [ast.Constant(str(name)), *_]):
                if names.panel_named(function) == "exercise":
                    return name
    return None


def is_for_readers(output: Mapping[str, Any]) -> bool:
    """Errors and warnings are not: they quote code, and name the files of whoever ran it."""
    return output.get("output_type") != "error" and output.get("name") != "stderr"


def _output(stored: Mapping[str, Any]) -> Output:
    return _joined(stored.get("data") or {"text/plain": stored.get("text", "")})


def _joined(by_type: Mapping[str, Any]) -> Output:
    return {kind: "".join(lines) for kind, lines in by_type.items() if not kind.endswith("json")}
