"""The detector's opinion of the stored stanzas."""

from collections.abc import Sequence

from corpus.models import Stanza
from phonetics.pronouncer import Utterance
from phonetics.schemes.detector import detect
from phonetics.schemes.suspicion import suspect

SUGGESTION_FIELDS = ("suggested", "suspicion", "reasons")

SpokenStanza = tuple[Stanza, Sequence[Utterance]]


def suggest(poems: Sequence[Sequence[SpokenStanza]]) -> None:
    """Set the SUGGESTION_FIELDS of whole poems' stanzas, without saving them."""
    detections = detect([[lines for _, lines in poem] for poem in poems])
    for poem, detection in zip(poems, detections, strict=True):
        for (stanza, _), heard in zip(poem, detection.stanzas, strict=True):
            suspicion = suspect(heard, tuple(stanza.scheme))
            stanza.suggested, stanza.suspicion = list(heard.scheme), suspicion.score
            stanza.reasons = {}
            for reason in suspicion.reasons:
                stanza.reasons.setdefault(reason.code, []).append(reason.sentence)
