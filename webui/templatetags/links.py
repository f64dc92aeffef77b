"""The links that a page has by the dozen, which a template is several times slower to write."""

from functools import cache
from html import escape
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from phonetics.rhyme.ranking import Rhyme

register = template.Library()
_address = cache(reverse)


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, name: str, label: str, query: str = "") -> SafeString:
    address, request = _address(name), context.get("request")
    current = ' aria-current="page"' if request and request.path == address else ""
    return _link(f"{address}?q={_quoted(query)}" if query else address, label, current)


@register.simple_tag(takes_context=True)
def search_link(context: template.Context, text: str) -> SafeString:
    """To the same search, with the same options, for another text."""
    return _link(context["search_for"] + _quoted(text), text)


@register.simple_tag(takes_context=True)
def score_link(context: template.Context, text: str, score: float) -> SafeString:
    """To the comparison of a result with the query."""
    percent, name = round(100 * score), escape(text)
    return _link(
        f"{_address('compare')}?a={_quoted(context['q'])}&b={_quoted(text)}",
        str(percent),
        f' class="why" title="Why {name}?" aria-label="Score {percent}. Compare with {name}"',
    )


@register.filter
def rhyme_link(rhyme: Rhyme) -> SafeString:
    return _link(
        f"?q={_quoted(rhyme.word)}", rhyme.word, ' class="used"' * bool(rhyme.times_rhymed)
    )


@register.filter
def rhyme_links(homophones: list[Rhyme]) -> SafeString:
    return SafeString('<span class="or"> / </span>'.join(map(rhyme_link, homophones)))


def _link(address: str, label: str, attributes: str = "") -> SafeString:
    return SafeString(f'<a href="{escape(address)}"{attributes}>{escape(label)}</a>')


def _quoted(text: str) -> str:
    return quote(text, safe="")
