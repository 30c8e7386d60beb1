"""The letters of a PDF's Arabic and Hebrew words, in the order in which they were typed.

PDFium gives some such words backwards, and in others the letters of a ligature. It also gives the
place of each letter on the page, and that shows which.
"""

import math
import unicodedata
from itertools import groupby
from operator import itemgetter

import regex
from pypdfium2 import PdfTextPage, raw

_LETTER = r"(?:(?=\p{L})[\p{Bidi_Class=AL}\p{Bidi_Class=R}])"
_WORD = regex.compile(rf"{_LETTER}(?:\p{{M}}*+{_LETTER})+")
_VOWELLED = regex.compile(rf"{_LETTER}\p{{M}}")
# A PDF may name these by a code of their own, and then their letters come in the right order.
_LIGATURES = {unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB1D, 0xFEFD)}


def text_of(page: PdfTextPage) -> str:
    """A page's text, with each word that runs from right to left as it was typed."""
    text = page.get_text_range()

    def as_typed(word: regex.Match[str]) -> str:
        start = len(text[: word.start()].encode("utf-16-le")) // 2  # as PDFium counts
        first = raw.FPDFText_GetCharIndexFromTextIndex(page, start)
        return _in_order(word[0], [_place(page, first + at) for at in range(len(word[0]))])

    return text if text.isascii() else _WORD.sub(as_typed, text)


def count_vowel_marks(text: str) -> int:
    """How many such letters have a mark. PDFium may break a word at one, or move its parts."""
    return 0 if text.isascii() else len(_VOWELLED.findall(text))


def _place(page: PdfTextPage, index: int) -> float:
    """How far to the right a character stands in its line, however that line is turned."""
    left, bottom, right, top = page.get_charbox(index)
    angle = raw.FPDFText_GetCharAngle(page, index)
    return (left + right) * math.cos(angle) - (bottom + top) * math.sin(angle)


def _in_order(word: str, places: list[float]) -> str:
    """The letters from right to left. Those that share a place are one ligature."""
    groups = groupby(zip(word, places, strict=True), itemgetter(1))
    glyphs = ["".join(letter for letter, _ in group) for _, group in groups]
    if places[0] < places[-1]:
        return "".join(reversed(glyphs))
    return "".join(g if g in _LIGATURES and g[::-1] not in _LIGATURES else g[::-1] for g in glyphs)
