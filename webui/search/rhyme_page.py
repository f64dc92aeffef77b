from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.poems.names import poet_id_of
from corpus.search.rhyming import couplets, phrase_rhymes, poets_partners, rhymer
from corpus.snapshot import Snapshot
from phonetics.phones import Phones
from phonetics.rhyme.kinds import Kind, homophone_key
from phonetics.rhyme.ranking import Query, Rhyme
from phonetics.verse.line import SpokenLine
from webui.answering import Context
from webui.search.forms import VIEWS, RhymeForm
from webui.search.running import search_page

WORDS, MORE_WORDS = 70, 600
FEW_RHYMES = 8  # with fewer perfect ones, phrases are offered too
PHRASES, COUPLETS = 40, 30
TASTE = 12  # of the phrases and of the poets' words, on the first view

TITLES: dict[Kind, str] = {
    "perfect": "Perfect rhymes",
    "near": "Near rhymes",
    "assonant": "Assonance: the same stressed vowel",
    "consonant": "Consonance: the same consonants after another vowel",
    "identical": "Homophones",
}


@dataclass(frozen=True)
class Section:
    title: str
    rhymes: list[Rhyme]

    @property
    def by_syllables(self) -> list[tuple[int, list[list[Rhyme]]]]:
        """For each length, its sounds; for each sound, its spellings."""
        lengths: dict[int, dict[Phones, list[Rhyme]]] = defaultdict(lambda: defaultdict(list))
        for rhyme in self.rhymes:
            lengths[rhyme.syllables][homophone_key(rhyme.phones)].append(rhyme)
        return [(length, list(sounds.values())) for length, sounds in sorted(lengths.items())]


@require_safe
def rhymes(request: HttpRequest) -> HttpResponse:
    form = RhymeForm(request.GET)

    def find(snapshot: Snapshot, spoken: SpokenLine) -> Context:
        show, offensive = form.cleaned_data["show"], form.cleaned_data["offensive"]
        if show == "poets":
            return _poets(spoken.words[-1].key, form.cleaned_data)
        if show == "phrases":
            found = phrase_rhymes(snapshot, Query.of(spoken), PHRASES, offensive)
            return {"phrases": found, "table": (["phrase"], [[phrase.text] for phrase in found])}
        return _words(snapshot, spoken, form)

    show = request.GET.get("show", "")
    return search_page(request, "rhymes/rhymes.html", form, find, views=VIEWS, show=show)


def _words(snapshot: Snapshot, spoken: SpokenLine, form: RhymeForm) -> Context:
    show, filters = form.cleaned_data["show"], form.filters()
    query, limit = Query.of(spoken), MORE_WORDS if form.cleaned_data["more"] else WORDS
    if show == "best":
        best = rhymer(snapshot).rhymes(query, limit, filters=filters)
        return {"best": best, "has_more": len(best) == WORDS, "table": _table(best)}
    kinds: list[Kind] = [show] if show else ["perfect", "near"]
    found = [rhymer(snapshot).rhymes(query, limit, [kind], filters) for kind in kinds]
    wants_all = limit == MORE_WORDS or filters.rare or not rhymer(snapshot).is_modern(query.word)
    shown = (
        found if wants_all else [[r for r in each if not r.is_obscure] or each for each in found]
    )
    sections = [Section(TITLES[kind], each) for kind, each in zip(kinds, shown, strict=True)]
    context: Context = {
        "sections": sections,
        "has_more": shown != found or WORDS in map(len, found),
    }
    context["table"] = _table(rhyme for section in sections for rhyme in section.rhymes)
    if not show and not filters.narrow:
        word = spoken.words[-1].key
        context["partners"] = partners = poets_partners(word, None, filters.offensive)[:TASTE]
        first = [partner for partner, _ in partners[:3]]
        context["couplets"] = couplets(word, first, 1, None, filters.offensive)
        if sum(rhyme.zipf >= 3 for rhyme in sections[0].rhymes) < FEW_RHYMES:
            context["phrases"] = phrase_rhymes(snapshot, query, TASTE, filters.offensive)
    return context


def _table(found: Iterable[Rhyme]) -> tuple[list[str], list[list[object]]]:
    rows = [[r.word, r.kind, r.syllables, " ".join(r.phones), r.times_rhymed] for r in found]
    return ["word", "kind", "syllables", "phones", "times rhymed"], rows


def _poets(word: str, given: dict[str, Any]) -> Context:
    poet_id = poet_id_of(given["poet"])
    partners = poets_partners(word, poet_id, given["offensive"])
    if given["partner"]:
        chosen, each = [given["partner"]], COUPLETS
    else:
        chosen, each = [partner for partner, _ in partners[:COUPLETS]], 1
    found = couplets(word, chosen, each, poet_id, given["offensive"])
    table = ["word", "times rhymed"], partners
    return {"partners": partners, "couplets": found, "partner": given["partner"], "table": table}
