from django import template

from corpus import status
from corpus.models import Job

register = template.Library()


@register.simple_tag
def recent_failures() -> list[Job]:
    return status.recent_failures()
