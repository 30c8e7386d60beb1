"""Rebuild data/recorded/sweep.csv: `python -m recipes.sweep [FOLDER]`. It needs the books and BATS.

The models are kept in FOLDER (about 1 GB), so a run that is stopped can be resumed.
"""

import sys

from vsm_lessons.datasets.classics import books
from vsm_lessons.datasets.downloads import folder
from vsm_lessons.datasets.evaluation import analogy_questions
from vsm_lessons.datasets.sweeps import RECORDED_FILE, RECORDED_SETTINGS
from vsm_lessons.datasets.sweeps.folder import run_sweep
from vsm_lessons.support.writing import replacing
from vsm_lessons.sweep import grid

REPEATED = [(3, 50), (6, 100), (10, 150)]  # the windows and dimensions that get two more seeds
MODELS = grid(base=RECORDED_SETTINGS) + [
    model for window, dim in REPEATED for model in grid([window], [dim], [1, 2], RECORDED_SETTINGS)
]


def main() -> None:
    questions = {name: analogy_questions(name) for name in ("google", "bats")}
    kept_in = sys.argv[1] if sys.argv[1:] else folder() / "sweep"
    scores = run_sweep((text for _, text in books()), MODELS, questions, kept_in)
    with replacing(RECORDED_FILE) as draft:
        scores.to_csv(draft, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
