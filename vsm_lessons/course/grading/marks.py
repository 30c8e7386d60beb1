"""The CSV file of marks. New marks are entered into it, and all else in it stays."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from vsm_lessons.course.grading.marking import NOT_HANDED_IN
from vsm_lessons.course.grading.report import Report
from vsm_lessons.errors import InputError
from vsm_lessons.explorers.spreadsheet import as_text

COLUMNS = ["student", "lesson", "exercise", "status", "points"]


@dataclass
class Marks:
    """`rows` begins with the header. It may hold more columns than ours, in any order."""

    rows: list[list[str]] = field(default_factory=lambda: [list(COLUMNS)])
    separator: str = ","
    changed: int = 0  # earlier marks that `enter` has altered

    def enter(self, reports: Sequence[Report]) -> None:
        """A row whose status stands is left alone, since its points may have been set by hand."""
        header = [name.strip().lower() for name in self.rows[0]]
        place = {name: header.index(name) for name in COLUMNS}
        entered = {}
        for row in self.rows[1:]:
            row += [""] * (len(header) - len(row))
            entered[_key(*(row[place[name]] for name in COLUMNS[:3]))] = row
        for report in reports:
            student = as_text(report.student)
            for (lesson, exercise), result in report.results.items():
                row = entered.get(_key(student, lesson, exercise), [])
                if not row:
                    row += [""] * len(header)
                    self.rows.append(row)
                elif result == NOT_HANDED_IN or row[place["status"]] == result.status:
                    continue
                else:
                    self.changed += 1
                values = [student, lesson, exercise, result.status, str(result.points)]
                for name, value in zip(COLUMNS, values, strict=True):
                    row[place[name]] = value

    def write(self, path: Path) -> None:
        """With a byte-order mark, without which Excel garbles accents."""
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=self.separator).writerows(self.rows)


def is_marks(path: Path) -> bool:
    return _separator(path) is not None


def read_marks(path: Path) -> Marks:
    """The marks so far, as we wrote them or as a spreadsheet has saved them since."""
    if not path.exists() or not (separator := _separator(path)):
        return Marks()
    try:
        lines = io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")
        return Marks(list(csv.reader(lines, delimiter=separator, strict=True)), separator)
    except (UnicodeError, csv.Error):
        raise InputError(
            f'{path} cannot be added to. Save it as "CSV UTF-8", or name another file to write.'
        ) from None


def _separator(path: Path) -> str | None:
    """Excel uses semicolons wherever the comma is the decimal sign."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = file.readline(10_000).lower()
    for separator in ",;\t":
        if set(COLUMNS) <= {name.strip('"\n ') for name in header.split(separator)}:
            return separator
    return None


def _key(student: str, lesson: str, exercise: str) -> tuple[str, str, str]:
    """A spreadsheet saves lesson 01 as 1, and may drop the apostrophe before a name."""
    return student.removeprefix("'"), lesson.zfill(2), exercise
