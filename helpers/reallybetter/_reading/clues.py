"""Find which way is better in the words around a table. A file's name has no say."""

import re
from collections.abc import Hashable

import numpy as np

from .._metrics.direction import DOUBTFUL, Clue, clue_in
from .._metrics.names import find, mentioned, parse, stated_direction
from .._metrics.record import Metric
from .._table.headers import is_generic, kind, plain
from .._table.roles import Source
from .._table.table import ScoreTable
from .tokens import shared_words, tokens

PLACES = ("the title", "the footnote", "the sheet name")  # as read_scores keeps them
# These metrics are everyday words too, so they speak only as a text's subject.
EVERYDAY_NAMES = {
    "loss",
    "error",
    "time",
    "runtime",
    "cost",
    "memory",
    "return",
    "success rate",
}
_PHRASE_END = re.compile(
    r"[,;:.()\[\]=]|\s[-–—]\s|\b(?:on|of|for|in|by|per|at|with|across|over|after|from"
    r"|under|between|and|vs|versus|is|are|averaged|notes?|comparison)\b",
    re.IGNORECASE,
)
_OVERRULE = "If that is wrong, pass higher_is_better={}."


def clue_around(source: Source, table: ScoreTable) -> tuple[Clue | None, list[str]]:
    """Return the nearest text that says which way is better, and notes on any doubt."""
    roles, models = source.roles, list(table.scores)
    placed = _placed_texts(source)
    has_own_name = roles.metric is not None and not is_generic(roles.metric)
    is_metric_given = has_own_name and roles.score is None
    if is_metric_given:  # yet unknown, so only an arrow or "lower is better" can help
        placed = [x for x in placed if stated_direction(x[1]) is not None]
    in_names = _in_names(models, table.values, is_metric_given)
    found = [in_names, *(_in_text(*text, table.values) for text in placed)]
    clues = [clue for clue in found if clue]

    if not clues:
        if not is_metric_given:
            common = set.intersection(*({*plain(name).split()} for name in models))
            placed.append(("every model's name", " ".join(sorted(common))))
        return None, [
            f"A loss is mentioned in {where}, but higher was assumed to be better."
            f" {_OVERRULE.format(False)}"
            for where, text in placed
            if any(not metric.higher_is_better for metric in mentioned(text))
        ][:1]
    clue, higher = clues[0], clues[0].higher_is_better
    notes = [
        f"{other.quoted.capitalize()} and {clue.quoted} disagree on which way is"
        f" better, and the second was followed. {_OVERRULE.format(not higher)}"
        for other in clues
        if other.higher_is_better != higher
    ][:1]
    if clue is in_names and not higher and stated_direction(clue.text) is None:
        notes.append(
            f"Every model's name has {clue.text!r} in it, so lower was taken as better."
            f" {_OVERRULE.format(True)}"
        )
    return clue, notes


def _placed_texts(source: Source) -> list[tuple[str, str]]:
    """Collect where each text stands and what it says, the nearest first."""
    frame, roles = source.frame, source.roles
    corners = [frame.columns.name]
    if roles.columns:
        others = [c for c in frame if c not in roles.columns]
        first_text = [c for c in others if frame[c].dtype.kind == "O"][:1]
        corners += [c for c in source.labels.columns if c in others] + first_text
    placed = [("the corner cell", str(c)) for c in corners if c and not kind(c)]
    about = frame.attrs.get("about")  # another program may use the same key
    if isinstance(about, str):
        about = [("the title", about)]
    if isinstance(about, list | tuple):
        placed += [(x[0], str(x[1])) for x in about if np.ndim(x) and x[0] in PLACES]
    return placed


def _in_names(
    models: list[Hashable], scores: np.ndarray, is_metric_given: bool
) -> Clue | None:
    """Read what all the models' names have in common, as in "A_rmse" and "B_rmse"."""
    where, words = "the names' common part", shared_words(models)
    if (higher := stated_direction(words)) is not None:
        return Clue(where, words, higher, True)
    last_words = {"".join(tokens(name)[-1:]).lower() for name in models}
    ends_in_a_loss = len(last_words) == 1 and last_words <= {"loss", "error", "time"}
    metrics = [
        m for m in mentioned(words) if ends_in_a_loss or m.title not in EVERYDAY_NAMES
    ]
    return None if is_metric_given else _of_metrics(where, words, metrics, scores)


def _in_text(where: str, text: str, scores: np.ndarray) -> Clue | None:
    """Read an arrow, "lower is better", or the name of a metric."""
    clue = clue_in(where, text, scores)
    if clue and clue.is_sure:
        return clue
    if DOUBTFUL.search(text.lower()):
        return None
    metrics = [
        metric for metric in mentioned(text) if metric.title not in EVERYDAY_NAMES
    ]
    return _of_metrics(where, text, metrics + _subject(text), scores)


def _subject(text: str) -> list[Metric]:
    """Return the metric that a text opens with, as in "Table 3: test error on ..."."""
    phrase = next((p for p in _PHRASE_END.split(text) if any(parse(p))), "")
    metrics = mentioned(phrase)
    if find(phrase):
        return list(metrics)
    # "Reconstruction error" is measured, whereas "Focal loss" is trained with.
    last_word = find(" ".join(tokens(phrase)[-1:]))
    return [m for m in metrics if m is last_word and m.title != "loss"]


def _of_metrics(
    where: str, text: str, metrics: list[Metric], scores: np.ndarray
) -> Clue | None:
    """Let the metrics in a text speak, if they all point one way."""
    if len({metric.higher_is_better for metric in metrics}) != 1:
        return None
    clue = clue_in(where, metrics[0].title, scores)
    return clue._replace(text=text) if clue and clue.is_sure else None
