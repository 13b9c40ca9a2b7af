"""What lets a browser in: the host's or the teacher's secret, the pad's token, and the code."""

import hmac

from tornado.web import RequestHandler

from ..room.register import Register, as_printed
from .allowance import Allowance
from .handlers import COOKIE

MOST_WRONG_CODES = 30  # in a minute, from one address
TOO_MANY_WRONG = "Too many wrong codes have come from here. Wait a minute, and then try again."


class Key:
    """A secret that comes in a link, and is then kept in a cookie.

    It is too long to guess, so wrong ones are not counted, and its owner is never made to wait.
    """

    is_the_hosts = True

    def __init__(self, argument: str, value: str, cookie: str) -> None:
        """Name the `cookie` by the club or class, because browsers share cookies among ports."""
        self.argument = argument  # its name in the link
        self.value = value
        self._cookie = cookie
        self._in_the_cookie = value

    def opens(self, request: RequestHandler) -> bool:
        pasted = request.get_argument(self.argument, "").rpartition("=")[2]
        return self.is_kept_by(request) or (bool(pasted) and self.fits(request, pasted))

    def fits(self, request: RequestHandler, given: str) -> bool:
        return _are_alike(given, self.value)

    def is_kept_by(self, request: RequestHandler) -> bool:
        return _are_alike(request.get_cookie(self._cookie, ""), self._in_the_cookie)

    def give_to(self, request: RequestHandler) -> None:
        request.set_cookie(self._cookie, self._in_the_cookie, **COOKIE)


class Code(Key):
    """The code that a room types. It is short, so wrong ones are counted, on all its pages."""

    is_the_hosts = False

    def __init__(self, register: Register) -> None:
        super().__init__("code", register.code, f"code-{register.code}")
        # Not the code itself, or a browser could try thousands at once, as cookies.
        self._in_the_cookie = hmac.digest(register.secret.encode(), b"code", "sha256").hex()
        self._wrong = Allowance(MOST_WRONG_CODES + 1, 60, TOO_MANY_WRONG)

    def fits(self, request: RequestHandler, given: str) -> bool:
        """Raises MustWait, even for the right code, or a guesser would have no need to wait."""
        address = request.request.remote_ip or ""
        self._wrong.check(address)
        if not (is_right := super().fits(request, given)):
            self._wrong.spend(address)
            self._wrong.check(address)
        return is_right


def _are_alike(given: str, right: str) -> bool:
    typed = as_printed(given).encode(errors="replace")
    return hmac.compare_digest(typed, as_printed(right).encode())
