from contextlib import ExitStack

import numpy  # noqa: F401 (it loads the library)
from threadpoolctl import threadpool_info, threadpool_limits

from vsm_lessons.support.blas import one_blas_thread


def threads():
    return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}


def test_of_two_uses_that_overlap_the_last_to_end_lifts_the_limit():
    with threadpool_limits(2, "blas"), ExitStack() as background, ExitStack() as cell:
        before = threads()
        background.enter_context(one_blas_thread())
        cell.enter_context(one_blas_thread())
        background.close()
        assert threads() <= {1}
        cell.close()
        assert threads() == before
