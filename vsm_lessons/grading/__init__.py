"""Grading a class. `gradebook` leads through these steps, by a marking `scheme`:

- Reading: `layouts` and `rosters` say whose each file is. `submissions` gathers the `notebooks`,
  with their `written` answers and the `companions` that they need.
- Running: `plan` picks what to run, and `marking` runs it in a `kernel`, whose own side is `entry`
  and `worker`. A student's results make a `report`, with notes on `copies` of the solutions.
- Recording: `settling` joins the results with the instructor's `entries` in the file of `marks`,
  which is one of the `sheets`. `outputs` writes the `pages` and the `totals` beside it.
"""
