"""Reading a folder of 1,000 PDFs, against PDFium alone, which mends no word and drops no head."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib import Parallel, delayed

from benchmarks.timing import race
from vsm_lessons.datasets import read_corpus
from vsm_lessons.support.work import cores

SAMPLES = Path(__file__).parents[1] / "tests" / "files" / "documents"
WRITERS = ["pdflatex", "pdflatex-plain", "libreoffice", "chromium"]


def bare(path: Path) -> list[str]:
    import pypdfium2

    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


@contextmanager
def copies(files: int) -> Iterator[Path]:
    """A folder of the tests' PDFs, of three or four pages each, over and over."""
    samples = [(SAMPLES / f"{writer}.pdf").read_bytes() for writer in WRITERS]
    with TemporaryDirectory() as folder:
        for number in range(files):
            Path(folder, f"{number}.pdf").write_bytes(samples[number % len(samples)])
        yield Path(folder)


def run(files: int = 1000) -> dict[str, Any]:
    with copies(files) as folder:
        paths = sorted(folder.iterdir())
        peers = {
            "a loop": lambda: list(map(bare, paths)),
            "on all cores": lambda: Parallel(cores())(map(delayed(bare), paths)),
        }
        rows = [
            {"PDFium": name, **race(lambda: read_corpus(folder), peer, rounds=3)}
            for name, peer in peers.items()
        ]
    return {"peer": "pypdfium2", "files": files, "cores": cores(), "runs": rows}
