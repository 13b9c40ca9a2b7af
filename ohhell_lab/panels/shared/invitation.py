"""How the room joins."""

from ...draw.markup import Markup, tag
from ...draw.qr import qr_code
from ..controls import group

USE_THE_CAMERA = "On an iPhone, use the Camera, not the Code Scanner."


def to_scan(link: str) -> Markup:
    """An iPhone's Code Scanner forgets the page and its cookies as soon as it is closed."""
    return group(qr_code(link).svg(), tag("p", USE_THE_CAMERA, class_="oh-small"), kind="oh-qr")


def invitation(link: str, code: str, called: str = "code") -> Markup:
    words = group(
        tag("p", "Go to"),
        tag("p", link, class_="oh-huge"),
        tag("p", f"and type the {called}"),
        tag("p", code, class_="oh-huge oh-result"),
        kind="oh-stack",
    )
    return group(to_scan(f"{link}/?code={code}"), words, kind="oh-invitation")
