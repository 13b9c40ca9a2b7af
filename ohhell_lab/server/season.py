"""The club's season, on the server. Anybody who is let in anywhere at the club can read it."""

from collections.abc import Callable, Mapping

from tornado.web import RequestHandler

from ..panels.season.figures import SEASON
from ..panels.season.panel import SeasonPanel
from ..panels.season.watching import WatchedSeason
from .keys import Key, KeyedPanel
from .serving import Server, Who

NEEDS_THE_CODE = "The season opens from its link, or with the players’ code."
HOSTS_PAGES = {"Host’s page": "/host", "Score pad": "/pad"}
TABLES = {"Tables": "/"}
Opens = Callable[[RequestHandler], bool]


class SeasonPages(KeyedPanel):
    """The season on the server.

    Whoever may write on the pad counts as a host here, as they can change any night there.
    """

    most_open = 200

    def __init__(
        self, server: Server, season: WatchedSeason, code: str, opens: Mapping[str, Opens]
    ) -> None:
        """`opens` says, by path, whether a browser is let in to each of the club's other pages."""
        key = Key("code", code, f"season-{code}", SeasonPanel.title, NEEDS_THE_CODE)
        super().__init__(server, SEASON, key, self._panel_for)
        self.link = f"{server.address}{SEASON}?code={code}"
        self._season, self._opens = season, opens

    def admits(self, request: RequestHandler) -> bool:
        return bool(self.visitor(request)) or super().admits(request)

    def visitor(self, request: RequestHandler) -> Who:
        """The other pages that they can open. So no crowd of readers can push out a host."""
        return tuple(path for path, opens in self._opens.items() if opens(request))

    def _panel_for(self, *paths: str) -> SeasonPanel:
        pages = {label: to for label, to in (HOSTS_PAGES | TABLES).items() if to in paths}
        is_host = not pages.keys().isdisjoint(HOSTS_PAGES)
        return SeasonPanel(self._season, is_host, self.link, pages)
