"""Long work: how many cores there are, sharing jobs among them, and showing progress."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from vsm_lessons.support.checks import whole_number

MAX_THREADS = 1024

Job = TypeVar("Job")
Result = TypeVar("Result")

_hidden = ContextVar("hidden", default=False)


def cores(threads: int | None = None) -> int:
    """The number asked for, or all that this process may use: a container's quota counts."""
    from joblib import cpu_count

    return cpu_count() if threads is None else whole_number("threads", threads, most=MAX_THREADS)


def progress(jobs: Iterable[Any] | None, title: str, **options: Any) -> Any:
    """A progress bar, which appears once the work has taken two seconds."""
    from tqdm import tqdm

    # A notebook paints standard error red, as if something had gone wrong.
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    stream = sys.stdout if in_notebook else sys.stderr
    options = {"disable": _hidden.get()} | options
    return tqdm(jobs, desc=title, file=stream, delay=2, leave=False, mininterval=0.5, **options)


@contextmanager
def without_bars() -> Iterator[None]:
    """For a step of work that shows its own progress: a notebook cannot show a bar within a bar."""
    before = _hidden.set(True)
    try:
        yield
    finally:
        _hidden.reset(before)


@contextmanager
def thread_pool(threads: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """One that an interrupt can leave without waiting for the jobs to come."""
    pool = ThreadPoolExecutor(cores(threads))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def in_threads(
    work: Callable[[Job], Result], jobs: Sequence[Job], title: str, threads: int | None = None
) -> list[Result]:
    """`work` on every job, in order. It gains only where `work` is compiled with `nogil`."""
    with thread_pool(threads) as pool:
        return list(progress(pool.map(work, jobs), title, total=len(jobs)))
