"""The HTML of the pages that `vsm grade` writes."""

from vsm_lessons.support.templates import Templates

render = Templates("vsm_lessons.grading").render
