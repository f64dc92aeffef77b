"""Show phones in a template."""

from collections.abc import Iterable

from django import template

from phonetics.ipa import to_ipa
from phonetics.phones import Phones, stresses
from phonetics.syllables import syllables

register = template.Library()
register.filter("ipa", to_ipa)
register.filter(syllables)
register.filter(stresses)


@register.filter
def arpabet(readings: Iterable[Phones]) -> str:
    """Several readings, as a curator types them."""
    return ", ".join(map(" ".join, readings))
