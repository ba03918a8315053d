"""Read the columns in which ``cross_validate_models`` describes its splits."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._stats.common import Array
from .headers import plain


class Splits(NamedTuple):
    """What is known of the splits behind a table's rows. Zero means unknown."""

    test_fraction: float = 0.0
    n_folds: int = 0
    n_groups: int = 0
    n_cases: int = 0  # if a split's two parts do not add up to it
    stratified: bool = False
    forward: bool = False  # each tests on later cases than it trains on
    growing: bool = False  # each trains on more cases than the one before
    size_columns: tuple[Hashable, ...] = ()  # n_train and n_test, as they are spelt
    sizes: Array | None = None  # those two for each row

    def with_sizes(self, sizes: Array) -> "Splits":
        """Add each row's ``n_train`` and ``n_test``, and what they show."""
        train, test = sizes[np.argsort(sizes[:, 0])].T
        steps = np.diff(train)
        is_regular = np.ptp(steps) == 0 and np.ptp(test) == 0
        growing = bool(steps.all() and (is_regular or np.array_equal(steps, test[:-1])))
        return self._replace(sizes=sizes, growing=growing)

    @property
    def in_time(self) -> bool:
        """Whether they are windows in time, if only by their sizes."""
        is_partition = self.sizes is not None and not np.ptp(self.sizes.sum(axis=1))
        return self.forward or (self.growing and not is_partition)


def without_facts(
    frame: pd.DataFrame, models: list[Hashable]
) -> tuple[pd.DataFrame, Splits, dict[str, str]]:
    """Return the other columns, the facts on the splits, and each metric's scorer."""
    facts: dict[str, Any] = {}
    scorers, taken, sizes = {}, [], {}
    # Once tables are joined or averaged, the facts may vary and True may be 1.0.
    is_ours = "n_train" in frame and "n_test" in frame
    true = {"true", "1", "1.0"} if is_ours else {"true"}
    for name in (c for c in frame if c not in models):
        score, _, scorer = str(name).partition(" is ")
        if plain(name) in ("n train", "n test"):
            sizes[plain(name)] = name
        elif name in ("n_folds", "n_groups", "n_cases"):
            counts = pd.to_numeric(frame[name], errors="coerce").unique()
            if len(counts) == 1 and counts[0] > 0:
                facts[name] = int(counts[0])
            if is_ours or name in facts:
                taken.append(name)
        elif name in ("stratified", "forward") or (scorer and score in frame):
            # A model may be called "stratified" too, but it does not score True.
            cells = set(frame[name].dropna().astype(str).str.lower())
            if not cells <= true or not (cells or is_ours):
                continue
            taken.append(name)
            if scorer and cells:
                scorers[score] = scorer
            elif not scorer and not frame[name].hasnans:
                facts[name] = True
    if len(sizes) == 2:
        facts["size_columns"] = sizes["n train"], sizes["n test"]
    return frame.drop(columns=taken) if taken else frame, Splits(**facts), scorers
