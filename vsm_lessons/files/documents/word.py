"""Word's .docx, through mammoth. Notes and tables are read; running heads and deletions are not."""

import io
import re
import zipfile

import mammoth
import turbohtml

from vsm_lessons.files import limits
from vsm_lessons.files.documents.extract import Extract
from vsm_lessons.files.documents.web import text_of
from vsm_lessons.files.sources import File, open_zip

_BREAKS = "br[type='page'] => br\nbr[type='column'] => br"
# Elements that mammoth would drop, by one that it reads in the right way: as their text, or a gap.
_RENAMED = {
    b"w:smartTag": re.compile(rb"(?<=[</])w:(fldSimple|ruby|rubyBase|dir|bdo)(?=[\s/>])"),
    b"w:tab": re.compile(rb"(?<=[</])w:(cr|ptab)(?=[\s/>])"),
}
_DROPPED = re.compile(r"An unrecognised element was ignored: (?:.*[:}])?(\w+)")
_NO_TEXT = re.compile(  # properties, the ends of a range, furigana, page numbers, a shape's outline
    r"\w+(Pr|PrEx|Start|End)|rt|fldData|pgNum|path|fill|stroke|line|lock|formulas|handles"
)
_NAMES = {"oMath": "the equations", "oMathPara": "the equations"}
_NAMES |= {"altChunk": "an embedded document", "OLEObject": "an embedded object"}
_FOLDERS = {"word/diagrams/": "the diagrams", "word/charts/": "the charts"}  # dropped unannounced


def read(file: File) -> Extract:
    archive = open_zip(file)
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    size = sum(part.file_size for part in parts)
    limits.check_bytes(f"Unpacked, {file.name}", size, limits.MAX_WORD_BYTES, "Save it as text.")
    html = mammoth.convert_to_html(
        _renamed(archive, parts),
        style_map=_BREAKS,
        convert_image=lambda _: [],
        include_embedded_style_map=False,
    )
    dropped = _DROPPED.findall("\n".join(warning.message for warning in html.messages))
    unread = {_NAMES.get(tag, f"the <{tag}>") for tag in dropped if not _NO_TEXT.fullmatch(tag)}
    unread |= {_FOLDERS[f] for f in _FOLDERS if any(p.filename.startswith(f) for p in parts)}
    return Extract(text_of(turbohtml.parse(html.value)), unread=tuple(sorted(unread)))


def _renamed(archive: zipfile.ZipFile, parts: list[zipfile.ZipInfo]) -> io.BytesIO:
    """A copy of these parts, with the elements of _RENAMED under their new names."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as copy:
        for part in parts:
            with archive.open(part) as stream:  # no further than the size that was checked
                markup = stream.read(part.file_size + 1)
            for name, old_names in _RENAMED.items():
                markup = old_names.sub(name, markup)
            copy.writestr(part.filename, markup)
    return buffer
