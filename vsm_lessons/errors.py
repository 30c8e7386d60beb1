"""Errors that are the user's to mend. Commands and explorers show them as one line."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class InputError(ValueError):
    """A mistake in what the user gave. The message names the cause and the cure."""


class OptionError(InputError):
    """The cure is to set `option`, such as "column" or "encoding", perhaps to one of `choices`.

    The message names no flag and no control, so that each interface can point to its own.
    """

    def __init__(self, message: str, option: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option, self.choices = option, list(choices)


def suggest(word: str, known: Iterable[str]) -> list[str]:
    """Up to three known words that are spelled nearly like `word`, the closest first.

    >>> suggest("tarif", ["tariff", "treaty", "war"])
    ['tariff']
    """
    word = word.lower()
    first, last, letters, size = word[:1], word[-2:], set(word), len(word)
    # Comparing spellings is slow. A slip of the fingers seldom changes both ends of a word, or
    # more than two of its letters.
    plausible = [
        other
        for other in known
        if (other[:1] == first or other[-2:] == last)
        and abs(len(other) - size) <= 2
        and len(letters.difference(other)) <= 2
    ]
    return get_close_matches(word, plausible, n=3, cutoff=0.7)


def describe_unknown(word: str, known: Iterable[str]) -> str:
    """Say that a word is not in the vocabulary, and which words might have been meant."""
    if len(parts := word.split()) > 1:
        return f"{word!r} is {len(parts)} words, and the vocabulary has single words. Try one."
    close = suggest(word, known)
    offer = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
    return f"{word!r} is not in the vocabulary.{offer}"
