from io import BytesIO
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from corpus.formats.files import FORMATS, MEGABYTE
from corpus.formats.poems import clean
from corpus.models import Collection, Upload
from corpus.poems import exporting, uploading
from corpus.program import command
from phonetics.spaces import DIMENSIONS

PASTED = "Pasted poems"
TOO_LARGE = (
    f"An upload may be at most {uploading.LARGEST_UPLOAD // MEGABYTE} MB. "
    f"Pack it with gzip, or use the command `{command('import')}`."
)


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    file = forms.Field(
        label="Files",
        required=False,
        widget=FilesInput({"data-limit": uploading.LARGEST_UPLOAD, "data-refusal": TOO_LARGE}),
        help_text="Plain text, Project Gutenberg books, TEI, CSV, Chicago’s format or JSON Lines.",
    )
    text = forms.CharField(
        label="Or paste poems",
        required=False,
        strip=False,
        max_length=500_000,
        widget=forms.Textarea({"rows": 9}),
        help_text="Leave a blank line between stanzas, and put each title on a line of its own.",
    )
    collection = forms.CharField(
        required=False,
        max_length=200,
        widget=forms.TextInput({"list": "collection-names", "placeholder": "Named for the file"}),
    )
    poet = forms.CharField(
        required=False, max_length=200, widget=forms.TextInput({"placeholder": "If none is named"})
    )
    format = forms.ChoiceField(
        label="Read it as", required=False, choices={"": "whatever it looks like"} | FORMATS
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""
        self.fields["text"].widget.attrs.pop("maxlength")  # a browser would cut the paste unsaid

    def clean(self) -> None:
        if not self.errors and not self.named_files():
            raise forms.ValidationError("Choose a file, or paste a poem.")

    def named_files(self) -> list[uploading.NamedFile]:
        chosen: list[UploadedFile[Any]] = self.cleaned_data["file"] or []
        named: list[uploading.NamedFile] = [
            (file.name or "", file.file) for file in chosen if file.file
        ]
        if self.cleaned_data["text"].strip():
            named.append((PASTED, BytesIO(self.cleaned_data["text"].encode())))
        return named

    def upload(self) -> Upload:
        return Upload(
            label=uploading.label_for(self.named_files()[0][0]),
            collection_name=clean(self.cleaned_data["collection"]),
            poet=clean(self.cleaned_data["poet"]),
            format=self.cleaned_data["format"],
        )


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices={name: format.label for name, format in exporting.FORMATS.items()}
    )
    collection = forms.ModelChoiceField(
        Collection.objects.all(), required=False, empty_label="All collections"
    )
    space = forms.ChoiceField(
        label="Space of vectors", choices={name: name for name in DIMENSIONS}, required=False
    )
    approved = forms.BooleanField(label="Approved stanzas only", required=False)


class RemovalForm(forms.Form):
    reviews = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
