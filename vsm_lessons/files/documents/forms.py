"""What people have filled into a PDF. It lies on top of a page, and is no part of its text."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial

from pypdfium2 import PdfPage, raw

_WITH_TEXT = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


def answers(page: PdfPage) -> list[str]:
    """The text in each of the page's fields, and in each box that was typed onto it."""
    found = []
    for item in _annotations(page):
        if raw.FPDFAnnot_GetSubtype(item) == raw.FPDF_ANNOT_FREETEXT:
            found.append(_text(partial(raw.FPDFAnnot_GetStringValue, item, b"Contents")))
        elif raw.FPDFAnnot_GetFormFieldType(page.formenv, item) in _WITH_TEXT:
            found.append(_text(partial(raw.FPDFAnnot_GetFormFieldValue, page.formenv, item)))
    return list(filter(None, found))


def has_ticks(page: PdfPage) -> bool:
    """Whether a box is ticked or an option is marked. Such an answer has no words of its own."""
    return any(raw.FPDFAnnot_IsChecked(page.formenv, item) for item in _annotations(page))


def _annotations(page: PdfPage) -> Iterator[object]:
    """What lies on the page and is not hidden."""
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        item = raw.FPDFPage_GetAnnot(page, number)
        try:
            if not raw.FPDFAnnot_GetFlags(item) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                yield item
        finally:
            raw.FPDFPage_CloseAnnot(item)


def _text(copy_into: Callable[..., int]) -> str:
    """PDFium tells a text's size first, and then copies it into a buffer of that size."""
    buffer = ctypes.create_string_buffer(copy_into(None, 0))
    copy_into(ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())
