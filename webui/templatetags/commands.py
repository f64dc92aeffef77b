"""`{% command "reindex" %}`: a command as the reader can type it."""

from django import template

from corpus.program import command

register = template.Library()
register.simple_tag(command)
