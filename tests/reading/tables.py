"""Read a table as compare does, and stop before any test."""

from reallybetter._table.roles import Roles, as_names
from reallybetter._testing.compare import checked_table
from reallybetter._testing.designs import DESIGNS


def checked(scores, design="runs", groups=None, unit=None, average=None, **roles):
    plan = DESIGNS[design]
    unsaid = {"metric": None, "model": None, "columns": None, "missing": "raise"}
    roles = Roles(
        paired=plan.paired,
        per_case=plan.per_case,
        unit=as_names(unit),
        average=as_names(average),
        **(unsaid | roles),
    )
    return checked_table(scores, plan, roles, groups, None)[0]
