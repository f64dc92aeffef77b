"""The YAML or TOML at the top of a Markdown file, which may name a title and a poet."""

import html
import re
import tomllib
from dataclasses import dataclass

import yaml

from corpus.formats.poems import clean

_LONGEST = 100_000  # characters
_YAML = re.compile(r"\s*+---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = re.compile(r"\s*+\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")
# Verse may stand between two rules as well. It does not open with a key.
_FIRST_KEY = re.compile(r"""(?:\s*+#.*\n)*+\s*+(?:\Z|\[|["']?[\w.-]+(?: \w+)?["']? *(?::\s|=))""")
_POET_KEYS = ("poet", "author", "authors")


@dataclass(frozen=True)
class FrontMatter:
    length: int = 0  # in characters
    title: str = ""
    poet: str = ""
    is_damaged: bool = False


def is_in(text: str) -> bool:
    return _find(text) is not None


def read(text: str) -> FrontMatter:
    found = _find(text)
    if not found:
        return FrontMatter()
    try:
        if found.re is _TOML:
            fields = tomllib.loads(found[1])
        else:  # this loader makes only strings, so the titles 1999 and No stay as written
            fields = yaml.load(found[1], yaml.BaseLoader) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        return FrontMatter(found.end(), is_damaged=True)
    fields = {key.lower(): field for key, field in fields.items()}
    if isinstance(hugo := fields.get("params"), dict):
        fields = hugo | fields
    poets = next((fields[key] for key in _POET_KEYS if fields.get(key)), "")
    names = dict.fromkeys(map(_name, poets if isinstance(poets, list) else [poets]))
    return FrontMatter(found.end(), _name(fields.get("title")), " and ".join(filter(None, names)))


def _find(text: str) -> re.Match[str] | None:
    found = _YAML.match(text[:_LONGEST]) or _TOML.match(text[:_LONGEST])
    return found if found and _FIRST_KEY.match(found[1]) else None


def _name(field: object) -> str:
    if isinstance(field, dict):
        field = field.get("name")
    if field is None or isinstance(field, dict | list) or field in ("null", "~"):
        return ""
    return (
        clean(html.unescape(str(field))).removeprefix("[[").removesuffix("]]")
    )  # a link in Obsidian
