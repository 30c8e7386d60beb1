"""The pipeline for searching real documents, whose words are seldom typed as they are printed."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from vsm_lessons.text import WORD, Pipeline
from vsm_lessons.text.alphabets import all_bare

_IN_WORD = r"[\p{L}\p{N}\p{M}]"
_INITIALS = regex.compile(rf"(?<!{_IN_WORD})\p{{L}}(?:\.\p{{L}})+(?!{_IN_WORD})")
_COMPOUND = regex.compile(
    rf"(?<!{_IN_WORD}[-‐]?)(\p{{L}}[\p{{L}}\p{{M}}]*+)[-‐]({_IN_WORD}++)(?![-‐]{_IN_WORD})"
)
_NAME_OR_WORD = regex.compile(r"[A-Za-z](?:\+\+|#)(?!\p{L})|" + WORD)


@dataclass(frozen=True)
class Forgiving(Pipeline):
    """A pipeline that knows C++ from C, closes up U.S. and e-mail, and takes accents off stems.

    >>> Forgiving(stem=True)("U.S. cafés e-mail C++")
    ['us', 'cafe', 'e', 'mail', 'email', 'c++']
    """

    def prepare(self, text: str) -> str:
        if self.language == "tr":
            text = text.replace("İ", "i").replace("I\u0307", "i")
        return super().prepare(text)

    def cut(self, prepared: str) -> list[str]:
        text = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), prepared)
        return _NAME_OR_WORD.findall(_COMPOUND.sub(r"\1 \2 \1\2", text))

    def terms(self, tokens: Iterable[str]) -> list[str]:
        terms = super().terms(tokens)
        # A stemmer needs the accents to know an ending, so they come off afterwards.
        return all_bare(terms, self.language) if self.stem else terms
