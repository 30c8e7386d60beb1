"""Grading a class. `gradebook` leads through these steps, by a marking `scheme`:

- Reading: a platform's `downloads`, or people's own `layouts`, name the `owners` of each file.
  `submissions` gathers the `notebooks`, with their `written` answers and the `companions` that they
  need. `rosters` confirm who is who, and `students` finds each in the file of marks.
- Running: `plan` picks what to run, and `marking` runs it in a `kernel`, whose own side is
  `worker`. `processes` starts and ends it, and `confinement` holds it in. A student's results make
  a `report`, with notes on `copies` of the solutions.
- `recording` joins the results with the instructor's `entries` in the file of `marks`, which is
  one of the `sheets`. `outputs` writes the `pages` and the `totals` beside it.
"""
