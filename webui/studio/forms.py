"""The studio's controls. The instruments check their own limits, and say what is wrong."""

from django import forms

from corpus.models import Collection, Poet
from corpus.studio.walking import MAX_SYLLABLES
from phonetics.studio.arithmetic import MAX_STEPS as MAX_BLEND_STEPS
from phonetics.studio.tint import MAX_STRENGTH
from phonetics.studio.walk import MAX_STEPS
from webui.studio import examples

SPACES = [("ear", "our ear"), ("paper", "Parrish’s")]


class RangeInput(forms.NumberInput):
    input_type = "range"


def _words(label: str, initial: str = "", placeholder: str = "") -> forms.CharField:
    plain = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
    widget = forms.TextInput({**plain, "placeholder": placeholder or False})
    return forms.CharField(label=label, initial=initial, required=False, widget=widget)


def _poem(label: str, initial: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 7, "spellcheck": "false"})
    return forms.CharField(label=label, initial=initial, required=False, strip=False, widget=widget)


def _slider(label: str, initial: float, most: float) -> forms.FloatField:
    widget = RangeInput({"min": 0, "max": most, "step": 0.05})
    return forms.FloatField(label=label, initial=initial, widget=widget)


def _switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=False, required=False)


class ArithmeticForm(forms.Form):
    q = _words("A sum or an analogy", examples.SUMS[0])
    common = _switch("Common words only")


class BlendForm(forms.Form):
    a = _words("From", examples.BLENDS[0][0])
    b = _words("To", examples.BLENDS[0][1])
    steps = forms.IntegerField(
        label="Steps",
        initial=7,
        widget=RangeInput({"min": 1, "max": MAX_BLEND_STEPS}),
    )
    rare = _switch("Whole dictionary")


class AverageForm(forms.Form):
    q = _words("A phrase", "cellar door")
    rare = _switch("Whole dictionary")


class TintForm(forms.Form):
    text = _poem("Your text", examples.THE_ROAD_NOT_TAKEN)
    toward = _words("Tint with", examples.TINTS[0])
    strength = _slider("Strength", 0.8, MAX_STRENGTH)
    rare = _switch("Whole dictionary")
    keep_syllables = _switch("Keep the syllable count")
    keep_rhymes = _switch("Keep the rhyme words")


class PatternsForm(forms.Form):
    text = _poem("Your poem", examples.THE_FAIR_BREEZE)


class MapForm(forms.Form):
    q = _words("A word, real or invented", "moon")
    space = forms.ChoiceField(label="Space", choices=SPACES, initial="ear")


class WalkForm(forms.Form):
    q = _words("Start near", placeholder="anywhere")
    toward = _words("End near", placeholder="anywhere")
    through = forms.ChoiceField(
        label="Through", choices=[("lines", "lines"), ("words", "words")], initial="lines"
    )
    steps = forms.IntegerField(label="Length", initial=14, min_value=1, max_value=MAX_STEPS)
    chance = _slider("Chance", 0, 1)
    poet = forms.TypedChoiceField(label="Poet", coerce=int, empty_value=None, required=False)
    collection = forms.ModelChoiceField(
        Collection.objects.all(), label="Collection", required=False, empty_label="all"
    )
    syllables = forms.IntegerField(
        label="Syllables", min_value=1, max_value=MAX_SYLLABLES, required=False
    )
    scheme = _words("Rhyme scheme", placeholder="abab")
    space = forms.ChoiceField(label="Space", choices=SPACES, initial="ear")
    seed = forms.IntegerField(label="Seed")
    shape = forms.ChoiceField(
        label="Show as", choices=[("verse", "verse"), ("prose", "prose")], initial="verse"
    )

    def offer_poets(self, poets: set[Poet]) -> None:
        named = sorted(((poet.pk, str(poet)) for poet in poets), key=lambda choice: choice[1])
        self.fields["poet"].choices = [("", "anyone"), *named]  # type: ignore[attr-defined]


class BigramsForm(forms.Form):
    q = _words("A word to take apart", "ring")
