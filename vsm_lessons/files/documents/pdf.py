"""PDF, through PDFium, which Chrome shows PDFs with. It gives lines in the order they were set."""

import logging
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from vsm_lessons.files import limits
from vsm_lessons.files.documents import forms, right_to_left
from vsm_lessons.files.documents.extract import PAGE_BREAK, Extract
from vsm_lessons.files.documents.typesetting import as_written
from vsm_lessons.files.sources import DAMAGED, LOCKED, File, Unreadable
from vsm_lessons.support.wording import counted

_RECOGNISE = "Run it through text recognition (OCR) first."

# It would tell users to build PDFium anew for a form that has XFA beside its ordinary fields.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)


class _Page(NamedTuple):
    printed: str
    answers: list[str]
    has_ticks: bool


def read(file: File) -> Extract:
    with closing(_open(file)) as pdf:
        limits.check_count(file.name, len(pdf), limits.MAX_PAGES, "pages")
        pages, size = [], 0
        for number in range(len(pdf)):
            pages.append(page := _page(pdf, number))
            size += len(page.printed) + sum(map(len, page.answers))
            limits.check_bytes(f"The text of {file.name}", size, limits.MAX_MARKUP_BYTES)
        printed = [page.printed for page in pages]
        texts = as_written(printed)
        scanned = sum(not text and _shows_more(pdf, n) for n, text in enumerate(texts))
    if sum(map(bool, texts)) + scanned <= len(texts) / 2:  # short pages, alike but no heads
        texts = [as_written([page])[0] for page in printed]
    text = PAGE_BREAK.join(
        "\n\n".join([text, *page.answers]).strip() for text, page in zip(texts, pages, strict=True)
    )
    if scanned and not text.strip():
        raise Unreadable(file.name, "a scan, with pictures of pages and no text", _RECOGNISE)
    if _is_garbled("".join(printed)):
        raise Unreadable(file.name, "set in fonts that do not name their letters", _RECOGNISE)
    if (vowel_marks := right_to_left.count_vowel_marks("".join(printed))) > size / 20:
        reason = "in Arabic or Hebrew with vowel marks, at which a PDF's words fall apart"
        raise Unreadable(file.name, reason, "Bring the Word or HTML file that it was made from.")
    unread = {
        f"{counted(scanned, 'page')} (scanned, a picture or damaged)": scanned,
        "the Arabic or Hebrew words with vowel marks": vowel_marks,
        "the ticked boxes": any(page.has_ticks for page in pages),
    }
    return Extract(text if text.strip() else "", True, tuple(filter(unread.get, unread)))


def _open(file: File) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(file.content())
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(file.name, *(LOCKED if locked else DAMAGED)) from None
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:  # whose one page only asks for Acrobat
        pdf.close()
        raise Unreadable(file.name, "a form of the kind XFA", "Print it to a new PDF in Acrobat.")
    pdf.init_forms()
    return pdf


def _page(pdf: pdfium.PdfDocument, number: int) -> _Page:
    try:
        with closing(pdf[number]) as page:
            printed = right_to_left.text_of(page.get_textpage())
            return _Page(printed, forms.answers(page), forms.has_ticks(page))
    except pdfium.PdfiumError:
        return _Page("", [], False)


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
