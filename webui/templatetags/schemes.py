import re
from collections.abc import Sequence

from django import template

from phonetics.schemes.notation import canonical, format_scheme

register = template.Library()
register.filter("written", format_scheme)


@register.filter
def typed(scheme: Sequence[str]) -> str:
    """As a form takes it: a file's own labels, such as `x`, could be read as something else."""
    return format_scheme(canonical(scheme))


@register.filter
def without_source_line(problem: str) -> str:
    """An import's warning starts with a line of its file, which means nothing beside the poem."""
    return re.sub(r"^Line \d+: ", "", problem)
