"""Rebuild data/recorded/word_sums.csv. It needs `vsm data fetch med cranfield`."""

import pandas as pd

from vsm_lessons.datasets import classics
from vsm_lessons.datasets.pretrained import count_vectors
from vsm_lessons.datasets.word_sums import WORD_SUMS_FILE
from vsm_lessons.ranking import TestCollection, average_precisions
from vsm_lessons.retrieval import BM25Search
from vsm_lessons.semantic_search import BlendedSearch, ExpandedSearch, VectorSearch
from vsm_lessons.support.writing import replacing


def compare(collection: TestCollection) -> pd.Series:
    """The MAP of BM25 and of lesson 04's engines, each with its defaults."""
    texts, vectors = collection.documents, count_vectors()
    engines = {
        "BM25": BM25Search(texts),
        "expansion": ExpandedSearch(texts, vectors),
        "weighted sum": VectorSearch(texts, vectors),
        "blend": BlendedSearch(texts, vectors),
    }
    return average_precisions(engines, collection).mean()


if __name__ == "__main__":
    results = {"Medlars": compare(classics.medlars()), "Cranfield": compare(classics.cranfield())}
    table = pd.DataFrame(results).rename_axis("MAP")
    print(table.round(2))
    with replacing(WORD_SUMS_FILE) as draft:
        table.to_csv(draft, float_format="%.4f", lineterminator="\n")
