"""The curators' desk: the queue, what can be done to a stanza, and the record of it."""
