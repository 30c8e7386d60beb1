"""The processes around a kernel.

The grader's side is `starting`. It runs the programs `forking`, which makes kernels quickly, and
`sweeping`, which clears up after them. `measuring` says what a kernel has used.
"""
