"""Compile the loops that the lessons use, so that no learner on Binder or a hub waits for them.

    python -m recipes.compiled

numba compiles a loop for the types that it is called with, so the way to get them is to run the
solved lessons. A lesson that fails ends this with an error.
"""

import os
import shutil
from time import perf_counter

from vsm_lessons.course.editions import notebook
from vsm_lessons.course.hosted import COMPILED, common_processor
from vsm_lessons.course.sources import Source, sources
from vsm_lessons.publishing.site.running import execute


def run_solved(lesson: Source) -> None:
    book, start = notebook(lesson, "solutions"), perf_counter()
    book.cells = [cell for cell in book.cells if "claim" not in cell.metadata.get("tags", [])]
    execute(book)
    print(f"Lesson {lesson.number}: {perf_counter() - start:.0f} s", flush=True)


def main() -> None:
    shutil.rmtree(COMPILED, ignore_errors=True)
    os.environ.update(common_processor(), NUMBA_CACHE_DIR=str(COMPILED))
    for lesson in sources():
        run_solved(lesson)
    print(f"{len(list(COMPILED.rglob('*.nbc')))} compiled loops are in {COMPILED}")


if __name__ == "__main__":
    main()
