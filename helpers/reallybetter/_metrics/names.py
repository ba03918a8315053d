"""Find the metrics, and the direction, that a header, title or name speaks of."""

import re
import unicodedata
from collections.abc import Collection, Hashable
from functools import lru_cache
from typing import NamedTuple

from sklearn.metrics import get_scorer_names

from .computed import COMPUTED
from .known import KNOWN
from .record import Computed, Metric


def words(text: object) -> list[str]:
    """Split "valLogLoss", "top1error" or "R²" into lower-case words and numbers."""
    text = unicodedata.normalize("NFKC", str(text))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text).lower()
    return re.findall(r"[^\W\d_]+|\d+", re.sub("loss|error", r" \g<0> ", text))


# Words that leave a metric what it is.
QUALIFIERS = set(
    words(
        "test testing train training val valid validation dev eval holdout held out cv"
        " oof set mean average avg median best final last overall total macro micro"
        " weighted samples binary multi multiclass ovr ovo top k at score scores value"
        " values metric metrics result results table percent pct rate norm normalized"
        " normalised adjusted classif classification regr regression prediction"
        " absolute squared relative episode s ms sec in on of the per is are"
        " epoch step class categorical sparse none"
    )
)
# Phrases that hold a metric's name and mean something else.
NOT_METRICS = (
    "standard error, std err, std error, error bar, error bars, time series,"
    " loss function, loss functions, tie loss"
)
BY_NAME: dict[str, Metric | None] = {
    "".join(words(name)): metric
    for metric in KNOWN
    for name in [metric.title, *filter(None, metric.names.split(","))]
} | {"".join(words(phrase)): None for phrase in NOT_METRICS.split(",")}
LONGEST = 6  # words in a name
# These name methods too, so they count only where a whole name is the metric.
METHOD_WORDS = {
    "ce",
    "bce",
    "crossentropy",
    "entropy",
    "distance",
    "rank",
    "ranks",
    "kl",
    "kld",
    "kldivergence",
    "divergence",
}
STATEMENT = re.compile(
    r"\b(low|small|less|high|large|great|big|more)(?:e?r|e?st|ger)?"
    r"(?: (?:value|score|number|result)s?| (\w+))??"
    r"(?: (?:is|are|the|means?|indicates?))* (better|best|good|worse|bad)\b"
)
# In capitals and with a cut-off, this is an acronym, and not short for "error".
RANKING_ERR = re.compile(r"ERR(?=(-IA)?(@|_at_?)\w)")


class Parsed(NamedTuple):
    """The metrics in a text, and the words that are neither those nor qualifiers."""

    metrics: list[Metric]
    others: list[str]


def parse(text: object, ignored: Collection[str] = ()) -> Parsed:
    """Match names from left to right, the longest first, but for the ``ignored``."""
    rest = words(RANKING_ERR.sub("expected reciprocal rank ", str(text)))
    metrics, others = [], []
    while rest:
        lengths = range(min(LONGEST, len(rest)), 0, -1)
        length = next((n for n in lengths if "".join(rest[:n]) in BY_NAME), 0)
        if (name := "".join(rest[:length])) in ignored:
            others += rest[:length]
        elif length and (metric := BY_NAME[name]):
            metrics.append(metric)
        elif not length and rest[0] not in QUALIFIERS and not rest[0].isdigit():
            others.append(rest[0])
        rest = rest[max(length, 1) :]
    return Parsed(list(dict.fromkeys(metrics)), others)


@lru_cache(maxsize=1024, typed=True)
def mentioned(text: Hashable) -> tuple[Metric, ...]:
    """Return the metrics that are named among other words."""
    return tuple(parse(text, METHOD_WORDS).metrics)


@lru_cache(maxsize=1024, typed=True)
def find(text: Hashable) -> Metric | None:
    """Return the metric that a text names, if it says nothing else."""
    metrics, others = parse(text)
    agree = len({metric.higher_is_better for metric in metrics}) == 1
    return metrics[0] if agree and not others else None


def computed_by(name: object) -> Computed | None:
    """Return the metric to compute for one of its names, or for scikit-learn's.

    Unlike ``find`` it allows no other word: a weighted F1 is not F1.
    """
    key = "".join(words(str(name).lower().removeprefix("neg_")))
    record = COMPUTED.get(key) or BY_NAME.get(key)
    return record if isinstance(record, Computed) else None


def stated_direction(text: str) -> bool | None:
    """Read an arrow, or a phrase such as "lower is better". True is upwards."""
    ways = {
        (size in ("low", "small", "less")) == (verdict in ("worse", "bad"))
        for size, noun, verdict in STATEMENT.findall(" ".join(words(text)))
        if not noun or mentioned(noun)  # "more data is better" is about something else
    }
    ways |= {True for _ in re.findall("[↑⬆⇑▲]|uparrow", text)}
    ways |= {False for _ in re.findall("[↓⬇⇓▼]|downarrow", text)}
    return ways.pop() if len(ways) == 1 else None


def display_name(metric: str) -> str:
    """Write scikit-learn's "roc_auc" as "ROC AUC", and leave other names as typed."""
    capitals = ("roc", "auc", "f1", "mcc", "rmse", "mse", "mae")
    scorers = {*get_scorer_names(), "macro_f1", *capitals}
    if metric not in scorers and f"neg_{metric}" not in scorers:
        return metric
    spelling = {word: word.upper() for word in capitals}
    spelling |= {"r2": "R²", "neg": "negative", "brier": "Brier"}
    return " ".join(spelling.get(word, word) for word in metric.split("_"))
