from corpus.models.fitted_detectors import FittedDetector
from corpus.models.index import IndexVersion, Revision
from corpus.models.job_rows import Job
from corpus.models.poems import Collection, Line, Poem, Poet, RhymePair
from corpus.models.pronunciations import Correction, Pronunciation, WordCount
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
