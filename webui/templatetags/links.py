"""The links that a page has by the dozen, which a template is several times slower to write."""

from functools import cache
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from phonetics.caching import remember
from phonetics.ipa import to_ipa
from phonetics.lexicon import WordMatch
from phonetics.phones import Phones
from phonetics.rhyme.ranking import Rhyme

register = template.Library()
_address = cache(reverse)
_OR = '<span class="or"> / </span>'


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, name: str, label: str, query: str = "") -> SafeString:
    address, request = _address(name), context.get("request")
    is_current = request and request.path == address
    link = '<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>'
    return format_html(link, f"{address}?q={_quoted(query)}" if query else address, label)


@register.simple_tag(takes_context=True)
def as_query(context: template.Context, text: str, phones: Phones = ()) -> str:
    """A result as it stands in an address, in the reading that matched."""
    return _quoted(context["pronouncer"].as_query(text, phones) if phones else text)


@register.simple_tag(takes_context=True)
def search_link(context: template.Context, text: str, phones: Phones) -> SafeString:
    """To the same search, with the same options, for a result."""
    address = context["search_for"] + as_query(context, text, phones)
    return format_html('<a href="{}">{}</a>', address, text)


@register.simple_tag(takes_context=True)
def score_link(
    context: template.Context, text: str, score: float, phones: Phones = ()
) -> SafeString:
    """To the comparison of a result with the query."""
    return format_html(
        '<a href="{0}" class="why" title="Why {1}?" '
        'aria-label="Score {2}. Compare with {1}">{2}</a>',
        f"{_address('compare')}?a={_quoted(context['q'])}&b={as_query(context, text, phones)}",
        text,
        round(100 * score),
    )


@register.simple_tag(takes_context=True)
def word_entry(context: template.Context, match: WordMatch, homophones: list[str]) -> SafeString:
    """A word that sounds like the query: its spellings, its sound and its score."""
    spellings = search_link(context, match.word, match.phones)
    for word in homophones:
        link = search_link(context, word, match.phones)
        spellings += format_html(', <span class="homophone">{}</span>', link)
    score = score_link(context, match.word, match.score, match.phones)
    entry = '<span>{} <span class="ipa">{}</span></span> {}'
    return format_html(entry, spellings, to_ipa(match.phones), score)


@register.simple_tag(takes_context=True)
def rhyme_link(context: template.Context, rhyme: Rhyme) -> SafeString:
    link = '<a href="?q={}" class="used">{}</a>' if rhyme.times_rhymed else '<a href="?q={}">{}</a>'
    return format_html(link, as_query(context, rhyme.word, rhyme.phones), rhyme.word)


@register.simple_tag(takes_context=True)
def rhyme_links(context: template.Context, homophones: list[Rhyme]) -> SafeString:
    return mark_safe(_OR.join(rhyme_link(context, rhyme) for rhyme in homophones))


@remember(megabytes=2)
def _quoted(text: str) -> str:
    return quote(text, safe="")
