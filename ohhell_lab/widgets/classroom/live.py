"""A panel that shows what other people do, as they do it."""

import asyncio
from contextlib import suppress

from ...rules.errors import OhHellError
from ..panel import Panel

SECONDS = 0.7


class Live(Panel):
    """It looks from the kernel's own loop, so an unused page is silent and can be closed."""

    _news: object = None

    def news(self) -> object:
        """Anything that differs whenever the panel should."""
        raise NotImplementedError

    def keep_watch(self) -> None:
        with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody to show
            asyncio.get_running_loop().call_later(SECONDS, self._look)

    def _look(self) -> None:
        if self.comm is not None:
            self.keep_watch()
            self.look()

    def look(self) -> None:
        try:
            news = self.news()
        except OhHellError as error:
            news = str(error)
        if news != self._news:
            self._news = news
            self.do("tick")
