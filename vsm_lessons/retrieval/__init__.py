"""Search: score the documents against a query, and rank them.

engine        what every engine is: texts, scores, and the ranking that follows from them
lexical       the engines of lesson 02, which match terms: D·q
postings      the compiled loops that make D·q quick
dense         the engine of lesson 12: an encoder's vector for each passage
cache         those vectors, kept so that each is worked out once
remembering   an engine's latest results
combined      any engines as one; hybrid search
reranking     a second look at the first hits
bits          many vectors in little memory: one bit a number
cells         many vectors in little time: an approximate index of k-means cells
search        `Search`, for your own documents: any of these models, fitted to their language
passages      the part of a hit that matched
contexts      a word in its contexts
"""

from vsm_lessons.retrieval.combined import Combined, hybrid
from vsm_lessons.retrieval.contexts import concordance
from vsm_lessons.retrieval.dense import EncoderSearch
from vsm_lessons.retrieval.engine import Documents, Engine
from vsm_lessons.retrieval.lexical import (
    BM25Search,
    InvertedIndex,
    KeywordSearch,
    TermEngine,
    TfidfSearch,
)
from vsm_lessons.retrieval.passages import Passage
from vsm_lessons.retrieval.reranking import Reranked
from vsm_lessons.retrieval.search import Search

__all__ = [
    "BM25Search",
    "Combined",
    "Documents",
    "EncoderSearch",
    "Engine",
    "InvertedIndex",
    "KeywordSearch",
    "Passage",
    "Reranked",
    "Search",
    "TermEngine",
    "TfidfSearch",
    "concordance",
    "hybrid",
]
