"""Poems in and out of the site, and the analysis of one."""
