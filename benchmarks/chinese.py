"""Text without spaces: `vsm search` on 2 MB and on 21 MB of made-up Chinese, as a whole program.

Every character and every pair of neighbours is a term, so the vocabulary is far larger than in
English. The words here are drawn independently, which makes more different pairs than real prose.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.scale import whole_program

CHARACTERS, WORDS = 6_000, 60_000
WORDS_IN_A_CLAUSE, CLAUSES_IN_A_LINE = 7, 12


def zipf(rng: np.random.Generator, kinds: int, draws: int, offset: float) -> np.ndarray:
    """Ranks from 0, each drawn with a chance in proportion to 1 / (rank + offset)."""
    chances = 1 / (np.arange(kinds) + offset)
    return rng.choice(kinds, draws, p=chances / chances.sum())


def chinese(megabytes: float, seed: int = 0) -> list[str]:
    """Paragraphs of words of one to four characters. The commonest words are the shortest."""
    rng = np.random.default_rng(seed)
    codes = 0x4E00 + rng.permutation(20_000)[zipf(rng, CHARACTERS, 4 * WORDS, offset=10)]
    sizes = rng.choice([1, 2, 3, 4], WORDS, p=[0.05, 0.7, 0.15, 0.1])
    sizes[:100] = 1
    spelled = zip(codes.reshape(-1, 4).tolist(), sizes, strict=True)
    words = np.array(["".join(map(chr, its[:size])) for its, size in spelled], object)
    text = words[zipf(rng, WORDS, int(megabytes * 1e6 / 5.75), offset=2)]
    ends = np.flatnonzero(rng.random(len(text)) < 1 / WORDS_IN_A_CLAUSE)
    last = 1 / CLAUSES_IN_A_LINE
    marks = np.array(["，", "。", "。\n"], object)
    text[ends] += rng.choice(marks, len(ends), p=[0.7, 0.3 - last, last])
    return "".join(text).splitlines()


def run() -> dict[str, Any]:
    rows = []
    with TemporaryDirectory() as folder:
        file = Path(folder, "chinese.txt")
        for megabytes in (2.1, 21):
            lines = chinese(megabytes)
            file.write_text("\n".join(lines), encoding="utf-8")
            figures = whole_program("-m", "vsm_lessons", "search", file, max(lines, key=len)[:4])
            rows.append({"mb": file.stat().st_size / 1e6, **figures})
    return {"runs": rows}
