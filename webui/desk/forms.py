from math import isfinite
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.http import QueryDict
from django.urls import reverse

from corpus.models import Collection, Poet, Review, Stanza
from corpus.reviewing.queue import REASONS, STATUSES, Place, Queue
from webui.answering import values_of

LONGEST_TEXT = 2000
_LARGEST_ID = 2**63 - 1


class QueueForm(forms.Form):
    """What narrows the queue, and the curator's place in it. It goes from screen to screen in the
    address, so two windows can work on two queues."""

    poet = forms.ModelChoiceField(
        Poet.objects.filter(Exists(Stanza.objects.filter(poem__poet=OuterRef("pk")))),
        required=False,
        empty_label="All",
    )
    collection = forms.ModelChoiceField(Collection.objects.all(), required=False, empty_label="All")
    status = forms.ChoiceField(choices=STATUSES.items(), required=False)
    reason = forms.ChoiceField(choices=[("", "Any"), *REASONS.items()], required=False)
    at = forms.CharField(required=False, label="Place in the queue")
    # A stanza to go to before the rest of the queue, such as the second part of a split one.
    then = forms.IntegerField(required=False, min_value=0, max_value=_LARGEST_ID)

    def __init__(self, data: QueryDict) -> None:
        """Refuses an address that is not valid."""
        super().__init__(data, label_suffix="")
        values_of(self)

    def clean_at(self) -> Place | None:
        if not self.cleaned_data["at"]:
            return None
        priority, _, stanza_id = self.cleaned_data["at"].partition("_")
        try:
            place = Place(float(priority), int(stanza_id))
        except ValueError:
            place = None
        if place is None or not isfinite(place.priority):
            raise forms.ValidationError("This is not one.")
        return place

    @property
    def queue(self) -> Queue:
        given = self.cleaned_data
        poet, collection = given["poet"], given["collection"]
        return Queue(
            poet and poet.pk,
            collection and collection.pk,
            given["status"] or "open",
            given["reason"] or None,
        )

    def query(self, **changes: Any) -> dict[str, Any]:
        """The parameters of an address at the same place in the same queue."""
        given = {name: self.data.get(name) for name in self.fields} | changes
        return {name: value for name, value in given.items() if value}

    def address(self, stanza: Stanza, **changes: Any) -> str:
        return reverse("stanza", args=[stanza.pk], query=self.query(**changes))

    def move_to(self, stanza: Stanza) -> str:
        """The address of a stanza, from whose place the queue then goes on."""
        return self.address(stanza, at=str(Place.of(stanza)), then=None)

    def back_to(self, stanza: Stanza) -> str:
        """The address of a stanza, never at a later place, or the stanzas between would be lost."""
        here, there = self.cleaned_data["at"], Place.of(stanza)
        is_earlier = here and (-there.priority, there.stanza_id) < (-here.priority, here.stanza_id)
        return self.move_to(stanza) if is_earlier else self.address(stanza)

    @property
    def list_address(self) -> str:
        return reverse("queue", query=self.query(at=None, then=None))


class ChangeForm(forms.Form):
    seen = forms.IntegerField(min_value=0, max_value=_LARGEST_ID)


class DecisionForm(ChangeForm):
    scheme = forms.CharField(required=False)
    shown = forms.CharField(required=False)  # what that field held at first
    choice = forms.CharField(required=False)  # a button's scheme, which goes before the typed one
    note = forms.CharField(required=False, max_length=LONGEST_TEXT)


class LineForm(ChangeForm):
    line = forms.IntegerField()
    text = forms.CharField(max_length=LONGEST_TEXT)


class SplitForm(ChangeForm):
    after = forms.IntegerField(label="Line to split after")


class RevertForm(forms.Form):
    along = forms.ModelMultipleChoiceField(Review.objects.all(), required=False)
