"""The set-up files agree with each other, and the package keeps its shape."""

import ast
import doctest
import re
import subprocess
import sys
import tomllib
from collections import Counter

import pytest
import yaml

import reallybetter as rb
from reallybetter import course
from tools import minutes
from tools.lessons import LESSONS, ROOT, read

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGE = ROOT / "helpers" / "reallybetter"


def pins(requirements):
    found = (re.fullmatch(r"([\w-]+?)(?:-base)?==?(.+)", str(r)) for r in requirements)
    return dict(match.groups() for match in found if match)


def test_conda_pyproject_and_lock_have_the_same_pins():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    environment = pins([*conda, *pip["pip"]])
    assert re.fullmatch(r"3\.\d+", environment.pop("python"))
    assert environment == pins(PROJECT["dependency-groups"]["course"])
    assert {"numpy", "pandas", "scikit-learn", "scipy"} <= environment.keys()
    lock = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    locked = {(p["name"], p["version"]) for p in lock if p["name"] in environment}
    assert locked == set(environment.items())


# name to import: name to install, where they differ by more than "_" and capitals
INSTALLED_AS = {
    "PIL": "pillow",
    "bs4": "beautifulsoup4",
    "importlinter": "import-linter",
    "markdown_it": "markdown-it-py",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


def libraries_imported(*folders):
    files = [path for folder in folders for path in folder.rglob("*.py")]
    modules = set()
    for path in files:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, "reallybetter", "benchmarks", "tools"}
    modules -= {path.stem for path in files if path.is_relative_to(ROOT / "tests")}
    return {INSTALLED_AS.get(name, name).replace("_", "-").lower() for name in modules}


def declared(*lists):
    return {re.match(r"[\w-]+", line)[0] for lines in lists for line in lines}


def test_every_library_that_is_imported_is_declared():
    project = PROJECT["project"]
    own = project["dependencies"], project["optional-dependencies"]["course"]
    assert libraries_imported(PACKAGE) <= declared(*own)
    folders = [ROOT / name for name in ("benchmarks", "tests", "tools")]
    groups = PROJECT["dependency-groups"].values()
    assert libraries_imported(*folders) <= declared(*own, *groups)


def test_no_name_is_given_to_two_modules_or_definitions():
    files = [p for p in PACKAGE.rglob("[a-z]*.py") if "course" not in p.parts[-3:-1]]
    names = [f"{path.stem}.py" for path in files]
    for path in files:
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.append(node.name.lstrip("_"))
            elif isinstance(node, ast.Assign):
                names += [ast.unparse(name).lstrip("_") for name in node.targets]
    assert "compare" in names
    assert not [name for name, n in Counter(names).items() if n > 1]


@pytest.mark.slow
def test_importing_the_package_loads_no_notebook_or_course_code():
    code = "import sys, reallybetter; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"IPython", "matplotlib.pyplot", "reallybetter.course"} & set(loaded)
    assert not re.search(
        r"\b(jupyter|ipy|nbval)", str(PROJECT["project"]["dependencies"])
    )


@pytest.mark.parametrize(
    ("module", "name"), [(m, name) for m in (rb, course) for name in m.__all__]
)
def test_public_examples_run_as_pasted(module, name):
    # With no globals of the module that they stand in, unlike --doctest-modules.
    examples = doctest.DocTestFinder().find(getattr(module, name), name, globs={})
    runner = doctest.DocTestRunner(
        optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    )
    for example in examples:
        runner.run(example)
    assert runner.tries
    assert not runner.failures


@pytest.mark.parametrize(
    "answers", [(), (object(),), ([],), ("?",), (1, 2, 3, 4, 5), ({"x": 1},)]
)
def test_check_never_raises_or_accepts_nonsense(answers, capsys):
    judges = sorted(PACKAGE.glob("course/_answers/lesson*.py"))
    assert judges
    for path in judges:
        for name in re.findall(r"def exercise_(\w+)", path.read_text("utf-8")):
            course.check(name, *answers)
            assert capsys.readouterr().out.startswith("Not "), (path.name, name)


def test_the_readme_gives_each_lessons_minutes():
    readme = (ROOT / "README.md").read_text("utf-8")
    rows = re.findall(r"^\| \[(\d\d) .* \| (\d+) \| (\d+) \|$", readme, re.M)
    assert {number: (int(core), int(more)) for number, core, more in rows} == {
        number: minutes.estimate(read(number)) for number in LESSONS
    }
    core, more = (sum(int(row[i]) for row in rows[:12]) / 60 for i in (1, 2))
    assert f"These take {core:.1f} hours." in readme
    assert f"sections add {more:.1f}." in readme
    assert core <= 8
