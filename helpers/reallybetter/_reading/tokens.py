"""Take the names of columns apart into words."""

import re
from collections.abc import Hashable, Iterable

from .._metrics.names import find, mentioned

_SPLITS = {"train", "training", "val", "valid", "validation", "dev", "test"}


def tokens(header: Hashable) -> list[str]:
    """Split a header such as "svmLoss ↓" into words and arrows."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]{2}|[A-Z]{3})", " ", str(header))
    return re.findall(r"[^\W_]+|[↑↓]", spaced)


def shared_words(headers: Iterable[Hashable]) -> str:
    """Return the words and arrows that all headers have, as "A_rmse" and "B_rmse"."""
    first, *others = map(tokens, headers)
    return " ".join(word for word in first if all(word in other for other in others))


def is_metric(header: Hashable) -> bool:
    """Tell whether a header is a metric's name, such as "val_acc", and no method's."""
    text = re.sub(r"^(metrics|summary)[./]", "", str(header))
    return bool(find(text) and mentioned(text)) and _without_initial(text) == text


def metric_in(header: Hashable) -> str:
    """Return the metric that a header mentions, as "A_loss" does, or ""."""
    return next((metric.title for metric in mentioned(_without_initial(header))), "")


def split_in(header: Hashable) -> str:
    """Return the part of the data that a header mentions, as "val_acc" does, or ""."""
    return next(
        (word for word in map(str.lower, tokens(header)) if word in _SPLITS), ""
    )


def _without_initial(header: Hashable) -> str:
    """Drop the model's letter from "B_acc", which is no balanced accuracy."""
    rest = re.sub(r"^[A-Za-z][\W_]+", "", str(header))
    return rest if mentioned(rest) else str(header)
