"""An assignment's autograder for Gradescope.

`packing` makes the zip, with a `wheel` of the course and the two scripts in this folder. On
Gradescope, those scripts run `autograder`.
"""
