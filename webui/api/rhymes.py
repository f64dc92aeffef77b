from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import BaseModel

from corpus.poems.names import poet_id_of
from corpus.search.next_lines import Suggestion, Wanted, rhyming_lines
from corpus.search.rhyming import phrase_rhymes, poets_rhymes, rhymer
from corpus.snapshot import take_snapshot
from phonetics.rhyme.kinds import Kind
from phonetics.rhyme.ranking import RHYMING
from phonetics.rhyme.ranking import Query as RhymeQuery
from webui.api.parameters import Search, WordFilters

router = Router(tags=["rhyme"])


class RhymeSearch(WordFilters):
    limit: int = Field(30, ge=1, le=1000)
    kind: Literal["", "identical", "perfect", "near", "assonant", "consonant"] = Field(
        "", description="Only rhymes of this kind"
    )
    poet: str = Field("", description="Only this poet's rhymes: a name, a part of one, or an id")


class NextLineSearch(Search):
    limit: int = Field(10, ge=1, le=1000)
    syllables: int | None = Field(None, ge=1, le=1000, description="If not as many as the query's")


class Rhyme(BaseModel):
    word: str
    kind: Kind
    score: float
    phones: str
    times_rhymed: int = Field(description="With the query's last word, by the corpus's poets")


class Rhymes(BaseModel):
    results: list[Rhyme]


class Mosaic(BaseModel):
    text: str
    phones: str


class Mosaics(BaseModel):
    results: list[Mosaic]


class NextLines(BaseModel):
    results: list[Suggestion]


@router.get("/rhymes", response=Rhymes, summary="Words that rhyme with the query")
def get_rhymes(request: HttpRequest, search: Query[RhymeSearch]) -> dict[str, Any]:
    snapshot = take_snapshot()
    spoken, filters = snapshot.pronouncer.pronounce(search.q), search.filters()
    kinds = [search.kind] if search.kind else RHYMING
    if poet_id := poet_id_of(search.poet):
        found = poets_rhymes(snapshot, spoken, poet_id, search.limit, kinds, filters)
    else:
        found = rhymer(snapshot).rhymes(RhymeQuery.of(spoken), search.limit, kinds, filters)
    return {
        "results": [
            {
                "word": rhyme.word,
                "kind": rhyme.kind,
                "score": round(rhyme.score, 6),
                "phones": " ".join(rhyme.phones),
                "times_rhymed": rhyme.times_rhymed,
            }
            for rhyme in found
        ]
    }


@router.get("/phrase-rhymes", response=Mosaics, summary="Pairs of words that rhyme with the query")
def get_phrase_rhymes(request: HttpRequest, search: Query[Search]) -> dict[str, Any]:
    snapshot = take_snapshot()
    query = RhymeQuery.of(snapshot.pronouncer.pronounce(search.q))
    found = phrase_rhymes(snapshot, query, search.limit, search.offensive)
    return {"results": [{"text": each.text, "phones": " ".join(each.phones)} for each in found]}


@router.get("/next-line", response=NextLines, summary="Lines of verse that could follow the query")
def get_next_line(request: HttpRequest, search: Query[NextLineSearch]) -> dict[str, Any]:
    snapshot = take_snapshot()
    wanted = Wanted(snapshot.pronouncer.pronounce(search.q), search.syllables, (), search.offensive)
    return {"results": rhyming_lines(snapshot, wanted, search.limit)}
