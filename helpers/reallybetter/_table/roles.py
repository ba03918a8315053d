"""What each column of a table is for, and the table that goes with that."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .._arguments import listed, one_of
from .._stats.common import Array
from .labels import Labels
from .splits import Splits

RESHAPE = 'See "Reshape it first" in docs/reading-files.md.'


@dataclass(frozen=True, kw_only=True)
class Roles:
    """The arguments of ``compare`` that say how a table is laid out."""

    paired: bool  # this and the next follow from the design
    per_case: bool
    metric: Hashable
    model: Hashable
    unit: list[Hashable]
    columns: list[Hashable] | None
    average: list[Hashable]
    missing: str
    reference: Hashable = None  # it is a model, whatever its scores
    seeds: list[Hashable] = field(default_factory=list)  # one column, or none
    groups: Hashable = None  # the column that names each case's group
    score: Hashable = None  # the column that holds a long table's scores

    @property
    def repeats(self) -> list[Hashable]:
        """The columns that tell a unit's several scores apart."""
        return self.seeds + self.average


@dataclass(frozen=True, kw_only=True)
class Source:
    """A table as a DataFrame, with its roles and all that came with it."""

    frame: pd.DataFrame
    roles: Roles
    are_models_listed: bool  # by the user, in columns=
    are_models_guessed: bool = False  # by the reader, from a wide table's columns
    labels: Labels  # the columns known to label the rows, though they may be numbers
    groups_by_label: pd.Series | None  # if they follow the unit, not the frame's index
    has_score: Array | None = None  # models × rows, if some models have fewer
    splits: Splits
    scorers: dict[str, str]  # the name of the scorer behind a column of scores
    notes: list[str] = field(default_factory=list)


def as_names(value: Any) -> list[Hashable]:
    """Accept no name, one, or a collection of them."""
    if value is None:
        return []
    is_one = isinstance(value, str) or not hasattr(value, "__iter__")
    return [value] if is_one else list(value)


def find_column(frame: pd.DataFrame, name: Hashable, argument: str | None) -> Hashable:
    """Match a column, in another letter case or behind a tracker's prefix.

    If there is none, refuse in the name of ``argument``; without one, return None.
    """
    if not isinstance(name, Hashable):
        raise TypeError(f"{argument or 'metric'}= takes one name, not {name!r}.")
    if name is None or name in frame.columns:
        return name
    wanted = re.compile(rf"((metrics|params)\.)?{re.escape(str(name))}", re.IGNORECASE)
    alike = [c for c in frame if wanted.fullmatch(str(c).strip())]
    if len(alike) == 1:
        return alike[0]
    if argument:
        raise ValueError(
            f"{argument}={name!r} is not a column. Choose from {listed(frame, 12)}."
        )
    return None


def checked_roles(frame: pd.DataFrame, roles: Roles) -> Roles:
    """Refuse roles that contradict each other, and look up the columns they name."""
    columns = roles.columns
    one_of("missing", roles.missing, ("raise", "drop"))
    if roles.unit and not roles.paired and not roles.average:
        raise ValueError(
            "unit= has no effect on unpaired scores. Drop it, or choose a paired"
            " design."
        )
    if columns is not None and len(columns) < (1 if roles.per_case else 2):
        raise ValueError(f"columns= must list two or more models; got {columns!r}.")
    if columns and roles.model is not None:
        raise ValueError(
            "columns= lists the models of a wide table, and model= names their column"
            " in a long one. Drop one of them."
        )
    roles = replace(
        roles,
        model=find_column(frame, roles.model, "model"),
        score=None if columns else find_column(frame, roles.metric, None),
        unit=[find_column(frame, name, "unit") for name in roles.unit],
        seeds=[find_column(frame, name, "seeds") for name in roles.seeds],
        average=[find_column(frame, name, "average") for name in roles.average],
        columns=columns and [find_column(frame, name, "columns") for name in columns],
        groups=find_column(frame, roles.groups, "groups"),
    )
    names = [roles.model, roles.score, *roles.unit, *roles.repeats]
    names = [name for name in [*names, *(roles.columns or [])] if name is not None]
    if twice := [name for i, name in enumerate(names) if name in names[:i]]:
        raise ValueError(
            "metric=, model=, unit=, average=, seeds= and columns= must name different"
            f" columns, but {listed(twice)} is given twice."
        )
    return roles
