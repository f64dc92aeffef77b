"""CSV and TSV as spreadsheets and scripts save them, with a poem, a stanza or a line in each row.

`dialect` finds how cells are parted, `rows` parts them, `heading_row` and `columns` find which
holds what, `gathering` finds each poem's rows, and `verse` makes a poem of them.
"""

from corpus.formats.spreadsheet.dialect import has_headings
from corpus.formats.spreadsheet.headings import PAIR_HEADINGS
from corpus.formats.spreadsheet.reading import read
from corpus.formats.spreadsheet.writing import write

__all__ = ["PAIR_HEADINGS", "has_headings", "read", "write"]
