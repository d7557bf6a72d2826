"""Keeping the branding, and telling the screens that there is some."""

from zlib import crc32

from msgspec import Struct, json

from companion.features.branding.settings import Branding
from companion.table import Feature, Table

NOTE = "branding"
VERSION = 1


class StoredBranding(Struct, frozen=True):
    version: int = VERSION
    branding: Branding = Branding()


class BrandingEdition(Struct, frozen=True):
    """Screens fetch the branding when this changes."""

    edition: int


class Branded(Feature):
    """It is on the table only while something is set, so a plain table spends nothing on it."""

    name = "branding"

    def __init__(self, branding: Branding) -> None:
        self.branding = branding
        self._view = BrandingEdition(crc32(json.encode(branding)))

    def view(self) -> BrandingEdition:
        return self._view


def load_branding(table: Table) -> None:
    table.notes.refuse_newer(NOTE, VERSION, "title, logo and colours")
    _show(table, table.notes.get(NOTE, StoredBranding, StoredBranding()).branding)


def save_branding(table: Table, branding: Branding) -> None:
    table.notes.set(NOTE, StoredBranding(VERSION, branding))
    _show(table, branding)


def _show(table: Table, branding: Branding) -> None:
    table.features.remove(Branded)
    if branding != Branding():
        table.features.add(Branded(branding))
