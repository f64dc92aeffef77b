"""Signing in, who may do what, and the admins' page of accounts."""
