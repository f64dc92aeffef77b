from django import forms

from webui.search.forms import FilterForm, SearchForm

VIEWS = {
    "": "Perfect and near",
    "best": "Best first",
    "assonant": "Assonance",
    "consonant": "Consonance",
    "identical": "Homophones",
    "phrases": "Phrases",
    "poets": "Poets",
}
SCHEMES = {
    "aabb": "couplets",
    "abab": "alternating quatrain",
    "abcb": "ballad",
    "abba": "envelope quatrain",
    "aaba": "rubaiyat",
    "aabba": "limerick",
    "ababbcc": "rhyme royal",
    "abababcc": "ottava rima",
    "ababcdcdefefgg": "Shakespearean sonnet",
}
USUAL_SCHEME = "aabb"


class RhymeForm(FilterForm):
    show = forms.ChoiceField(required=False, choices=VIEWS, widget=forms.HiddenInput)
    more = forms.BooleanField(required=False)
    partner = forms.CharField(required=False)
    poet = forms.CharField(required=False, widget=forms.TextInput({"size": 16}))


class NextLineForm(SearchForm):
    scheme = forms.CharField(
        required=False,
        max_length=200,
        widget=forms.TextInput(
            {"list": "schemes", "size": 14, "placeholder": USUAL_SCHEME, "autocapitalize": "none"}
        ),
    )
    syllables = forms.IntegerField(required=False, min_value=1, max_value=1000)
