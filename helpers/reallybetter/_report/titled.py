"""What tables and figures read from a comparison, or a mapping of titles to them."""

import re
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from .._result import Comparison
from .blocks import Block, Cautions
from .wording import display_names

Results = Comparison | Mapping[Any, Comparison]
Names = Mapping[Any, str] | None
DisplayNames = dict[Hashable, str]


def read_results(
    results: Results, names: Names
) -> tuple[list[str], list[Comparison], DisplayNames]:
    """Return titles, comparisons, and the models' labels in order of mean place."""
    found = dict(results) if isinstance(results, Mapping) else {"": results}
    if not found or not all(isinstance(r, Comparison) for r in found.values()):
        raise TypeError(
            "Pass the result of compare or compare_predictions, or a mapping of titles"
            " to such results. A table of scores must go through compare first. Only"
            " results_table takes the results of metric_table, and not among others."
        )
    places: dict[Hashable, list[int]] = {}
    for one in found.values():
        for place, model in enumerate(one.summary.index):
            places.setdefault(model, []).append(place)
    labels = display_names(sorted(places, key=lambda m: np.mean(places[m])), names)
    return [str(title) for title in found], [r.shown for r in found.values()], labels


def titles_by_text(titles: list[str], texts: list[list[str]]) -> dict[str, list[str]]:
    """Turn the texts of each title into the titles of each text."""
    found: dict[str, list[str]] = {}
    for title, own in zip(titles, texts, strict=True):
        for text in dict.fromkeys(own):
            found.setdefault(text, []).append(title)
    return found


def said_once(titles: list[str], sentences: list[list[str]]) -> list[str]:
    """Give each sentence once, after the titles that it is about unless that is all."""
    return [
        text if len(own) == len(titles) else f"{', '.join(own)}: {text}"
        for text, own in titles_by_text(titles, sentences).items()
    ]


def varying(titles: list[str], texts: list[str]) -> str:
    """Say what holds where, as in "RMSE (Wine); accuracy (the rest)"."""
    groups = titles_by_text(titles, [[text] for text in texts])
    if len(groups) == 1:
        return texts[0]
    usual = max(groups, key=lambda text: len(groups[text]))
    if len(groups[usual]) > 2:
        del groups[usual]
        groups[usual] = ["the rest"]
    return "; ".join(f"{text} ({', '.join(own)})" for text, own in groups.items())


def caution_blocks(
    titles: list[str], results: list[Comparison], labels: DisplayNames
) -> list[Block]:
    """Sort the notes. Those for the author keep the names that the code uses."""
    quoted = {repr(m): repr(label) for m, label in labels.items() if isinstance(m, str)}
    pattern = re.compile("|".join(map(re.escape, quoted)))

    def renamed(note: str) -> str:
        return pattern.sub(lambda found: quoted[found[0]], note) if quoted else note

    reader = [[renamed(note) for note in r.disclosures] for r in results]
    author = [[note for note in r.notes if note not in r.disclosures] for r in results]
    notes = Cautions(said_once(titles, reader), said_once(titles, author))
    return [notes] if notes.items else []
