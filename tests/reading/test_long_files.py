"""A long file takes a quicker way through the reader, to the same table or error."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from reallybetter._reading import delimited, middle

N, HALF = 3 * middle.N_END_LINES, 3 * middle.N_END_LINES // 2
TABLE = pd.DataFrame(np.random.default_rng(0).uniform(size=(N, 2)), columns=["a", "é"])
TABLE.insert(0, "task", [f"task {i}" for i in range(N)])
HEADER, *BODY = LINES = TABLE.to_csv(index=False).splitlines()


def with_line(text, lines=LINES):
    return [*lines[:HALF], text, *lines[HALF:]]


def unscored(n, name="q"):
    return [f"{name}{i},," for i in range(n)]


def test_the_decimals_of_a_plain_file_are_never_cut_into_texts():
    assert list(middle.middle_of(LINES, ",").float_columns) == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "|".join(LINES),
        "|".join(["Results", "", *LINES, "Note: all runs."]),
        "|".join(LINES).replace(",", ";").replace(".", ","),
        "|".join(LINES).replace(",", "\t"),
        "|".join(LINES).replace(",", " , "),
        "|".join(LINES).replace("|", ",|"),
        "|".join(["sep= ", *LINES]).replace("task ", "task").replace(",", "  "),
        "|".join(["text,,"] * 600 + LINES),
        TABLE.to_csv(quoting=1),
        *(
            "|".join(with_line(x))
            for x in ["", ",,", "\u3000,,", "# rerun, twice, now"]
        ),
    ],
    ids=range(13),
)
def test_the_same_table(read, text):
    table = read(text)
    table["task"] = table["task"].str.replace(r"task(?=\d)", "task ", regex=True)
    assert_frame_equal(table, TABLE, check_exact=True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x,0.9l,0.5", r", column B \('a'\) holds '0.9l'"),
        ("x,007,0.5", ", column B"),
        ("x,\t007.5,0.5", ", column B"),
        ("x,1e999,0.5", ", column B"),
        ("x,0.5", ".*has 2 cell"),
        (",0.5,0.5", r", column A \('task'\) is empty"),
        (HEADER, ".*second header"),
    ],
)
def test_a_fault_in_the_middle_is_named(read, line, message):
    with pytest.raises(ValueError, match=f"row {HALF + 1}{message}"):
        read("|".join(with_line(line)))


NUMBERED = ["dataset,0.1,0.5", *BODY]
UNNAMED = ["0,1", *(line.partition(",")[2] for line in BODY)]
AWKWARD = {
    "a gap": with_line("x,,0.5"),
    "NaN": with_line("x,nan,0.5"),
    "a percentage": with_line("x,91%,0.5"),
    "a decimal comma": with_line("x,0.1,0,5", [HEADER, *(f"{x}," for x in BODY)]),
    "unscored rows at the end": [*LINES, *unscored(middle.N_END_LINES)],
    "unscored rows at the start": [HEADER, *unscored(middle.N_END_LINES), *BODY],
    "numbered models twice": with_line(NUMBERED[0], NUMBERED),
    "pandas' header twice": with_line(UNNAMED[0], UNNAMED),
    "a closing mean": [*LINES, "Average,{},{}".format(*TABLE[["a", "é"]].mean())],
    "decimals as labels": ["dataset,a,b", *(f"{i}.10,0.{i},0.5" for i in range(N))],
    "scores only in the middle": [
        "model,seed,acc,time",
        *(f"m{i % 2},{i // 2},{0.5 if i == HALF else ''},5.2s" for i in range(N)),
    ],
}


@pytest.mark.filterwarnings("ignore:.*left out")
@pytest.mark.parametrize("name", AWKWARD)
def test_the_quick_way_agrees_with_the_slow(read, monkeypatch, name):
    def outcome():
        try:
            return read("|".join(AWKWARD[name])).to_csv()
        except ValueError as error:
            return str(error)

    quick = outcome()
    monkeypatch.setattr(delimited, "middle_of", lambda *_: middle.Middle())
    assert quick == outcome()
