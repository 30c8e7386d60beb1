"""A text as one long stream of word numbers, cut into parts for training, tuning and testing."""

import reprlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from numbers import Real

import numpy as np
import pandas as pd
import regex
from numpy.lib.stride_tricks import sliding_window_view

from vsm_lessons.corpus import commonest_first
from vsm_lessons.errors import InputError
from vsm_lessons.support.checks import as_words
from vsm_lessons.text import WORD, caseless, standardise

RARE = "<rare>"  # word number 0: it stands for every word that is not in the vocabulary

_WORD_OR_MARK = regex.compile(rf"{RARE}|{WORD}|\S")
_STRETCH = regex.compile(r"(?s).{1,100000}[^ \n]*")  # of a long text: it ends between words


def words_and_marks(text: str) -> list[str]:
    """Cut a text into lower-case words and punctuation marks: a language model predicts both.

    >>> words_and_marks("Well, don't stop.")
    ['well', ',', "don't", 'stop', '.']
    """
    return _WORD_OR_MARK.findall(standardise(text).lower())


def check_tokens(tokens: Iterable[str]) -> None:
    """Refuse a whole text where one word or mark should be."""
    for token in as_words(tokens):
        if len(token.split()) > 1 or not token:
            raise InputError(
                f"{reprlib.repr(token)} is not one word or mark. Give a list of tokens, or join "
                'your texts into one: "\\n".join(texts).'
            )


def check_numbers(numbers: np.ndarray, words: pd.Index) -> None:
    """Refuse numbers that stand for no word, as those of another vocabulary may."""
    if numbers.size and not (
        numbers.dtype.kind in "iu" and 0 <= numbers.min() <= numbers.max() < len(words)
    ):
        raise InputError(
            f"The numbers of these words are whole, and run from 0 to {len(words) - 1:,}. Give a "
            "stream from the same splits."
        )


@dataclass(frozen=True, eq=False)
class Splits:
    """Three streams of word numbers. Number i is `words[i]`; after RARE the commonest come first.

    A model learns from `train`, its settings are chosen on `validation`, and `test` is kept for
    the final score.
    """

    words: pd.Index
    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray

    def __post_init__(self) -> None:
        for stream in (self.train, self.validation, self.test):
            check_numbers(stream, self.words)

    def __repr__(self) -> str:
        return (
            f"<{len(self.words):,} words; {len(self.train):,} tokens to train, "
            f"{len(self.validation):,} to validate, {len(self.test):,} to test>"
        )

    def unigram(self) -> np.ndarray:
        """Each word's share of the training text, after adding 1 to every count. Shape (V,)."""
        counts = np.bincount(self.train, minlength=len(self.words)) + 1
        return counts / counts.sum()


def choose_words(tokens: Sequence[str], min_count: int = 1) -> pd.Index:
    """RARE, and then the words seen at least `min_count` times, commonest first.

    >>> choose_words("to be or not to be to".split(), min_count=2).tolist()
    ['<rare>', 'to', 'be']
    """
    return _commonest(*_number_as_they_come(tokens), min_count)


def _commonest(different: list[str], numbers: np.ndarray, min_count: int) -> pd.Index:
    counts = pd.Series(np.bincount(numbers), different).drop(RARE, errors="ignore")
    kept = commonest_first(counts.to_numpy(), min_count=min_count)
    return pd.Index([RARE, *counts.index[kept]])


def _number_as_they_come(tokens: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The different tokens, and each token's place among them.

    >>> _number_as_they_come(["to", "be", "to"])
    (['to', 'be'], array([0, 1, 0]))
    """
    number_of: dict[str, int] = defaultdict(count().__next__)  # a new token gets the next number
    numbers = np.fromiter(map(number_of.__getitem__, tokens), np.int64)
    return list(number_of), numbers


def number_tokens(tokens: Sequence[str], words: pd.Index) -> np.ndarray:
    """Each token's place in `words`, or 0, which is RARE, if it has none.

    >>> number_tokens(["be", "quick"], pd.Index([RARE, "to", "be"])).tolist()
    [2, 0]
    """
    return np.maximum(words.get_indexer(pd.Index(tokens, dtype=object)), 0)


def number_text(text: str | Sequence[str] | np.ndarray, words: pd.Index) -> np.ndarray:
    """A typed text, a list of tokens or a list of word numbers, as a stream.

    A token that is not in the vocabulary as it is written is looked for in any case.

    >>> number_text("To be quick", pd.Index([RARE, "to", "be"])).tolist()
    [1, 2, 0]
    """
    if isinstance(text, str):
        text = _WORD_OR_MARK.findall(standardise(text))
    elif isinstance(text, Sequence | np.ndarray) and len(text) and isinstance(text[0], Real):
        check_numbers(stream := np.asarray(text), words)
        return stream
    tokens = list(_each_token(text))
    if not all(token in words for token in tokens):
        spelling = {caseless(word): word for word in words[::-1].tolist()}  # the commonest wins
        tokens = [t if t in words else spelling.get(caseless(t), RARE) for t in tokens]
    return number_tokens(tokens, words)


def _each_token(text: str | Iterable[str]) -> Iterator[str]:
    """A text is cut a stretch at a time: as a list of strings, it would take ten times the room."""
    if isinstance(text, str):
        return chain.from_iterable(words_and_marks(part[0]) for part in _STRETCH.finditer(text))
    tokens = as_words(text)
    check_tokens(dict.fromkeys(tokens).keys())
    return iter(tokens)


def make_splits(
    train: str | Sequence[str],
    validation: str | Sequence[str] = (),
    test: str | Sequence[str] = (),
    min_count: int = 1,
) -> Splits:
    """Number three texts, or lists of tokens, by the vocabulary of the first.

    >>> make_splits("the cat sat on the mat", "the dog sat").validation.tolist()
    [1, 0, 3]
    """
    parts = [_number_as_they_come(_each_token(part)) for part in (train, validation, test)]
    words = _commonest(*parts[0], min_count)
    streams = (number_tokens(different, words)[numbers] for different, numbers in parts)
    return Splits(words, *streams)


def contexts_of(stream: np.ndarray, size: int) -> np.ndarray:
    """Row t holds the `size` words before word t, oldest first. Shape (T, size).

    RARE fills in before the start, so that every model is scored on every token.

    >>> contexts_of(np.array([5, 6, 7]), 2).tolist()
    [[0, 0], [0, 5], [5, 6]]
    """
    padded = np.concatenate([np.zeros(size, dtype=np.int64), stream])
    return sliding_window_view(padded, size)[:-1]


def last_words(contexts: np.ndarray, size: int) -> np.ndarray:
    """The Markov assumption: forget all but the latest `size` words of each context.

    >>> last_words(np.array([[5, 6, 7]]), 2).tolist()
    [[6, 7]]
    """
    if contexts.shape[1] < size:
        raise InputError(f"This model reads {size} words of context, not {contexts.shape[1]}.")
    return contexts[:, contexts.shape[1] - size :]
