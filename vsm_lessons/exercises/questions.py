"""Predict-first questions: commit to an answer, then read why each option is right or wrong."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import ipywidgets as widgets
from markupsafe import Markup

from vsm_lessons.exercises.feedback import box, prose
from vsm_lessons.exercises.templates import render
from vsm_lessons.explorers.page import Styling


@dataclass(frozen=True)
class Question:
    """`options` maps each option, in plain text, to its reason. `answer` counts from 0."""

    name: str
    prompt: str
    options: Mapping[str, str]
    answer: int

    def explain(self, chosen: int) -> Markup:
        """The reason for the chosen option, and then the reasons for the others."""
        reasons = [prose(reason) for reason in self.options.values()]
        body = render(
            "reasons.html", options=self.options, reasons=reasons, chosen=chosen, answer=self.answer
        )
        return box("right", body) if chosen == self.answer else box("wrong", body, "✗ Not quite.")


class QuestionBox(widgets.VBox):
    def __init__(self, question: Question, on_answer: Callable[[str], Markup]) -> None:
        self.question, self.on_answer = question, on_answer
        self.options = widgets.RadioButtons(options=list(question.options), value=None)
        self.button = widgets.Button(description="Check my prediction", layout={"width": "12em"})
        self.reply = widgets.HTML().add_class("vsm-prose")
        prompt = Markup('<div class="vsm-prose"><b>Predict.</b> {}</div>')
        heading = widgets.HTML(prompt.format(prose(question.prompt)))
        super().__init__([heading, self.options, self.button, self.reply, Styling()])
        self.add_class("vsm-question")
        self.button.on_click(lambda _: self._answer())

    def __repr__(self) -> str:
        return f"Predict: {self.question.prompt} (run this cell to answer)"

    def recall(self, option: str | None) -> None:
        """Show a prediction that was made earlier. None if it is not known which that was."""
        self.options.value = option
        if option is None:
            self._say(Markup("You have answered this before. Choose again to read the reasons."))
        else:
            self._say(self.question.explain(self.options.index))

    def _answer(self) -> None:
        if self.options.index is None:
            self._say(Markup("Choose an option first. A guess is fine."))
        else:
            self._say(
                self.question.explain(self.options.index) + self.on_answer(self.options.value)
            )

    def _say(self, reply: Markup) -> None:
        self.reply.value = Markup('<div class="vsm-prose">{}</div>').format(reply)
