"""A Jupyter Server extension, on only under `ohhell`, that puts alive.js in JupyterLab's page."""

import json
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader

from ...storage.home import home_folder
from ..copy import CourseCopy
from .script import script

# JupyterLab's page, and Notebook 7's, which is one click away wherever it is installed.
PAGES = {"lab_jinja2_env": "index.html", "notebook_jinja2_env": "notebooks.html"}
# alive.js reaches the application through a name that this option gives it.
EXPOSE_APP = "{% set _ = page_config.update(exposeAppInBrowser=True) %}"


def _load_jupyter_server_extension(server: Any) -> None:
    """Extensions load in alphabetical order, so both of those have their templates by now."""
    settings = server.web_app.settings
    alive = script(served_lessons(Path(server.root_dir).resolve()))
    for setting, name in PAGES.items():
        if setting in settings:
            _add_to_head(settings[setting], name, alive)


def _add_to_head(templates: Any, name: str, element: str) -> None:
    templates.globals["course_script"] = element  # a variable, since it is not a template itself
    page, _, _ = templates.loader.get_source(templates, name)
    page = EXPOSE_APP + page.replace("</head>", "{{ course_script | safe }}</head>", 1)
    templates.loader = ChoiceLoader([DictLoader({name: page}), templates.loader])


def served_lessons(root: Path) -> dict[str, dict[str, Any]]:
    """The shipped notebooks, by where their copies lie. A Hub's root may be above the course."""
    course = CourseCopy(home_folder())
    return {
        path.relative_to(root).as_posix(): json.loads(course.content(name))
        for name in course.names
        if (path := course.folder / name).is_relative_to(root)
    }
