"""A word's plain inflections, by spelling alone. Some that it gives are no words."""

_ENDINGS = ("s", "es", "'s", "s'", "d", "ed", "ing")


def inflected_forms(word: str) -> set[str]:
    """
    >>> {"loves", "loved", "loving"} <= inflected_forms("love"), "cries" in inflected_forms("cry")
    (True, True)
    """
    forms = {word + ending for ending in _ENDINGS}
    if word.endswith("e"):
        forms.add(word[:-1] + "ing")
    if word.endswith("y"):
        forms |= {word[:-1] + "ies", word[:-1] + "ied"}
    return forms


def possible_stems(word: str) -> set[str]:
    """
    >>> sorted(possible_stems("loved"))
    ['lov', 'love']
    """
    return {word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)}
