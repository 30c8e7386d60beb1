"""Every engine can be sent to another process, as joblib and Dask send it."""

import pickle

import numpy as np
import pandas as pd
import pytest

from tests.transformer import tiny
from vsm_lessons import latent_search, retrieval, semantic_search
from vsm_lessons.datasets.encoders import load_encoder, load_reranker
from vsm_lessons.retrieval import Engine, KeywordSearch, Search
from vsm_lessons.vectors import WordVectors

TEXTS = ["the red sea", "a red sky", "gulls of the sea", "the sky"]
VECTORS = WordVectors(pd.Index(["red", "sea", "sky", "gulls"]), np.eye(4) + 0.5)
ENGINES = {
    kind.__name__: kind
    for module in (retrieval, semantic_search, latent_search)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Engine)
    if not (kind.__abstractmethods__ or name == "TermEngine")
}


def arguments_of(name, folder):
    if name == "Combined":
        return [{Search(TEXTS): 1, KeywordSearch(TEXTS): 2}]
    if name == "Reranked":
        return Search(TEXTS), load_reranker(tiny.write(folder, tiny.cross_encoder()))
    if name == "EncoderSearch":
        return TEXTS, load_encoder(tiny.write(folder))
    return (TEXTS, VECTORS) if ENGINES[name].__module__ == semantic_search.__name__ else [TEXTS]


@pytest.mark.parametrize("name", ENGINES)
def test_a_pickled_engine_finds_the_same(name, tmp_path):
    engine = ENGINES[name](*arguments_of(name, tmp_path))
    for each in (engine, Search(TEXTS).using(engine)):
        hits = each.hits("the sea")
        assert len(hits) and pickle.loads(pickle.dumps(each)).hits("the sea").equals(hits)
