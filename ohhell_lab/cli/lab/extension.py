"""The Jupyter Server extension, which puts alive.js in the pages that show notebooks.

Installing the package switches it on: see shared-data/. If it fails, Jupyter logs that and goes on.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment

from ...storage.home import home_folder
from ..copy import CourseCopy
from ..jupyter import LAB, OURS
from .script import script

# JupyterLab's page, and Notebook 7's.
PAGES = {"lab_jinja2_env": "index.html", "notebook_jinja2_env": "notebooks.html"}
# alive.js reaches the application through a name that this option gives it.
EXPOSE_APP = "{% set _ = page_config.update(exposeAppInBrowser=True) %}"


def _load_jupyter_server_extension(server: Any) -> None:
    """Extensions load in alphabetical order, so both of those have their templates by now."""
    if os.environ.get(OURS):
        alive = script(served_lessons(Path(server.root_dir).resolve()))
        _add_our_settings(server.web_app.default_router)
    else:
        alive = script(lessons_by_name(), anywhere=True)
    for setting, name in PAGES.items():
        if templates := server.web_app.settings.get(setting):
            templates.globals["course_script"] = alive  # a variable, as it is not a template itself
            templates.loader = PageLoader(templates.loader, name)


class PageLoader(BaseLoader):
    """Jupyter's own loader of templates, with our script added to one page as it is read."""

    def __init__(self, theirs: BaseLoader, page: str) -> None:
        self._theirs = theirs
        self._page = page

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str | None, Callable[[], bool] | None]:
        source, file, is_current = self._theirs.get_source(environment, template)
        if template == self._page:
            source = EXPOSE_APP + source.replace("</head>", "{{ course_script | safe }}</head>", 1)
        return source, file, is_current


def served_lessons(root: Path) -> dict[str, dict[str, Any]]:
    """The shipped notebooks, by where their copies lie. A Hub's root may be above the course."""
    course = CourseCopy(home_folder())
    return {
        path.relative_to(root).as_posix(): json.loads(course.content(name))
        for name in course.names
        if (path := course.folder / name).is_relative_to(root)
    }


def lessons_by_name() -> dict[str, dict[str, Any]]:
    """For a Jupyter that `ohhell` did not start, where a lesson may lie in any folder."""
    course = CourseCopy(home_folder())
    return {Path(name).name: json.loads(course.content(name)) for name in course.names}


def _add_our_settings(router: Any) -> None:
    """JupyterLab has by now gathered an administrator's overrides, and given them to its handlers.

    No folder will do for ours: `app_settings_dir` replaces theirs, and `labconfig` outranks it.
    """
    ours = json.loads((LAB / "overrides.json").read_bytes())
    for host in router.rules:
        for rule in getattr(host.target, "rules", ()):
            if "app_settings_dir" in rule.target_kwargs:
                _fill_in(rule.target_kwargs["overrides"], ours)


def _fill_in(theirs: dict[str, Any], ours: dict[str, Any]) -> None:
    for key, value in ours.items():
        present = theirs.setdefault(key, value)
        if isinstance(present, dict) and isinstance(value, dict):
            _fill_in(present, value)
