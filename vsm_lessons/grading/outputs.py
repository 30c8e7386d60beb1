"""The files beside the marks. Each is made anew by every run, and none is lost by that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.grading import pages
from vsm_lessons.grading.entries import saved_name
from vsm_lessons.grading.marks import Marks
from vsm_lessons.grading.report import Report, some
from vsm_lessons.grading.scheme import Scheme
from vsm_lessons.grading.totals import PLATFORMS, Upload, totals
from vsm_lessons.support.writing import EARLIER, make_folder, set_aside, superseding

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
        self, schemes: Sequence[Scheme], reports: Sequence[Report], upload: Upload, marks: Marks
    ) -> None:
        """Whoever has marks for these lessons keeps their page, and its name, when not in a run."""
        names = pages.file_names(marks.rows)
        links = {student: f"{self.feedback.name}/{name}" for student, name in names.items()}
        files = {"totals.csv": totals(reports, marks.sheet.decimal)}
        if upload.platform:
            files[f"{upload.platform.lower()}.csv"] = upload.content
        written = self.path("written.html").name if any(p.written for p in schemes) else ""
        files["class.html"] = pages.class_page(schemes, reports, links, written)
        if written:
            saved = saved_name(self.marks)
            files["written.html"] = pages.written_page(schemes, reports, self.marks.name, saved)
        earlier = self.marks.with_name(EARLIER)
        if kept := _renew({self.path(ending): files.get(ending) for ending in _FILES}, earlier):
            self.say(f"Kept in {earlier}: the earlier {', '.join(kept)}.")

        make_folder(self.feedback)
        current = {names[student]: student for student in marks.rows if marks.of(student)}
        old = [page for page in self.feedback.glob("*.html") if page.name not in current]
        feedback: dict[Path, bytes | None] = dict.fromkeys(filter(pages.is_student_page, old))
        for report in reports:
            feedback[self.feedback / names[report.student]] = pages.student_page(schemes, report)
        earlier /= self.feedback.name  # outside what is handed back
        if kept := _renew(feedback, earlier):
            self.say(f"The earlier feedback of {len(kept)} student(s) is kept in {earlier}.")

        listed = ", ".join(self.path(ending).name for ending in files)
        self.say(f"Wrote {self.marks}, and beside it {listed} and {self.feedback.name}/.")
        if others := sorted(set(current.values()) - {report.student for report in reports}):
            self.say(f"Not in this run, so their marks and feedback stay: {some(others, 5)}.")
        for note in upload.notes:
            self.say(note)
        if left := sum(report.to_mark for report in reports):
            where = f"{written}, or the" if written else "the"
            self.say(f"{left} mark(s) need you: see {where} column to_do of {self.marks.name}.")


def _renew(files: Mapping[Path, bytes | None], earlier: Path) -> list[str]:
    """Write each file, or clear it away if it has no content. Names those that were set aside."""
    kept = []
    for path, content in files.items():
        said: list[object] = []
        if content is not None:
            with superseding(path, said.append, earlier=earlier) as draft:
                draft.write_bytes(content)
        if said or (content is None and path.is_file() and set_aside(path, earlier)):
            kept.append(path.name)
    return kept
