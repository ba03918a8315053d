"""Saving, showing and misusing the figures."""

import pickle
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from drawn import made_up, row_names, runs
from matplotlib.backends.backend_pdf import PdfPages
from nbclient import NotebookClient

import reallybetter as rb

SCORES = {"$a$ & b": [5.0, 8.0, 11.0], "old": [2.0, 4.0, 6.0], "worst": [0, 3, 2]}
TABLE = pd.DataFrame({"model": ["a", "b"], "auc": [0.8, 0.9], "fit_time": [1.0, 2.0]})


@pytest.mark.parametrize("own_axes", [False, True])
def test_saved_text_stays_text_and_settings_are_untouched(tmp_path, own_axes):
    ax = plt.subplots()[1] if own_axes else None
    before = dict(mpl.rcParams)
    figure = rb.plot_scores(runs(SCORES), ax=ax)
    documented = {"pdf.fonttype": 42, "svg.fonttype": "none"}
    with mpl.rc_context(documented if own_axes else {}):
        figure.savefig(tmp_path / "x.pdf")
        plt.savefig(tmp_path / "x.svg")
    pdf = (tmp_path / "x.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    svg = ElementTree.parse(tmp_path / "x.svg")
    assert "$a$ & b" in [element.text for element in svg.findall(".//{*}text")]
    assert dict(mpl.rcParams) == before


def test_the_users_figure_keeps_its_class_methods_and_layout():
    figure, (other, ax) = plt.subplots(1, 2)
    before = set(vars(figure)), other.get_position().bounds
    rb.plot_scores(runs(SCORES), ax=ax)
    assert (set(vars(figure)), other.get_position().bounds) == before
    assert type(figure) is plt.Figure and figure.get_layout_engine() is None


def test_pixels_are_fine_unless_the_user_chooses(tmp_path):
    figure = rb.plot_scores(runs(SCORES))
    for options, pixels in [({}, 1050), ({"dpi": 100}, 350)]:
        figure.savefig(tmp_path / "x.png", **options)
        assert plt.imread(tmp_path / "x.png").shape[1] == pixels


def test_pages_of_one_file_use_the_type_of_font_that_it_will_embed(tmp_path):
    figure, seen = rb.plot_scores(runs(SCORES)), set()
    figure.canvas.mpl_connect(
        "draw_event", lambda _: seen.add(mpl.rcParams["pdf.fonttype"])
    )
    with PdfPages(tmp_path / "pages.pdf") as pages:
        pages.savefig(figure)
    assert seen == {mpl.rcParams["pdf.fonttype"]}


def test_a_figure_can_be_pickled():
    copy = pickle.loads(pickle.dumps(rb.plot_scores(runs(SCORES), kind="mean")))
    assert row_names(copy.axes[0]) == list(SCORES)


@pytest.mark.slow
def test_importing_the_package_leaves_pyplot_and_seaborn_alone():
    code = "import sys, reallybetter; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "reallybetter" in loaded
    assert not {"matplotlib.pyplot", "seaborn"} & set(loaded)


@pytest.mark.slow
def test_a_notebook_shows_each_figure_once():
    start = f"import reallybetter as rb; result = rb.compare({SCORES}, design='runs')"
    cells = [
        f"{start}\nrb.plot_scores(result)",
        "figure = rb.plot_differences(result)",
        "figure",
        "rb.plot_significance(result)\nprint('done')",
        "import matplotlib.pyplot as plt\nrb.plot_scores(result)\nplt.show()",
    ]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, cells))
    )
    NotebookClient(notebook).execute()
    for cell in notebook.cells:
        shown = [out.data for out in cell.outputs if "image/png" in out.get("data", {})]
        assert [data["text/plain"] for data in shown] == ["<Figure with 1 Axes>"]


@pytest.mark.parametrize(
    ("plot", "options", "message"),
    [
        (rb.plot_scores, {"kind": "violin"}, "Use one of 'dots'"),
        (rb.plot_scores, {"annotate": True}, "Use one of 'best'"),
        (rb.plot_scores, {"annotate": "reference"}, "Pass reference= to compare"),
        (rb.plot_scores, {"names": ["a", "b"]}, "must map models to labels"),
        (rb.plot_scores, {"names": {"Old": "x"}}, "No key of names="),
        (rb.plot_scores, {"names": {"old": "worst"}}, "would share a label"),
        (rb.plot_scores, {"width": 600}, "in inches"),
        (rb.plot_scores, {"ax": np.array([1, 2])}, "one matplotlib Axes"),
        (rb.plot_differences, {"rope": (-1, 1)}, "one number"),
        (rb.plot_critical_difference, {"axis": "rank"}, 'Use axis="score"'),
    ],
)
def test_bad_options_are_refused_before_anything_is_drawn(plot, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plot(runs(SCORES), **options)
    assert not plt.get_fignums()


def test_a_shared_axis_cannot_rename_the_rows_of_another_panel():
    first, second = plt.subplots(1, 2, sharey=True)[1]
    rb.plot_scores(runs(SCORES), ax=first)
    with pytest.raises(ValueError, match="sharey=False"):
        rb.plot_scores(runs(SCORES, higher_is_better=False), ax=second)
    assert row_names(first) == list(SCORES)


def test_results_that_cannot_be_drawn_as_asked_are_refused():
    result, ax = runs(SCORES), plt.subplots()[1]
    with pytest.raises(TypeError, match="through compare first"):
        rb.plot_scores(SCORES)
    with pytest.raises(ValueError, match="holds one panel"):
        rb.plot_scores({"x": result, "y": result}, ax=ax)
    with pytest.raises(ValueError, match="no effect with ax="):
        rb.plot_scores(result, ax=ax, width=3)
    with pytest.raises(ValueError, match="not tested against each other"):
        rb.plot_scores(runs(SCORES, reference="worst"), annotate="best")
    with pytest.raises(ValueError, match="in mean ranks"):
        rb.plot_differences(rb.compare(made_up(3), design="datasets"), rope=0.01)
    with pytest.raises(ValueError, match="same alpha"):
        rb.plot_significance({"x": result, "y": runs(SCORES, alpha=0.1)})


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (SCORES, {}, "takes a DataFrame"),
        (TABLE[:0], {}, "needs rows"),
        (TABLE, {"cost": "epochs"}, "cost='epochs' is not a column"),
        (TABLE, {"highlight": "c"}, "Choose from 'a', 'b'"),
        (TABLE.assign(f1=0.5), {}, "candidates are 'auc', 'f1'"),
        (TABLE.assign(auc=["1", "2"]), {"score": "auc"}, "must hold numbers"),
        (TABLE.assign(auc=[1, np.nan]), {}, "'auc' is empty or infinite in rows 1"),
        (TABLE.assign(fit_time=[0, 1]), {}, "above zero, and rows 0"),
    ],
)
def test_bad_tradeoff_tables_are_refused(table, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rb.plot_tradeoff(table, **options)


@pytest.mark.parametrize("plot", [rb.plot_differences, rb.plot_significance])
@pytest.mark.parametrize("facts", [{}, {"n_groups": 30}])
def test_a_figure_on_folds_of_groups_gives_the_true_level(plot, facts):
    scores = pd.DataFrame(SCORES).assign(**facts)
    figure = plot(rb.compare(scores, design="folds", test_fraction=0.5, alpha=0.01))
    assert ("5% or more" in " ".join(figure.get_supxlabel().split())) == bool(facts)
