"""Noticing that an answer leaves its work to the course, by what runs while it is checked."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

_CHECKS = ("exercises.lesson", "exercises.drawers.")  # these modules hold every `expected`


@contextmanager
def watching(forbidden: Sequence[str]) -> Iterator[list[str]]:
    """Give a list that fills with the names of what the block borrows, however it got at them.

    That is any code of the lessons' checks, and the package's functions and classes in `forbidden`.
    """
    borrowed: list[str] = []

    def notice(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or borrowed:
            return
        package, _, module = str(frame.f_globals.get("__name__")).partition(".")
        if package != "vsm_lessons":
            return
        name = f"{module}.{frame.f_code.co_qualname.partition('.')[0]}"
        if name in forbidden:
            borrowed.append(name)
        elif module.startswith(_CHECKS):
            borrowed.append("expected")

    earlier = sys.getprofile()
    sys.setprofile(notice)
    try:
        yield borrowed
    finally:
        sys.setprofile(earlier if callable(earlier) else None)
