"""The files beside the marks. Each is made anew by every run, and none is lost by that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.grading import pages
from vsm_lessons.grading.entries import saved_name
from vsm_lessons.grading.report import Report
from vsm_lessons.grading.rosters import Roster
from vsm_lessons.grading.scheme import Scheme
from vsm_lessons.grading.totals import PLATFORMS, totals, upload
from vsm_lessons.support.writing import (
    EARLIER,
    make_folder,
    set_aside,
    superseding,
)

_FILES = ["class.html", "written.html", "totals.csv", *(f"{p.lower()}.csv" for p in PLATFORMS)]


@dataclass(frozen=True)
class Outputs:
    marks: Path
    say: Callable[[str], object]

    @property
    def feedback(self) -> Path:
        return self.path("feedback")

    def path(self, ending: str) -> Path:
        return self.marks.with_name(f"{self.marks.stem}-{ending}")

    def check(self, roster: Path | None) -> None:
        """Refuse now what would fail once the work is done."""
        if self.marks.suffix.lower() != ".csv":
            raise InputError(f"The grades are a CSV file: end {self.marks} with .csv.")
        for path in map(self.path, _FILES):
            if path.is_dir():
                raise InputError(f"{path} is a folder, and a file needs that name. Move it.")
            if roster and roster.resolve() == path.resolve():
                raise InputError(f"{path} is a name that grading writes to. Rename the roster.")
        if self.feedback.is_file():
            raise InputError(
                f"{self.feedback} is a file, and the feedback needs that name. Move it."
            )
        if self.feedback.is_dir():
            make_folder(self.feedback)

    def write(
        self,
        schemes: Sequence[Scheme],
        reports: Sequence[Report],
        roster: Roster | None,
        decimal: str,
    ) -> None:
        names = pages.file_names([report.student for report in reports])
        links = {student: f"{self.feedback.name}/{name}" for student, name in names.items()}
        files = {"totals.csv": totals(reports, decimal)}
        if (for_platform := upload(schemes, reports, roster)).platform:
            files[f"{for_platform.platform.lower()}.csv"] = for_platform.content
        written = self.path("written.html").name if any(p.written for p in schemes) else ""
        files["class.html"] = pages.class_page(schemes, reports, links, written)
        if written:
            saved = saved_name(self.marks)
            files["written.html"] = pages.written_page(schemes, reports, self.marks.name, saved)

        earlier = self.marks.with_name(EARLIER)
        kept = [e for e in _FILES if _renew(self.path(e), files.get(e), earlier)]
        if kept:
            self.say(
                f"Kept in {earlier}: the earlier {', '.join(self.path(e).name for e in kept)}."
            )
        self._write_feedback(schemes, reports, names)
        listed = ", ".join(self.path(ending).name for ending in files)
        self.say(f"Wrote {self.marks}, and beside it {listed} and {self.feedback.name}/.")
        for note in for_platform.notes:
            self.say(note)
        if left := sum(report.to_mark for report in reports):
            where = f"{written}, or the" if written else "the"
            self.say(f"{left} mark(s) need you: see {where} column to_do of {self.marks.name}.")

    def _write_feedback(
        self, schemes: Sequence[Scheme], reports: Sequence[Report], names: dict[str, str]
    ) -> None:
        make_folder(self.feedback)
        earlier = self.marks.with_name(EARLIER) / self.feedback.name  # outside what is handed back
        wanted, kept = set(names.values()), 0
        for page in sorted(self.feedback.glob("*.html")):
            if page.name not in wanted and page.is_file() and pages.is_student_page(page):
                kept += _renew(page, None, earlier)
        for report in reports:
            page = self.feedback / names[report.student]
            kept += _renew(page, pages.student_page(schemes, report), earlier)
        if kept:
            self.say(f"The earlier feedback of {kept} student(s) is kept in {earlier}.")


def _renew(path: Path, content: bytes | None, earlier: Path) -> bool:
    """Write a file, or clear away one that is out of date. Says whether one was set aside."""
    if content is None:
        return path.is_file() and bool(set_aside(path, earlier))
    kept: list[str] = []
    with superseding(path, kept.append, earlier=earlier) as draft:
        draft.write_bytes(content)
    return bool(kept)
