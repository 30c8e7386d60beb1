"""Keeping a student's code from the instructor's files, the network and other processes.

`places` says what it may read. `linux` and `macos` have each system's means of holding it to that,
and `proof` tries whether they work.
"""
