"""The words and numbers written on figures."""

import re
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from .._report import wording
from .._report.titled import titles_by_text
from .._result import Comparison

NUMBER = re.compile(r"(?<=[ =<±(])(\d+(?:\.\d+)?%?)(?=[.,;)]?(?: |$))")
SUPERSCRIPTS = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(number: str) -> str:
    """Write "1.5e9" as "1.5×10⁹"."""
    factor, _, exponent = number.partition("e")
    return f"{factor}×10{exponent.translate(SUPERSCRIPTS)}" if exponent else number


def number_labels(values: Iterable[float]) -> list[str]:
    """Write values to the same decimal place, unless their sizes are far apart."""
    values = list(values)
    if _far_apart(values):
        return separate_labels(values, 3)
    return [superscript(text) for text in map(wording.number_format(values), values)]


def separate_labels(values: list[float], digits: int) -> list[str]:
    """Write each value to its own size, with the digits to tell it from near ones."""
    labels = []
    for value in values:
        near = [other for other in values if abs(other - value) <= 0.1 * abs(value)]
        labels.append(superscript(wording.number_format(near, digits)(value)))
    return labels


def mean_sd_labels(result: Comparison) -> list[str]:
    """Write each mean with the digits to tell it from the others and show its SD."""
    means, sds = result.summary[["mean", "sd"]].to_numpy().T
    labels = []
    for mean, sd in zip(means, sds, strict=True):
        near = abs(means - mean) <= (0.1 * abs(mean) if _far_apart(means) else np.inf)
        top, spreads = abs(means[near]).max(), sds[near & (sds > 0)]
        digits = 3
        if top and len(spreads):
            needed = np.floor(np.log10(top)) - np.floor(np.log10(spreads.min())) + 1
            digits = int(np.clip(needed, 3, 12))
        write = wording.number_format(means[near], digits)
        centre, _, power = write(mean).partition("e")
        text = f"{centre} ± {write(sd)}"
        if power:
            text = f"({centre} ± {write(sd).partition('e')[0]})e{power}"
        labels.append(superscript(text))
    return labels


def _far_apart(values: Iterable[float]) -> bool:
    """Say whether one format would leave the smallest value without a digit."""
    sizes = [abs(value) for value in values if value]
    return bool(sizes) and max(sizes) > 100 * min(sizes)


def capital(text: str) -> str:
    """Start with a capital, unless the first word has a spelling of its own."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]+( |$)", text) else text


def score_label(result: Comparison, prefix: str = "") -> str:
    """Name the metric and its direction."""
    method = result.method
    name = prefix + method.metric.removeprefix(prefix)  # not "mean mean absolute error"
    return capital(f"{name} ({wording.direction_text(method)})")


def p_label(result: Comparison, p: float) -> str:
    """Write "p=0.013" or "p<0.0001"."""
    text = wording.p_text(p, result.method.alpha)
    return f"p{text}" if text.startswith("<") else f"p={text}"


def sample_note(result: Comparison) -> str:
    """Say what the models were scored on."""
    return f"Scored on {result.method.sample}."


def test_notes(
    result: Comparison, labels: dict[Hashable, str], panels: int, prefix: str = "p: "
) -> list[str]:
    """Say which test gave the p-values, and whether they are adjusted."""
    method, omnibus = result.method, result.omnibus
    sides = wording.sides_text(method, labels.get(method.reference))
    adjusted = wording.adjustment_text(method, len(result.pairs))
    if panels > 1 and (method.correction != "none" or method.simultaneous):
        adjusted += " within the panel"
    notes = [capital(f"{prefix}{method.test}, {sides}, {adjusted}.")]
    if method.true_level:
        notes.append("On folds of groups, false alarms can be 5% or more at this α.")
    if omnibus and omnibus.p_value > method.alpha:
        notes.append(
            f"No pair counts as significant, as the {omnibus.name} gave"
            f" {p_label(result, omnibus.p_value)}."
        )
    return notes


def small_print(titles: list[str], notes: list[list[str]]) -> str:
    """Say each note once, naming the panels unless it holds for all.

    Notes that differ only in their numbers count as one.
    """
    alike: dict[tuple[str, ...], dict[str, list[str]]] = {}
    for title, own in zip(titles, notes, strict=True):
        for note in filter(None, own):
            parts = NUMBER.split(note)
            alike.setdefault(tuple(parts[::2]), {})[title] = parts
    sentences = []
    for panels in sorted(alike.values(), key=lambda panels: -len(panels)):
        where = "" if len(panels) == len(titles) else f"[{', '.join(panels)}] "
        each = zip(*panels.values(), strict=True)
        sentences.append(where + "".join(_by_panel(list(panels), x) for x in each))
    return " ".join(sentences)


def _by_panel(titles: list[str], texts: Sequence[str]) -> str:
    """Write "5 [Birds] or 8 [Cars]", or just "5" if the panels agree."""
    if len(set(texts)) == 1:
        return texts[0]
    where = titles_by_text(titles, [[text] for text in texts])
    *others, last = (f"{text} [{', '.join(own)}]" for text, own in where.items())
    return f"{', '.join(others)} or {last}"
