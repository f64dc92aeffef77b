"""What a site needs before its first search."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from corpus import jobs
from corpus.db import locks
from corpus.formats.poems import Poem
from corpus.index import building
from corpus.models import Collection, IndexVersion, Job, Pronunciation
from corpus.poems import chicago_corpus
from corpus.poems.importing import store_poems
from corpus.pronouncing.stored_dictionary import store_dictionary
from corpus.reviewing import refitting, renewing
from phonetics.dictionary import packaged_dictionary
from phonetics.errors import InputError

CURATORS = "Curators"
CHICAGO = "Chicago Rhyming Poetry Corpus"
SAMPLES = "Sample verses (model-written)"


def needs_migrating() -> bool:
    migrations = MigrationExecutor(connection)
    return bool(migrations.migration_plan(migrations.loader.graph.leaf_nodes()))


@transaction.atomic
def update_database() -> None:
    """Migrate, and see to the curators' group, the dictionary and stale fitted data."""
    locks.hold(locks.Lock.SETUP)
    if needs_migrating():
        call_command("migrate", verbosity=0)
    curators, is_new = Group.objects.get_or_create(name=CURATORS)
    if is_new:
        curators.permissions.add(Permission.objects.get(codename="curate"))
    if not Pronunciation.objects.exists():
        store_dictionary(packaged_dictionary())
    building.renew_if_stale()
    refitting.renew_if_stale()
    renewing.renew_if_stale()


@transaction.atomic
def begin_first_load() -> None:
    """Have the workers give a site its first poems and index, unless it has them."""
    locks.hold(locks.Lock.SETUP)
    loads = jobs.calls_of(load_first_poems)
    if not Collection.objects.exists() and not loads.exclude(status=Job.Status.FAILED).exists():
        jobs.enqueue(load_first_poems)
        loads.update(progress="Fetching the first poems")
    elif (
        not IndexVersion.objects.filter(status="active").exists() and not jobs.unfinished().exists()
    ):
        building.start_build()


def load_first_poems() -> str:
    """Returns why the Chicago corpus was not loaded, if it was not."""
    reason = "SOUNDALIKE_FIRST_POEMS asks for the samples."
    if settings.FIRST_POEMS != "samples":
        try:
            load_chicago()
            return ""
        except InputError as error:
            reason = str(error)
    _store(chicago_corpus.read_samples(), SAMPLES)
    return reason


def load_chicago() -> int:
    folder = chicago_corpus.fetch(settings.DOWNLOADS / "chicago")
    if added := _store(chicago_corpus.read_corpus(folder), CHICAGO):
        building.start_build()  # spaces that were fitted to the samples would serve it badly
    return added


def lacks_chicago() -> bool:
    names = Collection.objects.filter(name__in=[CHICAGO, SAMPLES]).values_list("name", flat=True)
    return list(names) == [SAMPLES]


def why_only_samples() -> str:
    """Nothing, unless the first load fell back on the samples and the corpus is still missing."""
    load = jobs.calls_of(load_first_poems).last()
    return str(load.result or "") if load and lacks_chicago() else ""


def _store(poems: Iterable[tuple[str, Poem]], collection: str) -> int:
    return store_poems(((f"{stem}.txt", poem) for stem, poem in poems), collection).lines
