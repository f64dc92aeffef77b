from dataclasses import asdict
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from corpus.index.scopes import Scope
from corpus.search.comparing import compare
from corpus.search.lines import By, LineMatch, similar_lines
from corpus.search.phrases import similar_phrases
from corpus.search.words import WordMatch, completions, paper_words, similar_words
from corpus.snapshot import take_snapshot
from phonetics.rhyme.kinds import Kind
from phonetics.similarity.comparison import Column
from phonetics.similarity.edit_costs import Lean
from webui.api.parameters import MetreFilters, Search, Source, WordFilters

router = Router(tags=["search"])

Answer = dict[str, Any]


class WordSearch(WordFilters):
    lean: Lean = Field("", description="The part of the sound that matters most")
    ranking: Literal["ear", "paper"] = Field("ear", description="`paper` is Parrish's plain cosine")


class LineSearch(Source, Search):
    by: By = "whole"
    syllables: int | None = Field(None, ge=1, le=1000)


class Prefix(Schema):
    q: str
    limit: int = Field(10, ge=1, le=1000)


# These are pydantic's own models, which check a list of results several times faster than ninja's.
class Word(BaseModel):
    word: str
    phones: str
    score: float


class Words(BaseModel):
    results: list[Word]


class Phrase(BaseModel):
    text: str
    phones: str
    score: float


class Phrases(BaseModel):
    results: list[Phrase]


class Lines(BaseModel):
    results: list[LineMatch]


class Compared(BaseModel):
    similarity: float = Field(description="By sound alone, from 0 to 1")
    paper_cosine: float
    rhyme: Kind
    alignment: list[Column] = Field(description="Phone against phone. A gap is an empty string.")


@router.get("/words", response=Words, summary="Single words that sound like the query")
def get_words(request: HttpRequest, search: Query[WordSearch]) -> Answer:
    snapshot = take_snapshot()
    spoken = snapshot.pronouncer.pronounce(search.q)
    if search.ranking == "paper":
        return _words(paper_words(snapshot, spoken, search.limit, search.filters()))
    return _words(similar_words(snapshot, spoken, search.limit, search.filters(), search.lean))


@router.get("/phrases", response=Phrases, summary="Runs of words that sound like the query")
def get_phrases(request: HttpRequest, search: Query[MetreFilters]) -> Answer:
    snapshot = take_snapshot()
    found = similar_phrases(
        snapshot, snapshot.pronouncer.pronounce(search.q), search.limit, search.filters()
    )
    return {"results": [asdict(phrase) | {"phones": " ".join(phrase.phones)} for phrase in found]}


@router.get(
    "/lines", response=Lines, summary="Lines of verse that sound like the query, or hold it"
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


@router.get("/complete", response=Words, summary="The most familiar words that start so")
def get_completions(request: HttpRequest, typed: Query[Prefix]) -> Answer:
    return _words(completions(take_snapshot(), typed.q, typed.limit))


def _words(matches: list[WordMatch]) -> Answer:
    rows = [{"word": m.word, "phones": " ".join(m.phones), "score": m.score} for m in matches]
    return {"results": rows}
