"""What holds for the Python module of every study."""

import ast
import doctest
import importlib
import inspect

import pytest

from tests.helpers import REPOSITORY

STUBS = sorted((REPOSITORY / "tools/perflab/_native").glob("*.pyi"))
STUDIES = [stub.stem for stub in STUBS if stub.stem != "__init__"]
PAGES = [page for page in sorted(REPOSITORY.glob("docs/*.md")) if "```pycon" in page.read_text()]


def public(names):
    return {name for name in names if not name.startswith("_")}


def declared(node):
    definitions = (each for each in node.body if hasattr(each, "name") or hasattr(each, "target"))
    return {getattr(each, "name", None) or each.target.id: each for each in definitions}


def is_typed_dictionary(node):
    return any(ast.unparse(base) == "TypedDict" for base in getattr(node, "bases", []))


@pytest.mark.parametrize("study", STUDIES)
def test_the_stub_names_all_that_the_compiled_module_has(study):
    native = importlib.import_module(f"perflab._native.{study}")
    stub = declared(ast.parse((REPOSITORY / f"tools/perflab/_native/{study}.pyi").read_text()))

    compiled = {name for name in public(stub) if not is_typed_dictionary(stub[name])}
    assert compiled == public(vars(native))
    for name in filter(lambda name: inspect.isclass(getattr(native, name)), compiled):
        assert public(declared(stub[name])) == public(vars(getattr(native, name)))


@pytest.mark.parametrize("study", STUDIES)
def test_everything_public_has_a_docstring_and_the_examples_hold(study):
    module = importlib.import_module(f"perflab.{study}")
    for name in (name for name in module.__all__ if not name.isupper()):
        thing = getattr(module, name)
        members = vars(thing) if inspect.isclass(thing) else {}
        functions = [
            members[key]
            for key in public(members)
            if inspect.isfunction(members[key]) or isinstance(members[key], property | staticmethod)
        ]
        assert all(each.__doc__ for each in (thing, *functions)), name

    failed, attempted = doctest.testmod(module)
    assert failed == 0 < attempted


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_session_holds(folder, monkeypatch, page):
    monkeypatch.chdir(folder.path)
    (folder.path / "results").symlink_to(REPOSITORY / "results")
    text = page.read_text().replace("```", "\n")

    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted
