"""The file of marks: a row for each student and task. All that is not ours in it stays."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.grading.report import Task
from vsm_lessons.grading.sheets import Row, Sheet, read_sheet, separator_of
from vsm_lessons.grading.submissions import Submission

COLUMNS = ["student", "lesson", "exercise", "status", "points"]

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d")  # what Excel makes of a number of twelve digits


def is_marks(path: Path) -> bool:
    return separator_of(path, COLUMNS) is not None


class Marks:
    """The rows of `lessons`, as we wrote them or as a spreadsheet has saved them since."""

    def __init__(self, path: Path, lessons: Collection[str]) -> None:
        self.path, self.lessons = path, lessons
        self.sheet = (path.exists() and read_sheet(path, COLUMNS)) or Sheet(list(COLUMNS))
        self._rows: dict[str, dict[Task, list[Row]]] = defaultdict(lambda: defaultdict(list))
        self._by_task: dict[Task, list[Row]] = defaultdict(list)
        self._unpadded: Counter[str] = Counter()
        for row in self.sheet.rows:
            student, task = self.sheet.get(row, "student"), self._task(row)
            self._rows[student][task].append(row)
            self._by_task[task].append(row)
            if _ROUNDED.fullmatch(student) and task[0] in lessons:
                raise InputError(
                    f"In {path}, a spreadsheet has rounded a student's number to {student}. "
                    "Type such numbers in again, as text, or delete their rows."
                )

    def expect(self, students: Collection[str]) -> None:
        """Say who is in this run. Refuses a file in which one of them has a task twice."""
        self._unpadded = Counter(student.lstrip("0") for student in students)
        for student in students:
            for (lesson, name), rows in self._of(student).items():
                if lesson in self.lessons and len(rows) > 1:
                    raise InputError(
                        f"{self.path} has {len(rows)} rows for {student}, {lesson}, {name}. "
                        "Keep one, or put back the names that told them apart."
                    )

    def row(self, student: str, task: Task) -> Row | None:
        rows = self._of(student).get(task)
        return rows[0] if rows else None

    def add(self, student: str, task: Task) -> Row:
        row: Row = []
        for column, value in zip(COLUMNS, [student, *task], strict=False):
            self.sheet.set(row, column, value)
        self.sheet.rows.append(row)
        self._rows[student.strip()][task].append(row)
        self._by_task[task].append(row)
        return row

    def rows_for(self, task: Task) -> list[Row]:
        return self._by_task[task]

    def tasks(self) -> list[Task]:
        return [task for task, rows in self._by_task.items() if rows and task[0] in self.lessons]

    def has_work_of(self, student: str) -> bool:
        rows = (rows[0] for task, rows in self._of(student).items() if task[0] in self.lessons)
        return any(self.sheet.get(row, "status") != "missing" for row in rows)

    def never_graded(self) -> list[str]:
        """Students who have marks for other lessons, and are neither here nor in this run."""
        return [
            student
            for student, rows in self._rows.items()
            if student and rows and student.lstrip("0") not in self._unpadded
            if not any(lesson in self.lessons for lesson, _ in rows)
        ]

    def rename(self, submissions: Sequence[Submission]) -> Iterator[str]:
        """Give each student the name that their id has in the file, and never another's.

        Yields a message for each who is taken for a namesake.
        """
        names: dict[str, str] = {}
        ids = defaultdict(set)
        for row in self.sheet.rows:
            student, id = self.sheet.get(row, "student"), self.sheet.get(row, "platform_id")
            # Only Canvas gives a student the same id in every assignment.
            if id and (self._task(row)[0] in self.lessons or id.startswith("Canvas")):
                names.setdefault(id, student)
                ids[student].add(id)
        for submission in submissions:
            student, owner = submission.student, submission.owner
            if owner.id and ids[student] - {owner.platform_id} and owner.platform_id not in names:
                submission.student = f"{owner.name} ({owner.id})"
                yield f"{submission.student} is kept apart from the {student} of another id."
            elif ids[student] - {owner.platform_id} or not self._rows.get(student):
                known = names.get(owner.platform_id, student)
                submission.student = student if known == student.lstrip("0") else known
        for student, count in Counter(each.student for each in submissions).items():
            if count > 1:
                raise InputError(
                    f"{count} submissions may be those of {student} in {self.path}. "
                    "Put them in one folder if they are, or else rename one."
                )

    def _of(self, student: str) -> dict[Task, list[Row]]:
        """A spreadsheet saves student 007 as 7."""
        rows, unpadded = self._rows[student.strip()], student.lstrip("0")
        if unpadded != student and unpadded.isdigit() and self._unpadded[unpadded] == 1:
            rows |= self._rows.pop(unpadded, {}) | rows
        return rows

    def _task(self, row: Row) -> Task:
        """A spreadsheet saves lesson 01 as 1."""
        lesson = self.sheet.get(row, "lesson")
        return lesson.zfill(2) if lesson.isdigit() else lesson, self.sheet.get(row, "exercise")
