from corpus.models.detector import FittedDetector
from corpus.models.dictionary import Correction, Pronunciation, WordCount
from corpus.models.index import IndexVersion, Revision
from corpus.models.jobs import Job
from corpus.models.poems import Collection, Line, Poem, Poet, RhymePair
from corpus.models.reviews import Review
from corpus.models.stanzas import Stanza
from corpus.models.uploads import StagedPoem, Upload, UploadPart

__all__ = [
    "Collection",
    "Correction",
    "FittedDetector",
    "IndexVersion",
    "Job",
    "Line",
    "Poem",
    "Poet",
    "Pronunciation",
    "Review",
    "Revision",
    "RhymePair",
    "StagedPoem",
    "Stanza",
    "Upload",
    "UploadPart",
    "WordCount",
]
