"""Decide which way is better: as stated, or else by the metric's name and scores."""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from .._arguments import shortened
from .._stats.common import Array, Interval
from .names import STATEMENT, display_name, find, mentioned, parse, stated_direction
from .record import Metric

NEGATION = re.compile(
    r"(?<![A-Za-z])(?:(?i:neg(ative|ated)?)[ _.-]+|[Nn]eg(ative|ated)?(?=[A-Z]))"
    r"|^\s*[-−](?=[A-Za-z])"
)
COMPLEMENT = re.compile(r"(?<![\w.-])(1|100)\s*[-−–]\s*(?=[a-z])|one.minus.", re.I)
UNIT = re.compile(r"[(\[](\S{1,3}|\w{1,4}/\w{1,4})[)\]]$")  # as in "MAE (kWh)"
# These can turn a metric round, or show that it is not the one in the table.
DOUBTFUL = re.compile(
    r"\b(reduc|improv|gain|drop|decreas|increas|delta|diff|change|inver|skill|ratio\b"
    r"|trained|tuned|optimi|minimi|objective|stopp)"
)
SIGNED = ("loss", "error")  # these may be below zero in their own right


class Clue(NamedTuple):
    """What one text says of the scores. A sure clue decides; another only suggests."""

    where: str  # such as "the metric" or "the title"
    text: str
    higher_is_better: bool
    is_sure: bool
    metric: Metric | None = None
    positive_name: str | None = None  # if the scores are minus something, what that is

    @property
    def quoted(self) -> str:
        """Where the text stands, and what it says."""
        return f"{self.where} {shortened(self.text)}"


class Meaning(NamedTuple):
    """What a table's scores are."""

    name: str  # as a report shows it
    higher_is_better: bool  # of the scores as they stand
    reading: str  # a sentence on which way is better, and why
    notes: list[str]
    positive_name: str | None = None
    bounds: Interval = (-np.inf, np.inf)  # of the scores as they stand


def checked_direction(higher_is_better: object) -> bool | None:
    """Refuse a direction that is not True, False or None."""
    if higher_is_better is None:
        return None
    if not isinstance(higher_is_better, bool | np.bool_):
        raise TypeError(
            f"higher_is_better must be True or False: got {higher_is_better!r}."
        )
    return bool(higher_is_better)


def first_clue(names: Mapping[str, str], scores: Array) -> Clue | None:
    """Read the first of the scores' names that says anything. "score" does not."""
    clues = (clue_in(*named, scores) for named in names.items() if named[1] != "score")
    return next(filter(None, clues), None)


def clue_in(where: str, name: str, scores: Array) -> Clue | None:
    """Read a name for the scores, such as "val_loss", "1 - AUC" or "neg_mae"."""
    clue = partial(Clue, where, name)
    is_negative = not (scores > 0).any() and (scores < 0).any()
    if (higher := stated_direction(name)) is not None:
        metric = find(STATEMENT.sub("", name.lower()))
        if not (is_negative and metric and metric.bounds[0] >= 0):
            return clue(higher, True)

    # "neg_log_likelihood" is a name of its own; "neg_log_loss" is minus another.
    is_own_name = find(name) and name.strip()[0] not in "-−"
    positive = name if is_own_name else NEGATION.sub("", name)
    says_negated = positive != name
    bare = COMPLEMENT.sub("", positive)
    metric, is_sure = _likely_metric(bare)
    if metric is None:
        is_negated = says_negated and is_negative
        return clue(True, True, None, display_name(positive)) if is_negated else None

    higher = metric.higher_is_better
    if bare != positive:
        return clue(not higher, is_sure and bool(find(UNIT.sub("", bare))))
    if not is_negative:
        return clue(higher, is_sure and not says_negated, metric)
    is_never_negative = metric.bounds[0] >= 0 and metric.title not in SIGNED
    if says_negated or (is_sure and not higher and is_never_negative):
        shown = display_name(positive.removeprefix("test_"))
        return clue(not higher, True, metric, shown)
    return clue(higher, is_sure and metric.title not in SIGNED, metric)


def _likely_metric(name: str) -> tuple[Metric | None, bool]:
    """Return the metric in a name, a loss if any, and whether it surely is meant."""
    if metric := find(UNIT.sub("", name)) or find(name):
        return metric, True
    metrics, others = parse(name)
    if not metrics:
        return None, False
    metric = min(mentioned(name) or metrics, key=lambda each: each.higher_is_better)
    # "cifar_acc" is an accuracy, but "time_to_failure" may be anything.
    return metric, metric.higher_is_better and not DOUBTFUL.search(" ".join(others))


