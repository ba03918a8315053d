"""Put a Comparison into words and tables. Nothing here computes a statistic."""

import textwrap
from dataclasses import replace
from functools import partial

from .._arguments import one_of
from .._result import Comparison
from .blocks import Aside, Block, Bullets, check_label, one_line
from .formats import FORMATS, to_html
from .glance import glance
from .main_table import results_table
from .page import lay_out
from .sentences import methods, verdict_text
from .tables import pairs_table, summary_table
from .titled import Names, caution_blocks, read_results

__all__ = ["display", "plain_verdict", "report", "results_table"]


def report(result: Comparison, format: str, names: Names, label: str | None) -> str:
    """Write the text in the order that a paper has it."""
    one_of("format", format, FORMATS)
    check_label(label)
    titles, [result], labels = read_results(result, names)
    notes = caution_blocks(titles, [result], labels)
    result = result._renamed(labels)
    models = summary_table(result)
    tables = [replace(models, label=label)]
    if len(result.pairs):
        pairs = pairs_table(result)
        if format == "latex" and len(lay_out(pairs).pages) > 1:
            pairs = pairs_table(result, most=0)
        tables.append(replace(pairs, label=label and f"{label}-pairs"))
    findings = f"{verdict_text(result)} {result.method.scope}"
    return FORMATS[format]([methods(result), findings, *tables, *notes])


def display(result: Comparison) -> str:
    """Write the notebook's view: the reading and the findings, then the details."""
    titles, [result], labels = read_results(result, None)
    headline, findings, closing = glance(result)
    blocks: list[Block] = [Aside(result.reading), headline]
    blocks += [Bullets("\n".join(map(one_line, findings)))] if findings else []
    blocks += [closing] if closing else []
    blocks += [*caution_blocks(titles, [result], labels), summary_table(result)]
    blocks += [pairs_table(result)] if findings else []
    page = to_html([*blocks, Aside(f"{methods(result)} {result.method.scope}")])
    # The rule sets output apart from a notebook's own text.
    return f'<div style="border-left:3px solid #0173b2;padding-left:1em">{page}</div>'


def plain_verdict(result: Comparison) -> str:
    """Write the reading, the findings and the cautions for a terminal."""
    result = result.shown
    headline, findings, closing = glance(result)
    fill = partial(textwrap.fill, width=88, break_on_hyphens=False)
    lines = [fill(result.reading), fill(headline)]
    lines += [fill(f"- {finding}", subsequent_indent="  ") for finding in findings]
    lines += [fill(closing), *(fill(f"Caution: {note}") for note in result.notes)]
    return "\n".join(filter(None, lines))
