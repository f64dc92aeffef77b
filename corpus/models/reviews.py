from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone


class Review(models.Model):
    """One thing that a curator did. Rows are never deleted, and only `undone` ever changes.

    `before` and `after` name lines by their positions in the poem, never by ids. They hold:

    keep, accept, edit   a scheme: ["a", "b", "a"]
    text                 {"line": 12, "text": "..."}
    split, join          spans of lines, [start, stop): [[0, 4], [4, 8]]; `stanza` is the whole
    poem_scheme          the changed stanzas: [{"span": [0, 3], "labels": ["a", "b", "a"]}]
    the others           null
    """

    class Action(models.TextChoices):
        KEEP = "keep", "kept the scheme"
        ACCEPT = "accept", "took the suggestion"
        EDIT = "edit", "changed the scheme"
        TEXT = "text", "fixed a line"
        SPLIT = "split", "split the stanza"
        JOIN = "join", "joined two stanzas"
        POEM_SCHEME = "poem_scheme", "changed the poem-wide scheme"
        NOTE = "note", "added a note"
        REVERT = "revert", "reverted"
        RESTORE = "restore", "restored"

    OPINIONS = (Action.KEEP, Action.ACCEPT, Action.EDIT)
    REGROUPINGS = (Action.SPLIT, Action.JOIN)

    stanza = models.ForeignKey("Stanza", models.CASCADE, related_name="reviews")
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    action = models.TextField(choices=Action)
    before: Any = models.JSONField(null=True)
    after: Any = models.JSONField(null=True)
    note = models.TextField(blank=True)
    # What a revert or a restore acts on: an earlier review of the same stanza.
    target = models.ForeignKey("self", models.CASCADE, related_name="+", null=True)
    undone = models.BooleanField(default=False)

    class Meta:
        permissions = [("curate", "Can review stanzas, correct words and import poems")]

    def __str__(self) -> str:
        return f"{self.curator} {self.get_action_display()}"

    @property
    def spans(self) -> list[range]:
        """The positions in the poem of the lines that it acts on."""
        if self.action == self.Action.TEXT:
            return [range(self.after["line"], self.after["line"] + 1)]
        if self.action == self.Action.POEM_SCHEME:
            return [range(*part["span"]) for part in self.after]
        if self.action in self.REGROUPINGS:
            return [range(self.after[0][0], self.after[-1][1])]
        return [self.stanza.span]
