"""Imports run one way, and each library is declared and stays where it belongs."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "perceptron").rglob("*.py"))
PAGES = [ROOT / "app.py", *sorted((ROOT / "pages").glob("*.py"))]
REQUIRED = (ROOT / "requirements.txt").read_text().splitlines()
# A part may import only from the lines above its own.
LAYERS = [
    ["core", "paths"],
    ["analysis", "tables"],
    ["library"],
    ["views"],
    ["export"],
    ["practice", "notebook"],
    ["work"],
    ["ui", "__init__"],
    ["server"],
    ["cli"],
    ["__main__"],
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}


def part_of(path):
    return path.relative_to(ROOT / "perceptron").parts[0].removesuffix(".py")


def imports(path):
    """Every imported name in full, split at its dots, also those inside functions."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


def parts_used(path):
    return {name[1] if name[1] in HEIGHT else "__init__" for name in imports(path) if name[0] == "perceptron"}


def libraries_used(path):
    return {name[0] for name in imports(path)} - {"perceptron", *sys.stdlib_module_names}


@pytest.mark.parametrize("part", sorted({*map(part_of, SOURCES)}))
def test_imports_run_one_way(part):
    upwards = [
        f"{path.name} imports {used}"
        for path in SOURCES
        if part_of(path) == part
        for used in parts_used(path) - {part}
        if HEIGHT[used] >= HEIGHT[part]
    ]
    assert part in HEIGHT
    assert upwards == []


def test_pages_use_only_the_ui():
    assert {part for page in PAGES for part in parts_used(page)} == {"ui"}


def test_the_core_imports_numpy_alone():
    assert {name for path in SOURCES if part_of(path) == "core" for name in libraries_used(path)} == {"numpy"}


def test_only_the_ui_and_the_server_import_streamlit():
    assert {part_of(path) for path in SOURCES if "streamlit" in libraries_used(path)} == {"ui", "server"}


def test_importing_the_package_loads_numpy_alone():
    code = "import sys; before = {*sys.modules}; import perceptron; print(*{*sys.modules} - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert {name for name in packages if not name.startswith(("_", "cython"))} == {"numpy", "perceptron"}


def declared(lines):
    return {canonicalize_name(Requirement(line.partition("#")[0].strip()).name) for line in lines}


def imported(paths):
    """The distributions that these files import; a module that isn't installed goes by its own name."""
    own = {"benchmarks", "tests", "run", *(path.stem for path in ROOT.glob("benchmarks/baselines/*.py"))}
    modules = {name for path in paths for name in libraries_used(path)} - own
    providers = packages_distributions()
    return {canonicalize_name(providers.get(module, [module])[0]) for module in modules}


def test_the_product_requires_what_it_imports():
    """The browser gets its script from plotly, and pandas reads workbooks with openpyxl."""
    assert declared(REQUIRED) == imported([*SOURCES, *PAGES]) | {"plotly", "openpyxl"}


@pytest.mark.parametrize(("folder", "extra"), [("tests", "test"), ("docs", "test"), ("benchmarks", "bench")])
def test_the_tools_declare_what_they_import(folder, extra):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert imported(list((ROOT / folder).rglob("*.py"))) - declared(REQUIRED + extras[extra]) == set()


def test_streamlits_insides_are_touched_in_three_files():
    insides = re.compile(
        r"(from|import) streamlit(\.| import)|\bst\.(runtime|_)|\bst[A-Z]|st-key-|data-test-|_stcore"
    )
    files = [path for path in (ROOT / "perceptron").rglob("*") if path.suffix in (".py", ".js", ".css")]
    touching = {path.name for path in [*files, *PAGES] if insides.search(path.read_text("utf-8"))}
    assert touching == {"streamlit_insides.py", "page.css", "streamlit.js"}
