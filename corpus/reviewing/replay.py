"""What a run of stanzas becomes when reviews are applied, in order, to the stanzas as imported.

Rhymes and poem-wide labels belong to lines, and a split or a join only moves a stanza break. So
whatever was decided about a line goes with it into any stanza that it later belongs to.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from corpus.models import Review, Stanza
from phonetics.schemes.notation import canonical

Action = Review.Action


@dataclass
class Decisions:
    """Those on one span of lines, since its scheme last came from elsewhere."""

    since: int = 0  # the id of the split or join that brought another scheme
    reviews: list[Review] = field(default_factory=list)


class Replay:
    def __init__(self, imported: Sequence[Stanza], reviews: Iterable[Review]) -> None:
        self._breaks = {imported[0].span.start, *(stanza.span.stop for stanza in imported)}
        # By the line's position in the poem. A line that nobody has labelled has no entry.
        self._rhymes: dict[int, Hashable] = {}
        self._poem_labels: dict[int, str] = {}
        self._decided: set[int] = set()
        # The lines that one scheme covers together with the line before.
        self._tied: set[int] = set()
        self.texts: dict[int, str] = {}  # of the lines that were ever fixed
        # A file's labels that are too many or too few for their stanza, by its span.
        self._odd_schemes: dict[range, list[str]] = {}
        self._odd_poem_schemes: dict[range, list[str]] = {}
        self.decisions: dict[range, Decisions] = {}
        # Version 0.1.0 left decisions standing on the parts of a split that was reverted.
        self._stranded: list[Review] = []

        for stanza in imported:
            self._import(stanza)
        for review in reviews:
            self._apply(review)

    @property
    def spans(self) -> list[range]:
        return [range(start, stop) for start, stop in pairwise(sorted(self._breaks))]

    def scheme(self, span: range) -> list[str]:
        if all(line in self._rhymes for line in span):
            return list(canonical(self._rhymes[line] for line in span))
        return self._odd_schemes.get(span, [])

    def poem_scheme(self, span: range) -> list[str]:
        if all(line in self._poem_labels for line in span):
            return [self._poem_labels[line] for line in span]
        return self._odd_poem_schemes.get(span, [])

    def _import(self, stanza: Stanza) -> None:
        span = stanza.span
        if len(stanza.imported_scheme) == len(span):
            self._set_scheme(span, stanza.imported_scheme)
        else:
            self._odd_schemes[span] = stanza.imported_scheme
        if len(stanza.imported_poem_scheme) == len(span):
            self._set_poem_scheme(span, stanza.imported_poem_scheme)
        else:
            self._odd_poem_schemes[span] = stanza.imported_poem_scheme

    def _apply(self, review: Review) -> None:
        if review.action == Action.TEXT:
            self.texts.setdefault(review.before["line"], review.before["text"])
        if review.undone:
            return
        if review.action in Review.OPINIONS:
            self._decide(review)
        elif review.action == Action.TEXT:
            self.texts[review.after["line"]] = review.after["text"]
        elif review.action == Action.POEM_SCHEME:
            for part in review.after:
                self._set_poem_scheme(range(*part["span"]), part["labels"])
        elif review.action == Action.SPLIT:
            first, second = (range(*span) for span in review.after)
            self._breaks.add(second.start)
            self._begin(first, review)
            self._begin(second, review)
        elif review.action == Action.JOIN:
            first, second = (range(*span) for span in review.before)
            self._breaks.discard(second.start)
            self._link_by_poem_scheme(first, second)
            self._begin(range(first.start, second.stop), review)

    def _decide(self, review: Review) -> None:
        span = review.stanza.span
        if span not in self.spans:
            self._stranded.append(review)
            return
        self._stranded = [old for old in self._stranded if not overlap(old.stanza.span, span)]
        # Keeping a part's scheme also keeps its rhymes with the other part, should they be joined.
        if review.after != self.scheme(span):
            self._set_scheme(span, review.after)
        self._decided.update(span)
        self._tied.update(span[1:])
        self.decisions.setdefault(span, Decisions()).reviews.append(review)

    def _begin(self, span: range, regrouping: Review) -> None:
        """A stanza that was there before has its opinions back, unless its scheme has changed."""
        if not self.scheme(span) and self._decided.isdisjoint(span):
            # A scheme of the wrong length is often right for the stanza that should have been.
            for own_span, odd in self._odd_schemes.items():
                if len(odd) == len(span) and overlap(own_span, span):
                    self._set_scheme(span, odd)
        earlier = self.decisions.get(span, Decisions()).reviews
        if earlier and earlier[-1].after != self.scheme(span):
            self.decisions[span] = Decisions(since=regrouping.pk)
        for review in [old for old in self._stranded if old.stanza.span == span]:
            self._decide(review)

    def _link_by_poem_scheme(self, first: range, second: range) -> None:
        """Where no scheme has crossed a break, the poem-wide labels say what rhymes across it."""
        if second.start in self._tied or not (self._agrees(first) and self._agrees(second)):
            return
        earlier = {self._poem_labels[line]: self._rhymes[line] for line in first}
        renamed = {
            self._rhymes[line]: earlier[self._poem_labels[line]]
            for line in second
            if self._poem_labels[line] in earlier
        }
        self._rhymes = {line: renamed.get(rhyme, rhyme) for line, rhyme in self._rhymes.items()}
        self._tied.add(second.start)

    def _agrees(self, span: range) -> bool:
        """Whether a stanza's poem-wide labels group its lines as its own scheme does."""
        labels = self.poem_scheme(span)
        return len(labels) == len(span) and list(canonical(labels)) == self.scheme(span)

    def _set_scheme(self, span: range, scheme: Sequence[str]) -> None:
        rhymes = {label: object() for label in scheme}  # each unlike any other scheme's
        self._rhymes.update(zip(span, map(rhymes.get, scheme), strict=True))
        self._tied.difference_update((span.start, span.stop))
        self._tied.update(span[1:])

    def _set_poem_scheme(self, span: range, labels: Sequence[str]) -> None:
        self._odd_poem_schemes.pop(span, None)
        for line in span:
            self._poem_labels.pop(line, None)
        self._poem_labels.update(zip(span, labels, strict=False))


def overlap(first: range, second: range) -> range:
    """The positions that two spans share. It is empty, and so false, if they are apart."""
    return range(max(first.start, second.start), min(first.stop, second.stop))


def covering(spans: Sequence[range]) -> range:
    return range(min(span.start for span in spans), max(span.stop for span in spans))
