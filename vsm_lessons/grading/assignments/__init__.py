"""An assignment on its way to a class.

`marked` makes its marking scheme, `proving` grades its own solutions and blanks by that, and
`building` then writes what is handed out, and the autograder for `gradescope`.
"""
