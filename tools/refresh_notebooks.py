"""Run the notebooks and store their outputs. Running this twice changes nothing."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from ohhell_lab.course.cells import WIDGET
from ohhell_lab.storage.folder import files_in
from ohhell_lab.storage.shipped import NOTEBOOKS

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refreshed(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, coalesce_streams=True, record_timing=False, store_widget_state=False
    )
    client.comm_open_handlers = {}  # so what `interact` prints stays in its cell, as nbval sees it
    with TemporaryDirectory() as home:  # so that the checkout's own progress is left alone
        client.execute(env=os.environ | {"OHHELL_HOME": home})
    notebook.metadata = METADATA
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A stored widget would show as "model not found", hiding the picture beside it.
            output.get("data", {}).pop(WIDGET, None)
    return f"{nbformat.writes(notebook)}\n"


def main(paths: list[Path]) -> None:
    folders = NOTEBOOKS, NOTEBOOKS.parent / "homework" / "source"
    for path in paths or [each for folder in folders for each in files_in(folder, "**/*.ipynb")]:
        text = refreshed(path)
        changed = text != path.read_text(encoding="utf-8")
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"{path.name}: {'updated' if changed else 'unchanged'}, {len(text) // 1000} KB")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
