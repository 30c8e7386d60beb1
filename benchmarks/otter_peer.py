"""otter-grader's side of `grading_race`, run by its own interpreter: otter_peer.py PROCESSES.

This is quicker than `otter run`: each process imports otter once, and no zip is unpacked.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from glob import glob
from pathlib import Path

from otter.execute import grade_notebook


def grade(notebook: str) -> dict[str, object]:
    results = grade_notebook(notebook, tests_glob=glob("tests/*.py"), test_dir="tests", cwd=".")
    return {"student": Path(notebook).stem, "points": results.total}


if __name__ == "__main__":
    with ProcessPoolExecutor(int(sys.argv[1])) as pool:
        print(json.dumps(list(pool.map(grade, glob("otter/*.ipynb")))))
