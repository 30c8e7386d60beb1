"""Word's .docx, through mammoth. Notes and tables are read; running heads and deletions are not."""

import io

import mammoth
import turbohtml

from vsm_lessons.files import limits
from vsm_lessons.files.documents.extract import Extract
from vsm_lessons.files.documents.web import text_of
from vsm_lessons.files.sources import File, open_zip


def read(file: File) -> Extract:
    parts = open_zip(file).infolist()
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    limits.check_bytes(f"Unpacked, {file.name}", markup, limits.MAX_WORD_BYTES, "Save it as text.")
    html = mammoth.convert_to_html(
        io.BytesIO(file.content()), convert_image=lambda _: [], include_embedded_style_map=False
    )
    return Extract(text_of(turbohtml.parse(html.value)))
