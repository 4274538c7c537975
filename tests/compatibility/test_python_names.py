import ast
from importlib import import_module
from pathlib import Path

import pytest

from bot import aliases
from tools.python_names import broken, offered, promised

ROOT = Path(__file__).parents[2]
OWN_CODE = "bot", "cogs", "db", "tests", "benchmarks", "tools"


def test_every_released_name_still_takes_the_same_calls():
    assert {line: why for line in promised() if (why := broken(line))} == {}


def test_the_snapshot_holds_every_public_name():
    assert offered() - promised() == set(), "make it private with a leading _, or run `make docs`"


def example(first, second=None, *, third=None):
    """What the lines below are held against."""


@pytest.mark.parametrize(
    ("was", "kept"),
    [
        ("example(first, second=, *, third=)", True),
        ("example(first)", True),
        ("example(first, second)", True),
        ("example(first, *, second=)", True),
        ("example()", False),
        ("example(first=)", False),
        ("example(one)", False),
        ("example(second, first)", False),
        ("example(first, second=, third=)", False),
        ("example(first, *, fourth=)", False),
        ("missing", False),
    ],
)
def test_a_change_that_would_break_a_caller_is_noticed(monkeypatch, was, kept):
    monkeypatch.setattr(example, "__module__", "bot")
    assert (broken(f"{__name__}:{was}") is None) == kept


def test_an_old_path_gives_the_same_module_as_the_new_one():
    for old, new in aliases.MODULES.items():
        assert import_module(old) is import_module(new)
        assert import_module(new).__name__ == new


def test_the_project_uses_no_old_path():
    used = {}
    for path in (path for folder in OWN_CODE for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names = {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
                used |= dict.fromkeys(names & aliases.MODULES.keys(), path.name)
    assert used == {}
