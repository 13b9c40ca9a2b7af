"""A phone at a shared table, and the host's page, without the browser."""

from pathlib import Path
from urllib.parse import urlsplit

from ohhell_lab.table.hall import Hall

from .browser import COURSE
from .pupils import ScriptedPupil

TABLE_READY = r"go to (?P<link>\S+) and type the code (?P<code>\w+).*page is (?P<host>\S+) "


def hall_in(scratch: Path) -> Hall:
    """The one that `ohhell table` will open when it is `running` there."""
    club = scratch / COURSE / "club"
    return Hall(club / "tables", club / "club-nights")


def guest(link: str, code: str, name: str) -> ScriptedPupil:
    phone = ScriptedPupil(link)
    phone.fetch()
    phone.fetch(code=code, name=name)
    phone.connect()
    return phone


def host(link: str, own_link: str) -> ScriptedPupil:
    page = ScriptedPupil(link)
    page.fetch(f"/host?{urlsplit(own_link).query}")
    page.connect("/host/socket")
    return page


def sit(phone: ScriptedPupil, table: int, seat: int) -> None:
    phone.reads(f"Table {table}<")
    phone.click("sit", f"{table} {seat}")


def tap(page: ScriptedPupil, part: str, action: str, value: str | None = None) -> None:
    """The one such button in that part, once it is there."""

    def found() -> list[dict[str, str]]:
        there = (each for each in page.taps(action) if each["part"] == part)
        return [each for each in there if value in (None, each["value"])]

    page.until(found)
    page.send(found()[0])
