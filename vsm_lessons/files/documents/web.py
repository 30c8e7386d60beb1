"""HTML, through turbohtml, which parses a page and finds its encoding as a browser does."""

import re

import turbohtml

from vsm_lessons.files import limits
from vsm_lessons.files.documents.extract import Extract, plain_letters
from vsm_lessons.files.sources import File

_UNSEEN = (
    "script, style, template, noscript, svg, iframe, select, button, rt, rp, annotation, [hidden], "
    '[style*="display:none"], [style*="display: none"]'
)
_FURNITURE = 'nav, [role="navigation"], body > footer, div[title="header"], div[title="footer"]'
_NOTE_MARKS = (  # or a footnote's number would join the word before it
    'a[role="doc-noteref"], a[role="doc-backlink"], a.footnote-ref, a.footnote-back, '
    'sup a[href*="#"], a[href*="#"] > sup, a[href*="note-ref-"], a.sdfootnotesym'
)
_LAID_OUT = "table, caption, thead, tbody, tfoot, tr, ul, ol, li, blockquote"


def read(file: File) -> Extract:
    content = file.content()
    limits.check_bytes(file.name, len(content), limits.MAX_MARKUP_BYTES)
    page = turbohtml.parse(content, detect_encoding=True, positions=False)
    title, text = page.select_one("head > title"), text_of(page)
    heading = " ".join(title.text.split()) if title else ""
    return Extract(text if heading in text else f"{heading}\n\n{text}".strip())


def text_of(page: turbohtml.Document) -> str:
    """What a reader sees, without menus. Each row of a table or item of a list is a paragraph.

    >>> text_of(turbohtml.parse("<nav>Home</nav><p>R<b>ed</b> sea<table><td>gull<td>tern</table>"))
    'Red sea\\n\\ngull tern'
    """
    page.remove(f"{_UNSEEN}, {_FURNITURE}, {_NOTE_MARKS}")
    for cell in page.select("td, th"):
        cell.append(turbohtml.Text(" "))
    page.strip_tags("td, th")
    for element in page.select(_LAID_OUT):  # which would be drawn, with bullets and padding
        element.tag = "div"
    return re.sub(r"\n\s*\n", "\n\n", plain_letters(page.to_text())).strip()
