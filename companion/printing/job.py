"""The entry point of printing, which the server runs in a worker process."""

from companion.content.library import ContentLibrary
from companion.printing.request import Printout, PrintRequest


def make_pdf(library: ContentLibrary, request: PrintRequest) -> Printout:
    # Imported here so that the server can name this function without loading the PDF library.
    from companion.printing.render import PdfRenderer

    return PdfRenderer(library, request).render()
