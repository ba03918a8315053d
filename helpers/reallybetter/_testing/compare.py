"""Test which models differ, by the test that suits how they were scored."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from .. import _reading
from .._arguments import one_of
from .._metrics.direction import Clue, Meaning, checked_direction, first_clue, interpret
from .._result import Comparison
from .._stats import ties
from .._stats.proportions import is_right_or_wrong
from .._table.roles import Roles, as_names
from .._table.scale import about_scale
from .._table.sources import as_source
from .._table.table import ScoreTable, score_table
from . import cautions, folds, margin
from .choice import checked_test, follow_up
from .designs import DESIGNS, Design
from .score_tests import OMNIBUS_TESTS, PAIR_TESTS
from .summary import jackknifed_means, mean_interval_by, summarise
from .verdict import Findings, checked_question, comparison, pair_frame, run_pairs


def compare(
    scores: Any,
    *,
    design: str,
    metric: Hashable | None = None,
    model: Hashable | None = None,
    unit: Hashable | list[Hashable] | None = None,
    columns: Sequence[Hashable] | None = None,
    average: Hashable | list[Hashable] | None = None,
    groups: Any = None,
    seeds: Hashable | None = None,
    higher_is_better: bool | None = None,
    test: str | None = None,
    posthoc: str | None = None,
    reference: Hashable | None = None,
    alternative: str = "two-sided",
    correction: str = "holm",
    alpha: float = 0.05,
    rope: float | None = None,
    test_fraction: float | None = None,
    missing: str = "raise",
) -> Comparison:
    """Test which models differ, given how their scores were measured.

    Parameters
    ----------
    scores : DataFrame, mapping or fitted search
        A wide DataFrame (a column per model), a long one (a row per score), a mapping
        of name to scores or to the result of scikit-learn's ``cross_validate``, or a
        fitted ``GridSearchCV`` or ``RandomizedSearchCV``. Scores are paired by their
        labels; plain lists, which have none, by position.
    design : {"folds", "runs", "datasets", "independent", "cases"}
        What one row is: a split of one data set; a seed or replicate that the models
        share; a data set; a score with no partner; or a test case with its own score.
        On cases, one model alone gets its mean and interval, and no pairs.
    metric : str, optional
        The column of scores in a long table. Elsewhere, a name for the scores.
    model : str, optional
        The column of model names in a long table.
    unit : str or list of str, optional
        The column, or columns, whose labels pair the scores.
    columns : list of str, optional
        The models of a wide table, taken as given. By default every column of scores
        that does not prove to be something else. The result's ``reading`` shows what
        was filled in for this and the other roles.
    average : str or list of str, optional
        The column, or columns, that repeat a measurement within a ``unit``, such as
        ``"seed"``. Each model's repeats are averaged first; their number may differ.
    groups : str or array-like, optional
        For cases, the column or labels that name each one's patient, task or block of
        time. Pass it unless the cases are independent.
    seeds : str, optional
        For cases, the column that names each training run, in a table with a row for
        each run and case. The result then counts the luck of both. Runs are not paired
        across models, and their number may differ.
    higher_is_better : bool, optional
        By default the metric's name decides, or else an arrow, "lower is better" or a
        metric in the headers or title. If nothing does, higher is taken as better.
    test : str, optional
        The default comes first, as two models / more.

        - folds: ``"corrected-t"``; ``"conservative-t"`` (safer for repeated splits),
          ``"paired-t"``, ``"welch"``.
        - runs: ``"paired-t"``; ``"wilcoxon"``, ``"sign"``, ``"welch"``, ``"anova"``,
          ``"friedman"``.
        - datasets: ``"wilcoxon"`` / ``"friedman"``; ``"sign"``, ``"paired-t"``,
          ``"anova"``.
        - independent: ``"mann-whitney"`` / ``"kruskal"``; ``"welch"``.
        - cases: ``"mcnemar"`` if every score is 0 or 1, else ``"paired-t"``. With
          ``groups``, only ``"cluster-t"``; with ``seeds``, only
          ``"seeds-and-cases"``.
    posthoc : {"nemenyi", "wilcoxon"}, optional
        What follows the Friedman test. By default Nemenyi or, with a ``reference``,
        z tests on mean ranks.
    reference : model name, optional
        Test only this model against each other one. Choose it before seeing scores.
    alternative : {"two-sided", "better", "worse"}, default "two-sided"
        A one-sided claim about the ``reference``.
    correction : {"holm", "bonferroni", "fdr", "none"}, default "holm"
        The adjustment for testing several pairs. Nemenyi has its own.
    alpha : float, default 0.05
        The false-alarm rate to allow. Intervals have level 1 − alpha.
    rope : float, optional
        The largest difference that would not matter, in the metric's units. Each pair
        then gets a ``decision``, such as ``"equivalent"`` or ``"not worse"``. Choose
        it before seeing scores.
    test_fraction : float, optional
        For folds, the share of cases in each test part: 0.1 for 10-fold. Needed
        unless ``scores`` has the columns ``n_train`` and ``n_test``, or is a search
        over k-fold splits.
    missing : {"raise", "drop"}, default "raise"
        ``"drop"`` leaves out missing scores, and in paired designs their whole rows.

    Returns
    -------
    Comparison

    Examples
    --------
    A wide table has a column for each model:

    >>> import pandas as pd
    >>> import reallybetter as rb
    >>> wide = pd.DataFrame(
    ...     {
    ...         "fold": [1, 2, 3, 4, 5],
    ...         "forest": [0.91, 0.92, 0.93, 0.92, 0.92],
    ...         "tree": [0.90, 0.90, 0.90, 0.90, 0.90],
    ...     }
    ... )
    >>> result = rb.compare(wide, design="folds", test_fraction=0.2)
    >>> result.pairs[["a", "b", "difference", "statistic", "p_value"]].round(4)
            a     b  difference  statistic  p_value
    0  forest  tree        0.02     4.2164   0.0135

    A long table has a row for each score:

    >>> long = wide.melt("fold", var_name="model", value_name="accuracy")
    >>> long.head(2)
       fold   model  accuracy
    0     1  forest      0.91
    1     2  forest      0.92
    >>> roles = {"metric": "accuracy", "model": "model", "unit": "fold"}
    >>> rb.compare(long, design="folds", test_fraction=0.2, **roles)
    Models: 'forest', 'tree' in column 'model', with scores in 'accuracy'. Paired by
    'fold'. Higher is better, by the metric 'accuracy'.
    The best mean accuracy was that of forest (0.920; higher is better).
    - forest is better than tree by 0.020 (95% interval 0.007 to 0.033; p = 0.014)...
    """
    one_of("design", design, DESIGNS)
    plan = DESIGNS[design]
    if groups is not None and not plan.per_case:
        raise ValueError(
            f"groups= has no effect with design={design!r}. It is for"
            ' design="cases"; for folds, give the groups to cross_validate_models.'
        )
    if seeds is not None and not plan.per_case:
        raise ValueError(
            f'seeds= is for design="cases", with a row for each run and case. With'
            f" design={design!r}, name the seeds in unit= or average=."
        )
    if isinstance(seeds, bool) or len(as_names(seeds)) > 1:
        raise TypeError(f'seeds= names one column, as in seeds="seed": got {seeds!r}.')
    if test_fraction is not None and not plan.overlapping:
        raise ValueError(
            f"test_fraction= has no effect with design={design!r}. Drop it, or use "
            'design="folds" if the rows are splits of one data set.'
        )

    # Fill in what was not stated, and check the table.
    roles = Roles(
        paired=plan.paired,
        per_case=plan.per_case,
        metric=metric,
        model=model,
        unit=as_names(unit),
        columns=None if columns is None else as_names(columns),
        seeds=as_names(seeds),
        average=as_names(average),
        missing=missing,
        reference=reference,
    )
    given = checked_direction(higher_is_better)
    table, clue = checked_table(scores, plan, roles, groups, given)
    meaning = interpret(table.names, clue, given, table.values)

    # Choose the test.
    names = list(table.scores)
    question = checked_question(names, reference, alternative, correction, alpha, rope)
    test = checked_test(design, table, test, posthoc)
    pair_test = PAIR_TESTS.get(test) or follow_up(test, posthoc, question)
    if plan.overlapping:
        is_needed = test not in plan.unsuitable
        share = folds.checked_fraction(test_fraction, table.splits, is_needed)
        question = replace(question, test_fraction=share)

    # Run it, with the best model first and with losses negated.
    means = jackknifed_means(table) if plan.per_case else {}
    summary = summarise(table, means, meaning, plan, pair_test.ranked, question.alpha)
    best_first = {name: table.scores[name] for name in summary.index.tolist()}
    sign = 1 if meaning.higher_is_better else -1
    samples: dict[Hashable, Any] = {
        name: means[name].times(sign) if means else sign * own
        for name, own in best_first.items()
    }
    omnibus = None
    if test in OMNIBUS_TESTS:
        omnibus = OMNIBUS_TESTS[test].run(list(samples.values()))
    findings = run_pairs(
        pair_test,
        samples,
        question,
        lambda a, b: ties.is_identical(table.scores[a], table.scores[b], plan.paired),
        omnibus,
    )

    # Say what was done, and what to beware of.
    is_strict = plan.overlapping and table.splits.n_groups and question.alpha == 0.01
    setting = {
        "design": design,
        "metric": meaning.name,
        "higher_is_better": meaning.higher_is_better,
        "one_scale": plan.one_scale,
        "true_level": folds.true_level(findings) if is_strict else "",
        "interval_by": mean_interval_by(table) if plan.per_case else "",
        **plan.sample(table, question.test_fraction),
    }
    result = comparison(
        findings,
        summary,
        setting,
        kind="cases" if plan.per_case else "scores",
        reading=f"{table.reading} {meaning.reading}",
        notes=(
            *table.notes,
            *meaning.notes,
            *_all_cautions(plan, table, test, findings),
        ),
        disclosures=tuple(table.disclosures),
        _scores=best_first,
        _rows=table.rows if plan.paired else table.rows[:0],
        _posterior=partial(plan.posterior, findings, table),
    )
    if meaning.positive_name is None:
        return result
    return replace(result, _shown=_as_loss(result, findings, table, meaning, plan))


def checked_table(
    scores: Any, plan: Design, roles: Roles, groups: Any, higher_is_better: bool | None
) -> tuple[ScoreTable, Clue | None]:
    """Return the table, and whatever says which way is better.

    The reader runs only to fill in a role, or a direction, that was left unsaid.
    """
    source = as_source(scores, roles, groups)
    stated = source.roles
    is_long = stated.model is not None and stated.score is not None
    needs_unit = stated.repeats or (is_long and stated.paired)
    if not (stated.columns or is_long) or (needs_unit and not stated.unit):
        source = _reading.with_roles(source)
    table = score_table(source)
    clue = first_clue(table.names, table.values)
    notes: list[str] = []
    if higher_is_better is None and clue is None:
        clue, notes = _reading.clue_around(source, table)
    if higher_is_better is None:
        higher_is_better = clue is None or clue.higher_is_better
    metric = clue.metric if clue and clue.is_sure else None
    notes += about_scale(source, table, metric, higher_is_better, plan.one_scale)
    return replace(table, notes=[*table.notes, *notes]), clue


def _all_cautions(
    plan: Design, table: ScoreTable, test: str, findings: Findings
) -> Iterator[str]:
    """Caution about the design, then about the test and what it found."""
    yield from plan.doubts(table)
    if findings.question.rope:
        yield from margin.about_units(findings.question.rope, table.values)
    if test in plan.unsuitable:
        yield plan.unsuitable[test]
    if plan.overlapping:
        yield from folds.about_splits(table.splits, findings)
        if table.splits.in_time:  # cautions on random splits would be untrue
            findings = findings._replace(test=replace(findings.test, cautions=()))
    if table.groups is not None:
        yield from cautions.about_groups(table.groups)
    elif plan.per_case:
        graded = {
            repr(k): x for k, x in table.scores.items() if not is_right_or_wrong(x)
        }
        yield from cautions.heavy_tails(graded, "mean")
        yield from cautions.skewed_losses(findings) if graded else ()
    if test in OMNIBUS_TESTS:
        yield from cautions.about_omnibus(findings, OMNIBUS_TESTS[test].for_two)
    yield from cautions.about_findings(findings, "scores", "rows")


def _as_loss(
    result: Comparison,
    findings: Findings,
    table: ScoreTable,
    meaning: Meaning,
    plan: Design,
) -> Comparison:
    """Return the result on a negated loss as one on the loss itself."""
    scores = {name: 0.0 - own for name, own in result.scores.items()}
    runs = {name: 0.0 - own for name, own in table.runs.items()}
    table = replace(table, scores=scores, runs=runs)
    higher, (low, high) = not meaning.higher_is_better, meaning.bounds
    meaning = meaning._replace(higher_is_better=higher, bounds=(-high, -low))
    means, ranked = jackknifed_means(table), findings.test.ranked
    summary = summarise(table, means, meaning, plan, ranked, result.method.alpha)
    metric = str(meaning.positive_name)
    return replace(
        result,
        method=replace(result.method, metric=metric, higher_is_better=higher),
        _summary=summary,
        _pairs=pair_frame(findings, summary, higher),
        _scores=scores,
    )
