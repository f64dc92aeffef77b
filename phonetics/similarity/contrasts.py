"""Describe each swap and gap by named contrasts, so that rare ones borrow from their kin."""

from phonetics.phones import FEATURES, is_vowel, stress_of, without_stress

Contrasts = dict[str, float]

# Names with this mark belong to particular phones. They are held near zero when fitting.
PARTICULAR = "~"
_OWN_CONTRAST = 2.0  # a pair's own weight counts double, and so is held less firmly

_PLACES = {"blb": 0, "lbv": 0, "lbd": 0.5, "dnt": 1.5, "alv": 2, "pla": 3, "pal": 3, "vel": 4}
_GLOTTIS = 5
_SIBILANTS = {"S", "Z", "SH", "ZH", "CH", "JH"}
_GLIDES = [{"ER", "R"}, {"IY", "Y"}, {"UW", "W"}, {"OW", "W"}, {"OW", "L"}]
# How open and how far back the tongue is, where the vowel starts and where it ends.
_TONGUE = {
    "IY": (0, 0, 0, 0),
    "IH": (1, 0.4, 1, 0.4),
    "EY": (1.6, 0.2, 0.6, 0.2),
    "EH": (2, 0.3, 2, 0.3),
    "AE": (3, 0.4, 3, 0.4),
    "AA": (3, 1.6, 3, 1.6),
    "AO": (2.4, 2, 2.4, 2),
    "OW": (1.7, 1.8, 0.8, 1.9),
    "UH": (1, 1.6, 1, 1.6),
    "UW": (0, 1.8, 0, 1.8),
    "AH": (2, 1.2, 2, 1.2),
    "ER": (1.5, 1.1, 1.5, 1.1),
    "AY": (3, 1.2, 1, 0.4),
    "AW": (3, 1, 1, 1.7),
    "OY": (2, 2, 1, 0.4),
}


def of_swap(first: str, second: str) -> Contrasts:
    if first == second:
        return {}
    a, b = sorted((without_stress(first), without_stress(second)))
    if is_vowel(a) != is_vowel(b):
        shared: Contrasts = {
            "vowel for consonant": 1,
            "and not its glide": float({a, b} not in _GLIDES),
        }
    else:
        shared = _of_vowels(first, second) if is_vowel(a) else _of_consonants(a, b)
    return shared | ({f"{PARTICULAR}{a} {b}": _OWN_CONTRAST} if a != b else {})


def of_gap(side: int, place: int, phone: str) -> Contrasts:
    sort = "consonant" if not is_vowel(phone) else "weak" if stress_of(phone) == "0" else "strong"
    return {
        f"gap {side} {place} {sort}": 1,
        f"{PARTICULAR}gap {without_stress(phone)}": 1,
        f"{PARTICULAR}gap {side} {without_stress(phone)}": 1,
        f"{PARTICULAR}gap {side} {place} {without_stress(phone)}": 1,
    }


def _of_vowels(first: str, second: str) -> Contrasts:
    a, b = without_stress(first), without_stress(second)
    stresses = "".join(sorted(stress_of(first) + stress_of(second)))
    found = {f"stress {stresses}": float(stress_of(first) != stress_of(second))}
    if a != b:
        weak = stresses.count("0")
        apart = [abs(x - y) for x, y in zip(_TONGUE[a], _TONGUE[b], strict=True)]
        found[f"vowel, {weak} weak"] = 1
        found[f"height, {weak} weak"] = (apart[0] + apart[2]) / 4
        found[f"backness, {weak} weak"] = (apart[1] + apart[3]) / 2
        found["r-colour"] = "ER" in (a, b)
    return found


def _of_consonants(a: str, b: str) -> Contrasts:
    first, second = _qualities(a), _qualities(b)
    differences: Contrasts = {name: first[name] != second[name] for name in first}
    return differences | {"consonant": 1, "how far": abs(_place(a) - _place(b)) / 3}


def _qualities(consonant: str) -> dict[str, object]:
    # In the paper's table HH is an approximant, but to the ear it is a voiceless hiss.
    features = frozenset({"frc", "vls"}) if consonant == "HH" else FEATURES[consonant]
    return {
        "voice": "vls" in features,
        "manner": features & {"stp", "frc", "nas", "lat", "apr"},
        "place": _place(consonant),
        "sonorant": not features & {"stp", "frc"},
        "nasal": "nas" in features,
        "sibilant": consonant in _SIBILANTS,
    }


def _place(consonant: str) -> float:
    """From the lips, 0, to the glottis."""
    if consonant in ("CH", "JH"):
        return _PLACES["pla"]
    return next((_PLACES[name] for name in FEATURES[consonant] if name in _PLACES), _GLOTTIS)
