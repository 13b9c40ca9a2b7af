"""The code in a teacher's notebook that pupils must not be sent, since it may hold an answer."""

import ast
import re
from collections.abc import Iterator, Mapping

from .cells import statements

# In the text, so that a question is found in a comment or beside a mistake too.
ASKS = re.compile(r"\bquestion\s*\(|\.question\b|\bimport\b[\w\s(,]*\bquestion\b", re.IGNORECASE)


def withheld(sources: Mapping[int, str]) -> set[int]:
    """Of the code cells: those that ask a question, and all that share a variable with those.

    So the rest never use what is withheld, and still run without it.
    """
    variables = {name for source in sources.values() for name in _set_in(source)}
    used = {n: _named_in(source) & variables for n, source in sources.items()}
    found = {n for n, source in sources.items() if ASKS.search(source)}
    while True:
        theirs = set().union(*(used[n] for n in found))
        if not (more := {n for n in sources if used[n] & theirs} - found):
            return found
        found |= more


def imports_in(source: str) -> str:
    """All of a withheld cell that the cells after it may need."""
    kept = (each for each in statements(source) if isinstance(each, ast.Import | ast.ImportFrom))
    return "\n".join(map(ast.unparse, kept))


def _nodes(source: str) -> Iterator[ast.AST]:
    return (node for statement in statements(source) for node in ast.walk(statement))


def _set_in(source: str) -> Iterator[str]:
    for node in _nodes(source):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias("question", str(name)):
                yield name


def _named_in(source: str) -> set[str]:
    """Every word, if the cell is not Python that can be read."""
    names = {node.id for node in _nodes(source) if isinstance(node, ast.Name)}
    return {*names, *_set_in(source)} if statements(source) else set(re.findall(r"\w+", source))
