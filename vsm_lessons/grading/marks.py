"""The file of marks: a row for each student and task. All that is not ours in it stays."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import product
from pathlib import Path

from vsm_lessons.course.sources import sources
from vsm_lessons.errors import InputError
from vsm_lessons.grading.report import Task
from vsm_lessons.grading.sheets import Row, Sheet, number, read_sheet, separator_of
from vsm_lessons.grading.written import TO_BE_READ

COLUMNS = ["student", "lesson", "exercise", "status", "points"]

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d")  # what Excel makes of a number of twelve digits


def is_marks(path: Path) -> bool:
    return separator_of(path, COLUMNS) is not None


class Marks:
    """The rows as we wrote them, or as a spreadsheet has saved them since.

    `lessons` and `students` are those of this run. `is_lossy` says whether anything that the file
    held has been overwritten.
    """

    def __init__(self, path: Path, lessons: Collection[str], students: Iterable[str]) -> None:
        self.path, self.lessons, self.is_lossy = path, lessons, False
        self.sheet = (path.exists() and read_sheet(path, COLUMNS)) or Sheet(list(COLUMNS))
        self.rows: dict[str, dict[Task, Row]] = defaultdict(dict)
        get = self.sheet.get
        numbers = _by_shortened([source.number for source in sources()], ())
        self.renamed = _by_shortened(students, {get(row, "student") for row in self.sheet.rows})
        for row in self.sheet.rows:
            student, lesson = get(row, "student"), get(row, "lesson")
            if student in self.renamed:
                self.sheet.set(row, "student", student := self.renamed[student])
            task = numbers.get(lesson, lesson), get(row, "exercise")
            if student and task[0] in lessons:
                self._check(student, task)
            if student:
                self.rows[student].setdefault(task, row)

    def _check(self, student: str, task: Task) -> None:
        if _ROUNDED.fullmatch(student):
            raise InputError(
                f"In {self.path}, a spreadsheet has rounded a student's number to {student}. "
                "Type such numbers in again, as text, or delete their rows."
            )
        if task in self.rows[student]:
            raise InputError(
                f"{self.path} has 2 rows for {student}, {', '.join(task)}. "
                "Keep one, or put back the names that told them apart."
            )

    def of(self, student: str) -> dict[Task, Row]:
        """A student's rows for the lessons of this run."""
        rows = self.rows.get(student, {})
        return {task: row for task, row in rows.items() if task[0] in self.lessons}

    def for_task(self, task: Task) -> list[Row]:
        return [rows[task] for rows in self.rows.values() if task in rows]

    def row(self, student: str, task: Task) -> Row:
        """It is added if there is none."""
        if task not in self.rows[student]:
            row = self.rows[student][task] = []
            for column, value in zip(COLUMNS, [student, *task], strict=False):
                self.sheet.set(row, column, value)
            self.sheet.rows.append(row)
        return self.rows[student][task]

    def has_work_of(self, student: str) -> bool:
        return any(self.sheet.get(row, "status") != "missing" for row in self.of(student).values())

    def automatic(self, row: Row) -> float | None:
        """What the last run gave. None if only a person can say."""
        status, stated = self.sheet.get(row, "status"), number(self.sheet.get(row, "automatic"))
        if status in ("", *TO_BE_READ):
            return None
        return int(status == "right") if stated is None else stated

    def typed(self, row: Row) -> str:
        """The points, if the instructor's: recorded as such, or typed in since the last run."""
        points = self.sheet.get(row, "points")
        is_as_written = number(points) is not None and number(points) == self.automatic(row)
        return "" if is_as_written and not self.sheet.get(row, "by_hand") else points

    def overwrite(self, row: Row, column: str, value: str | float | None) -> None:
        before = self.sheet.get(row, column)
        self.sheet.set(row, column, value)
        self.is_lossy |= before not in ("", self.sheet.get(row, column))

    def share(self, group: str, members: Collection[str]) -> None:
        """Turn the rows of a group, from a run that did not know its members, into theirs."""
        for member, (task, shared) in product(members, self.of(group).items()):
            row = self.row(member, task)
            is_empty = self.sheet.get(row, "status") in ("", "missing")
            if not self.typed(row) and (is_empty or self.typed(shared)):
                row[:] = shared
                self.sheet.set(row, "student", member)
                self.sheet.set(row, "platform_id", "")
            self.sheet.set(row, "group", group)
        for task in self.of(group):
            self.sheet.rows.remove(self.rows[group].pop(task))
            self.is_lossy = True


def _by_shortened(names: Iterable[str], whole: Collection[str]) -> dict[str, str]:
    """Each name that is not found `whole`, by what it may have been cut to, if no other was.

    A spreadsheet saves 007 as 7, and release 0.2.0 wrote "Cy (late)" with no closing bracket.
    """
    short = {n: (n.lstrip("0") or "0") if n.isdecimal() else n.strip("()") for n in names}
    count = Counter(short.values())
    return {cut: name for name, cut in short.items() if count[cut] == 1 and name not in whole}
