"""The verdict names the right winner, in the right direction, with its evidence."""

import numpy as np
import pytest
from steady import compared, steady

import reallybetter as rb
from reallybetter._report.sentences import verdict_text as in_a_paper

TWO = steady(low=0.80, top=0.83)
# t is 5.61, 7.48 and 1.87, so p is 0.00081, 0.00014 and 0.104 on 7 df.
THREE = steady(mid=0.81, low=0.80, top=0.84)
FIVE = steady(low=0.70, twin=0.799, top=0.90, mid=0.80, good=0.85)
LOSS = {"metric": "rmse", "higher_is_better": False}
DOUBT = "does not rule out a difference"


def verdict(scores, design="runs", **options):
    return in_a_paper(compared(scores, design, **options).shown)


@pytest.mark.parametrize(
    ("design", "options"),
    [
        ("folds", {"test_fraction": 1 / 8}),
        ("runs", {}),
        ("runs", {"test": "sign"}),
        ("datasets", {}),
        ("independent", {}),
        ("independent", {"test": "welch"}),
    ],
)
@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ({}, "top was significantly better than low"),
        ({"reference": "low"}, "low was significantly worse than top"),
        (LOSS, "low was significantly better than top"),
        ({**LOSS, "reference": "top"}, "top was significantly worse than low"),
        (
            {"reference": "low", "alternative": "worse"},
            "low was significantly worse than top",
        ),
        (
            {"reference": "top", "alternative": "worse"},
            "top was not shown to be worse than low",
        ),
        (
            {**LOSS, "reference": "top", "alternative": "better"},
            "top was not shown to be better than low",
        ),
    ],
)
def test_two_models(design, options, question, claim):
    text = verdict(TWO, design, **options, **question)
    assert claim in text
    assert (DOUBT in text) == ("not shown" in claim)


def test_each_of_three_pairs_has_its_own_claim_and_adjusted_p():
    text = verdict(THREE)
    for sentence in [
        "top was significantly better than mid (mean difference 0.030, 95% CI 0.017 to"
        " 0.043; t(7) = 5.61, adjusted p = 0.0016)",  # Holm: × 2
        "top was significantly better than low (mean difference 0.040, 95% CI 0.027 to"
        " 0.053; t(7) = 7.48, adjusted p = 0.00042)",  # × 3
        "No significant difference was shown between mid and low (mean difference"
        " 0.010, 95% CI −0.003 to 0.023; t(7) = 1.87, adjusted p = 0.10)",
        DOUBT,
    ]:
        assert sentence in text


@pytest.mark.parametrize("options", [{"correction": "none"}, {"reference": "top"}])
def test_only_an_adjusted_p_is_called_adjusted(options):
    assert "t(7) = 5.61, p = 0.00081" in verdict(THREE, correction="none")
    assert "adjusted" not in verdict(TWO, **options)


def test_a_pair_that_passes_only_before_adjustment_is_not_significant():
    text = verdict(steady(a=0.814, b=0.801, c=0.80))  # t = 2.62, p = 0.034
    assert "between a and c" in text
    assert "t(7) = 2.62, adjusted p = 0.10" in text
    assert "significantly" not in text


@pytest.mark.parametrize(
    ("options", "sentences"),
    [
        (
            {},
            [
                "Of the 10 pairs, 9 differed significantly after adjustment.",
                "top was significantly better than good, mid, twin and low.",
                "For top against the runner-up, good: mean difference 0.050,",
            ],
        ),
        (
            LOSS,
            [
                "low was significantly better than twin, mid, good and top.",
                "For low against the runner-up, twin: mean difference −0.10,",
            ],
        ),
        (
            {"reference": "mid", "correction": "none"},
            [
                "Of the 4 pairs, 3 differed significantly. mid was significantly better"
                " than low, and significantly worse than top and good. It was not shown"
                " to differ from twin.",
                "For mid against the best-placed model, top: mean difference −0.10,",
            ],
        ),
        (
            {**LOSS, "reference": "mid"},
            ["better than good and top, and significantly worse than low."],
        ),
        (
            {"reference": "mid", "alternative": "better"},
            [
                "Of the 4 pairs, 1 reached significance",
                "mid was significantly better than low. It was not shown to be better"
                " than top, good or twin.",
            ],
        ),
        (
            {"reference": "mid", "alternative": "worse"},
            [
                "mid was significantly worse than top and good. It was not shown to be"
                " worse than twin or low."
            ],
        ),
    ],
)
def test_many_pairs_are_summed_up(options, sentences):
    text = verdict(FIVE, **options)
    for sentence in sentences:
        assert sentence in text


def test_a_summary_with_no_finding_claims_none():
    text = verdict(steady(a=0.803, b=0.802, c=0.801, d=0.80))
    assert "Of the 6 pairs, none differed significantly" in text
    assert "was significantly" not in text
    assert DOUBT in text


