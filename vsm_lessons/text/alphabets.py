"""What differs from one language to the next: its stemmer, and the letters that it keeps apart."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import regex

# By ISO 639-1 code. Snowball has a stemmer for each, under the name in lower case.
STEMMED = {
    "ar": "Arabic", "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German",
    "el": "Greek", "en": "English", "eo": "Esperanto", "es": "Spanish", "et": "Estonian",
    "eu": "Basque", "fa": "Persian", "fi": "Finnish", "fr": "French", "ga": "Irish",
    "hi": "Hindi", "hu": "Hungarian", "hy": "Armenian", "id": "Indonesian", "it": "Italian",
    "lt": "Lithuanian", "ne": "Nepali", "nl": "Dutch", "no": "Norwegian", "pl": "Polish",
    "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sr": "Serbian", "st": "Sesotho",
    "sv": "Swedish", "ta": "Tamil", "tr": "Turkish", "yi": "Yiddish",
}  # fmt: skip
# These have a list of stop words, and no stemmer.
UNSTEMMED = {
    "af": "Afrikaans", "bg": "Bulgarian", "bn": "Bengali", "gl": "Galician", "gu": "Gujarati",
    "ha": "Hausa", "he": "Hebrew", "hr": "Croatian", "ja": "Japanese", "ko": "Korean",
    "ku": "Kurdish", "la": "Latin", "lv": "Latvian", "mr": "Marathi", "ms": "Malay",
    "sk": "Slovak", "sl": "Slovenian", "so": "Somali", "sw": "Swahili", "th": "Thai",
    "tl": "Tagalog", "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "yo": "Yoruba",
    "zh": "Chinese", "zu": "Zulu",
}  # fmt: skip

# These look like a letter with an accent, but have their own place in the language's alphabet.
OWN_LETTERS = {
    "bg": "й", "cs": "čřšž", "da": "æøå", "eo": "ĉĝĥĵŝŭ", "es": "ñ", "et": "šžõäöü", "eu": "ñ",
    "fi": "åäö", "gl": "ñ", "hr": "čćđšž", "hu": "öőüű", "lt": "čšž", "lv": "čģķļņšž",
    "no": "æøå", "pl": "ąćęłńóśźż", "ro": "ăâî", "ru": "й", "sk": "äčôšž", "sl": "čšž",
    "sr": "čćđšž", "sv": "åäö", "tr": "çğıöşü", "uk": "йї",
    "vi": "àáâãèéêìíòóôõùúýăđĩũơư" + "".join(map(chr, range(ord("ạ"), ord("ỹ") + 1))),
}  # fmt: skip

# Accents, Hebrew and Arabic vowel points, the Arabic stretching stroke, and the Indic nukta. The
# vowel signs of Indic scripts and Thai, and the voicing marks of kana, are always typed: they stay.
UNTYPED = r"[\p{Block=CombiningDiacriticalMarks}\u0591-\u05c7\u064b-\u065f\u0670\u0640\p{ccc=7}]"
_UNTYPED = regex.compile(UNTYPED)
_IN_ONE_PIECE = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}


def bare(word: str, language: str = "") -> str:
    """A word as it is typed in a hurry: in lower case, and without accents or vowel points.

    >>> bare("Café"), bare("Año"), bare("Año", "es")
    ('cafe', 'ano', 'año')
    """
    if word.isascii() and language != "tr":
        return word.lower()
    own = OWN_LETTERS.get(language, "")
    return "".join([c if c in own else _bare_letter(c) for c in lower_case(language)(word)])


def all_bare(words: Sequence[str], language: str = "") -> list[str]:
    """`bare` for each word. Most have no letter that would change, and are passed over quickly.

    >>> all_bare(["Café", "sea", "咖啡"])
    ['cafe', 'sea', '咖啡']
    """
    changing = {letter for letter in set("".join(words)) if bare(letter, language) != letter}
    return [word if changing.isdisjoint(word) else bare(word, language) for word in words]


def lower_case(language: str) -> Callable[[str], str]:
    """The language's way to put a word in lower case. In Turkish, I is the capital of ı.

    >>> lower_case("tr")("IŞIK")
    'ışık'
    """
    return (lambda word: word.replace("I", "ı").lower()) if language == "tr" else str.lower


@cache
def _bare_letter(letter: str) -> str:
    stripped = _UNTYPED.sub("", unicodedata.normalize("NFD", letter.casefold()))
    return _IN_ONE_PIECE.get(stripped, unicodedata.normalize("NFC", stripped))
