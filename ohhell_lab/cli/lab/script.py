"""alive.js, together with the only code that it may run unasked."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ALIVE = Path(__file__).parent / "alive.js"


def script(notebooks: dict[str, dict[str, Any]], anywhere: bool = False) -> str:
    """The element for a page's head. Takes our own notebooks, by the paths that the page uses.

    If they may lie `anywhere`, it takes them by their file names.
    """
    starters = {path: list(_starters(notebook)) for path, notebook in notebooks.items()}
    data = json.dumps(starters).replace("<", r"\u003c")  # or a cell could end the element
    given = f"const STARTERS = {data};\nconst ANYWHERE = {json.dumps(anywhere)};"
    return f'<script type="module">\n{given}\n{ALIVE.read_text("utf-8")}</script>'


def _starters(notebook: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A Python exercise is also known by its last line, since the learner rewrites the rest.

    Their code is not run, so its panel then says only whether they have solved it.
    """
    for source in panel_cells(notebook):
        yield source, starter(source)
        if exercise := re.search(r'(?m)^oh\.exercise\(("\w+"), \w+\)\Z', source):
            yield f"…{exercise[0]}", starter(f"oh.exercise({exercise[1]})")


def panel_cells(notebook: dict[str, Any]) -> list[str]:
    """The source of each cell that makes a panel, whose stored text is its `<Title>`."""
    return [
        "".join(cell["source"])
        for cell in notebook["cells"]
        for output in cell.get("outputs", [])
        if re.fullmatch("<.*>", "".join(output.get("data", {}).get("text/plain", "")))
    ]


def starter(source: str) -> str:
    """Code that shows the cell's panel, and neither reads nor changes the learner's names.

    It gives them `oh` if they have none, since the first cell now looks as if it has been run.
    """
    *steps, panel = map(ast.unparse, ast.parse(source).body)
    imports = ["import ohhell_lab as oh", "from IPython.display import display"]
    program = "\n".join([*imports, "theirs.setdefault('oh', oh)", *steps, f"display({panel})"])
    names = "{'__name__': '__main__', 'theirs': __import__('builtins').globals()}"
    return f"__import__('builtins').exec({program!r}, {names})"
