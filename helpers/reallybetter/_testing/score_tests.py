"""The tests of a score table. To add one, add its record and list it in a design."""

from collections.abc import Callable
from dataclasses import dataclass

from .._result import Omnibus
from .._stats import jackknife, many_ranks, means, proportions, two_ranks
from .._stats.common import Array, OmnibusOutcome
from . import cautions, folds
from .verdict import PairTest


@dataclass(frozen=True, kw_only=True)
class OmnibusTest:
    """The record of a test of three or more models, and of what may follow it."""

    name: str
    description: str  # completes "We ran ..."
    symbol: str
    arithmetic: Callable[[list[Array]], OmnibusOutcome]
    posthocs: tuple[str, ...]  # the default first
    against_reference: str  # the default if there is a reference
    for_two: str  # the test to use instead on two models

    def __post_init__(self) -> None:
        for name in (*self.posthocs, self.against_reference, self.for_two):
            if name not in PAIR_TESTS:
                raise LookupError(f"The {self.name} names an unknown test, {name!r}.")

    def run(self, samples: list[Array]) -> Omnibus:
        """Test whether any of the samples differ."""
        statistic, p, df = self.arithmetic(samples)
        return Omnibus(self.name, statistic, p, df, self.symbol, self.description)


_PAIRED_RANKS = (
    cautions.constant_difference,
    cautions.against_the_ranks,
    cautions.many_ties,
)
PAIR_TESTS = {
    "corrected-t": PairTest(
        title="corrected resampled t-test",
        source="Nadeau and Bengio, 2003; Bouckaert and Frank, 2004",
        run=means.corrected_t,
        if_constant=two_ranks.sign_test,
        symbol="t",
        estimate="mean difference",
        cautions=(folds.about_corrected_t,),
    ),
    "conservative-t": PairTest(
        title="conservative corrected t-test",
        source=(
            "reallybetter's own variant of Nadeau and Bengio, 2003, with no credit for"
            " repeated splits"
        ),
        run=means.conservative_t,
        if_constant=two_ranks.sign_test,
        symbol="t",
        estimate="mean difference",
        posterior=means.conservative_t,
        cautions=(folds.about_conservative_t,),
    ),
    "paired-t": PairTest(
        title="paired t-test",
        run=means.paired_t,
        if_constant=two_ranks.sign_test,
        symbol="t",
        estimate="mean difference",
        cautions=(),
    ),
    "welch": PairTest(
        title="Welch t-test",
        run=means.welch_t,
        if_constant=two_ranks.mann_whitney,
        symbol="t",
        estimate="mean difference",
        cautions=(),
    ),
    "sign": PairTest(
        title="sign test",
        run=two_ranks.sign_test,
        symbol="wins",
        estimate="median difference",
        ranked=True,
        signed=False,
        cautions=_PAIRED_RANKS,
    ),
    "wilcoxon": PairTest(
        title="Wilcoxon signed-rank test",
        source="of whether the differences are symmetric about zero",
        run=two_ranks.wilcoxon,
        all_at_once=True,
        symbol="T",
        estimate="Hodges-Lehmann shift",
        ranked=True,
        signed=False,
        cautions=(*_PAIRED_RANKS, cautions.skewed_differences),
    ),
    "mann-whitney": PairTest(
        title="Mann-Whitney U test",
        run=two_ranks.mann_whitney,
        symbol="U",
        estimate="Hodges-Lehmann shift",
        ranked=True,
        signed=False,
        cautions=(
            cautions.constant_scores,
            cautions.against_the_ranks,
            cautions.unequal_spread,
        ),
    ),
    "nemenyi": PairTest(
        title="Nemenyi test",
        run=many_ranks.nemenyi,
        symbol="z",
        estimate="difference in mean rank",
        ranked=True,
        on_ranks=True,
        critical_difference=many_ranks.critical_difference,
        cautions=(cautions.constant_difference,),
    ),
    "rank-z": PairTest(
        title="z test on mean ranks",
        run=many_ranks.rank_z,
        symbol="z",
        estimate="difference in mean rank",
        ranked=True,
        on_ranks=True,
        cautions=(cautions.constant_difference,),
    ),
    "dunn": PairTest(
        title="Dunn test",
        run=many_ranks.dunn,
        symbol="z",
        estimate="difference in mean rank",
        ranked=True,
        on_ranks=True,
        cautions=(
            cautions.constant_scores,
            cautions.unequal_spread,
            cautions.undetected_sweep,
        ),
    ),
    "mcnemar": PairTest(
        title="exact McNemar test",
        symbol="",
        estimate="difference",
        signed=False,
        run=proportions.mcnemar,
        cautions=(),
    ),
    "cluster-t": PairTest(
        title="cluster jackknife t-test",
        source=(
            "MacKinnon, Nielsen and Webb, 2023, with reallybetter's own rule for the"
            " degrees of freedom"
        ),
        symbol="t",
        estimate="mean difference",
        run=jackknife.paired_test,
        posterior=jackknife.paired_test,
        cautions=(cautions.borderline_on_groups,),
    ),
    "seeds-and-cases": PairTest(
        title="jackknife t-test of seeds and cases",
        source=(
            "reallybetter's own adaptation of Obuchowski and Rockette, 1995, with"
            " Satterthwaite's degrees of freedom"
        ),
        symbol="t",
        estimate="mean difference",
        run=jackknife.paired_test,
        posterior=jackknife.paired_test,
        cautions=(cautions.unseen_failures,),
    ),
}
OMNIBUS_TESTS = {
    "anova": OmnibusTest(
        name="repeated-measures ANOVA",
        description="a repeated-measures ANOVA with the Greenhouse-Geisser correction",
        symbol="F",
        arithmetic=means.anova,
        posthocs=("paired-t",),
        against_reference="paired-t",
        for_two="paired-t",
    ),
    "friedman": OmnibusTest(
        name="Friedman test",
        description="the Friedman test",
        symbol="χ²",
        arithmetic=many_ranks.friedman,
        posthocs=("nemenyi", "wilcoxon"),
        against_reference="rank-z",
        for_two="wilcoxon",
    ),
    "kruskal": OmnibusTest(
        name="Kruskal-Wallis test",
        description="the Kruskal-Wallis test",
        symbol="χ²",
        arithmetic=many_ranks.kruskal,
        posthocs=("dunn",),
        against_reference="dunn",
        for_two="mann-whitney",
    ),
}
