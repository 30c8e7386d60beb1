"""Search for real documents, with no settings to choose.

A model sees a bag of stems. That loses what tells "hepatitis A" from "hepatitis B", and "schön"
from "schon". `Search` keeps the words as they were written too, and adds that back.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vsm_lessons.corpus import encode
from vsm_lessons.errors import InputError, suggest
from vsm_lessons.languages import language_name, suited
from vsm_lessons.matrix import TermMatrix, count_corpus
from vsm_lessons.retrieval.contexts import phrase_pattern
from vsm_lessons.retrieval.engine import Documents, Engine
from vsm_lessons.retrieval.lexical import BM25Search, TermEngine
from vsm_lessons.retrieval.passages import Passage, best_passage
from vsm_lessons.retrieval.remembering import Remembered
from vsm_lessons.text import STEMS, Pipeline
from vsm_lessons.text.alphabets import all_bare, bare, lower_case
from vsm_lessons.text.texts import Texts, each_text, labelled
from vsm_lessons.weighting import bm25_idf, saturate

_LONGEST_PHRASE = 20  # words: a longer query is a text to match, and holds no names to look for


class Phrase(NamedTuple):
    """Words of a query that count only together, and how often each document has them."""

    words: list[str]
    tf: np.ndarray


class Search(TermEngine):
    """BM25, or another model, with the stems and stop words of the documents' language.

    Case and accents hide no word, but the exact spelling ranks first. A stop word counts where it
    is part of a name, or where a document has the whole query as a phrase. If you have the
    `pipeline` that `languages.suited` gives, it stands for the language and the stop words.

    >>> search = Search(["Hepatitis B is a virus", "Hepatitis A and the liver", "A café"])
    >>> search.hits("hepatitis A")["passage"].map(str).tolist()
    ['**Hepatitis A** and the liver', '**Hepatitis** B is a virus']
    >>> search.search("cafe").index.tolist(), search.notes("livr")
    ([2], ["No document has 'livr'. Did you mean 'liver'?"])
    """

    def __init__(
        self,
        texts: Documents,
        language: str | None = None,
        stop_words: Iterable[str] | None = None,
        pipeline: Pipeline | None = None,
    ) -> None:
        texts = texts.texts if isinstance(texts, Engine) else labelled(texts)
        super().__init__(texts, pipeline or suited(STEMS, texts, language, stop_words))

    def count_documents(self) -> TermMatrix:
        self._as_written = replace(
            self.pipeline, lowercase=False, drop_stop_words=False, stem=False
        )
        self._written = encode(self.texts, self._as_written)
        self._count_phrase = Remembered(self._written.count_phrase, 16)  # each reads all the text
        self._words: list[str] = self._written.words.tolist()
        self._terms = self.pipeline.terms(self._words)
        return count_corpus(self._written.respelled(self._terms), self.texts.index)

    @cached_property
    def model(self) -> Engine:
        return BM25Search(self, self.pipeline)

    @property
    def language_name(self) -> str:
        return language_name(self.pipeline.language)

    def using(self, model: Engine) -> "Search":
        """The same search by another model, such as `LSASearch(search, search.pipeline)`."""
        if not model.texts.equals(self.texts):
            raise InputError("The model must search the same documents.")
        search = copy(self)
        search.model, search.floor = model, model.floor
        return search

    def scores(self, query: str) -> np.ndarray:
        """The model's scores, and a bonus for each exact spelling and each phrase."""
        scores = self.model.scores(self._widened(query))
        bonus = np.zeros(len(scores))
        for tf in self._exact_spellings(query):
            bonus += self._worth(tf)
        for _, tf in self._phrases(query):
            rarity = bm25_idf((tf > 0).sum(), len(tf)) / bm25_idf(np.array(1), len(tf))
            bonus += rarity * self._worth(tf)
        # Models score on different scales, so the unit is what one word earns the best hit.
        one_word = max(scores.max(), 0) / max(len(self.pipeline(query)), 1) or 1
        return scores + one_word * bonus

    def _worth(self, tf: np.ndarray) -> np.ndarray:
        """1 for a document that has the thing at all, plus the tf part of BM25."""
        lengths = np.diff(self._written.starts)
        return (tf > 0) + saturate(tf, lengths / lengths.mean(), k1=1.5, b=0.75)

    def passages(self, query: str, texts: Texts, width: int = 300) -> list[Passage]:
        terms = set(self.pipeline(self._widened(query)))
        phrases = [phrase_pattern(" ".join(words)) for words, _ in self._phrases(query)]
        return [best_passage(t, terms, self.pipeline, width, phrases) for t in each_text(texts)]

    def unknown_words(self, query: str) -> list[str]:
        # "second-hand" is also looked for as "secondhand". Nobody typed that, so it is not missed.
        typed = set(self._as_written(query.replace("-", " ").replace("‐", " ")))
        unknown = self.model.unknown_words(query)
        return [word for word in unknown if word in typed and not self._other_spellings(word)]

    def notes(self, query: str) -> list[str]:
        """A line for each way in which the query was not taken as it was typed."""
        words = list(dict.fromkeys(self._as_written(query)))
        if not words:
            return ["The query has no words."]
        notes = self.model.notes(query)
        for word in self.unknown_words(query):
            meant = " or ".join(map(repr, suggest(bare(word), dict.fromkeys(self._bare))))
            notes.append(f"No document has {word!r}." + f" Did you mean {meant}?" * bool(meant))
        for word in words:
            if others := self._other_spellings(word):
                notes.append(f"For {word!r}, also looked for {', '.join(map(repr, others))}.")
        counted = {word for phrase in self._phrases(query) for word in phrase.words}
        if idle := [word for word in words if self._is_stop_word(word) and word not in counted]:
            notes.append(f"These stop words did not count: {', '.join(idle)}.")
        return notes

    @cached_property
    def _bare(self) -> list[str]:
        return all_bare(self._words)

    @cached_property
    def _variants(self) -> dict[str, list[int]]:
        """The ids of the written words that have capitals or accents, by their bare form."""
        variants = defaultdict(list)
        for number, (word, plain) in enumerate(zip(self._words, self._bare, strict=True)):
            if word != plain:
                variants[plain].append(number)
        return dict(variants)

    def _spellings(self, plain: str) -> list[int]:
        """The ids of the written words that differ only in case and accents: cafe, Café, CAFE."""
        at = bisect_left(self._words, plain)  # they are in alphabetical order
        itself = [at] if self._words[at : at + 1] == self._bare[at : at + 1] == [plain] else []
        return sorted(itself + self._variants.get(plain, []))

    def _alike(self, word: str) -> list[int]:
        """The ids of a word's spellings. In Spanish, "ano" finds "año" only if no text has it."""
        numbers, language = self._spellings(bare(word)), self.pipeline.language
        typed = bare(word, language)
        same_letters = [n for n in numbers if bare(self._words[n], language) == typed]
        return same_letters or numbers

    def _other_spellings(self, word: str) -> list[str]:
        """Those that give another term: without its accents, "informacao" has no ending to cut."""
        by_term = {self._terms[number]: self._words[number] for number in self._alike(word)}
        own = self.pipeline.terms([word])[0]
        return [spelling for term, spelling in by_term.items() if term not in (own, "")]

    def _widened(self, query: str) -> str:
        others = (
            other for word in self._as_written(query) for other in self._other_spellings(word)
        )
        return " ".join([query, *others])

    def _is_stop_word(self, word: str) -> bool:
        return not self.pipeline.terms([word])[0]

    def _exact_spellings(self, query: str) -> Iterator[np.ndarray]:
        """For each word that the documents also spell with other accents: its tf as typed."""
        lower = lower_case(self.pipeline.language)
        for word in dict.fromkeys(self._as_written(query)):
            alike, typed = self._alike(word), lower(word)
            exact = [n for n in alike if lower(self._words[n]) == typed]
            if not self._is_stop_word(word) and 0 < len(exact) < len(alike):
                yield self._count_phrase((tuple(exact),))

    def _phrases(self, query: str) -> list[Phrase]:
        """The uses of the query's stop words that mean something, and that some document has."""
        words = self._as_written(query)
        if len(words) > _LONGEST_PHRASE or not any(map(self._is_stop_word, words)):
            return []
        phrases = [self._phrase(words)]
        if not (query.isupper() and len(words) > 2):  # in a query that shouts, capitals say nothing
            names = {word for word in words if self._is_name(word, opens=word == words[0])}
            phrases += [self._phrase([w], names) for w in names if len(w) > 1 and w.isupper()]
            phrases += [self._phrase(pair, names) for pair in pairwise(words) if names & set(pair)]
        return [phrase for phrase in phrases if phrase.tf.any()]

    def _is_name(self, word: str, opens: bool) -> bool:
        """A stop word whose capitals are not just those of a sentence: IT, the A of hepatitis A."""
        capitals = word[1:].isupper() or (word[0].isupper() and not opens)
        return capitals and self._is_stop_word(word)

    def _phrase(self, words: Sequence[str], with_case: Iterable[str] = ()) -> Phrase:
        ids = [
            [n for n in self._alike(word) if word not in with_case or self._words[n] == word]
            for word in words
        ]
        return Phrase(list(words), self._count_phrase(tuple(map(tuple, ids))))
