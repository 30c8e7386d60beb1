"""Rebuild data/nplm_findings.csv: the runs on Brown that test the paper's seven findings.

It takes about 15 minutes on one core. If it is stopped, the same command carries on from the last
finished run. The shipped file is replaced only when every run is done.
"""

import argparse
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from vsm_lessons.datasets.brown import brown_splits
from vsm_lessons.datasets.findings import RUNS_FILE
from vsm_lessons.errors import InputError
from vsm_lessons.language_model import LanguageModel
from vsm_lessons.mixture import Mixture
from vsm_lessons.nplm import CyclingNetwork, Network, Recipe, Shape, Training, start_from_svd
from vsm_lessons.smoothing import InterpolatedTrigram, KneserNey
from vsm_lessons.streams import Splits
from vsm_lessons.support.writing import replacing

SEEDS = (0, 1, 2)
BASE = Shape(context=4, features=30, hidden=50)  # the sizes of most rows of the paper's table


@dataclass(frozen=True)
class Variant:
    shape: Shape = BASE
    architecture: type[Network] = Network
    svd_start: bool = False
    frozen: bool = False

    def train(self, text: Splits, seed: int) -> Network:
        network = self.architecture(text, self.shape, seed)
        if self.svd_start:
            start_from_svd(network, text)
        return Training(network, text, Recipe(freeze_features=self.frozen, seed=seed)).run()


VARIANTS = {
    "network": Variant(),
    "two words of context": Variant(replace(BASE, context=2)),
    "direct connections": Variant(replace(BASE, direct_connections=True)),
    "no hidden layer": Variant(replace(BASE, direct_connections=True, hidden=0)),
    "SVD start": Variant(svd_start=True),
    "SVD start, frozen": Variant(svd_start=True, frozen=True),
    "cycling": Variant(architecture=CyclingNetwork),
}


def models_of(name: str, seed: int, text: Splits) -> dict[str, LanguageModel]:
    """What one run gives. The plain network also gives its three mixtures with the trigram."""
    if name == "trigram":
        return {name: InterpolatedTrigram(text), "Kneser-Ney 5-gram": KneserNey(text, order=5)}
    network = VARIANTS[name].train(text, seed)
    if name != "network":
        return {name: network}
    trigram = InterpolatedTrigram(text)
    both = [network, trigram]
    return {
        name: network,
        "fixed mixture": Mixture(both),
        "learned mixture": Mixture.fit(both, text.validation, every=4),
        "mixture by context": Mixture.fit(both, text.validation, trigram.bins, every=4),
    }


def record(text: Splits, path: Path, limit: int | None = None) -> int:
    """Do the runs that are not done yet, or `limit` of them. Returns how many are left."""
    partial = path.with_suffix(".partial.csv")
    rows = pd.read_csv(partial).to_numpy().tolist() if partial.exists() else []
    done = {(name, seed) for name, seed, _ in rows}
    runs = [("trigram", 0), *((name, seed) for seed in SEEDS for name in VARIANTS)]
    waiting = [run for run in runs if run not in done]
    for name, seed in waiting[:limit]:
        for label, model in models_of(name, seed, text).items():
            rows.append([label, seed, round(model.perplexity(text.test), 1)])
            print(*rows[-1], sep="\t", file=sys.stderr)
        with replacing(partial) as draft:
            table = pd.DataFrame(sorted(rows), columns=["model", "seed", "perplexity"])
            table.to_csv(draft, index=False)
    left = len(waiting) - len(waiting[:limit])
    if not left:
        partial.replace(path)
    return left


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m recipes.findings", description=__doc__)
    parser.add_argument("--runs", type=int, help="stop after this many runs")
    limit = parser.parse_args().runs
    try:
        with threadpool_limits(1):  # the number of threads changes the rounding
            left = record(brown_splits(), RUNS_FILE, limit)
    except InputError as error:
        sys.exit(str(error))
    print(f"{left} runs are left." if left else f"Wrote {RUNS_FILE}", file=sys.stderr)


if __name__ == "__main__":
    main()
