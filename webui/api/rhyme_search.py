from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import AfterValidator, BaseModel

from corpus.poems.names import poet_id_of
from corpus.search.next_lines import Suggestion, Wanted, rhyming_lines
from corpus.search.rhyming import phrase_rhymes, poets_rhymes, rhymer
from corpus.snapshot import take_snapshot
from phonetics.rhyme.kinds import Kind
from phonetics.rhyme.ranking import RHYMING
from phonetics.rhyme.ranking import Query as RhymeQuery
from webui.api.answers import Answer, Arpabet, Results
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


class Rhyme(BaseModel, from_attributes=True):
    word: str
    kind: Kind
    score: Annotated[float, AfterValidator(lambda score: round(score, 6))]
    phones: Arpabet
    times_rhymed: int = Field(description="With the query's last word, by the corpus's poets")


class Mosaic(BaseModel, from_attributes=True):
    text: str
    phones: Arpabet


@router.get("/rhymes", response=Results[Rhyme], summary="Words that rhyme with the query")
def get_rhymes(request: HttpRequest, search: Query[RhymeSearch]) -> Answer:
    snapshot = take_snapshot()
    spoken, filters = snapshot.pronouncer.pronounce(search.q), search.filters()
    kinds = [search.kind] if search.kind else RHYMING
    if poet_id := poet_id_of(search.poet):
        found = poets_rhymes(snapshot, spoken, poet_id, search.limit, kinds, filters)
    else:
        found = rhymer(snapshot).rhymes(RhymeQuery.of(spoken), search.limit, kinds, filters)
    return {"results": found}


@router.get(
    "/phrase-rhymes", response=Results[Mosaic], summary="Pairs of words that rhyme with the query"
)
def get_phrase_rhymes(request: HttpRequest, search: Query[Search]) -> Answer:
    snapshot = take_snapshot()
    query = RhymeQuery.of(snapshot.pronouncer.pronounce(search.q))
    return {"results": phrase_rhymes(snapshot, query, search.limit, search.offensive)}


@router.get(
    "/next-line", response=Results[Suggestion], summary="Lines of verse that could follow the query"
)
def get_next_line(request: HttpRequest, search: Query[NextLineSearch]) -> Answer:
    snapshot = take_snapshot()
    wanted = Wanted(snapshot.pronouncer.pronounce(search.q), search.syllables, (), search.offensive)
    return {"results": rhyming_lines(snapshot, wanted, search.limit)}
