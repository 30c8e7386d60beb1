"""What the names of columns mean."""

import re
import unicodedata

TEXT = frozenset(
    {"text", "body", "content", "document", "abstract", "blurb", "description", "message"}
    | {"review", "comment", "sentence", "tweet", "post", "answer", "response", "feedback"}
    | {"texte", "texto", "testo", "tekst", "full text", "fulltext", "transcript", "passage"}
)
ABSTRACT = ("abstract", "abstracts", "abstract note")
TITLE = ("title", "article title", "document title", "headline", "titre", "titel", "título")
ID = ("id", "doc id", "docid", "document id", "docno", "identifier", "corpus id", "pid")
FILE = ("file", "filename", "file name", "path")
KNOWN = TEXT.union(ABSTRACT, TITLE, ID, FILE)

GAPS = ("", "-", "na", "n/a", "nan", "null", "none")  # what stands for a missing number


def key(text: str) -> str:
    """Text without its accidents of case, spacing and accents' storage.

    >>> key(" Review_Text ")
    'review text'
    """
    text = text.strip()[:500]  # normalising a long run of accents takes minutes
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def name_key(name: str) -> str:
    """The same for a column's name, whose words may also be joined as in code.

    >>> name_key("reviewId"), name_key("corpus-id")
    ('review id', 'corpus id')
    """
    return key(re.sub(r"(?<=[a-z])(?=I[Dd]$)|-", " ", name[:500]))
