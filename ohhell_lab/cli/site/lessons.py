"""The site's copies of the notebooks."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...draw.polite import renamed
from ...storage import home, progress
from ...storage.folder import files_in

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# How the names begin of what is not for pupils. A clone's notebooks may hold its owner's work.
PRIVATE = (
    *("__", "teacher", Path(progress.NAME).stem),
    *(home.MY_LESSONS, home.GAMES, home.NIGHTS, home.DUPLICATES),
)
# What lesson 0 says differently in a browser, which has no terminal and is slower to start.
ADVICE = {
    r"Give it a moment to start\.": "It starts once Python has, which can take half a minute.",
    r"- \*\*You see \"Error displaying widget.*\n": "",
    r"In a terminal, `ohhell reset.*": (
        "Rename your version in the list of files on the left, and the original comes back."
    ),
    r"In a terminal, `ohhell doctor.*": (
        "Python takes a while to start in each lesson. If two minutes pass, reload the page."
    ),
    r"\n*If you started with `python3 tools/start.py`.*": "",
    r"in this folder(?=</span>, so it will still be here)": "in this browser",
}
IMPORT = re.compile(r"^import ohhell_lab as oh$\n*", re.MULTILINE)


def copy(source: Path, folder: Path, polite: bool) -> dict[str, str]:
    """Copy all that is meant for pupils. Returns each notebook's edition, by its path."""
    editions = {}
    for path in files_in(source, "**/*"):
        name = path.relative_to(source)
        if any(part.startswith(PRIVATE) for part in name.parts):
            continue
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".ipynb":
            notebook = adapted(json.loads(path.read_bytes()), polite)
            editions[name.as_posix()] = notebook["metadata"]["edition"]
            (folder / name).write_text(json.dumps(notebook), "utf-8")
        else:
            shutil.copyfile(path, folder / name)
    return editions


def adapted(notebook: dict[str, Any], polite: bool) -> dict[str, Any]:
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # or its stored picture is hidden
            text = IMPORT.sub("", text) if polite else text  # the kernel starts with `oh` anyway
        else:
            for advice, instead in ADVICE.items():
                text = re.sub(advice, instead, text)
        cell["source"] = text
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["source"]]
    notebook = _polite(notebook) if polite else notebook
    # A pupil's saved copy keeps this, which is how boot.js knows that it has been superseded.
    # It hashes the saved cells in the same way, to see whether the pupil has written in them.
    # Stored outputs do not count: a redrawn picture is no reason to set anybody's work aside.
    sources = json.dumps([cell["source"] for cell in notebook["cells"]])
    notebook["metadata"] |= {
        "kernelspec": KERNEL,
        "edition": sha256(sources.encode()).hexdigest()[:16],
    }
    return notebook


def _polite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _polite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_polite(item) for item in value]
    return renamed(value) if isinstance(value, str) else value
