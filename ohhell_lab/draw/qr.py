"""A link as a QR code."""

from .markup import Drawing, box, tag

SQUARE, BORDER = 6, 4


def qr_code(link: str) -> Drawing:
    """Black on white in any theme, since not every camera reads it the other way round."""
    import segno

    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=BORDER)]
    dark = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    size = SQUARE * len(rows)
    squares = tag(
        "path",
        d="".join(dark),
        fill="#000",
        transform=f"scale({SQUARE})",
        shape_rendering="crispEdges",
    )
    return Drawing(
        size, size, f"A QR code for {link}", box(0, 0, size, size, 8, fill="#fff"), squares
    )
