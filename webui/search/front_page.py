from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.search.lines import similar_lines
from corpus.search.phrases import similar_phrases
from corpus.search.rhyming import rhymer
from corpus.search.words import similar_words
from corpus.setup import lacks_chicago
from corpus.snapshot import snapshot
from phonetics.rhyme.ranking import Query
from webui.answering import Context, answer
from webui.search.running import completed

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

    def taste() -> Context:
        said = {page: now.pronouncer.pronounce(query) for page, query in asked.items()}
        return {
            "words": similar_words(now, said["words"], 9),
            "rhymes": rhymer(now).rhymes(Query.of(said["rhymes"]), 9),
            "phrases": similar_phrases(now, said["phrases"], 5),
            "lines": similar_lines(now, said["lines"], 3),
        }

    return answer(
        request,
        "search/home.html",
        taste,
        q=typed,
        asked=asked,
        completions=completed(now, typed),
        lacks_chicago=lacks_chicago(),
        pronouncer=now.pronouncer,
    )