def test_a_finding_that_leaves_out_the_leader_is_still_told():
    scores = steady(wild=0.85, good=0.83, mid=0.80, low=0.799)
    scores["wild"] = 0.85 + 14 * (scores["wild"] - 0.85)
    text = verdict(scores)
    assert "wild was not shown to differ from good, mid or low." in text
    assert "good was significantly better than mid (" in text
    assert "good was significantly better than low (" in text
    assert "mid was significantly" not in text


def test_a_long_list_of_names_counts_the_rest():
    scores = steady(16, **{f"m{i}": 0.9 - 0.05 * i for i in range(10)})
    assert "better than m1, m2, m3, m4, m5 and 4 others." in verdict(scores)


@pytest.mark.parametrize(
    ("scores", "options", "sentence"),
    [
        (THREE, {}, "The best mean accuracy was that of top (0.840; higher is better)"),
        (THREE, LOSS, "The best mean RMSE was that of low (0.800; lower is better)"),
        (steady(a=0.8, b=0.8, c=0.7), {}, "that of a and b (0.800;"),
        (steady(a=0.8, b=0.8001), {}, "that of b (0.8001;"),
        (
            THREE,
            {"test": "friedman"},
            "The best mean rank was that of top (1.00; ranked by accuracy, where "
            "higher is better)",
        ),
    ],
)
def test_the_leader(scores, options, sentence):
    assert sentence in verdict(scores, **options)


@pytest.mark.parametrize(
    ("options", "evidence"),
    [
        # One tail: 0.03 ∓ 1.895 × 0.005345.
        ({"alternative": "better"}, "one-sided 95% CI at least 0.020;"),
        ({"alternative": "worse"}, "one-sided 95% CI at most 0.040;"),
        ({"alternative": "better", **LOSS}, "one-sided 95% CI at most 0.040;"),
        ({"alpha": 0.1}, " 90% CI 0.020 to 0.040;"),
        # Eight wins of eight: p = 2 / 2⁸.
        ({"test": "sign"}, "median difference 0.030"),
        ({"test": "sign"}, "wins = 8, p = 0.0078"),
        ({"test": "wilcoxon"}, "Hodges-Lehmann shift 0.030"),
        ({"test": "wilcoxon"}, "T = 0, p = 0.0078"),
        ({"test": "sign", "alpha": 0.001}, "too few values for a 99.9% CI"),
        ({"test": "welch"}, "t(14) = 5.61, p < 0.0001"),
        ({"design": "independent"}, "U = 64, p = 0.00016"),  # 2 / C(16, 8)
        ({"reference": "low"}, "−0.030, 95% CI −0.043 to −0.017; t(7) = −5.61"),
    ],
)
def test_the_evidence(options, evidence):
    assert evidence in verdict(TWO, **{"reference": "top", **options})


def test_a_p_value_from_another_test_says_so():
    text = verdict({"a": [0.9, 0.8, 0.7], "b": [0.8, 0.7, 0.6]})
    assert "p = 0.25 by an exact rank test" in text
    assert "t(2)" not in text


def test_an_omnibus_test_that_rejects():
    ordered = steady(top=0.9, mid=0.8, low=0.7)
    # χ² = n (k − 1), p = exp(−8), and the critical difference is 2.343 √(12/48).
    text = verdict(ordered, "datasets")
    assert "Friedman test showed that the models differ (χ²(2) = 16.00," in text
    assert "p = 0.00034); the critical difference in mean rank is 1.17" in text
    assert (
        "top was significantly better than low (difference in mean rank −2.00" in text
    )
    assert "No significant difference was shown between top and mid" in text
    # F = 8 × 0.01 / (0.0001 × 8/7), and the noise is spherical.
    assert "differ (F(2, 14) = 700.00, p < 0.0001)" in verdict(ordered, test="anova")


def test_an_omnibus_test_that_does_not_reject():
    text = verdict(steady(a=0.802, b=0.801, c=0.80), test="anova")
    assert "no significant difference among the models (F(2, 14) = 0.07," in text
    assert "no pair counts as significant" in text
    assert "models differ" not in text


def test_predictions():
    truth = np.arange(40) % 2
    guesses = {"old": np.where(np.arange(40) < 10, 1 - truth, truth), "new": truth}

    def text(**options):
        return in_a_paper(rb.compare_predictions(truth, guesses, **options))

    assert "The best accuracy was that of new (1.00; higher is better)" in text()
    assert "new was significantly better than old (difference 0.25," in text()
    assert "p = 0.0020" in text()  # 2 / 2¹⁰
    assert "old was significantly worse than new" in text(reference="old")
    errors = text(metric=lambda a, b: np.mean(a != b), higher_is_better=False)
    assert "that of new (0; lower is better)" in errors
    assert "new was significantly better than old (difference −0.25," in errors
