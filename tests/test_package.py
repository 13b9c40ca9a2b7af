import ast
import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ohhell_lab as oh

ROOT = Path(__file__).parent.parent
LAYERS = [
    *("rules", "storage", "sim", "bots", "odds", "coach", "room", "course", "club"),
    *("table", "classroom", "draw", "panels", "widgets", "server", "cli"),
]
FIRST_ALLOWED = {
    "numpy": "sim",
    "pandas": "odds",
    "matplotlib": "draw",
    "anywidget": "widgets",
    "ipywidgets": "widgets",
    "traitlets": "widgets",
    "tornado": "server",
}
# The standard library has no lock for Windows that waits, times out and tidies up.
BEYOND_THE_STANDARD_LIBRARY = {("storage", "locks.py", "filelock")}
# Where an object draws or saves itself, or a name is looked up among the saved rules, that one
# function imports what it needs.
UPWARD = {
    ("rules", "named_rules.py", "storage"),
    ("rules", "game.py", "storage"),
    ("rules", "pictures.py", "draw"),
    ("club", "pad.py", "draw"),
    ("odds", "charts.py", "draw"),
    ("odds", "standings.py", "draw"),
}
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "data" / "README.md"]


def imports(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            for alias in node.names:
                yield [*base, *filter(None, (node.module or "").split(".")), alias.name]


def test_every_package_is_a_layer():
    assert {path.parent.name for path in ROOT.glob("ohhell_lab/*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    below = LAYERS[: LAYERS.index(layer) + 1]
    for path in (ROOT / "ohhell_lab" / layer).rglob("*.py"):
        for top, *rest in imports(path):
            if top == "ohhell_lab":
                assert (
                    layer == "cli" or rest[0] in below or (layer, path.name, rest[0]) in UPWARD
                ), path
            elif layer in ("rules", "storage"):
                excepted = (layer, path.name, top) in BEYOND_THE_STANDARD_LIBRARY
                assert top in sys.stdlib_module_names or excepted, path
            else:
                assert top != "tools", path
                assert FIRST_ALLOWED.get(top, "rules") in below, path


@pytest.mark.parametrize(
    ("reading", "may"),
    [
        (r"\.(first_lead|lead_trump|bidding|hook|identical) *(==|!=|in\b)", "rules/house.py"),
        (r"(\b52 *[*/]|[*/] 52\b|\b13 *\* *\w*\.?decks)", "rules/cards.py"),
    ],
)
def test_a_house_rule_has_one_home(reading, may):
    package = ROOT / "ohhell_lab"
    homes = [p for p in package.rglob("*.py") if re.search(reading, p.read_text("utf-8"))]
    assert [path.relative_to(package).as_posix() for path in homes] == [may]


@pytest.mark.parametrize(
    ("code", "loaded"),
    [("", "[]"), ("oh.play()._repr_mimebundle_()", "['anywidget', 'ipywidgets', 'numpy']")],
)
def test_heavy_libraries_load_only_when_needed(code, loaded):
    script = f"import sys, ohhell_lab as oh\n{code}\n"
    script += f"print(sorted(set(sys.modules) & { {*FIRST_ALLOWED, 'filelock'} - {'traitlets'} }))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == loaded


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    documented = set(re.findall(r"(?:`|\boh\.)(\w+)", manual))
    assert [name for name in oh.__all__ if not (getattr(oh, name) and name in documented)] == []


def test_importing_the_rule_book_loads_nothing_above_it():
    script = "import sys, ohhell_lab as oh; oh.Game.new(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert set(re.findall(r"ohhell_lab\.(\w+)", loaded)) == {"rules"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_s_examples_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(
        text.replace("```", ""), {"oh": oh}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_rule_book_lists_its_chapters_and_lesson_11_points_to_one():
    folder = ROOT / "ohhell_lab" / "rules"
    chapters = re.findall(r"^    (\w+)  ", (folder / "__init__.py").read_text("utf-8"), re.M)
    assert {path.stem for path in folder.glob("*.py")} == {*chapters, "errors", "__init__"}
    lesson = (ROOT / "notebooks" / "11-build-a-bot.ipynb").read_text("utf-8")
    (named,) = re.findall(r"`ohhell_lab/rules/(\w+)\.py`", lesson)
    assert named in chapters


def test_a_class_s_name_has_one_meaning():
    trees = (ast.parse(path.read_bytes()) for path in ROOT.glob("ohhell_lab/**/*.py"))
    names = [n.name for tree in trees for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
    assert sorted({name for name in names if names.count(name) > 1}) == []


def test_the_architecture_names_only_what_exists():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = re.findall(r"`(\w+/[\w/]+\.(?:py|js))`", page)
    assert [
        f for f in files if not (ROOT / f).exists() and not (ROOT / "ohhell_lab" / f).exists()
    ] == []
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("ohhell_lab/**/*.py"))
    classes = re.findall(r"`([A-Z][a-z]\w+)`", page)
    assert [name for name in classes if not re.search(rf"^class {name}\b", source, re.M)] == []
