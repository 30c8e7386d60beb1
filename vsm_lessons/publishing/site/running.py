"""Running a lesson with no browser, in a kernel and a folder of its own."""

import asyncio
import os
import re
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from vsm_lessons.course.sources import sources
from vsm_lessons.errors import InputError

_SET_UP = "__import__('vsm_lessons.publishing.site.stills', fromlist=['']).install(get_ipython())"


def run(book: NotebookNode, folder: Path | None = None) -> NotebookNode:
    """Fill in a notebook's outputs for the site, with plain HTML in place of its widgets."""
    book.cells.insert(0, new_code_cell(_SET_UP))
    try:
        execute(book, folder)
    except (CellExecutionError, DeadKernelError) as error:
        cause = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip().splitlines()[-1]
        raise InputError(
            f"Lesson {book.metadata.vsm_lessons.lesson} stopped: {cause}. Run it in "
            "JupyterLab to see where, or leave it out with --lessons."
        ) from None
    del book.cells[0]
    return book


def execute(book: NotebookNode, folder: Path | None = None) -> None:
    """Fill in a notebook's outputs. Unless it is given a folder, what it writes is thrown away."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for lesson in sources():  # lesson 00's map links only to the notebooks that it finds
            Path(scratch, lesson.notebook_name).touch()
        client = NotebookClient(book, coalesce_streams=True, store_widget_state=False)
        client.startup_timeout, client.shutdown_kernel = 300, "immediate"
        manager: Any = client.create_kernel_manager()  # asynchronous, though not typed so
        client.km = manager
        manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])  # so, this very Python
        manager.connection_file = str(Path(scratch, "kernel.json"))
        manager.transport_encryption = "auto"
        environment = os.environ | {"IPYTHONDIR": scratch}

        async def work() -> None:
            try:
                await client.async_execute(cwd=str(folder or scratch), env=environment)
            finally:
                if manager.has_kernel:  # stopped as it was starting
                    await manager.shutdown_kernel(now=True)

        _finish(work())


def _finish(work: Coroutine[Any, Any, None]) -> None:
    """Run it in a thread, which Ctrl+C cancels. Within an event loop, Ctrl+C can lose a wake-up.

    The loop is of the kind that zmq can use, which on Windows is not the default.
    """
    with closing(asyncio.SelectorEventLoop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(work)
        try:
            running = thread.submit(loop.run_until_complete, task)
            while not wait([running], timeout=0.2).done:  # Windows hears no Ctrl+C in one long wait
                pass
            running.result()
        except KeyboardInterrupt:
            loop.set_exception_handler(lambda *_: None)
            loop.call_soon_threadsafe(task.cancel)
            raise
