"""Find what names a table's rows, and which labels several of them share."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from .._arguments import listed
from .headers import ASIDE_KINDS, COUNTER_KINDS, kind
from .labels import Labels
from .roles import RESHAPE, Roles, Source


class RowFacts(NamedTuple):
    """What the columns that hold no scores say of the rows."""

    unit: list[Hashable]  # the columns that name them. Without any, their places do
    kinds: set[str | None]  # what they differ in, such as "fold"
    shared: list[Hashable]  # the columns whose labels several have in common


def facts_of_rows(source: Source) -> RowFacts:
    """Read the labels, whether they are known by role, by header, or as text."""
    frame, roles = source.frame, source.roles
    taken = [*(roles.columns or []), roles.score, roles.model, roles.groups]
    columns = [c for c in frame if c not in taken and _is_label(source, c)]
    found = RowFacts([], set(), [])
    is_grouped = roles.groups is not None or source.groups_by_label is not None
    if columns or roles.unit:
        labels = replace(source.labels, columns=columns, model=roles.model)
        unit = _stated_unit(labels, roles) if roles.unit else _plain_unit(labels, roles)
        kinds = set(map(kind, unit if roles.repeats else labels.varying))
        shared = [] if is_grouped else _shared(labels, roles, unit)
        found = RowFacts(unit, kinds, shared)
    index = frame.index  # pd.concat with keys nests the rows in it
    is_nested = index.nlevels > 1 and index.levels[0].dtype.kind == "O"
    if is_nested and roles.paired and not (roles.per_case or found.unit):
        found.shared.extend(["index"] * index.get_level_values(0).has_duplicates)
    return found


def unclear_rows(columns: list[Hashable]) -> ValueError:
    """Refuse to pool data sets with folds or seeds."""
    return ValueError(
        f"Several rows share a label in {listed(columns)}, so it is unclear what one"
        " row is. Name the column that counts with unit=, and any that only repeat its"
        f" measurement with average=, or name the models' with model=. {RESHAPE}"
    )


def _is_label(source: Source, name: Hashable) -> bool:
    column, roles = source.frame[name], source.roles
    if name in [*source.labels.columns, *roles.unit, *roles.repeats]:
        return True
    if kind(name):  # unpaired runs may pool several settings
        return kind(name) not in (ASIDE_KINDS if roles.paired else ("timing", "remark"))
    if column.dtype.kind not in ("iufb" if roles.per_case else "iuf"):
        return True
    if roles.paired or roles.columns:
        return False
    counts = column.value_counts()  # a setting recurs; a score does not
    return counts.min() == counts.max() > 1


def _stated_unit(labels: Labels, roles: Roles) -> list[Hashable]:
    """Add the groups to the unit, if each of them numbers its cases afresh."""
    could_add = roles.groups is not None and roles.groups not in roles.unit
    if could_add and not labels.tell_apart([*roles.unit, *roles.repeats]):
        return [roles.groups, *roles.unit]
    return roles.unit


def _plain_unit(labels: Labels, roles: Roles) -> list[Hashable]:
    """Name rows that need no pairing, as in a wide table, by what tells them apart."""
    filled = [name for name in labels.varying if not labels.frame[name].hasnans]
    if not roles.paired:
        return [name for name in filled if kind(name) not in ASIDE_KINDS][:1]
    # A saved index numbers the lines, whatever they are.
    meaningful = [name for name in filled if kind(name) != "index"]
    if unique := [name for name in meaningful or filled if labels.tell_apart([name])]:
        return [min(unique, key=labels.is_numeric)]
    if roles.per_case or not meaningful:
        return []
    is_crossed = labels.tell_apart(meaningful)
    if is_crossed and all(kind(name) in COUNTER_KINDS for name in meaningful):
        return meaningful  # such as repeats and folds
    if is_crossed or any(map(kind, meaningful)):
        raise unclear_rows(meaningful)
    return []


def _shared(labels: Labels, roles: Roles, unit: list[Hashable]) -> list[Hashable]:
    """Find the columns whose labels several of a model's rows share."""
    shared = [
        name
        for name in labels.varying
        if name not in roles.repeats
        and not labels.tell_apart([name, *roles.repeats])
        and labels.count_by_model([name]) > labels.count_by_model([])
    ]
    if roles.paired and not roles.per_case:
        # Data sets may have a domain in common, and still be different data sets.
        named = [name for name in unit if not labels.is_numeric(name)]
        kinds = ("dataset", "fold", "run")
        return [name for name in shared if name in named or kind(name) in kinds]
    # Where questions are numbered afresh in each task, the tasks are the groups.
    return sorted(
        shared, key=lambda c: (kind(c) in COUNTER_KINDS, labels.is_numeric(c))
    )
