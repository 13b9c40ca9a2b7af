"""Take the README's picture of the table and the atlas, in real JupyterLab."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from .browser import running_lab

PICTURE = Path(__file__).parent.parent / "docs" / "table-and-atlas.png"
TABLE = """
game, club = oh.Game.new(seed=6, dealer=2), oh.bot("club")
while len(game.rounds) < 7 or game.round.turn != 0:
    game = game.after(club(game.view()))
oh.play(game=game)
"""
# Side by side, they come to about 830 by 390 pixels on a code host, which fits its first screen.
TABLE_STYLE = "width: 670px"  # about the least at which its question fits on a line
ATLAS_STYLE = "width: 400px; zoom: 1.15"
MARGIN = 6
GAP = 16


def strip(panel: Locator, top: Locator, bottom: Locator) -> Image.Image:
    """The panel from one element down to another, without its frame."""
    top.evaluate("top => top.scrollIntoView({block: 'center'})")
    frame, first, last = (each.bounding_box() for each in (panel, top, bottom))
    if not (frame and first and last):
        raise RuntimeError("The panel is not on show.")
    shot = panel.page.screenshot(
        clip={
            "x": frame["x"] + MARGIN,
            "y": first["y"] - MARGIN,
            "width": frame["width"] - 2 * MARGIN,
            "height": last["y"] + last["height"] - first["y"] + 2 * MARGIN,
        }
    )
    return Image.open(BytesIO(shot))


def side_by_side(left: Image.Image, right: Image.Image) -> Image.Image:
    both = Image.new(
        "RGB", (left.width + GAP + right.width, max(left.height, right.height)), "white"
    )
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    return both


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        page = lab.run(TABLE, "oh.bidding_atlas()", height=2000)
        table = page.get_by_label("Oh Hell table")
        atlas = page.get_by_label("Bidding atlas")
        atlas.get_by_text("Tap a cell for a typical hand").wait_for()
        for panel, style in ((table, TABLE_STYLE), (atlas, ATLAS_STYLE)):
            panel.evaluate("(panel, style) => panel.style.cssText += style", style)
        page.wait_for_timeout(3000)  # each is drawn again at its new width
        both = side_by_side(
            strip(table, table.locator(".oh-felt"), table.locator(".oh-hook")),
            strip(atlas, atlas.locator(".oh-reading"), atlas.locator(".oh-atlas svg").first),
        )
    both.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
