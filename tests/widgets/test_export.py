"""A notebook exported to HTML, through the templates that installing the package adds."""

import base64
import re

import ipywidgets
import nbclient
import nbconvert
import nbformat
import pytest
from bs4 import BeautifulSoup

from ohhell_lab.widgets.pictures import UNRUN

WIDGET = "application/vnd.jupyter.widget-view+json"
OURS = (
    "oh.play(oh.Rules(shape=[2]), seed=1, names=['Bo', 'Cy', 'Di', '<b>\"Al\" & Co</b>'])",
    "oh.exercise('0a')"
    if ipywidgets.__version__.startswith("7.")  # whose boxes store no picture
    else "ipywidgets.VBox([oh.exercise('0a'), ipywidgets.IntSlider()])",
    "oh.hand('♠AK3')",
    "oh.chart('A \"fair\" <die>', 'face', 'share')[0]",
    "oh.crib()",
)
THEIRS = (
    "ipywidgets.IntSlider(7)",
    """SVG('<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Mine"/>')""",
    "HTML('<b>Mine</b>')",
    "6 * 7",
)


@pytest.fixture(scope="module")
def run():
    """As `nbconvert --execute` leaves it, or Save Widget State."""
    imports = "import ipywidgets, ohhell_lab as oh; from IPython.display import HTML, SVG"
    cells = map(nbformat.v4.new_code_cell, (imports, *OURS, *THEIRS))
    return nbclient.execute(nbformat.v4.new_notebook(cells=list(cells)))


def only(notebook, sources, with_state=True):
    cells = [cell for cell in notebook.cells if cell.source in sources]
    return nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata if with_state else {})


@pytest.mark.parametrize("template", ["lab", "classic"])
@pytest.mark.parametrize("with_state", [True, False])
def test_panels_and_charts_are_pictures_with_alt_text(run, template, with_state):
    exporter = nbconvert.HTMLExporter(template_name=template)
    html, _ = exporter.from_notebook_node(only(run, OURS, with_state))
    page = BeautifulSoup(html, "html.parser")
    assert page.find_all("script", type=WIDGET) == []
    table, box, hand, chart = (image["alt"] for image in page.find_all("img"))
    assert '<b>"Al" & Co</b>' in table
    assert UNRUN[-20:] not in table + box
    assert "ace of spades" in hand.lower()
    assert chart == 'A chart: A "fair" <die>. Across: face. Up: share'
    for image in page.find_all("img"):
        assert base64.b64decode(image["src"].partition(",")[2]).startswith(b"<svg")
    assert "Oh Hell on one page" in page.select_one(".oh-paper").text


@pytest.mark.parametrize("template", ["lab", "classic"])
def test_other_outputs_are_exported_as_they_were(run, template, tmp_path):
    (tmp_path / "display_priority.j2").write_text("{%- extends 'base/display_priority.j2' -%}")
    without_ours = nbconvert.HTMLExporter(template_name=template)
    without_ours.template_paths = [str(tmp_path), *without_ours.template_paths]
    pages = [
        re.sub(r"[0-9a-f-]{36}", "", exporter.from_notebook_node(only(run, THEIRS))[0])
        for exporter in (without_ours, nbconvert.HTMLExporter(template_name=template))
    ]
    assert WIDGET in pages[0]
    assert pages[0] == pages[1]


def test_an_exporter_with_live_widgets_keeps_them(run):
    """Voilà's has no saved state, and prefers widgets all the same."""

    class Live(nbconvert.HTMLExporter):
        def register_filter(self, name, given):
            live = (lambda data: [WIDGET]) if name == "filter_data_type" else given
            return super().register_filter(name, live)

    html, _ = Live().from_notebook_node(only(run, OURS[:1], with_state=False))
    assert len(BeautifulSoup(html, "html.parser").find_all("script", type=WIDGET)) == 1
