"""HTML and XHTML, through turbohtml, which parses a page as a browser does."""

import codecs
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
    'sup a[href*="#"], a[href*="#"] > sup, a[href*="note-ref-"], a.sdfootnotesym, '
    r'[epub\:type~="noteref"], [epub\:type~="backlink"]'
)
_PAGE_NUMBERS = r'[epub\:type~="pagebreak"], [role="doc-pagebreak"], span.pagenum'
_LAID_OUT = "table, caption, thead, tbody, tfoot, tr, ul, ol, li, blockquote"
_EMPTY_TAG = re.compile(rb"(?i)<(?!br\b)([\w:-]++)([^<>]*)/>")  # HTML takes <title/> for <title>
_XML_ENCODING = re.compile(rb"""(?i)\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""")


def read(file: File) -> Extract:
    content = file.content()
    limits.check_bytes(file.name, len(content), limits.MAX_MARKUP_BYTES)
    page = parse(content)
    title, text = page.select_one("head > title"), text_of(page)
    heading = " ".join(title.text.split()) if title else ""
    return Extract(text if heading in text else f"{heading}\n\n{text}".strip())


def parse(markup: bytes) -> turbohtml.Document:
    """HTML or XHTML, as HTML: that forgives slips, and expands none of a file's own entities."""
    if markup.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        markup = markup.decode("utf-16").encode()
    markup = _EMPTY_TAG.sub(rb"<\1\2></\1>", markup)
    return turbohtml.parse(
        markup, encoding=_encoding(markup), detect_encoding=True, positions=False
    )


def _encoding(markup: bytes) -> str | None:
    """What outranks a <meta charset>, which stays behind when a page is converted to UTF-8."""
    try:
        return None if markup.decode().isascii() else "utf-8"
    except UnicodeDecodeError:
        declared = _XML_ENCODING.match(markup)
        return declared[1].decode() if declared else None


def text_of(page: turbohtml.Document) -> str:
    """What a reader sees, without menus. Each row of a table or item of a list is a paragraph.

    >>> text_of(turbohtml.parse("<nav>Home</nav><p>R<b>ed</b> sea<table><td>gull<td>tern</table>"))
    'Red sea\\n\\ngull tern'
    """
    page.remove(f"{_UNSEEN}, {_FURNITURE}, {_NOTE_MARKS}, {_PAGE_NUMBERS}")
    for number in page.select("sup, a"):  # perhaps a note's mark, so it is no part of a word
        if number.text.isdecimal():
            number.text = f" {number.text} "
    for cell in page.select("td, th"):
        cell.append(turbohtml.Text(" "))
    page.strip_tags("td, th")
    for element in page.select(_LAID_OUT):  # which would be drawn, with bullets and padding
        element.tag = "div"
    return re.sub(r"\n\s*\n", "\n\n", plain_letters(page.to_text())).strip()
