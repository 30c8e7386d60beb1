"""Each feature on two million words of the books, and on ten times that (Linux only).

Commands are run as whole programs, the explorers through lesson 10 with that file as its corpus,
and the language models, which have no command, as functions.

`python -m benchmarks.scale train kneser-ney` measures just those rows.
"""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from benchmarks.__main__ import print_figures
from benchmarks.corpora import passages
from benchmarks.lessons import in_kernel, solved
from vsm_lessons.course.sources import source

SIZES = {"usual": 25_000, "ten times": 250_000}  # passages

# The minimum count grows with the text, so that the vocabulary stays about the same.
_STREAMS = """
import sys
from vsm_lessons.streams import make_splits
raw = open(sys.argv[1], encoding="utf-8").read()
text = make_splits(raw[100_000:], raw[:100_000], min_count=len(raw) // 500_000)
"""
FUNCTIONS = {
    "trigram": "from vsm_lessons.smoothing import InterpolatedTrigram as Model; Model(text)",
    "kneser-ney": "from vsm_lessons.smoothing import KneserNey; KneserNey(text)",
    # A step costs the same at either size, and the first has all the memory that an epoch needs.
    "network": "from vsm_lessons.nplm import Network, Training\n"
    "training = Training(Network(text), text)\n"
    "for _ in range(1000): training.step()",
}
COMMANDS = {
    f"search-{model}": ["search", "{text}", "a storm at sea", "--model", model]
    for model in ["tfidf", "bm25", "lsa", "vectors"]
} | {
    "train": ["train", "{text}", "-o", "{vectors}"],
    "neighbours": ["neighbours", "{vectors}", "ship"],
    "analogies": ["analogies", "{vectors}"],
}
ROWS = [*COMMANDS, *FUNCTIONS, "lesson-10"]


# A process's peak starts at its parent's, so a small one stands between.
_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def whole_program(*arguments: str | Path) -> dict[str, float]:
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", _WATCH, *arguments]).split()
    return {"seconds": float(seconds), "peak_mb": int(kilobytes) * 1024 / 1e6}


def lesson_ten(file: Path) -> dict[str, Any]:
    book = solved(source("10"))
    (cell,) = (cell for cell in book.cells if "explorers.choose(" in cell.source)
    cell.source = cell.source.replace('"paragraphs"', repr(str(file)))
    return in_kernel(book, str(file.parent))


def measure(row: str, file: Path) -> dict[str, Any]:
    print(f"{row}, on {file.name}", file=sys.stderr)
    if row in FUNCTIONS:
        return whole_program("-c", _STREAMS + FUNCTIONS[row], file)
    if row not in COMMANDS:
        return lesson_ten(file)
    vectors = file.with_suffix(".vec")
    if row != "train" and "{vectors}" in COMMANDS[row] and not vectors.exists():
        measure("train", file)
    arguments = (part.format(text=file, vectors=vectors) for part in COMMANDS[row])
    return whole_program("-m", "vsm_lessons", *arguments)


def run(rows: Sequence[str] = ROWS) -> dict[str, Any]:
    figures: dict[str, dict[str, dict[str, Any]]] = {}
    with TemporaryDirectory() as folder:
        for size, count in SIZES.items():
            file = Path(folder, f"{count}-passages.txt")
            file.write_text("\n".join(passages(count)), encoding="utf-8")
            figures[size] = {row: measure(row, file) for row in rows}
    usual, large = (pd.DataFrame(each).T[["seconds", "peak_mb"]] for each in figures.values())
    table = usual.join([large.add_suffix("_ten_times"), (large / usual).add_suffix("_growth")])
    result = {"runs": table.astype(float).reset_index(names="work").to_dict("records")}
    if "lesson-10" in rows:
        result["explorers"] = [{"size": size, **of["lesson-10"]} for size, of in figures.items()]
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale")
    parser.add_argument("rows", nargs="+", choices=ROWS)
    print_figures("scale", run(parser.parse_args().rows))
