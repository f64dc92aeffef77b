from io import BytesIO
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from corpus.formats.files import ENCODINGS, FORMATS, MEGABYTE
from corpus.formats.poems import clean
from corpus.models import Collection, Upload
from corpus.poems import exporting, receiving
from corpus.program import command
from phonetics.errors import InputError
from phonetics.spaces import DIMENSIONS

TOO_LARGE = (
    f"An upload may be at most {receiving.LARGEST_UPLOAD // MEGABYTE} MB. "
    f"Pack it with gzip, or use the command `{command('import')}`."
)
_GUESSED = {"": "whatever it looks like"}
_LARGEST_COUNT = 2**31 - 1  # that a column holds


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form whose fields no page of ours lets go wrong."""
    if not form.is_valid():
        raise InputError(f"The form’s {' and '.join(form.errors)} could not be understood.")
    return form.cleaned_data


def _count(required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=_LARGEST_COUNT, required=required)


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ReadingForm(forms.Form):
    format = forms.ChoiceField(label="Read it as", required=False, choices=_GUESSED | FORMATS)
    encoding = forms.ChoiceField(required=False, choices=_GUESSED | ENCODINGS)


class ImportForm(ReadingForm):
    file = forms.Field(
        label="Files",
        required=False,
        widget=FilesInput({"data-limit": receiving.LARGEST_UPLOAD, "data-refusal": TOO_LARGE}),
        help_text=(
            "Plain text, Word, Markdown, Project Gutenberg books, TEI, CSV, Chicago’s format, "
            "JSON Lines, PoetryDB’s JSON, or lyrics as LRC or ChordPro."
        ),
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

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""
        self.fields["text"].widget.attrs.pop("maxlength")  # a browser would cut the paste unsaid

    def clean(self) -> None:
        if not self.errors and not self.named_files():
            raise forms.ValidationError("Choose a file, or paste a poem.")

    def named_files(self) -> list[receiving.NamedFile]:
        chosen: list[UploadedFile[Any]] = self.cleaned_data["file"] or []
        named: list[receiving.NamedFile] = [
            (file.name or "", file.file) for file in chosen if file.file
        ]
        if self.cleaned_data["text"].strip():
            named.append((receiving.PASTED, BytesIO(self.cleaned_data["text"].encode())))
        return named

    def upload(self) -> Upload:
        return Upload(
            label=receiving.label_for(self.named_files()[0][0]),
            collection_name=clean(self.cleaned_data["collection"]),
            poet=clean(self.cleaned_data["poet"]),
            format=self.cleaned_data["format"],
            encoding=self.cleaned_data["encoding"],
        )


class EarlierUploadForm(forms.Form):
    upload = forms.ModelChoiceField(Upload.objects.filter(job=None), required=False)


class StartForm(forms.Form):
    seen = _count(required=False)


class ReadAgainForm(ReadingForm):
    seen = _count()


class PlaceForm(forms.Form):
    place = _count(required=False)


class ChangeForm(PlaceForm):
    seen = _count()


class RenameForm(ChangeForm):
    title = forms.CharField(required=False)
    poet = forms.CharField(required=False)


class TitleForm(ChangeForm):
    title_as = forms.ChoiceField(choices=[(name, name) for name in ("stanza", "line")])


class MergeForm(ChangeForm):
    title_as = forms.ChoiceField(choices=[(name, name) for name in ("stanza", "line", "nothing")])


class SplitForm(ChangeForm):
    stanza = _count()


class LeaveOutForm(ChangeForm):
    put_back = forms.BooleanField(required=False)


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