def interpret(
    names: Mapping[str, str], clue: Clue | None, given: bool | None, scores: Array
) -> Meaning:
    """Take the ``given`` direction, or else the clue's, or else higher as better."""
    name = names["the metric"]
    if clue and clue.is_sure and clue.metric and not clue.higher_is_better:
        name = name if any(parse(name)) else clue.metric.title
    if given is not None:
        higher, why, notes = given, "as you stated", _against(given, clue, scores)
    elif clue and clue.is_sure:
        higher, why, notes = clue.higher_is_better, f"by {clue.quoted}", []
    else:
        higher, why, notes = True, "by default", _against_default(names, clue, scores)

    reading = f"{'Higher' if higher else 'Lower'} is better, {why}"
    positive_name = clue.positive_name if clue else None
    if positive_name:
        reading += f"; the scores are shown negated, as {positive_name}"
    meaning = Meaning(display_name(name), higher, f"{reading}.", notes, positive_name)
    if not (clue and clue.is_sure and clue.metric):
        return meaning
    sign = -1 if positive_name else 1
    low, high = clue.metric.bounds
    if np.isfinite(low) and (np.abs(scores) > high + 1e-6).any():  # it is in percent
        low, high = 100 * low, 100 * high
    positive = sign * scores
    if (outside := positive[(positive < low - 1e-6) | (positive > high + 1e-6)]).size:
        notes.append(
            f"{clue.metric.title} cannot be {outside[0]:g}. Check that the scores are"
            " what their name says: if they are another metric, the ranking may be"
            " upside down. Name it with metric=."
        )
        return meaning
    low, high = sorted([sign * low, sign * high])
    return meaning._replace(bounds=(low, high))


def _against(given: bool, clue: Clue | None, scores: Array) -> list[str]:
    """Note where the stated direction contradicts the metric, or its sign."""
    if not (clue and clue.is_sure):
        if given or (scores >= 0).any():
            return []
        return [
            "Every score is negative, and lower was taken as better. If a scorer"
            " has already negated a loss, drop higher_is_better=False."
        ]
    if given == clue.higher_is_better:
        return []
    if clue.positive_name and not given:
        raise ValueError(
            f"The scores of {clue.text!r} are already negated, as scikit-learn does"
            " with a loss, so higher is better. Drop higher_is_better=False: reports"
            f" show them as the positive {clue.positive_name}."
        )
    return [
        f"By {clue.quoted}, {'lower' if given else 'higher'} is better, but"
        f" higher_is_better={given} was followed."
    ]


def _against_default(
    names: Mapping[str, str], clue: Clue | None, scores: Array
) -> list[str]:
    """Refuse to assume that more of a possible loss is better; note other doubts."""
    if clue and not clue.higher_is_better:
        raise ValueError(
            f"{clue.where.capitalize()}, {clue.text!r}, sounds like a loss, but"
            " its other words, or the sign of its scores, leave that in doubt. Pass"
            " higher_is_better=False if lower scores are better, or True if not."
        )
    unknown = [repr(name) for name in names.values() if any(parse(name))]
    if not (clue or unknown or (scores < -1).any() or (scores > 100).any()):
        return []
    return [
        f"It is not known which way {unknown[0] if unknown else 'the score'} points, so"
        " higher was assumed to be better. Pass higher_is_better=True to confirm that,"
        " or False if lower is better."
    ]


def of_function(
    name: str, scores: Array, perfect: float, chance: float, given: bool | None
) -> Meaning:
    """Decide for the user's own metric, by ``perfect_and_chance`` if that is clear."""
    higher = bool(perfect > chance)
    sign = 1 if higher else -1
    is_extreme = abs(perfect - chance) > 0 and np.all(sign * scores <= sign * perfect)
    # A function of, say, risks does not take the truth for a good prediction.
    beats_chance = bool(np.any(sign * scores >= sign * chance))
    names = {"the metric": name}
    if is_extreme and (beats_chance or not (higher or find(name))):
        clue: Clue | None = Clue("a trial of the function", name, higher, beats_chance)
    else:
        clue = first_clue(names, scores)
        names |= {"the scorer": "a function"} if name == "score" else {}
    return interpret(names, clue, given, scores)
