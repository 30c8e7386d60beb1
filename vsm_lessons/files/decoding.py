"""From bytes to text. The encoding is never guessed for the user, only suggested."""

import codecs
import io

from vsm_lessons.errors import OptionError
from vsm_lessons.files import limits
from vsm_lessons.files.sources import DAMAGED, Unreadable

# The web's names for the encodings that Windows saves in, where Python knows them by another.
_PYTHON_NAMES = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "cp950", "windows-874": "cp874"}
_PYTHON_NAMES |= {"ISO-8859-8-I": "cp1255", "x-mac-cyrillic": "mac-cyrillic"}


def decode(name: str, content: bytes, encoding: str | None) -> str:
    r"""The text, with "\n" for every kind of line end."""
    if b"\0" * 8 in content[:1000] + content[-1000:]:  # which no encoding makes of a text
        raise Unreadable(name, *DAMAGED)
    try:
        text = content.decode(encoding or "utf-8-sig")
    except UnicodeError as error:
        at = getattr(error, "start", 0)
        raise _refusal(f"{name} is not {encoding or 'UTF-8'} text", content, at) from None
    if "\0" in text:  # no text holds one, but UTF-16 read as anything else is full of them
        fault = f"{name} holds NUL characters: it is damaged, or in another encoding"
        raise _refusal(fault, content, 0)
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if len(text) > limits.MAX_LINES:
        limits.check_count(name, text.count("\n"), limits.MAX_LINES, "lines")
    return text.removeprefix("\ufeff")


def _refusal(fault: str, content: bytes, at: int) -> OptionError:
    likely = _likely_encoding(content, at)
    return OptionError(
        f"{fault}. It looks like {likely}. Give its encoding, or save it as UTF-8. "
        "Files that are read together need the same encoding.",
        "encoding",
        [likely],
    )


def _likely_encoding(content: bytes, at: int) -> str:
    """Judged by the lines from the byte `at`, where decoding failed."""
    from turbohtml.detect import detect

    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if (nul := content.find(0, 0, 1000)) >= 0:
        return "utf-16-le" if nul % 2 else "utf-16-be"
    end = content.find(b"\n", at + 100_000)
    sample = content[content.rfind(b"\n", 0, at) + 1 : end if end > 0 else None]
    name = detect(sample).encoding or "cp1252"
    return codecs.lookup(_PYTHON_NAMES.get(name, name)).name.removesuffix("-sig")
