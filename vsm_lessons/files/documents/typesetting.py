"""Undoing what a typesetter did: running heads, page numbers, wrapped lines and split words."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from vsm_lessons.files.documents.extract import plain_letters

_SPLIT = "\ufffe"  # what PDFium puts for a hyphen at a line's end, and for that line's end
_EDGE = 2  # lines, at the top and at the bottom of a page, that may be a running head

# TeX's bitmap fonts give their ligatures these codes, and its first fonts set accents apart.
_TEX_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f", ["ff", "fi", "fl", "ffi", "ffl"], strict=True))
_TEX_LIGATURES |= {"\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x0f": "ffl"}
_ACCENTS = dict(zip("´¨ˆ˜ˇ˚¸`", "\u0301\u0308\u0302\u0303\u030c\u030a\u0327\u0300", strict=True))

_CODE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")
_ACCENTED = re.compile(r"[´¨ˆ˜ˇ˚¸`](?:(?<!`)|(?<=\w`))[a-zA-Zı]")
_HYPHEN_AT_END = re.compile(r"[-\u2010](?<=[^\W\d].) *(?:\r\n|$)")
_NOTE = re.compile(r"([\d*∗†‡]{1,3}) ?(?=[A-Z][a-z. ])")  # how a footnote begins
_NUMBER = re.compile(r"\d{1,9}")
_PAGE_NUMBER = re.compile(r"\W*(\d+|[ivx]{1,6})\W*")
_UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # Thai, Japanese, Chinese
_UNSPACED_BREAK = re.compile(f"\n(?<=[{_UNSPACED}]\n)(?=[{_UNSPACED}])")
_LETTERS = re.compile(r"[^\W\d_]*")


def as_written(printed: list[str]) -> list[str]:
    r"""The text of each page in paragraphs, from its lines as printed.

    >>> as_written(["Tides 1\r\nThe ﬂood comes in and the har-", "Tides 2\r\nbour ﬁlls."])
    ['The flood comes in and the harbour', 'fills.']
    """
    pages = _without_heads([_lines(page) for page in printed])
    _join_split_words(pages)
    lengths = sorted(len(line) for page in pages for line in page)
    full = lengths[len(lengths) * 2 // 3] if lengths else 0
    texts = [_paragraphs(page, full) for page in pages]
    if any(_SPLIT in text for text in texts):
        keeps_hyphen = _judge_of_hyphens(" ".join(texts), len(lengths))
        texts = [_mended(text, keeps_hyphen) for text in texts]
    return texts


def _lines(page: str) -> list[str]:
    page = plain_letters(page.replace("\xad\r\n", ""))
    page = _HYPHEN_AT_END.sub(_SPLIT, page).replace(_SPLIT, _SPLIT + "\n")
    page = _ACCENTED.sub(_accented, _CODE.sub(_ligature, page))
    return list(filter(None, map(str.strip, page.splitlines())))


def _ligature(code: re.Match[str]) -> str:
    around = code.string[max(0, code.start() - 1) : code.end() + 1]
    return _TEX_LIGATURES.get(code[0], " ") if any(map(str.isalpha, around)) else " "


def _accented(found: re.Match[str]) -> str:
    accent, letter = found[0][0], found[0][1].replace("ı", "i")
    joined = unicodedata.normalize("NFC", letter + _ACCENTS[accent])
    return joined if len(joined) == 1 else found[0]


def _without_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop the lines at a page's edges that come again nearby, but for the page number."""
    edges = [page[:_EDGE] + page[-_EDGE:] for page in pages]
    kept = []
    for number, page in enumerate(pages):
        # Heads change with the chapter, and may differ between left and right pages.
        nearby = set(range(len(pages))[max(0, number - 4) : number + 5]) - {number}
        heads = {
            line
            for line in edges[number]
            if sum(_comes_again(line, edges[other], other - number) for other in nearby)
            >= (1 if len(pages) < 6 else 2)
            or _PAGE_NUMBER.fullmatch(line)
        }
        kept.append(page[_leading(page, heads) : len(page) - _leading(page[::-1], heads)])
    return kept


def _leading(lines: list[str], heads: set[str]) -> int:
    return [*(line in heads for line in lines[:_EDGE]), False].index(False)


def _comes_again(line: str, edge: list[str], pages_on: int) -> bool:
    """Whether the edge of another page has the line, with each number the same or counted on.

    A table's rows also differ only in their numbers, but those do not keep step with the page.
    """
    words, numbers = _NUMBER.split(line), _NUMBER.findall(line)
    return any(
        all(
            int(there) - int(here) in (0, pages_on)
            for here, there in zip(numbers, _NUMBER.findall(other), strict=True)
        )
        for other in edge
        if _NUMBER.split(other) == words
    )


def _join_split_words(pages: list[list[str]]) -> None:
    """Move the rest of each split word up to its start, from past a footnote or a page's end."""
    for page, following in pairwise([*pages, []]):
        for number, line in enumerate(page):
            if line.endswith(_SPLIT) and (place := _continuation(page, number, following)):
                lines, at = place
                rest, _, lines[at] = lines[at].partition(" ")
                page[number] += rest
        page[:] = [
            _NOTE.sub(r"\1 ", line, 1) if _NOTE.match(line) else line for line in page if line
        ]


def _continuation(
    page: list[str], number: int, following: list[str]
) -> tuple[list[str], int] | None:
    after = number + 1
    if after < len(page) and not _NOTE.match(page[after]):
        return page, after
    for at in range(after + 1, min(len(page), after + 50)):  # the next column, below the notes
        if page[at - 1].endswith(".") and page[at][:1].islower():
            return page, at
    return (following, 0) if following and following[0][:1].islower() else None


def _paragraphs(lines: list[str], full: int) -> str:
    """A line that is much shorter than a `full` one ends its paragraph."""
    text = "\n".join(line + "\0" * _ends_paragraph(line, full) for line in lines)
    text = text if text.isascii() else _UNSPACED_BREAK.sub("", text)
    return text.replace("\n", " ").replace("\0 ", "\n\n").rstrip("\0")


def _ends_paragraph(line: str, full: int) -> bool:
    return len(line) < full * (0.85 if line[-1] in '.!?:。”"' else 0.5)


def _judge_of_hyphens(text: str, lines: int) -> Callable[[str, str], bool]:
    """Whether a split word has a hyphen of its own, as "well-known" has. The text is the evidence.

    It has if it is spelled so elsewhere, and has not if it is spelled as one word. Failing both,
    it has only if nothing shows that this typesetter splits words at all.
    """
    words = {word.strip("\"'“”‘’()[],.;:!?") for word in set(text.lower().split())}
    splits = [word.replace(_SPLIT, "") for word in words if _SPLIT in word]
    splits_words = len(words.intersection(splits)) > len(splits) / 5 or len(splits) > lines / 20

    def keeps_hyphen(before: str, after: str) -> bool:
        if not (before and after) or (before[-1].islower() and after[0].isupper()):
            return True
        before, after = before.lower(), after.lower()
        if before + after in words or f"{before}-{after}" in words:
            return f"{before}-{after}" in words
        return not splits_words

    return keeps_hyphen


def _mended(text: str, keeps_hyphen: Callable[[str, str], bool]) -> str:
    pieces = text.split(_SPLIT)
    mended = pieces[:1]
    for piece, following in pairwise(pieces):
        before = _LETTERS.match(piece[:-50:-1])[0][::-1]  # type: ignore[index]
        after = _LETTERS.match(following)[0]  # type: ignore[index]
        mended += ["-" * keeps_hyphen(before, after), following]
    return "".join(mended)
