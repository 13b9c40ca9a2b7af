"""A notebook's cells, sorted into prose, panel calls and other code. Nothing here runs any code."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..rules.house import BROAD_STREET, CLASSIC, Rules

CONSTANTS = {"CLASSIC": CLASSIC, "BROAD_STREET": BROAD_STREET}
NOTEBOOK_ONLY = "notebook-only"  # a cell's tag or a span's class, for words about Jupyter itself


@dataclass(frozen=True)
class Prose:
    """A cell of Markdown."""

    markdown: str


@dataclass(frozen=True)
class PanelCall:
    """A cell that shows a panel, such as `oh.drill("winner")`.

    Its arguments are plain values and house rules.
    """

    name: str
    arguments: tuple[Any, ...]
    keywords: Mapping[str, Any]


@dataclass(frozen=True)
class SavedOutput:
    """Code, and what it showed when the notebook was saved: each output by its media types."""

    code: str
    outputs: tuple[Mapping[str, str], ...]


@dataclass(frozen=True)
class NeedsPython:
    """A panel or a widget that is fed by the learner's own code."""

    code: str
    exercise: str | None


NotebookCell = Prose | PanelCall | SavedOutput | NeedsPython


class _NotPlain(Exception):
    """Raised for an expression whose value only running the code would tell."""


def cells(notebook: Mapping[str, Any], panels: Collection[str]) -> Iterator[NotebookCell]:
    """`panels` names the functions of `oh` that make one."""
    known: dict[str, object] = {}  # the variables whose values can be read from the source
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if NOTEBOOK_ONLY in cell["metadata"].get("tags", ()):
            continue
        if cell["cell_type"] == "markdown":
            yield Prose(re.sub(f'(?s)<span class="{NOTEBOOK_ONLY}">.*?</span>', "", source))
        elif cell["cell_type"] == "code":
            tree = ast.parse(source)
            shown = [_follow(statement, known, panels) for statement in tree.body]
            if shown and isinstance(shown[-1], PanelCall):
                yield shown[-1]
            elif any(_is_interactive(node, panels) for node in ast.walk(tree)):
                yield NeedsPython(source, _exercise_in(tree))
            else:
                yield SavedOutput(source, tuple(map(_output, cell["outputs"])))


def _follow(statement: ast.stmt, known: dict[str, object], panels: Collection[str]) -> object:
    """Bring `known` up to date. Returns what the statement would show, if that is plain."""
    with suppress(_NotPlain):
        match statement:
            case ast.Expr(value):
                return _value(value, known, panels)
            case ast.Assign([ast.Name(name)], value):
                known[name] = _value(value, known, panels)
                return None
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name):
                known.pop(name, None)
            case ast.Name(name) if isinstance(known.get(name), list):  # it may have been changed
                del known[name]
    return None


def _value(node: ast.expr, known: Mapping[str, object], panels: Collection[str]) -> object:
    def plain(argument: ast.expr) -> Any:
        if isinstance(value := _value(argument, known, panels), PanelCall):
            raise _NotPlain
        return value

    def by_name(keywords: list[ast.keyword]) -> dict[str, Any]:
        if not all(keyword.arg for keyword in keywords):
            raise _NotPlain
        return {str(keyword.arg): plain(keyword.value) for keyword in keywords}

    match node:
        case ast.Name(name) if name in known:
            return known[name]
        case ast.Attribute(ast.Name("oh"), name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.Call(ast.Attribute(ast.Name("oh"), name), arguments, keywords) if name in panels:
            return PanelCall(name, tuple(map(plain, arguments)), by_name(keywords))
        case ast.Call(ast.Attribute(owner, "replace"), [], keywords):
            if isinstance(rules := plain(owner), Rules):
                return rules.replace(**by_name(keywords))
    try:
        return ast.literal_eval(node)
    except ValueError:
        raise _NotPlain from None


def _is_interactive(node: ast.AST, panels: Collection[str]) -> bool:
    match node:
        case ast.Attribute(ast.Name(module), name):
            return module == "widgets" or (module == "oh" and name in panels)
    return False


def _exercise_in(tree: ast.Module) -> str | None:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(ast.Name("oh"), "exercise"), [ast.Constant(str(name)), *_]):
                return name
    return None


def _output(stored: Mapping[str, Any]) -> dict[str, str]:
    by_type = stored.get("data") or {"text/plain": stored.get("text", "")}
    return {kind: "".join(lines) for kind, lines in by_type.items()}
