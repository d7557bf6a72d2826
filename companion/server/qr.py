"""QR codes for pages to draw."""

from functools import lru_cache


# Screens ask for the same few codes every few seconds.
@lru_cache(maxsize=8)
def qr_path(text: str) -> dict[str, object]:
    """SVG path data to fill, on a square of `size` units that includes the quiet border."""
    import segno

    rows = [list(row) for row in segno.make(text, error="m", micro=False).matrix_iter(border=4)]
    path = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return {"size": len(rows), "path": path}
