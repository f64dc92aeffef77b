"""The answers that several JSON paths share.

They are pydantic's own models, which check a list of results several times faster than ninja's.
"""

from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator

T = TypeVar("T")
Answer = dict[str, Any]
Arpabet = Annotated[str, BeforeValidator(" ".join)]


class Results(BaseModel, Generic[T]):
    results: list[T]


class Word(BaseModel, from_attributes=True):
    word: str
    phones: Arpabet
    score: float
