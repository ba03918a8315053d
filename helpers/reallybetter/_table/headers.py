"""The conventional headers, such as ``seed`` and ``n_train``.

The core uses them only to name the rows and to caution, never to choose the models.
"""

import re
from collections.abc import Hashable
from functools import lru_cache

COUNTER_KINDS = ("fold", "run", "index")  # kinds of column that number the rows
NAMING_KINDS = ("dataset", "label")  # kinds that name them
KEY_KINDS = ("model", *COUNTER_KINDS, *NAMING_KINDS)
ASIDE_KINDS = ("setting", "timing", "remark")  # kinds that neither score nor pair

ID = r"s?( ?(id|idx|index|name|no|num|number))?"
_PATTERNS = {
    "model": (
        r"(model|classifier|regressor|estimator|learner|algorithm|algo|method|scheme"
        r"|framework|approach|system|variant|architecture|config|configuration)"
        rf"{ID}|params"
    ),
    "fold": rf"((cv|outer|test|val|k) ?)?(fold|split|resample){ID}",
    "run": (
        r"((cv|random|model|data|split|init|rng) ?)?"
        rf"(seed|run|repeat|repetition|rep|replicate|trial|iteration|iter){ID}"
        r"|random state|seed value|rng"
    ),
    "index": rf"(index|idx|row|position){ID}|level \d+|unnamed( \d+)*",
    "dataset": rf"(data ?set|data|task|problem|corpus){ID}|benchmark (name|id)",
    "label": rf"(subject|patient|participant|site|year){ID}|name|label|unit|id",
    "metric": r"metric|measure|scorer",
    "setting": (
        r"(train|test|batch) size|epochs?|learning rate|(n|num)"
        r" (train|test|cases|classes|samples|instances|features|params|parameters"
        r"|folds|groups)"
    ),
    "timing": r"(fit|score) time",
    "remark": (
        r"(note|remark|comment|description)s?|status|date|timestamp|version|commit"
    ),
}
# MLflow, Weights & Biases and Weka put these before the names of a run's settings.
_TRACKED = re.compile(r"(?:params?|config|tags)[./](?=\D)|Key_")
_WORD_OR_NUMBER = re.compile(r"[^\W_]+")
_GENERIC = re.compile(r"((test|mean) )?(score|value|result)|mean")


def plain(header: Hashable) -> str:
    """Reduce text to lower-case words with one space between them."""
    return " ".join(_WORD_OR_NUMBER.findall(str(header).casefold()))


@lru_cache(maxsize=4096, typed=True)
def kind(header: Hashable) -> str | None:
    """Say what a header announces, or None if it could name a model or a metric."""
    text = str(header)
    if prefix := _TRACKED.match(text):
        rest = kind(text[prefix.end() :])
        return rest if rest in KEY_KINDS else "setting"
    words = plain(text)
    other = "label" if text.lower().endswith(("_id", " id", ".id")) else None
    return next((k for k in _PATTERNS if re.fullmatch(_PATTERNS[k], words)), other)


def is_generic(header: Hashable) -> bool:
    """Tell whether a header reads like "score", which says nothing of the metric."""
    return bool(_GENERIC.fullmatch(plain(header)))


def is_parameter(header: Hashable) -> bool:
    """Tell whether a header reads like "param_C", as scikit-learn and Optuna write."""
    return str(header).startswith(("param_", "params_"))
