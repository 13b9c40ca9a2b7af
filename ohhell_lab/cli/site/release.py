"""Marking a built site as one release, which boot.js then keeps each browser in step with."""

import json
import re
from hashlib import sha256
from pathlib import Path

from ...rules.errors import OhHellError

NAME = "release.json"
BOOT = Path(__file__).parent / "boot.js"
START = re.compile(r"await import\(\s*'\.\./config-utils\.js")
# Whatever keeps its address when it changes. The rest is named by its content or its version.
CHANGING = re.compile(
    r"(files|api|lab)/.*|[^/]+|build/(schemas/all\w*\.json|themes/.*\.css)",
)
# The file of a pupil's progress has the package's name in its own.
DISCREET = '<style>.jp-DirListing-item[title*="ohhell-"] { display: none; }</style>'


def files_in(site: Path) -> list[str]:
    return sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())


def seal(site: Path, title: str, editions: dict[str, str], polite: bool) -> None:
    page = site / "lab" / "index.html"
    html, found = START.subn(r"await courseReady();\n\g<0>", page.read_text("utf-8"))
    if found != 1:
        raise OhHellError("This JupyterLite's page is new to us: install jupyterlite-core 0.8.")
    names, digest = files_in(site), sha256(BOOT.read_bytes())
    for name in names:
        digest.update(name.encode() + (site / name).read_bytes())
    release = {
        "id": digest.hexdigest()[:16],
        "first": min(name for name in editions if "/" not in name),
        "editions": editions,
    }
    script = f"<script>\nconst RELEASE = {json.dumps(release)};\n{BOOT.read_text('utf-8')}</script>"
    html = html.replace("</title>", f"</title>{DISCREET if polite else ''}", 1)
    html = html.replace("<script>", f"{script}\n<script>", 1)
    html = html.replace("JupyterLite</title>", f"{title}</title>")
    page.write_text(html.replace("Loading JupyterLite", f"Loading {title}"), "utf-8")
    changing = ["", "lab/", *filter(CHANGING.fullmatch, names)]
    (site / NAME).write_text(json.dumps({"id": release["id"], "changing": changing}), "utf-8")
