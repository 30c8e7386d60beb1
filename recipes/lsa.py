"""Rebuild data/recorded/lsa.csv. It needs `vsm data fetch med cranfield`."""

import pandas as pd

from vsm_lessons.datasets import classics
from vsm_lessons.datasets.lsa_examples import RESULTS_FILE
from vsm_lessons.lsa_experiments import compare_models
from vsm_lessons.support.writing import replacing

if __name__ == "__main__":
    collections = {"Medlars": classics.medlars(), "Cranfield": classics.cranfield()}
    results = {name: compare_models(collection) for name, collection in collections.items()}
    table = pd.concat(results, names=["collection"]).droplevel(1)
    with replacing(RESULTS_FILE) as draft:
        table.to_csv(draft, float_format="%.4f", lineterminator="\n")
