"""Find the columns whose labels pair the scores."""

from collections.abc import Hashable
from itertools import combinations

from .._arguments import listed
from .._table import Roles
from .._table.headers import COUNTERS, kind
from .._table.labels import Labels
from .._table.rows import unclear_rows


def unit_columns(labels: Labels, roles: Roles) -> list[Hashable]:
    """Take one column that tells a model's rows apart, or else its folds and seeds."""
    repeats = roles.repeats
    shared = _shared_by_models(labels, roles)
    if repeats and not roles.per_case:
        # A fold or seed that was not listed is still no data set.
        datasets = [c for c in shared if kind(c) == "dataset"]
        shared = datasets or [c for c in shared if kind(c) not in COUNTERS] or shared
    keys = [c for c in shared if labels.tell_apart([*repeats, c])]
    n_rows = min((labels.count([c]) for c in keys), default=0)
    keys = [c for c in keys if repeats or labels.count([c]) == n_rows]
    if keys and labels.count(keys) == n_rows:  # they all pair the rows alike
        return [min(keys, key=labels.is_numeric)]
    if roles.per_case:
        return _case_columns(labels, shared, repeats)
    are_counters = all(kind(c) in ("fold", "run") for c in shared)
    if len(shared) == 1 or (are_counters and not keys):
        return shared  # any duplicates are then refused by name
    raise unclear_rows(shared)


def _shared_by_models(labels: Labels, roles: Roles) -> list[Hashable]:
    """Return the labels that could pair anything. A run's own name cannot."""
    varying = [c for c in labels.varying if c not in roles.repeats]
    is_one_model = labels.count_by_model([]) == 1 and not roles.repeats
    shared = [c for c in varying if is_one_model or not labels.is_serial(c)]
    if not shared:
        own = f" Each row has its own {listed(varying)}." if varying else ""
        if roles.seeds:
            raise ValueError(
                f"Nothing says which case each score is for.{own} Add a column that"
                " names the cases, the same in every run, and pass it as unit=."
            )
        raise ValueError(
            f"Nothing pairs the runs of one model with those of another.{own} Name"
            " the column of folds, seeds or data sets with unit=. If the scores have"
            ' no partners, use design="independent".'
        )
    return [c for c in shared if kind(c) or not labels.frame[c].hasnans] or shared


def _case_columns(
    labels: Labels, shared: list[Hashable], repeats: list[Hashable]
) -> list[Hashable]:
    """Find the fewest columns that name a case, such as a task and a question."""
    for n_columns in (1, 2, 3):
        keys = [list(key) for key in combinations(shared[:8], n_columns)]
        if keys := [key for key in keys if labels.tell_apart([*key, *repeats])]:
            return min(keys, key=labels.count)
    return shared
