from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corpus.search.phrases import similar_phrases
from corpus.search.rhyming import rhymer
from corpus.search.similar_lines import similar_lines
from corpus.search.similar_words import similar_words
from corpus.setup import lacks_chicago
from corpus.snapshot import take_snapshot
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
    snapshot, typed = take_snapshot(), request.GET.get("q", "")
    asked = {page: typed.strip() or example for page, example in EXAMPLES.items()}

    def taste() -> Context:
        said = {page: snapshot.pronouncer.pronounce(query) for page, query in asked.items()}
        return {
            "words": similar_words(snapshot, said["words"], 9),
            "rhymes": rhymer(snapshot).rhymes(Query.of(said["rhymes"]), 9),
            "phrases": similar_phrases(snapshot, said["phrases"], 5),
            "lines": similar_lines(snapshot, said["lines"], 3),
        }

    return answer(
        request,
        "search/home.html",
        taste,
        q=typed,
        asked=asked,
        completions=completed(snapshot, typed),
        lacks_chicago=lacks_chicago(),
        pronouncer=snapshot.pronouncer,
    )
