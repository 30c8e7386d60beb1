"""The speech in captions and transcripts, .vtt and .srt, through webvtt-py."""

import html
import re

from vsm_lessons.files.documents.extract import Extract
from vsm_lessons.files.sources import Unreadable
from vsm_lessons.support.wording import counted

SUFFIXES = (".vtt", ".srt")
_PLACING = re.compile(r"\{\\[^{}]*\}")  # such as {\an8}, which puts a subtitle at the top
_TIMES_OF_TEXT = re.compile(r"(?m)^\d\S* *-->.*\n.*\S")


def read(name: str, text: str) -> Extract:
    r"""The speech as running text. A new paragraph begins where a tag names another speaker.

    A line that stays on the screen for the next caption, as in rolling captions, is read once.

    >>> read("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nThe <i>red</i>\nsea").text
    'The red sea'
    """
    from webvtt import WebVTT, errors

    lines = [line.rstrip() or line for line in text.strip().splitlines()]  # " " ends no caption
    try:
        captions = WebVTT.from_buffer(lines, "vtt" if "WEBVTT" in text[:20] else "srt").captions
    except errors.MalformedFileError:
        cure = "If it is plain text, give it the ending .txt."
        raise Unreadable(name, "not in the format of captions, WebVTT or SubRip", cure) from None

    paragraphs: list[list[str]] = []
    on_screen: list[str] = []
    for before, caption in zip([None, *captions], captions, strict=False):
        if before is None or caption.voice != before.voice:
            paragraphs.append([])
        if before and (caption.voice != before.voice or caption.start > before.end):
            on_screen = []
        shown = [" ".join(line.split()) for line in _plain(caption.text).splitlines()]
        paragraphs[-1] += [line for line in shown if line and line not in on_screen]
        on_screen = shown
    speech = "\n\n".join(" ".join(paragraph) for paragraph in paragraphs if paragraph)
    damaged = len(_TIMES_OF_TEXT.findall("\n".join(lines))) - len(captions)
    return Extract(speech, unread=(counted(damaged, "damaged caption"),) if damaged > 0 else ())


def _plain(text: str) -> str:
    return html.unescape(_PLACING.sub("", text))
