"""What is found in a file."""

import re
import unicodedata
from typing import NamedTuple

from vsm_lessons.support.wording import counted, listed

PAGE_BREAK = "\f"
# Ligatures, the joined shapes of Arabic letters, and radicals that stand in for Chinese characters.
_SHAPES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]")


class Extract(NamedTuple):
    """If the text `has_pages`, PAGE_BREAK parts them. `unread` numbers those that gave no text."""

    text: str
    has_pages: bool = False
    unread: tuple[int, ...] = ()


def plain_letters(text: str) -> str:
    """Without what only a typesetter needs: ligatures such as "ﬁ", and soft hyphens."""
    text = text.replace("\xad", "")
    return _SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def notes_on(extracts: dict[str, Extract]) -> list[str]:
    """A note on the PDFs of which only a part could be read, if there are any."""
    partial = {name: len(each.unread) for name, each in extracts.items() if each.unread}
    if not partial:
        return []
    pages = counted(sum(partial.values()), "page")
    return [
        f"Could not read {pages} (scanned, a picture or damaged) of {listed(list(partial), 10)}."
    ]
