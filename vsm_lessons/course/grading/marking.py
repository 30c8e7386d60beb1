"""Marking one notebook. What halts a kernel is left out, and the rest goes on in a fresh one."""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from vsm_lessons.course.grading.kernel import Halted, Kernel, Limits, fresh_kernel
from vsm_lessons.course.grading.paper import Paper
from vsm_lessons.course.grading.plan import Step
from vsm_lessons.support.work import cores, progress

# From the best to the worst. Of several attempts at an exercise, the best counts.
STATUSES = (
    "right",
    "partial",
    "wrong",
    "timeout",
    "crashed",
    "error",
    "unreadable",
    "untried",
    "missing",
)
COURSE_SECONDS = 180  # the least that a statement of the course's own is given: it may train
PATIENCE = 3  # halts, after which only what the answers need is run
NOTEBOOK_FACTOR = 20  # a whole notebook gets this many times the limit of one statement


@dataclass(frozen=True)
class Result:
    status: str
    message: str
    evidence: Mapping[str, str] = field(default_factory=dict)
    mistake: str | None = None
    points: float = 0


NOT_HANDED_IN = Result("missing", "This lesson was not handed in.")
NOT_IN_EDITION = Result("not in edition", "This exercise is newer than your notebook's edition.")


def better(earlier: Result | None, later: Result) -> Result:
    return min(later, earlier or later, key=lambda result: STATUSES.index(result.status))


@dataclass(frozen=True)
class Job:
    paper: Paper
    steps: tuple[Step, ...]
    modules: tuple[tuple[str, bytes], ...] = ()


class Marking:
    """`results` has an entry for each exercise that the notebook holds an attempt at."""

    def __init__(self, job: Job, limits: Limits) -> None:
        self.job, self.limits = job, limits
        self.names = list(job.paper.exercises)
        self.results: dict[str, Result] = {}
        self.notes: dict[str, None] = {}  # in order, and each once
        self._left_out: set[int] = set()  # steps that halted a kernel
        self._checked: set[tuple[str, int]] = set()  # an exercise, and the step it was checked at
        self._halting: set[tuple[str, int]] = set()  # an exercise, and the step that answered it

    def run(self) -> "Marking":
        allowed = NOTEBOOK_FACTOR * self.limits.seconds + COURSE_SECONDS
        self._deadline = time.monotonic() + allowed
        while time.monotonic() < self._deadline:
            with fresh_kernel(self.job.paper.id, self.job.modules, self.limits) as kernel:
                try:
                    self._go_through(kernel)
                    return self
                except Halted:
                    continue
        message = f"The notebook had used up its {allowed:g} s."
        self.notes[message] = None
        self.results = dict.fromkeys(self.names, Result("timeout", message)) | self.results
        return self

    def _go_through(self, kernel: Kernel) -> None:
        """An answer is checked where its cell ends, or where the learner's check stands."""
        steps = self.job.steps
        answered: dict[str, int] = {}
        waiting: set[str] = set()
        for turn, step in enumerate(steps):
            for name in self._run(kernel, turn):
                answered[name] = turn
                waiting.add(name)
            if step.kind == "check" or turn + 1 == len(steps) or steps[turn + 1].cell != step.cell:
                for name in sorted(waiting):
                    self._check(kernel, name, answered[name], turn)
                waiting.clear()
        for name, turn in answered.items():  # once more, as a helper may stand below its user
            self._check(kernel, name, turn, len(steps))

    def _run(self, kernel: Kernel, turn: int) -> list[str]:
        """Gives the exercises that the step answered."""
        step = self.job.steps[turn]
        impatient = len(self._left_out) >= PATIENCE and not (step.needed or step.kind == "import")
        if step.kind == "broken":
            self._fault(step, "error", f"Cell {step.cell} is not valid Python. {step.code}")
        elif step.kind == "install":
            self.notes[f"Cell {step.cell} installs a package, which grading does not do."] = None
        elif (step.needed or step.kind != "check") and not (turn in self._left_out or impatient):
            seconds = self.limits.seconds if step.own else max(self.limits.seconds, COURSE_SECONDS)
            where = f"Cell {step.cell}, at «{step.code.splitlines()[0][:60]}»,"
            try:
                reply = self._ask(kernel, seconds, "run", step.code, step.own)
            except Halted as halt:
                self._left_out.add(turn)
                self._fault(step, halt.status, f"{where} {halt}. That statement was left out.")
                raise
            # A statement that no answer needs may use a name from a cell that was not run.
            if reply["error"] and (step.needed or not reply["error"].startswith("NameError")):
                self._fault(step, "error", f"{where} ended in {reply['error']}")
            return reply["given"]
        return []

    def _check(self, kernel: Kernel, name: str, answered: int, turn: int) -> None:
        earlier = self.results.get(name)
        done = (name, turn) in self._checked or (name, answered) in self._halting
        if done or (earlier and earlier.status == "right"):
            return
        self._checked.add((name, turn))
        try:
            result = Result(**self._ask(kernel, self.limits.seconds, "check", name))
        except Halted as halt:
            self._halting.add((name, answered))
            message = f"The check of {name} {halt}."
            self.results[name] = better(earlier, Result(halt.status, message))
            self.notes[message] = None
            raise
        points = self.job.paper.points[name] if result.status == "right" else 0
        self.results[name] = better(earlier, replace(result, points=points))

    def _ask(self, kernel: Kernel, seconds: float, action: str, *arguments: object) -> Any:
        left = max(1, round(self._deadline - time.monotonic()))
        return kernel.ask(action, *arguments, seconds=min(seconds, left))

    def _fault(self, step: Step, status: str, message: str) -> None:
        self.notes[message] = None
        for name in step.binds.intersection(self.names) if step.own else ():
            self.results[name] = better(self.results.get(name), Result(status, message))


def mark_all(jobs: list[Job], limits: Limits, at_once: int | None = None) -> list[Marking]:
    """An interrupt ends the kernels that are running, without waiting for their time limits."""
    limits = replace(limits, cancelled=Event())
    pool = ThreadPoolExecutor(cores(at_once))
    try:
        done = pool.map(lambda job: Marking(job, limits).run(), jobs)
        return list(progress(done, "Grading", total=len(jobs), unit="notebook"))
    finally:
        limits.cancelled.set()
        pool.shutdown(cancel_futures=True)
