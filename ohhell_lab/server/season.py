"""The club's season, on the server. Anybody who is let in anywhere at the club can read it."""

from collections.abc import Mapping

from tornado.web import RequestHandler

from ..panels.season.figures import SEASON
from ..panels.season.panel import SeasonPanel
from ..panels.season.watching import WatchedSeason
from .keyed_pages import Entrance, KeyedPanel, Opens
from .keys import Code
from .serving import Server

NEEDS_THE_CODE = "The season opens from its link, or with the players’ code."
HOSTS_PAGES = {"Host’s page": "/host", "Score pad": "/pad"}
TABLES = {"Tables": "/"}


class SeasonPages(KeyedPanel):
    """The season on the server.

    Whoever may write on the pad counts as a host here, as they can change any night there.
    """

    most_open = 200

    def __init__(
        self, server: Server, season: WatchedSeason, code: Code, opens: Mapping[str, Opens]
    ) -> None:
        """`opens` says, by path, whether a browser is let in to each of the club's other pages."""
        entrance = Entrance(SEASON, code, SeasonPanel.title, NEEDS_THE_CODE, opens)
        super().__init__(server, entrance, self._panel_for)
        self.link = f"{server.address}{SEASON}?code={code.value}"
        self._season = season

    def _panel_for(self, socket: RequestHandler) -> SeasonPanel:
        paths = self.other_pages(socket)
        pages = {label: to for label, to in (HOSTS_PAGES | TABLES).items() if to in paths}
        is_host = not pages.keys().isdisjoint(HOSTS_PAGES)
        return SeasonPanel(self._season, is_host, self.link, pages)
