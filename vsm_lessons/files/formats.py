"""The formats that are not read, known by their suffixes."""

import re

from vsm_lessons.files.sources import File, Unreadable

FORMATS = "plain text, PDF, Word (.docx), EPUB, HTML, CSV, TSV, xlsx or JSON"
OTHER_FORMATS = re.compile(  # whose bytes or markup would pass for words, or fail to decode
    r"\.(doc|od[tsp]|rtf|pages|numbers|xlsb?|pptx?|xml|ipynb|parquet|mobi|azw3?|djvu|mht(ml)?"
    r"|zip|tgz|tar|7z|rar|png|jpe?g|gif|tiff?|svg|webp|heic|mp[34]|m4a|wav|mov|mkv|np[yz]|bin|exe)"
)
CODE = re.compile(  # plain text, but no prose
    r"\.(py|pyc|r|js|css|sh|bat|c|h|cpp|java|sql|ya?ml|toml|ini|cfg|lock|log|aux|bib|sty|cls|url"
    r"|download|bak|tmp|vec|opf|ncx)"
)


def refuse_other_format(file: File, wanted: str = FORMATS) -> None:
    if OTHER_FORMATS.fullmatch(file.format):
        raise Unreadable(file.name, "in another format", f"Save or unpack it as {wanted}.")
