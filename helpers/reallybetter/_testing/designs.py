"""The designs: how scores were measured, and all that follows from that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .._arguments import listed, span
from .._stats.common import Array
from .._table.headers import kind
from .._table.table import ScoreTable
from . import folds, posteriors
from .score_tests import OMNIBUS_TESTS, PAIR_TESTS


class Advice(NamedTuple):
    """What the textbook would use on two models and on more, and why."""

    two: str
    many: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Design:
    """The record of a design. To add one, add its record to ``DESIGNS``."""

    rows: str  # completes "scored on 10 ..."
    scope: str
    paired: bool
    overlapping: bool  # its rows share training data, so it takes a test_fraction
    tests: tuple[str, ...]  # every value of test= that it accepts
    two: str  # the default for two models
    many: str  # and for more
    unsuitable: dict[str, str]  # a caution, by test
    suspect: dict[str, str]  # a caution, by the kind of label that its rows have
    if_shared: str  # what to do if several rows share a label in the column {name}
    posterior: posteriors.Posterior
    advice: Callable[[bool, bool], Advice]  # given: normal? equal spread?
    may_share: tuple[str, ...] = ()  # the kinds of label for which that is as planned
    one_scale: bool = True  # its rows have scores of much the same size
    # Only a design whose rows are test cases has these.
    per_case: bool = False
    binary: str = ""  # the default if every score is 0 or 1
    grouped: str = ""  # the one test that allows for groups
    seeded: str = ""  # and the one for training runs, with or without groups

    def __post_init__(self) -> None:
        known = PAIR_TESTS.keys() | OMNIBUS_TESTS.keys()
        unknown = {*self.tests, self.binary, self.grouped, self.seeded} - {"", *known}
        unknown |= {self.two, self.many, *self.unsuitable} - set(self.tests)
        if unknown:
            raise LookupError(f"The design of {self.rows} lacks the tests {unknown}.")

    def sample(self, table: ScoreTable, test_fraction: float) -> dict[str, str]:
        """Describe the rows in short and in full, and what a result on them covers."""
        n, scope = f"{len(table.rows)} {self.rows}", self.scope
        if self.per_case:
            n_runs = [len(own) for own in table.runs.values()]
            n_models = len(table.scores)
            n, scope = about_cases(len(table.rows), table.groups, n_runs, n_models)
        elif not self.paired:
            n = f"{span([len(own) for own in table.scores.values()])} {self.rows} each"
        sample = n
        if self.overlapping:
            sample += folds.description(table.splits, len(table.rows), test_fraction)
        if table.mean_of:
            n += f", each a mean of {table.mean_of}"
            sample += f", with each score the mean of {table.mean_of}"
        return {"n": n, "sample": sample, "scope": scope}

    def doubts(self, table: ScoreTable) -> Iterator[str]:
        """Caution about labels of the rows that belie the design."""
        kinds = set(table.row_facts.kinds)
        if table.splits.test_fraction and not {"dataset", "fold"} & kinds:
            kinds.add("sized run" if "run" in kinds else "fold")
        yield from (note for label, note in self.suspect.items() if label in kinds)
        if self.seeded and (runs := [c for c in table.averaged if kind(c) == "run"]):
            yield (
                f"If {runs[0]!r} names training runs, averaging them hides their luck,"
                f" so p-values may be far too small. Pass seeds={runs[0]!r} in place"
                " of average=, which counts both the runs and the cases."
            )
        in_groups = table.groups is not None and "run" in kinds
        recurs = in_groups or "run" in map(kind, table.row_facts.shared)
        if self.seeded and not table.runs and recurs:
            yield (
                "If the rows come from several training runs, their luck is not"
                " counted, so p-values may be far too small. Name their column with"
                " seeds=, which counts both the runs and the cases."
            )
            return  # groups= would not mend that
        known = [*self.may_share, *self.suspect]
        if shared := [c for c in table.row_facts.shared if kind(c) not in known]:
            yield (
                f"Several rows share a label in {listed(shared)}, but each counts as"
                " independent. If such rows are alike, p-values may be far too small:"
                f" {self.if_shared.format(name=shared[0])}."
            )


def about_cases(
    n_cases: int, groups: Array | None, n_runs: list[int], n_models: int
) -> tuple[str, str]:
    """Say how large a test set is, and what a result on it covers."""
    size, population = f"{n_cases} cases", "independent cases like these"
    if groups is not None:
        size += f" in {groups.max() + 1} groups"
        population = "new groups like these, with every case counted alike"
    if n_runs:
        size += f", with {span(n_runs)} training run{'s' * (max(n_runs) > 1)}"
        size += " of each model" * (n_models > 1)
    if max(n_runs, default=1) > 1:
        return size, (
            f"The result is about the mean over new training runs, on {population}. It"
            " covers only what varied between the runs, and no failure too rare to have"
            " shown in them."
        )
    models = "these fitted models" if n_models > 1 else "this fitted model"
    return size, (
        f"The result is about {models} on {population}. It does not cover retraining."
    )


def _advice_on_runs(normal: bool, _equal_spread: bool) -> Advice:
    if normal:
        reason = "it is the most powerful for normal differences"
        return Advice("paired-t", "anova", reason)
    reason = (
        "it does not assume normality. But it asks whether the differences are"
        " symmetric about zero, and does not test means: if they are skewed, it can"
        " part models whose means are equal"
    )
    return Advice("wilcoxon", "friedman", reason)


def _advice_on_unpaired(normal: bool, equal_spread: bool) -> Advice:
    if equal_spread and not normal:
        return Advice("mann-whitney", "kruskal", "it does not assume normality")
    return Advice("welch", "welch", "it needs neither equal spread nor equal counts")


_OVERLAP = (
    "This test treats the folds as independent, but their training sets overlap, so it "
    f"raises too many false alarms. {folds.RECIPE}"
)
_INCOMMENSURATE = (
    "This test averages differences over data sets, which assumes that they are on one"
    " scale and roughly normal. One unusual data set can decide it; rank tests are"
    " safer."
)
_FOLDS = (
    "The rows look like folds, whose training sets overlap. This design treats them as"
    " independent, so p-values may be far too small. For one data set use"
    ' design="folds", best with cv=2, repeats=10; for several, average the folds'
    " within each first, with average=."
)
_DATASETS = (
    "The rows come from several data sets, which this design pools. Compare within one "
    'data set, or average within each and use design="datasets".'
)
_METRICS = "The rows mix several metrics. Select one before comparing."
_SELECT = 'select one setting, or compare across data sets with design="datasets"'

DESIGNS = {
    "folds": Design(
        rows="splits of one data set",
        scope=(
            "The result is about these learning algorithms on data like this, at this"
            " training size."
        ),
        paired=True,
        overlapping=True,
        tests=("corrected-t", "conservative-t", "paired-t", "welch"),
        two="corrected-t",
        many="corrected-t",
        unsuitable={"paired-t": _OVERLAP, "welch": _OVERLAP},
        suspect={"dataset": _DATASETS, "metric": _METRICS},
        if_shared=_SELECT,
        may_share=("fold", "run"),
        posterior=posteriors.of_folds,
        advice=lambda *_: Advice(
            "corrected-t", "corrected-t", "only it allows for overlapping training sets"
        ),
    ),
    "runs": Design(
        rows="paired runs",
        scope="The result covers only what varied between runs.",
        paired=True,
        overlapping=False,
        tests=("paired-t", "wilcoxon", "sign", "welch", "anova", "friedman"),
        two="paired-t",
        many="paired-t",
        unsuitable={"welch": "The Welch t-test ignores the pairing of the runs."},
        suspect={
            "sized run": (
                "If each seed also drew its own split, the rows are folds, and these"
                ' p-values are far too small. Then use design="folds", best with'
                " cv=2, repeats=10."
            ),
            "fold": _FOLDS,
            "dataset": _DATASETS,
            "metric": _METRICS,
        },
        if_shared=_SELECT,
        may_share=("run",),
        posterior=posteriors.by_t_test,
        advice=_advice_on_runs,
    ),
    "datasets": Design(
        rows="data sets",
        scope=(
            "The result is about problems like these data sets, not about any one of"
            " them."
        ),
        paired=True,
        overlapping=False,
        tests=("wilcoxon", "friedman", "sign", "paired-t", "anova"),
        two="wilcoxon",
        many="friedman",
        unsuitable={"paired-t": _INCOMMENSURATE, "anova": _INCOMMENSURATE},
        suspect={
            "fold": _FOLDS,
            "run": (
                "The rows look like repeated runs, but each counts as a data set. "
                'Average the runs within each data set, or use design="runs".'
            ),
            "metric": _METRICS,
        },
        if_shared="average within each data set first, with unit= and average=",
        one_scale=False,
        posterior=posteriors.by_signed_ranks,
        advice=lambda *_: Advice(
            "wilcoxon", "friedman", "scores on different data sets are not on one scale"
        ),
    ),
    "independent": Design(
        rows="independent measurements",
        scope="The result covers only what varied between measurements.",
        paired=False,
        overlapping=False,
        tests=("mann-whitney", "kruskal", "welch"),
        two="mann-whitney",
        many="kruskal",
        unsuitable={},
        suspect={"fold": _FOLDS, "dataset": _DATASETS, "metric": _METRICS},
        if_shared=f"keep one score per run, and {_SELECT}",
        posterior=posteriors.refused,
        advice=_advice_on_unpaired,
    ),
    "cases": Design(
        rows="cases",
        scope="",  # it depends on the groups: see about_cases
        paired=True,
        overlapping=False,
        tests=("paired-t",),
        two="paired-t",
        many="paired-t",
        per_case=True,
        binary="mcnemar",
        grouped="cluster-t",
        seeded="seeds-and-cases",
        unsuitable={},
        suspect={"metric": _METRICS},
        if_shared="pass groups={name!r}",
        posterior=posteriors.of_cases,
        advice=lambda *_: Advice(
            "paired-t",
            "paired-t",
            "a mean over many cases needs no normal scores. But the cases must be"
            " independent: if they are not, pass groups= to compare, and no test",
        ),
    ),
}
