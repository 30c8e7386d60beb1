"""Where one document ends and the next begins in a plain text."""

import re
from collections import Counter
from itertools import pairwise
from unicodedata import east_asian_width

PASSAGE = 2_000  # characters, or about a page
LONGEST = 1_000_000  # a line or paragraph longer than this is no single document

METHODS = {
    "lines": "one for each line",
    "paragraphs": "one for each paragraph",
    "passages": f"passages of up to {PASSAGE:,} characters",
    "files": "one for each file",
}

_STOPS = ".!?…。！？।؟"
_ENDS_SENTENCE = re.compile(f"[{_STOPS}][\"'”’»」)\\]_* ]*$")
_SAMPLE = 20_000  # characters, from each of ten places in a long text


def split_text(text: str, split: str = "auto") -> tuple[list[str], str]:
    r"""The documents of a text, and how they were found.

    >>> split_text("Red sky\n\nRed sea\nGulls\n")
    (['Red sky', 'Red sea', 'Gulls'], 'one for each line')
    """
    if split != "auto":
        cutters = {"lines": _lines, "paragraphs": _paragraphs, "passages": _passages}
        return cutters[split](text) if split in cutters else [text.strip()], METHODS[split]

    sample = _sample(text)
    wrapped = is_wrapped(_lines(sample, keep_indents=True))
    parts, method = split_text(text, "paragraphs" if wrapped else "lines")
    double_spaced = wrapped and len(_paragraphs(sample)) > 0.9 * len(_lines(sample))
    if double_spaced or (len(parts) == 1 and len(parts[0]) > PASSAGE):
        return split_text(text, "passages")
    if max(map(len, parts), default=0) > LONGEST:
        parts = [p for part in parts for p in (_passages(part) if len(part) > LONGEST else [part])]
        method += f", or passages where that has over {LONGEST:,} characters"
    return parts, method


def is_wrapped(lines: list[str]) -> bool:
    """Whether lines end because they reached a margin, and not because a document did.

    In wrapped text many lines stop in mid-sentence, just where the next word would not have fitted.
    Blank lines play no part, so a stray one cannot change the answer.
    """
    open_ends = [(line, after) for line, after in pairwise(lines) if _runs_on(line, after)]
    if len(open_ends) < max(2, len(lines) / 4):
        return False
    widths = sorted(_width(line) for line, _ in open_ends)
    margin = widths[(len(widths) - 1) * 9 // 10]
    openings = Counter(after.split()[0] for _, after in open_ends)
    if not 36 <= margin <= 140 or max(openings.values()) > max(2, len(open_ends) / 2):
        return False
    reach = [_width(line) + 1 + _first_word_width(after) for line, after in open_ends]
    if sum(any(stop in line for stop in _STOPS) for line in lines) > len(lines) / 10:
        return sum(end > 0.92 * margin for end in reach) >= 0.75 * len(reach)
    # With no sentences to go by, a few lines might be of one length by chance.
    return len(reach) >= 20 and sum(end > margin for end in reach) >= 0.95 * len(reach)


def _runs_on(line: str, after: str) -> bool:
    first = after.lstrip()[0]
    continues = first.isalpha() and (not first.isupper() or line.isupper())
    return continues and "\t" not in line.lstrip() and not _ENDS_SENTENCE.search(line[-9:])


def _width(line: str) -> int:
    if line.isascii() or len(line) > 200:
        return len(line)
    return sum(1 + (east_asian_width(character) in "WF") for character in line)


def _first_word_width(line: str) -> int:
    word = line.split(maxsplit=1)[0]
    return len(word) if len(word) == _width(word) <= 25 else 2  # or it could break anywhere


def _sample(text: str) -> str:
    if len(text) <= 10 * _SAMPLE:
        return text
    return "\n".join(text[at : at + _SAMPLE] for at in range(0, len(text), len(text) // 10 + 1))


def _lines(text: str, keep_indents: bool = False) -> list[str]:
    return list(filter(None, map(str.rstrip if keep_indents else str.strip, text.split("\n"))))


def _paragraphs(text: str) -> list[str]:
    parts = re.split(r"\n\s*\n", text)
    for place, part in enumerate(parts):  # in place, or a large text would be held once more
        parts[place] = part.strip().replace("\n", " ")
    return list(filter(None, parts))


def _passages(text: str) -> list[str]:
    """Cut after a sentence where there is one near, and otherwise between words."""
    text = text.replace("\n", " ")
    passages, start = [], 0
    while start < len(text):
        end = start + PASSAGE
        if end < len(text):
            cuts = (text.rfind(mark, end - PASSAGE // 2, end) for mark in (". ", "。", " ", "\t"))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        passages.append(text[start:end].strip())
        start = end
    return list(filter(None, passages))
