"""Find the columns whose labels pair the scores."""

from collections.abc import Hashable
from itertools import combinations

from .._arguments import listed
from .._table.headers import COUNTER_KINDS, kind
from .._table.labels import Labels
from .._table.roles import Roles
from .._table.rows import unclear_rows


def unit_columns(labels: Labels, roles: Roles) -> list[Hashable]:
    """Take one column that tells a model's rows apart, or else its folds and seeds."""
    repeats = roles.repeats
    candidates = _shared_by_models(labels, roles)
    if repeats and not roles.per_case:
        # A fold or seed that was not listed is still no data set.
        datasets = [c for c in candidates if kind(c) == "dataset"]
        candidates = (
            datasets
            or [c for c in candidates if kind(c) not in COUNTER_KINDS]
            or candidates
        )
    identifying = [c for c in candidates if labels.tell_apart([*repeats, c])]
    n_rows = min((labels.count([c]) for c in identifying), default=0)
    identifying = [c for c in identifying if repeats or labels.count([c]) == n_rows]
    all_pair_alike = labels.count(identifying) == n_rows
    if identifying and all_pair_alike:
        return [min(identifying, key=labels.is_numeric)]
    if roles.per_case:
        return _case_columns(labels, candidates, repeats)
    are_folds_or_runs = all(kind(c) in ("fold", "run") for c in candidates)
    if len(candidates) == 1 or (are_folds_or_runs and not identifying):
        return candidates  # any duplicates are then refused by name
    raise unclear_rows(candidates)


def _shared_by_models(labels: Labels, roles: Roles) -> list[Hashable]:
    """Return the labels that could pair anything. A run's own name cannot."""
    varying = [c for c in labels.varying if c not in roles.repeats]
    is_one_model = labels.count_by_model([]) == 1 and not roles.repeats
    candidates = [c for c in varying if is_one_model or not labels.is_serial(c)]
    if not candidates:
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
    usable = [c for c in candidates if kind(c) or not labels.frame[c].hasnans]
    return usable or candidates


def _case_columns(
    labels: Labels, candidates: list[Hashable], repeats: list[Hashable]
) -> list[Hashable]:
    """Find the fewest columns that name a case, such as a task and a question."""
    for n_columns in (1, 2, 3):
        sets = map(list, combinations(candidates[:8], n_columns))
        if identifying := [x for x in sets if labels.tell_apart([*x, *repeats])]:
            return min(identifying, key=labels.count)
    return candidates
