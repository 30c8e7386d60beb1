"""Fitting a pipeline to the language of some texts: its stems, its stop words and its letters."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from vsm_lessons.errors import InputError
from vsm_lessons.support.checks import as_words
from vsm_lessons.text import WORDS, Pipeline, tokenize
from vsm_lessons.text.alphabets import STEMMED, UNSTEMMED, lower_case
from vsm_lessons.text.forgiving import Forgiving
from vsm_lessons.text.stop_words import STOP_WORDS, stop_words_of
from vsm_lessons.text.texts import Texts, each_text

LANGUAGES = dict(sorted((STEMMED | UNSTEMMED).items(), key=lambda pair: pair[1]))

_ELIDING = ("fr", "it", "ca")
_OLD_CODES = {"iw": "he", "fil": "tl"}  # as the guesser still has them
_STRETCH = 1000  # characters: the guesser reads this many at a time
_VOTES = 15


def suited(
    pipeline: Pipeline,
    texts: Texts,
    language: str | None = None,
    stop_words: Iterable[str] | None = None,
) -> Pipeline:
    """The same steps, with the stems and stop words of the texts' language, guessed unless given.

    Your own `stop_words` take the place of the language's. Stems are for finding words, so a
    pipeline that stems also becomes `Forgiving`.

    >>> from vsm_lessons.text import CONTENT_WORDS, STEMS
    >>> suited(CONTENT_WORDS, ["Die Häuser der Stadt sind alt"])("die Häuser")
    ['häuser']
    >>> suited(STEMS, ["Die Häuser der Stadt sind alt"])("Häuser")
    ['haus']
    """
    sample = _sample(texts)
    code = _guess(sample) if language is None else language_code(language)
    pipeline = replace(pipeline, language=code)
    if code in _ELIDING or pipeline.stem:
        pipeline = replace(pipeline, drop_elisions=True)
    if stop_words is not None:
        words = tokenize(" ".join(as_words(stop_words)))
        pipeline = replace(pipeline, stop_words=frozenset(map(lower_case(code), words)))
    elif pipeline.drop_stop_words and code != "en":
        listed = stop_words_of(code)
        pipeline = replace(
            pipeline, stop_words=_common(listed, sample) if pipeline.stem else listed
        )
    return Forgiving(**vars(pipeline)) if pipeline.stem else pipeline


def language_code(language: str) -> str:
    """The code of a language that is given by its code or its English name.

    >>> language_code("pt-BR"), language_code("German")
    ('pt', 'de')
    """
    asked = str(language).strip().lower().replace("_", "-").partition("-")[0]
    for code, name in LANGUAGES.items():
        if asked in (code, name.lower()):
            return code
    raise InputError(
        f"There are no stems or stop words for the language {language!r}. "
        f"Choose from: {', '.join(sorted(LANGUAGES))}."
    )


def language_name(code: str) -> str:
    return LANGUAGES.get(code, "a language that has no stemmer")


def _guess(sample: str) -> str:
    """The language that most stretches of the sample are in, by Google's CLD3 model.

    It names some language for any list of English keywords, so its choice must also account for
    a tenth of the words, and for more than English does.
    """
    import gcld3

    guesser = gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=4 * _STRETCH)
    starts = range(0, len(sample) + 1, max(_STRETCH, len(sample) // _VOTES))
    votes = Counter(guesser.FindLanguage(sample[at : at + _STRETCH]).language for at in starts)
    code = votes.most_common(1)[0][0].partition("-")[0]
    if (code := _OLD_CODES.get(code, code)) == "en":
        return code
    words, listed = WORDS(sample), stop_words_of(code)
    its_own = sum(word in listed or not word.isascii() for word in words)
    return code if its_own > max(sum(w in STOP_WORDS for w in words), len(words) / 10) else "en"


def _common(listed: frozenset[str], sample: str) -> frozenset[str]:
    """The listed words that these texts are full of. The lists also hold "work" and "state"."""
    counts = Counter(WORDS(sample))
    often = max(5, counts.total() / 500)
    return frozenset(word for word in listed if counts[word] >= often)


def _sample(texts: Texts, size: int = 50_000) -> str:
    """About `size` characters, from all over the texts: a book may open with an English notice."""
    every = list(each_text(texts))
    joined = " ".join(every[:: len(every) // 300 + 1])
    starts = range(0, len(joined), max(_STRETCH, len(joined) * _STRETCH // size))
    return "".join(joined[at : at + _STRETCH] for at in starts).encode(errors="replace").decode()
