from django.http import HttpRequest
from ninja import Field, Router, Schema

from corpus.snapshot import take_snapshot
from phonetics.ipa import to_ipa
from phonetics.phones import stresses
from phonetics.syllables import syllables
from phonetics.verse.line import Source, Word

router = Router(tags=["search"])


class PronouncedWord(Schema):
    text: str
    phones: str
    source: Source
    alternatives: list[str] = Field(description="Its other readings, in ARPAbet")
    ipa: str
    syllables: list[str]
    stress: str = Field(description="A digit a syllable: 1 primary, 2 secondary, 0 none")
    start: int = Field(description="Where it starts in `q`, in Unicode code points")


class Pronounced(Schema):
    words: list[PronouncedWord]
    unspoken: list[str] = Field(description="What could not be pronounced")


@router.get("/pronounce", response=Pronounced, summary="The sounds of each word of a text")
def pronounce(request: HttpRequest, q: str) -> Pronounced:
    spoken = take_snapshot().pronouncer.pronounce(q)
    return Pronounced(words=list(map(_shown, spoken.words)), unspoken=list(spoken.unspoken))


def _shown(word: Word) -> PronouncedWord:
    return PronouncedWord(
        text=word.text,
        phones=" ".join(word.phones),
        source=word.source,
        alternatives=[" ".join(phones) for phones in word.readings[1:]],
        ipa=to_ipa(word.phones),
        syllables=[" ".join(syllable) for syllable in syllables(word.phones)],
        stress=stresses(word.phones),
        start=word.start,
    )
