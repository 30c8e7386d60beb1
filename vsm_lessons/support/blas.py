"""Keeping BLAS, the library that multiplies numpy's matrices, to one thread."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import ThreadpoolController

_counting, _limit = Lock(), ExitStack()
_users = 0


@contextmanager
def one_blas_thread(libraries: ThreadpoolController | None = None) -> Iterator[None]:
    """The limit is the whole process's, and an explorer may be at work in the background.

    So the first thread to come sets it, and the last to leave lifts it. Finding the `libraries`
    takes milliseconds: a caller that comes often keeps them.
    """
    global _users
    with _counting:
        if not _users:
            blas = (libraries or ThreadpoolController()).select(user_api="blas")
            _limit.enter_context(blas.limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _counting:
            _users -= 1
            if not _users:
                _limit.close()
