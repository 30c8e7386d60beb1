"""The site's HTML."""

from vsm_lessons.support.templates import Templates

render = Templates("vsm_lessons.publishing.site").render
