import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest

import ohhell_lab as oh
from ohhell_lab.draw import cards, charts
from ohhell_lab.draw.figures import as_svg
from ohhell_lab.draw.seating import PLATE_HEIGHT, layout
from ohhell_lab.draw.sheet import sheet
from ohhell_lab.draw.table import Scene, table
from ohhell_lab.rules.showing.words import percentage
from tests.tables import finished


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("players", range(2, 21))
def test_no_seat_or_card_covers_another(players, narrow):
    plan = layout(players, narrow)
    boxes = [(*at, plan.plate_width, PLATE_HEIGHT) for at in plan.plates]
    boxes += [
        (*at, cards.WIDTH * plan.card_scale, cards.HEIGHT * plan.card_scale) for at in plan.cards
    ]
    assert len(boxes) == 2 * players
    for x, y, width, height in boxes:
        assert width / 2 <= x <= plan.width - width / 2
        assert height / 2 <= y <= plan.height - height / 2
    for a, b in combinations(boxes, 2):
        assert abs(a[0] - b[0]) >= (a[2] + b[2]) / 2 or abs(a[1] - b[1]) >= (a[3] + b[3]) / 2


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_card_has_as_many_pips_as_its_rank(rank):
    assert cards.face(oh.Card(rank, oh.Suit.CLUBS)).count("<path") == rank + 2


def test_names_stay_text():
    names, game = ["<b>Al</b>", '"&', "=1+1", "x' y='"], finished(oh.Rules(peak=2), 1)
    drawn = [table(Scene(game.round, names)).svg(), charts.totals_chart(game, names).svg()]
    for markup in [*drawn, sheet(game, names).replace("<br>", "")]:
        words = "".join(ElementTree.fromstring(markup).itertext())
        assert all(name in words for name in names)


def test_a_rare_chance_is_not_rounded_to_never():
    chances = (0, 0.001, 0.5, 0.999, 1)
    assert [percentage(c, certain=True) for c in chances] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [percentage(c) for c in (0, 1)] == ["<1%", ">99%"]


def test_a_chart_is_the_same_svg_every_time():
    def drawn():
        figure, axes = oh.chart("Title", "x", "y")
        axes.plot([1, 3, 2], marker="o")
        return as_svg(figure)

    assert drawn() == drawn()


def test_objects_draw_themselves_in_a_notebook():
    script = """
from IPython import InteractiveShell
shell = InteractiveShell.instance()
import ohhell_lab as oh
game = oh.Game.new(seed=1)
for thing in oh.card("AS"), oh.hand("AS 2H"), game.round, game.view(), game:
    print(*sorted(shell.display_formatter.format(thing)[0]))
"""
    shown = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert shown == ["image/svg+xml text/plain"] * 4 + ["text/html text/plain"]
