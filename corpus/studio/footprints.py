"""A poem's or a poet's sound, beside samples of the corpus's poets."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet, Sum

from corpus.models import Line, Poem, Poet
from corpus.process_cache import keep_latest
from corpus.snapshot import Index, Snapshot
from phonetics.phones import Sound
from phonetics.studio.footprint import PASSAGE_LINES, Footprint, focus_rank, footprint, likenesses

# These bound the work, however large the corpus grows.
MOST_POETS = 40
MOST_POEMS = 60
SAMPLE_LINES = 1000


@dataclass(frozen=True)
class LikePoet:
    poet: Poet
    footprint: Footprint
    likeness: float


@dataclass(frozen=True)
class AmongPoets:
    footprint: Footprint
    focus_rank: float | None
    peers: list[LikePoet]  # the likest first


def compare(
    snapshot: Snapshot, poems: Sequence[Sequence[Sound]], but: Poet | None = None
) -> AmongPoets:
    own = footprint(snapshot.index.line_space("ear"), poems)
    poets = _poet_footprints(snapshot.index, snapshot.revision("lines"))
    others = list(poets.values())
    peers = [
        LikePoet(poet, other, likeness)
        for poet, other, likeness in zip(poets, others, likenesses(own, others), strict=True)
        if poet != but
    ]
    return AmongPoets(own, focus_rank(own, others), sorted(peers, key=lambda peer: -peer.likeness))


def prolific_poets(count: int) -> list[Poet]:
    poets = Poet.objects.exclude(name="").annotate(lines=Sum("poems__line_count"))
    return list(poets.filter(lines__gt=0).order_by("-lines", "name")[:count])


def sample_poems(poet: Poet) -> QuerySet[Poem]:
    """A fingerprint is a hash, so its order is a fair and steady shuffle."""
    return poet.poems.filter(line_count__gt=0).order_by("fingerprint", "pk")


def sample_sounds(poems: QuerySet[Poem]) -> list[list[Sound]]:
    """The opening lines of the first poems."""
    ids = list(poems.values_list("pk", flat=True)[:MOST_POEMS])
    each = max(PASSAGE_LINES, SAMPLE_LINES // max(len(ids), 1))
    lines = Line.objects.filter(poem__in=ids, position__lt=each, sound_key__isnull=False)
    rows = lines.order_by("poem", "position").values_list("poem", "sound")
    return [[bytes(sound) for _, sound in poem] for _, poem in groupby(rows, itemgetter(0))]


@keep_latest
def _poet_footprints(index: Index, revision: int) -> dict[Poet, Footprint]:
    samples = {poet: sample_sounds(sample_poems(poet)) for poet in prolific_poets(MOST_POETS)}
    space = index.line_space("ear")
    return {poet: footprint(space, poems) for poet, poems in samples.items() if poems}
