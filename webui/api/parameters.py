"""The parameters that several JSON paths share."""

from dataclasses import replace

from ninja import Field, Schema

from corpus.poems.names import collection_id_of, poet_id_of
from phonetics.filters import MAX_PATTERN, Filters


class Source(Schema):
    poet: str = Field("", description="A name, a part of one, or an id")
    collection: str = Field("", description="Likewise")

    def ids(self) -> tuple[int | None, int | None]:
        return poet_id_of(self.poet), collection_id_of(self.collection)


class Search(Schema):
    q: str = Field(description="Words, or phones between slashes: `/K AE1 T/`")
    limit: int = Field(20, ge=1, le=1000)
    offensive: bool = Field(False, description="Show slurs and obscenities")


class MetreFilters(Search):
    syllables: int | None = Field(None, ge=1, le=MAX_PATTERN)
    stress: str = Field("", description="A mark a syllable: 1 strong, 0 weak, ? either, * any run")

    def filters(self) -> Filters:
        return Filters(self.syllables, self.stress, offensive=self.offensive)


class WordFilters(MetreFilters):
    spelling: str = Field("", description="* any letters, ? one letter, @ a vowel, # a consonant")
    rare: bool = Field(False, description="Rank rare words and names with the rest")

    def filters(self) -> Filters:
        return replace(super().filters(), spelling=self.spelling, rare=self.rare)
