from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.search.lines import similar_lines
from corpus.search.phrases import similar_phrases
from corpus.search.rhyming import rhymer
from corpus.search.words import similar_words
from corpus.setup import lacks_chicago
from corpus.snapshot import snapshot
from phonetics.errors import InputError
from phonetics.rhyme.ranking import Query
from webui.search.running import Context, answer, completed

EXAMPLES = {
    "words": "whisper",
    "rhymes": "fire",
    "phrases": "four candles",
    "lines": "the moon upon the sea",
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """A taste of each search: for the examples, until something is typed."""
    now, typed = snapshot(), request.GET.get("q", "")
    asked = {page: typed.strip() or example for page, example in EXAMPLES.items()}
    context: Context = {"q": typed, "asked": asked, "completions": completed(now, typed)}
    context |= {"lacks_chicago": lacks_chicago(), "pronouncer": now.pronouncer}
    try:
        said = {page: now.pronouncer.pronounce(query) for page, query in asked.items()}
        context["words"] = similar_words(now, said["words"], 9)
        context["rhymes"] = rhymer(now).rhymes(Query.of(said["rhymes"]), 9)
        context["phrases"] = similar_phrases(now, said["phrases"], 5)
        context["lines"] = similar_lines(now, said["lines"], 3)
    except InputError as error:
        context["problem"] = str(error)
    return answer(request, "search/home.html", context)
