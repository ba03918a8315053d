"""Turn a table and its stated roles, or predictions, into checked input.

Nothing here guesses what a column is. Scores pass through these steps:

1. ``sources``: a DataFrame, mapping or search becomes a DataFrame with its ``roles``.
2. ``grid``: the scores are set out by model and row, as the ``rows`` are labelled.
3. ``table``: repeats are averaged, and gaps and ``summaries`` dealt with.
4. ``scale``: what lies far off the rest gets a note.

``cases`` and ``predictions`` check the predictions on one test set.
"""
