"""One student's marks."""

from dataclasses import dataclass, field

from vsm_lessons.course.grading.marking import NOT_IN_EDITION, Result


@dataclass
class Report:
    """One student's results, by lesson and exercise, and what got in the way."""

    student: str
    results: dict[tuple[str, str], Result] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(result.points for result in self.results.values())

    @property
    def out_of(self) -> int:
        return sum(result != NOT_IN_EDITION for result in self.results.values())
