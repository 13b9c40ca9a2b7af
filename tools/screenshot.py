"""Take the README's picture of the table, in real JupyterLab."""

import tempfile
from pathlib import Path

from .browser import running_lab

PICTURE = Path(__file__).parent.parent / "docs" / "table.png"
CELL = """
game, club = oh.Game.new(seed=6, dealer=2), oh.bot("club")
while len(game.rounds) < 7 or game.round.turn != 0:
    game = game.after(club(game.view()))
oh.play(game=game)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        table = lab.run(CELL, height=1100).locator(".oh")
        table.locator(".oh-barred").wait_for()
        table.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
