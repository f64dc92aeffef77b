from dataclasses import dataclass
from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router

from corpus.reviewing.queue import Queue, Reason, Status, why, with_lines
from webui.api.answers import Answer, Results
from webui.api.parameters import Source

router = Router(tags=["schemes"])


class Narrowing(Source):
    order: Literal["suspicion"] = "suspicion"
    limit: int = Field(20, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)
    status: Status = Field("open", description="`open` is unreviewed or disputed")
    reason: Reason | None = None


@dataclass
class QueuedStanza:
    id: int
    poet: str
    poet_id: int
    poem: str
    lines: list[str]
    scheme: list[str]
    imported: list[str]
    suggested: list[str]
    status: str
    suspicion: float
    reasons: list[str]


@router.get(
    "/stanzas", response=Results[QueuedStanza], summary="The curators’ queue, most suspect first"
)
def get_stanzas(request: HttpRequest, query: Query[Narrowing]) -> Answer:
    """`scheme` is the imported one or the curators’, and may be empty. `suggested` is the
    detector’s, and no person’s."""
    queue = Queue(*query.ids(), query.status, query.reason)
    page = queue.stanzas()[query.offset : query.offset + query.limit]
    results = [
        QueuedStanza(
            id=stanza.pk,
            poet=stanza.poem.poet.name,
            poet_id=stanza.poem.poet_id,
            poem=stanza.poem.title,
            lines=lines,
            scheme=stanza.scheme,
            imported=stanza.imported_scheme,
            suggested=stanza.suggested,
            status=stanza.status,
            suspicion=stanza.suspicion,
            reasons=why(stanza),
        )
        for stanza, lines in with_lines(page)
    ]
    return {"results": results}
