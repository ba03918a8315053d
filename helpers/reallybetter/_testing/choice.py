"""Choose the test, and what follows it. No pre-test of the scores has a say."""

from .._arguments import listed
from .._stats.common import Question
from .._stats.proportions import is_right_or_wrong
from .._table.table import ScoreTable
from .designs import DESIGNS
from .score_tests import OMNIBUS_TESTS, PAIR_TESTS
from .verdict import PairTest


def checked_test(
    design: str, table: ScoreTable, test: str | None, posthoc: str | None
) -> str:
    """Return the name of the test that was asked for, or else of the default."""
    plan = DESIGNS[design]
    tests = [plan.two if len(table.scores) == 2 else plan.many, *plan.tests]
    given = f"design={design!r}"
    if table.runs:
        tests, given = [plan.seeded], f"{given} and seeds="
    elif table.groups is not None:
        tests, given = [plan.grouped], f"{given} and groups="
    elif plan.binary and is_right_or_wrong(table.values):
        tests[0] = plan.binary

    test = tests[0] if test is None else test
    if test not in tests:
        raise ValueError(
            f"test={test!r} cannot apply to these scores with {given}. Use one of"
            f" {listed(dict.fromkeys(tests), 12)}."
        )
    if test in OMNIBUS_TESTS and len(table.scores) == 2:
        raise ValueError(
            f"test={test!r} needs three or more models. For two, use "
            f"test={OMNIBUS_TESTS[test].for_two!r}."
        )
    if test in PAIR_TESTS and posthoc is not None:
        raise ValueError(
            f"posthoc= has no effect with test={test!r}: it follows the Friedman test"
            " of three or more models. Drop it."
        )
    return test


def follow_up(test: str, posthoc: str | None, question: Question) -> PairTest:
    """Return the test of pairs that follows an omnibus test."""
    omnibus, has_reference = OMNIBUS_TESTS[test], question.reference is not None
    if posthoc is None:
        posthoc = omnibus.against_reference if has_reference else omnibus.posthocs[0]
    elif posthoc not in omnibus.posthocs:
        raise ValueError(
            f"posthoc={posthoc!r} cannot follow test={test!r}. Use"
            f" {listed(omnibus.posthocs)}."
        )
    chosen = PAIR_TESTS[posthoc]
    if chosen.critical_difference and (has_reference or question.correction != "holm"):
        raise ValueError(
            f"{'reference' if has_reference else 'correction'}= has no effect on the"
            f" {chosen.title}, which always allows for all pairs. Drop it, or pass"
            ' posthoc="wilcoxon".'
        )
    if chosen.on_ranks and question.rope is not None:
        raise ValueError(
            f"rope= is in the metric's units, but the {chosen.title} gives differences"
            ' in mean rank. Test each pair by its scores, with test="wilcoxon" (or'
            ' "welch" if they are not paired).'
        )
    return chosen
