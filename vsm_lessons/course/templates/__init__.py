"""The HTML of the course's map."""

from vsm_lessons.support.templates import Templates

render = Templates("vsm_lessons.course").render
