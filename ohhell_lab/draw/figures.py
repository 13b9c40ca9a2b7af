"""Matplotlib figures for the lessons: one look, and the same SVG every time."""

from io import StringIO
from typing import TYPE_CHECKING, Any

from .charts import COLOURS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.alpha": 0.25,
    "legend.frameon": False,
}
# Without these, every run gives the SVG new ids and no notebook could be compared with its last.
REPEATABLE: dict[Any, Any] = {"svg.hashsalt": "oh-hell-lab", "svg.fonttype": "none"}


def as_svg(figure: "Figure") -> str:
    import matplotlib

    buffer = StringIO()
    with matplotlib.rc_context(REPEATABLE):
        nothing = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(buffer, format="svg", metadata=nothing)
    return buffer.getvalue()[buffer.getvalue().index("<svg") :]


def chart(title: str = "", x: str = "", y: str = "", method: str = "") -> tuple["Figure", "Axes"]:
    """An ordinary matplotlib figure and its axes. End the cell with the figure to show it.

    The title is for what the chart shows. `method`, which goes beneath, is for how it was found.
    """
    import matplotlib
    from matplotlib.figure import Figure

    class Chart(Figure):
        def _ipython_display_(self) -> None:
            """SVG alone: nbval compares that, but would pass a changed PNG."""
            from IPython.display import display

            # The text is also its alt text, on a served page and in an export.
            said = ". ".join(filter(None, [title, x and f"Across: {x}", y and f"Up: {y}", method]))
            bundle = {"image/svg+xml": as_svg(self), "text/plain": f"A chart: {said}"}
            display(bundle, raw=True)

    with matplotlib.rc_context(STYLE):
        figure = Chart(figsize=(7, 3.6), layout="constrained")
        axes = figure.subplots()
    axes.set_prop_cycle(color=COLOURS)
    axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
    axes.set(xlabel=x, ylabel=y)
    if str(method):
        figure.supxlabel(method, x=0.01, ha="left", fontsize=9, color="#555555", wrap=True)
    return figure, axes
