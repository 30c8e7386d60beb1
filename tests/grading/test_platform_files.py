"""The files for Canvas and Moodle, read by the rules that those platforms' importers follow.

The rules are those of Canvas's lib/gradebook_importer.rb, and of Moodle's lib/csvlib.class.php and
mod/assign/feedback/offline.
"""

import csv
import re
from dataclasses import replace

import pytest

from tests.grading.classes import EXERCISES, grade, hand_in, in_excel, rows, save
from vsm_lessons.errors import InputError
from vsm_lessons.grading import totals
from vsm_lessons.grading.layouts import Owner
from vsm_lessons.grading.report import Mark, Report
from vsm_lessons.grading.rosters import read_roster
from vsm_lessons.grading.scheme import lesson_scheme
from vsm_lessons.grading.submissions import Submission

ONE = ["bag_of_words"]
GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Ng, Ann",101,0020231,ann@example.org,A,,
"Lee, Sam",102,20232,slee,A,,
"Lee, Sam",103,20233,slee2,B,,
"Öz, Zoë",104,2027,zoe,B,,
"""
WORKSHEET = """\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",\
"Last modified (grade)","Feedback comments"
"Participant 11","Ann Ng",ann@example.org,Submitted,,100.00,-,
"Participant 12","Sam Lee",slee@example.org,Submitted,5.00,100.00,"Monday, 2 March 2026, 9:30 AM",Hi
"Participant 13","Sam Lee",slee2@example.org,Submitted,,100.00,-,
"Participant 14","Zoë Öz",zoe@example.org,"No submission",,100.00,-,
"""


def canvas_imports(content, students):
    """The assignment's title and points, and each score by user id. `students` has their names."""
    header, *lines = csv.reader(content.decode().splitlines())
    assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
    assert "Section" in header[2]
    (title,) = header[3:]
    assert not re.search(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)", title)
    assert not re.search(r"\(\d+\)$", title)  # which would name another assignment
    possible, scores = None, {}
    for name, id, _, score in lines:
        assert re.fullmatch(r"\d+(\.\d+)?", score)  # a blank would clear the grade
        if "Points Possible" in name:
            possible = float(score)
            continue
        by_name = [user for user, own in students.items() if own == name]
        for user in [int(id)] if int(id) in students else by_name[:1]:
            assert user not in scores
            scores[user] = float(score)
    return title, possible, scores


def moodle_imports(content, maximum):
    """Each grade and its date, by the participant's number."""
    header, *lines = csv.reader(content.decode().splitlines())
    assert "Feedback comments" not in header  # which would overwrite those in Moodle
    grades = {}
    for line in lines:
        row = dict(zip(header, line, strict=True))
        assert 0 <= float(row["Grade"]) <= maximum  # or the row is skipped
        participant = int(row["Identifier"][len("Participant ") :])
        grades[participant] = float(row["Grade"]), row["Last modified (grade)"]
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
    return grades


def roster(home, content):
    (home / "roster.csv").write_text(content, encoding="utf-8")
    return home / "roster.csv"


def test_canvas_gets_final_totals_by_user_id(tmp_path):
    hand_in(tmp_path, "ngann_101_9001_a", "Yes.", ONE)
    hand_in(tmp_path, "leesam_102_9002_a")
    hand_in(tmp_path, "leesam_LATE_103_9003_a", "Not read yet.")
    hand_in(tmp_path, "gone_999_9004_a")
    hand_in(tmp_path, "anon_aB3x9_9005_a")
    save(tmp_path, ("ngann", "Yes.", "0.5", ""))
    grade(tmp_path, said := [])
    students = {101: "Ng, Ann", 102: "Lee, Sam", 103: "Lee, Sam", 105: "gone"}
    imported = canvas_imports((tmp_path / "g-canvas.csv").read_bytes(), students)
    assert imported == ("Lesson 01", EXERCISES + 1, {101: 1.5, 102: 0})
    assert "Not in the file for Canvas, for want of an id: anon_aB3x9." in said
    assert "Not in the file for Canvas, until marking is finished: leesam (103)." in said


@pytest.mark.parametrize("title", ["Lab (2027)", "Final Grade essay", 'A, "b"; c'])
def test_canvas_takes_any_title_for_a_new_assignments(title):
    scheme = replace(lesson_scheme("01"), id="lab", title=title)
    ann = Report("a", Owner("a", "1", platform="Canvas"), marks={("lab", "x"): Mark(1, 2)})
    assert canvas_imports(totals.upload([scheme], [ann], None).content, {1: ""})[1:] == (2, {1: 1})


