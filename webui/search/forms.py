from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from corpus.models import Collection
from phonetics.filters import MAX_PATTERN, Filters

VIEWS = {
    "": "Perfect and near",
    "best": "Best first",
    "assonant": "Assonance",
    "consonant": "Consonance",
    "identical": "Homophones",
    "phrases": "Phrases",
    "poets": "Poets",
}
USUAL_SCHEME = "aabb"


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    offensive = forms.BooleanField(required=False, label="Show slurs and obscenities")

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data, label_suffix="")

    @property
    def is_filtered(self) -> bool:
        """Whether to show the filters, because one is in use."""
        return any(self.data.get(name) for name in FilterForm.base_fields if name != "q")


class MetreForm(SearchForm):
    syllables = forms.IntegerField(required=False, min_value=1, max_value=MAX_PATTERN)
    stress = forms.CharField(
        required=False, widget=forms.TextInput({"placeholder": "010", "size": 7})
    )

    def filters(self) -> Filters:
        given = self.cleaned_data
        return Filters(given["syllables"], given["stress"], offensive=given["offensive"])


class FilterForm(MetreForm):
    spelling = forms.CharField(
        required=False,
        widget=forms.TextInput({"placeholder": "s*er", "size": 10, "autocapitalize": "none"}),
    )
    rare = forms.BooleanField(required=False, label="Rank rare words and names with the rest")

    def filters(self) -> Filters:
        given = self.cleaned_data
        return replace(super().filters(), spelling=given["spelling"], rare=given["rare"])


class WordForm(FilterForm):
    lean = forms.ChoiceField(
        required=False,
        label="Lean on",
        choices=[
            ("", "The whole sound"),
            ("start", "The start"),
            ("vowels", "The vowels"),
            ("consonants", "The consonants"),
            ("end", "The end"),
        ],
    )
    paper = forms.BooleanField(required=False, label="Show the paper’s plain ranking too")
    more = forms.BooleanField(required=False)


class LineForm(SearchForm):
    by = forms.ChoiceField(
        required=False,
        label="Match",
        choices=[("whole", "The line, or a part"), ("ending", "The ending")],
    )
    poet = forms.CharField(required=False, widget=forms.TextInput({"list": "poets", "size": 16}))
    syllables = forms.IntegerField(required=False, min_value=1, max_value=1000)
    collection = forms.ModelChoiceField(Collection.objects.all(), required=False, empty_label="All")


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
