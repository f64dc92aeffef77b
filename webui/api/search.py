from dataclasses import asdict
from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from corpus.index.scopes import Scope
from corpus.search.comparing import compare
from corpus.search.phrases import similar_phrases
from corpus.search.similar_lines import By, LineMatch, similar_lines
from corpus.search.similar_words import completions, paper_words, similar_words
from corpus.snapshot import take_snapshot
from phonetics.rhyme.kinds import Kind
from phonetics.similarity.comparison import Column
from phonetics.similarity.edit_costs import Lean
from webui.api.answers import Answer, Arpabet, Results, Word
from webui.api.parameters import MetreFilters, Search, Source, WordFilters

router = Router(tags=["search"])


class WordSearch(WordFilters):
    lean: Lean = Field("", description="The part of the sound that matters most")
    ranking: Literal["ear", "paper"] = Field("ear", description="`paper` is Parrish's plain cosine")


class LineSearch(Source, Search):
    by: By = "whole"
    syllables: int | None = Field(None, ge=1, le=1000)


class Prefix(Schema):
    q: str
    limit: int = Field(10, ge=1, le=1000)


class Phrase(BaseModel, from_attributes=True):
    text: str
    phones: Arpabet
    score: float


class Compared(BaseModel):
    similarity: float = Field(description="By sound alone, from 0 to 1")
    paper_cosine: float
    rhyme: Kind
    alignment: list[Column] = Field(description="Phone against phone. A gap is an empty string.")


@router.get("/words", response=Results[Word], summary="Single words that sound like the query")
def get_words(request: HttpRequest, search: Query[WordSearch]) -> Answer:
    snapshot = take_snapshot()
    spoken, filters = snapshot.pronouncer.pronounce(search.q), search.filters()
    if search.ranking == "paper":
        return {"results": paper_words(snapshot, spoken, search.limit, filters)}
    return {"results": similar_words(snapshot, spoken, search.limit, filters, search.lean)}


@router.get("/phrases", response=Results[Phrase], summary="Runs of words that sound like the query")
def get_phrases(request: HttpRequest, search: Query[MetreFilters]) -> Answer:
    snapshot = take_snapshot()
    spoken = snapshot.pronouncer.pronounce(search.q)
    return {"results": similar_phrases(snapshot, spoken, search.limit, search.filters())}


@router.get(
    "/lines",
    response=Results[LineMatch],
    summary="Lines of verse that sound like the query, or hold it",
)
def get_lines(request: HttpRequest, search: Query[LineSearch]) -> Answer:
    snapshot = take_snapshot()
    spoken = snapshot.pronouncer.pronounce(search.q)
    scope = Scope(*search.ids(), search.syllables)
    found = similar_lines(snapshot, spoken, search.limit, search.by, scope, search.offensive)
    return {"results": found}


@router.get("/compare", response=Compared, summary="How alike two words or lines sound, and why")
def get_comparison(request: HttpRequest, a: str, b: str) -> Answer:
    snapshot = take_snapshot()
    found = compare(snapshot, snapshot.pronouncer.pronounce(a), snapshot.pronouncer.pronounce(b))
    return asdict(found) | {"alignment": found.columns}


@router.get("/complete", response=Results[Word], summary="The most familiar words that start so")
def get_completions(request: HttpRequest, typed: Query[Prefix]) -> Answer:
    return {"results": completions(take_snapshot(), typed.q, typed.limit)}