def test_moodle_gets_its_participants_scaled_and_never_a_groups_number(tmp_path):
    hand_in(tmp_path, "Ann Ng_11_assignsubmission_file/a", solved=ONE)
    hand_in(tmp_path, "Sam Lee_12_assignsubmission_file/a")
    hand_in(tmp_path, "Group B_13_assignsubmission_file/a", solved=ONE)
    grade(tmp_path, said := [])
    assert not (tmp_path / "g-moodle.csv").exists() and "--roster" in " ".join(said)

    reports = grade(tmp_path, said, roster=roster(tmp_path, WORKSHEET))
    assert moodle_imports((tmp_path / "g-moodle.csv").read_bytes(), 100) == {
        11: (round(100 / EXERCISES, 2), "-"),
        12: (0, "Monday, 2 March 2026, 9:30 AM"),
    }
    assert "Not in the file for Moodle, as the roster has no sure match: Group B." in said
    assert "Not in the file for Moodle, as nothing was handed in: Zoë Öz." in said
    assert {result.status for result in reports["Zoë Öz"].results.values()} == {"missing"}

    grade(tmp_path)  # which leaves no file that is out of date
    assert not (tmp_path / "g-moodle.csv").exists()


def test_grading_late_work_alone_touches_nobody_elses_grade(tmp_path):
    on_time = hand_in(tmp_path, "ngann_101_9001_a", solved=ONE)
    listed = roster(tmp_path, GRADEBOOK)
    assert len(grade(tmp_path, roster=listed)) == 4
    on_time.unlink()
    hand_in(tmp_path, "özzoë_LATE_104_9002_a", solved=ONE)
    assert "ngann" not in grade(tmp_path, roster=listed)
    students = dict.fromkeys(range(101, 105), "")
    assert canvas_imports((tmp_path / "g-canvas.csv").read_bytes(), students)[2] == {104: 1}
    marks = rows(tmp_path / "g.csv")
    assert len(marks) == 4 * EXERCISES
    assert {r["platform_id"] for r in marks if r["points"] == "1"} == {"Canvas 101", "Canvas 104"}


def test_a_namesake_who_comes_later_gets_rows_of_their_own(tmp_path):
    first = hand_in(tmp_path, "leesam_102_9002_a")
    grade(tmp_path)
    in_excel(tmp_path, "leesam", "idf", points="1")
    first.unlink()
    hand_in(tmp_path, "leesam_103_9003_a")
    assert {name: r.points for name, r in grade(tmp_path).items()} == {"leesam (103)": 0}
    hand_in(tmp_path, "leesam_102_9002_a")
    points = {name: r.points for name, r in grade(tmp_path).items()}
    assert points == {"leesam": 1, "leesam (103)": 0}


@pytest.mark.parametrize(
    ("folders", "ids"),
    [
        (["20231", "SLEE", "slee2"], ["101", "102", "103"]),
        (["Ann Ng", "Sam Lee", "öz_zoe\u0308"], ["101", "", "104"]),
        (["lab1_20232_Sam", "lab1_20233_Cy", "Bo_2027"], ["102", "", ""]),
        (["ann", "Ann Ng", "zoe"], ["", "", "104"]),
        (["Sam_20232_20233", "Ann N", "zoe"], ["", "", "104"]),
    ],
)
def test_a_folder_is_matched_only_if_it_can_be_nobody_elses(folders, ids, tmp_path):
    listed = read_roster(roster(tmp_path, GRADEBOOK))
    found = listed.identify([Submission(name, Owner(name)) for name in folders])
    assert [submission.owner.id for submission in found] == ids


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,email\nAnn,a@example.org", "neither Canvas's"),
        (WORKSHEET.replace("Participant 1", "Participant 9"), "same assignment"),
        (WORKSHEET.replace("Participant 12", "Participant 11"), "2 times"),
        (WORKSHEET.replace("100.00", ""), "maximum grade"),
        (GRADEBOOK.replace("101", "1.01E+11"), "no id of Canvas's"),
    ],
)
def test_a_wrong_roster_is_refused_before_the_work(content, message, tmp_path):
    hand_in(tmp_path, "Ann Ng_11_assignsubmission_file/a")
    with pytest.raises(InputError, match=message):
        grade(tmp_path, roster=roster(tmp_path, content))
    assert not (tmp_path / "g.csv").exists()
