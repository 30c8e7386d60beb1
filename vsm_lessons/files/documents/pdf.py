"""PDF, through PDFium, which Chrome shows PDFs with. It gives lines in the order they were set."""

from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from vsm_lessons.files import limits
from vsm_lessons.files.documents.extract import PAGE_BREAK, Extract
from vsm_lessons.files.documents.typesetting import as_written
from vsm_lessons.files.sources import DAMAGED, LOCKED, File, Unreadable
from vsm_lessons.support.wording import counted

_RECOGNISE = "Run it through text recognition (OCR) first."


def read(file: File) -> Extract:
    try:
        pdf = pdfium.PdfDocument(file.content())
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(file.name, *(LOCKED if locked else DAMAGED)) from None
    with closing(pdf):
        limits.check_count(file.name, len(pdf), limits.MAX_PAGES, "pages")
        printed, size = [], 0
        for number in range(len(pdf)):
            printed.append(_printed(pdf, number))
            size += len(printed[-1])
            limits.check_bytes(f"The text of {file.name}", size, limits.MAX_MARKUP_BYTES)
        pages = as_written(printed)
        unread = [n + 1 for n, page in enumerate(pages) if not page and _shows_more(pdf, n)]
    if sum(map(bool, pages)) + len(unread) <= len(pages) / 2:  # short pages, alike but no heads
        pages = [as_written([page])[0] for page in printed]
    text = PAGE_BREAK.join(pages)
    if unread and not text.strip():
        raise Unreadable(file.name, "a scan, with pictures of pages and no text", _RECOGNISE)
    if _is_garbled("".join(printed)):
        raise Unreadable(file.name, "set in fonts that do not name their letters", _RECOGNISE)
    lost = (f"{counted(len(unread), 'page')} (scanned, a picture or damaged)",) if unread else ()
    return Extract(text if text.strip() else "", has_pages=True, unread=lost)


def _printed(pdf: pdfium.PdfDocument, number: int) -> str:
    try:
        with closing(pdf[number]) as page:
            return page.get_textpage().get_text_range()
    except pdfium.PdfiumError:
        return ""


def _shows_more(pdf: pdfium.PdfDocument, number: int) -> bool:
    """Whether a page that gave no text is a picture or is damaged, and not merely blank."""
    try:
        with closing(pdf[number]) as page:
            drawn = raw.FPDFPage_CountObjects(page) > 100  # such as letters turned into outlines
            return drawn or any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    except pdfium.PdfiumError:
        return True


def _is_garbled(text: str) -> bool:
    """Such fonts give their own numbers for the letters, which come out as codes and signs."""
    sample = text[:: len(text) // 500 + 1].replace(" ", "").replace("\r", "").replace("\n", "")
    return sum(not character.isprintable() for character in sample) > len(sample) / 5
