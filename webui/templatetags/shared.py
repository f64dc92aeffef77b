"""The tags and filters that every template has, beside those for links."""

from collections.abc import Iterable

from django import template

from corpus.program import command
from corpus.status import recent_failures
from phonetics.ipa import to_ipa
from phonetics.phones import Phones, stresses
from phonetics.syllables import syllables

register = template.Library()
register.simple_tag(command)
register.simple_tag(recent_failures)
register.filter("ipa", to_ipa)
register.filter(syllables)
register.filter(stresses)


@register.filter
def arpabet(readings: Iterable[Phones]) -> str:
    """Several readings, as a curator types them."""
    return ", ".join(map(" ".join, readings))
