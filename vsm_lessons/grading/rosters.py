"""The class as a platform lists it, and which submission is whose. In doubt, it is nobody's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.grading.layouts import Owner
from vsm_lessons.grading.sheets import Sheet, number, read_sheet
from vsm_lessons.grading.submissions import Submission

_CANVAS = ["id", "section"]
_MOODLE = ["identifier", "grade", "maximum grade", "last modified (grade)"]
_BLIND = "Participant"  # everyone's name, where Moodle hides them from the marker
_KNOWN_BY = ["sis user id", "sis login id", "email address", "id number", "username"]


@dataclass(frozen=True)
class Person:
    name: str
    id: str
    known_by: tuple[str, ...]  # student number, login, address
    maximum: float = 0  # Moodle's grade for full marks
    modified: str = ""  # when Moodle's grade was last changed


@dataclass(frozen=True)
class Roster:
    path: Path
    platform: str
    people: dict[str, Person]  # by id

    def identify(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Give each submission the platform's id, if it fits one person and no other fits them."""
        index: dict[object, list[Person]] = defaultdict(list)
        for person in self.people.values():
            for key in {*map(_key, person.known_by), _words(person.name)}:
                index[key].append(person)
        fits = [self._fits(submission.owner, index) for submission in submissions]
        claims = Counter(person for people in fits for person in people)
        identified = []
        for submission, people in zip(submissions, fits, strict=True):
            owner = submission.owner
            if len(people) == 1 and claims[people[0]] == 1:
                owner = replace(owner, id=people[0].id, platform=self.platform, is_listed=True)
            identified.append(replace(submission, owner=owner))
        if not any(submission.owner.is_listed for submission in identified):
            raise InputError(
                f"No submission can be matched to a student in {self.path}. Download it from the "
                "same assignment as the submissions, or name each folder by a student's number."
            )
        return identified

    def absent(self, submissions: Sequence[Submission]) -> list[Submission]:
        """An empty submission for each person who has none, under a name that is free."""
        here = {s.owner.id for s in submissions if s.owner.platform == self.platform}
        people = [person for person in self.people.values() if person.id not in here]
        names = Counter([*(p.name for p in people), *(s.student for s in submissions)])
        return [
            Submission(
                person.name if names[person.name] == 1 else f"{person.name} ({person.id})",
                Owner(person.name, person.id, True, self.platform, is_listed=True),
            )
            for person in people
        ]

    def _fits(self, owner: Owner, index: dict[object, list[Person]]) -> list[Person]:
        if owner.id and owner.platform == self.platform:
            # The name must agree: for work by a group, Moodle's number is the group's.
            person = self.people.get(owner.id)
            names = [_letters(person.name), _letters(_BLIND)] if person else []
            return [person] if person and _letters(owner.name) in names else []
        found = [*index.get(_key(owner.name), []), *index.get(_words(owner.name), [])]
        for part in re.split(r"[ _]+", owner.name):  # as in lab1_20231_Ann
            others = _words(owner.name) - _words(part)
            found += [p for p in index.get(_key(part), []) if others & _words(p.name)]
        return list(dict.fromkeys(found))


def read_roster(path: Path) -> Roster:
    if sheet := read_sheet(path, _MOODLE):
        platform, people = "Moodle", _moodle(sheet, path)
    elif sheet := read_sheet(path, _CANVAS):
        platform, people = "Canvas", _canvas(sheet, path)
    else:
        raise InputError(
            f"{path} is neither Canvas's export of the gradebook nor Moodle's grading worksheet. "
            "Name that CSV file. Moodle's must be in English, and graded in points."
        )
    for id, count in Counter(person.id for person in people).items():
        if count > 1:
            raise InputError(f"{path} lists the id {id} {count} times. Download it again.")
    return Roster(path, platform, {person.id: person for person in people})


def _canvas(sheet: Sheet, path: Path) -> list[Person]:
    people = []
    for row in sheet.rows:
        id = sheet.get(row, "id")
        name = sheet.get(row, "student") or ", ".join(
            sheet.get(row, column) for column in ("lastname", "firstname")
        )
        if id.isdecimal():
            people.append(Person(name, id, _known_by(sheet, row)))
        elif id:  # rows about the assignments have none
            raise InputError(f"In {path}, {id} is no id of Canvas's. Download the file again.")
    return people


def _moodle(sheet: Sheet, path: Path) -> list[Person]:
    people = []
    for row in filter(lambda row: any(map(str.strip, row)), sheet.rows):
        identifier, maximum = sheet.get(row, "identifier"), number(sheet.get(row, "maximum grade"))
        found = re.fullmatch(r"Participant\s+([0-9]+)", identifier)
        if not (found and maximum):
            raise InputError(
                f"In {path}, the row of {identifier!r} lacks a participant's number or a maximum "
                "grade. Download the worksheet again."
            )
        name = sheet.get(row, "full name") or _BLIND
        modified = sheet.get(row, "last modified (grade)")
        people.append(Person(name, found[1], _known_by(sheet, row), maximum, modified))
    return people


def _known_by(sheet: Sheet, row: list[str]) -> tuple[str, ...]:
    values = [value for column in _KNOWN_BY if (value := sheet.get(row, column))]
    return (*values, *(value.split("@")[0] for value in values if "@" in value))


def _key(text: str) -> str:
    """A spreadsheet drops a number's leading zeros."""
    return text.lstrip("0") if text.isdecimal() else unicodedata.normalize("NFC", text.casefold())


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\s_,.-]+", unicodedata.normalize("NFC", name.casefold())))


def _letters(name: str) -> list[str]:
    """Canvas writes Ann Ng as ngann."""
    return sorted(filter(str.isalnum, unicodedata.normalize("NFC", name.casefold())))
