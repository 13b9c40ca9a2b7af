"""How often something may be tried, before whoever tries it must wait."""

from math import ceil
from time import monotonic

from ..rules.errors import OhHellError


class MustWait(OhHellError):
    """A refusal that will pass by itself."""

    def __init__(self, why: str, seconds: int) -> None:
        super().__init__(why)
        self.seconds = seconds


class Allowance:
    """Whoever spends `most` within `seconds` must then wait that long."""

    def __init__(self, most: int, seconds: float, refusal: str) -> None:
        self._most = most
        self._seconds = seconds
        self._refusal = refusal
        self._spent: dict[str, list[float]] = {}  # by whom, and when

    def check(self, who: str) -> None:
        times = self._spent.get(who, [])
        if len(times) >= self._most and (wait := times[-1] + self._seconds - monotonic()) > 0:
            raise MustWait(self._refusal, ceil(wait))

    def spend(self, who: str) -> None:
        now = monotonic()
        since = now - self._seconds
        self._spent = {each: times for each, times in self._spent.items() if times[-1] > since}
        self._spent[who] = [*(time for time in self._spent.get(who, []) if time > since), now]
