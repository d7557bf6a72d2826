"""What the host has set, checked, and what the screens are sent of it."""

import re
from urllib.parse import urlsplit

from msgspec import Struct, convert

from companion.content.media_store import MediaStore
from companion.errors import UserError
from companion.features.branding.colours import BrandPalette, palette_of
from companion.server.qr import qr_path
from companion.table import plain_text

MAX_TITLE_LENGTH = 40
MAX_LINK_LENGTH = 200
COLOUR = re.compile(r"#[0-9a-f]{6}")


class Branding(Struct, frozen=True):
    """Whatever is empty stays as it is on any table."""

    title: str = ""
    logo: str = ""
    """Its name among the table's media."""
    colour: str = ""
    accent: str = ""
    link: str = ""


class Qr(Struct, frozen=True):
    size: int
    path: str


class BrandingView(Struct, frozen=True):
    chosen: Branding
    palette: BrandPalette
    qr: Qr | None


def view_of(branding: Branding) -> BrandingView:
    qr = convert(qr_path(branding.link), Qr) if branding.link else None
    return BrandingView(branding, palette_of(branding.colour, branding.accent), qr)


def checked(wanted: Branding, media: MediaStore) -> Branding:
    title = plain_text(wanted.title)
    if len(title) > MAX_TITLE_LENGTH:
        raise UserError(f"The title is too long. Keep it to {MAX_TITLE_LENGTH} characters.")
    if wanted.logo and not (wanted.logo.endswith(".jpg") and media.path(wanted.logo)):
        raise UserError("That logo is not on this table. Choose its file again.")
    return Branding(title, wanted.logo, _colour(wanted.colour), _colour(wanted.accent), _link(wanted.link))


def _colour(text: str) -> str:
    if text and not COLOUR.fullmatch(text.lower()):
        raise UserError(f'"{text[:20]}" is not a colour. Write one like #c8102e.')
    return text.lower()


def _link(text: str) -> str:
    link = text.strip()
    if len(link.encode()) > MAX_LINK_LENGTH:
        raise UserError(f"The link is too long for a small QR code. Keep it to {MAX_LINK_LENGTH} characters.")
    if link and not _is_web_address(link):
        raise UserError(
            "The link must be a web address that starts with https:// or http://, with no spaces or password."
        )
    return link


def _is_web_address(link: str) -> bool:
    # Browsers read a backslash as a slash, and so would find another host than Python does.
    if not link.isprintable() or " " in link or "\\" in link:
        return False
    try:
        parts = urlsplit(link)
        has_host = bool(parts.hostname) and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_host
