from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from corpus.snapshot import take_snapshot
from corpus.studio import word_play
from corpus.studio.walking import MAX_SYLLABLES, Plan, Visit, new_seed, read_scheme, take_walk
from phonetics.spaces import SpaceName
from phonetics.studio.tint import Tint
from phonetics.studio.walk import Route
from webui.api.answers import Answer, Results, Word
from webui.api.parameters import Source

router = Router(tags=["studio"])

Limit = Annotated[int, Query(ge=1, le=1000)]


@router.get("/arithmetic", response=Results[Word], summary="Words nearest to a sum or an analogy")
def arithmetic(request: HttpRequest, q: str, limit: Limit = 10, rare: bool = True) -> Answer:
    return {"results": word_play.calculate(take_snapshot(), q, limit, rare).matches}


@router.get("/blend", response=Results[Word], summary="The steps from one word to another")
def blend(request: HttpRequest, a: str, b: str, steps: int = 7, rare: bool = False) -> Answer:
    return {"results": word_play.steps_between(take_snapshot(), a, b, steps, rare)}


@router.get("/average", response=Results[Word], summary="The words that a phrase averages to")
def average(request: HttpRequest, q: str, limit: Limit = 10, rare: bool = False) -> Answer:
    return {"results": word_play.average(take_snapshot(), q, limit, rare)}


class Text(Schema):
    text: str


class Tinting(Text):
    toward: str
    strength: float = 0.8
    rare: bool = False
    keep_syllables: bool = False
    keep_rhymes: bool = False


@router.post("/tint", response=Text, summary="A text, tinted with the sound of a word")
def tint(request: HttpRequest, body: Tinting) -> Answer:
    pieces = word_play.tint_text(take_snapshot(), body.text, Tint(**body.dict(exclude={"text"})))
    return {"text": "".join(piece.text for piece in pieces)}


class WalkQuery(Source):
    q: str = Field("", description="Where to start. Without it, the seed chooses.")
    seed: int | None = None
    steps: int = 14
    toward: str = ""
    chance: float = 0
    through: Literal["lines", "words"] = "lines"
    space: SpaceName = "ear"
    syllables: int | None = Field(None, ge=1, le=MAX_SYLLABLES)
    scheme: str = ""


class Walk(Schema):
    seed: int
    lines: list[Visit]


@router.get("/walk", response=Walk, summary="A walk from each line to the nearest unvisited one")
def walk(request: HttpRequest, query: Query[WalkQuery]) -> Answer:
    seed = new_seed() if query.seed is None else query.seed
    route = Route(query.steps, seed, query.chance, read_scheme(query.scheme))
    limits = *query.ids(), query.syllables
    plan = Plan(route, query.q, query.toward, query.through, query.space, *limits)
    return {"seed": seed, "lines": take_walk(take_snapshot(), plan)}
