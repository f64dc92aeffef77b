from django.http import HttpRequest
from ninja import Field, Router, Schema
from pydantic import BaseModel

from corpus.poems.analysis import HeardLine, HeardStanza, hear_text
from corpus.snapshot import take_snapshot
from phonetics.schemes.notation import Scheme
from phonetics.studio.footprint import FAMILIES
from phonetics.verse.devices import Device
from phonetics.verse.scansion import metres

router = Router(tags=["schemes"])


class Poem(Schema):
    text: str = Field(description="Blank lines part its stanzas. It may have a title and labels")


class Metre(BaseModel):
    foot: str = Field(description="iambic, trochaic, anapestic or dactylic")
    feet: int | list[int] = Field(description="A list, which repeats, where lines differ in length")


class Fault(BaseModel):
    start: int = Field(description="Of the word at which the line goes wrong, in its text")
    end: int
    reason: str


class ScannedLine(BaseModel):
    text: str
    syllables: int = Field(description="In each word's usual reading, like `stresses`")
    stresses: str
    scansion: str = Field(description="+ or - for each syllable as it is spoken in this poem")
    beats: str = Field(description="For each: + strong position, - weak, ~ slurred and not counted")
    spans: list[tuple[int, int]] = Field(description="Where each starts and ends in the text")
    feet: list[str] = Field(description="The scansion of the counted syllables, foot by foot")
    variations: list[str] = Field(description="Such as inversion, spondee and feminine ending")
    fault: Fault | None = Field(description="How it breaks the metre, if it does")


class EchoingWord(BaseModel):
    line: int = Field(description="Of the stanza, from 0")
    start: int
    text: str


class Echo(BaseModel):
    device: Device
    sound: str
    words: list[EchoingWord]


class AnalysedStanza(BaseModel):
    scheme: Scheme
    poem_scheme: Scheme = Field(description="In labels that hold across the poem")
    form: str
    metre: Metre | None
    lines: list[ScannedLine]
    echoes: list[Echo]


class LikePoet(BaseModel):
    poet: str
    likeness: float


class LeftOut(BaseModel):
    line: int = Field(description="Of the text, from 1")
    message: str


class Analysis(BaseModel):
    title: str
    poet: str
    left_out: list[LeftOut] = Field(description="Labels, dates and other lines that are no verse")
    stanzas: list[AnalysedStanza]
    form: str
    metre: Metre | None = Field(description="Null for free verse")
    unspoken: list[str]
    focus: float | None = Field(
        description="The share of the poets' passages that are more diffuse"
    )
    footprint: dict[str, float] = Field(description="Each family's share of the phones")
    poets: list[LikePoet]


@router.post(
    "/analyze",
    response=Analysis,
    summary="A poem's scheme, form, metre, scansion, echoes, focus and footprint",
)
def analyze(request: HttpRequest, body: Poem) -> Analysis:
    hearing = hear_text(take_snapshot(), body.text)
    (poem,), comparison = hearing.poems, hearing.comparison
    assert comparison and poem.typed
    return Analysis(
        title=poem.typed.title,
        poet=poem.typed.poet,
        left_out=[LeftOut(line=found.line, message=found.message) for found in poem.typed.problems],
        stanzas=list(map(_stanza, poem.stanzas)),
        form=poem.form,
        metre=_metre(poem.metre),
        unspoken=poem.unspoken,
        focus=comparison.focus_rank,
        footprint=dict(zip(FAMILIES, comparison.footprint.shares.round(4).tolist(), strict=True)),
        poets=[
            LikePoet(poet=peer.poet.name, likeness=round(peer.likeness, 3))
            for peer in comparison.peers
        ],
    )


def _stanza(stanza: HeardStanza) -> AnalysedStanza:
    return AnalysedStanza(
        scheme=stanza.scheme,
        poem_scheme=stanza.poem_scheme,
        form=stanza.form,
        metre=_metre(stanza.metre),
        lines=[_line(line) for line in stanza.lines],
        echoes=[
            Echo(
                device=echo.device,
                sound=" ".join(echo.sound),
                words=[
                    EchoingWord(line=line, start=word.start, text=word.text)
                    for line, at in echo.places
                    for word in [stanza.lines[line].spoken.words[at]]
                ],
            )
            for echo in stanza.echoes
        ],
    )


def _line(line: HeardLine) -> ScannedLine:
    scansion, fault = line.scansion, line.scansion.fault
    return ScannedLine(
        text=line.text,
        syllables=line.spoken.syllables,
        stresses=line.spoken.stresses,
        scansion=scansion.stresses,
        beats=scansion.beats,
        spans=scansion.spans,
        feet=scansion.feet,
        variations=scansion.variations,
        fault=Fault(start=fault.word.start, end=fault.word.end, reason=fault.reason)
        if fault
        else None,
    )


def _metre(metre: metres.Metre | None) -> Metre | None:
    if metre is None:
        return None
    return Metre(foot=metre.foot, feet=list(metre.feet) if len(metre.feet) > 1 else metre.feet[0])
