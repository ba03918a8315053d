"""Compare machine-learning models with a test that suits the experiment."""

from ._cross_validation.fitting import cross_validate_models
from ._plots.critical_difference import plot_critical_difference
from ._plots.differences import plot_differences
from ._plots.scores import plot_scores
from ._plots.significance import plot_significance
from ._plots.tradeoff import plot_tradeoff
from ._reading import read_scores
from ._report import results_table
from ._result import Comparison
from ._testing.compare import compare
from ._testing.compare_predictions import compare_predictions
from ._testing.confusion_counts import ConfusionCounts
from ._testing.metric_table import metric_table
from ._testing.recommend import recommend_test

__all__ = [
    "Comparison",
    "ConfusionCounts",
    "compare",
    "compare_predictions",
    "cross_validate_models",
    "metric_table",
    "plot_critical_difference",
    "plot_differences",
    "plot_scores",
    "plot_significance",
    "plot_tradeoff",
    "read_scores",
    "recommend_test",
    "results_table",
]
