"""Read files, and fill in the arguments that the user left unsaid.

Only the user knows what a column means, so this guesses little, and the result shows
what was filled in. docs/reading-files.md has the rules.

- A file becomes rows in ``delimited`` or ``workbook``. ``outline`` finds the table in
  them, ``numerals`` reads its numbers, and ``files`` makes the DataFrame.
- ``unsaid`` fills in the columns' roles, from ``columns``, ``units`` and
  ``summary_columns``. ``refusals`` stops the tables that would mislead.
- ``clues`` reads the words around a table, if its metric says nothing.
"""

from .clues import clue_around
from .files import read_numbered, read_scores
from .unsaid import with_roles

__all__ = ["clue_around", "read_numbered", "read_scores", "with_roles"]
