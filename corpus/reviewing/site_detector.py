"""The scheme detector that this site uses."""

from datetime import datetime

from corpus.models import FittedDetector
from corpus.process_cache import keep_latest
from phonetics.schemes.model import DETECTOR_FORMAT, SchemeModel, shipped_model


def current_model() -> SchemeModel:
    """The detector as last refitted on this site, or else as shipped."""
    usable = FittedDetector.objects.filter(format=DETECTOR_FORMAT)
    newest = usable.order_by("pk").values_list("pk", "created").last()
    return _stored_model(*newest) if newest else shipped_model()


def is_stale() -> bool:
    """Whether this site's own detector was fitted to other features than today's."""
    return FittedDetector.objects.exclude(format=DETECTOR_FORMAT).exists()


@keep_latest
def _stored_model(pk: int, created: datetime) -> SchemeModel:
    weights = FittedDetector.objects.filter(pk=pk).values_list("weights", flat=True).first()
    return SchemeModel.from_bytes(bytes(weights)) if weights else shipped_model()  # reset meanwhile
