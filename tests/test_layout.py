"""The rules of docs/architecture.md that import-linter cannot hold."""

import ast
from pathlib import Path

import mnc

ROOT = Path(mnc.__file__).parents[1]


def private_imports(source, folder):
    """Yield what the source imports from under an underscore in a folder that it is not in."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for parts in ((prefix + alias.name).split(".") for alias in node.names):
                for depth, part in enumerate(parts):
                    if parts[0] == "mnc" and part.startswith("_") and not part.startswith("__"):
                        owner = ROOT.joinpath(*parts[:depth])
                        if not folder.is_relative_to(owner if owner.is_dir() else owner.parent):
                            yield ".".join(parts)


def test_an_underscore_means_private_to_its_folder():
    found = {
        f"{path.relative_to(ROOT)} imports {name}"
        for path in (ROOT / "mnc").rglob("*.py")
        for name in private_imports(path.read_text(encoding="utf-8"), path.parent)
    }
    assert not found


def test_the_check_sees_private_modules_and_private_names():
    source = "from mnc.models._abcd import abcd\nfrom mnc.core.graphs import _attribute, as_graph"
    assert list(private_imports(source, ROOT / "mnc/models")) == ["mnc.core.graphs._attribute"]
    assert list(private_imports(source, ROOT / "mnc/core/jit")) == ["mnc.models._abcd.abcd"]


def test_each_explorer_has_a_file_of_its_name_in_its_topics_folder():
    for name, explorer in mnc.explore.catalogue().items():
        *_, topic, module = explorer.__module__.split(".")
        assert (module, topic in mnc.__all__) == (name, True)


def test_no_module_hides_a_public_function():
    for package in (getattr(mnc, name) for name in mnc.__all__):
        if hasattr(package, "__path__"):
            modules = {path.stem for path in Path(package.__path__[0]).iterdir()}
            assert not modules & set(package.__all__), package.__name__
