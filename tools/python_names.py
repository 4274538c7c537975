"""Lists the public Python names, one a line. `make docs` adds lines and removes none.

A line is `module`, `module:name` or `module:Class.method(parameters)`, with `=` after a parameter
that may be left out.
"""

import ast
import inspect
from collections.abc import Iterator
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name, walk_packages
from types import ModuleType
from typing import ParamSpec, TypeVar

from pydantic import BaseModel

SNAPSHOT = Path(__file__).parents[1] / "tests" / "compatibility" / "python_names.txt"
PACKAGES = "bot", "cogs", "db"


def promised() -> set[str]:
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def offered() -> set[str]:
    paths = list(PACKAGES)
    for package in map(import_module, PACKAGES):
        paths += [found.name for found in walk_packages(package.__path__, f"{package.__name__}.")]
    public = [path for path in paths if "._" not in path]
    return {line for path in public for line in _lines(import_module(path))}


def broken(line: str) -> str | None:
    """Why code that was written against this line would fail today, if it would."""
    name, _, listed = line.removesuffix(")").partition("(")
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return "it is gone"
    if not line.endswith(")"):
        return None
    was, now = listed.split(", ") if listed else [], _parameters(found)
    if now is None and inspect.isclass(found):  # with no constructor of its own, it takes nothing
        now = []
    return None if now is not None and _takes(now, was) else f"it now takes {now}"


def _takes(now: list[str], was: list[str]) -> bool:
    """Whether every call that fitted the parameters that were still fits."""
    places = _positional(was)
    still_there = all(each in now or f"{each}=" in now for each in was if each != "*")
    new_ones_optional = all(each in was or each.endswith("=") or "*" in each for each in now)
    return still_there and new_ones_optional and _positional(now)[: len(places)] == places


def _positional(parameters: list[str]) -> list[str]:
    names = []
    for each in parameters:
        if each == "*" or each.startswith("**"):
            break
        names.append(each.removesuffix("="))
        if each.startswith("*"):
            break
    return names


def _lines(module: ModuleType) -> Iterator[str]:
    """Read from the source, so that a name which the module only imports is left out."""
    yield module.__name__
    source = ast.parse(Path(module.__file__ or "").read_text(encoding="utf-8"))
    names = [*_defined(source.body), *getattr(module, "__all__", ())]
    for node in source.body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            names += [f"{node.name}.{member}" for member in _defined(node.body)]
    for name in names:
        path = f"{module.__name__}:{name}"
        try:
            found = resolve_name(path)
        except AttributeError:
            continue  # a field, which its class's parameters list
        if isinstance(found, TypeVar | ParamSpec):
            continue
        parameters = _parameters(found)
        yield path if parameters is None else f"{path}({', '.join(parameters)})"


def _defined(body: list[ast.stmt]) -> Iterator[str]:
    for node in body:
        names = []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = (part for target in targets for part in ast.walk(target))
            names = [part.id for part in parts if isinstance(part, ast.Name)]
        yield from (name for name in names if not name.startswith("_"))


def _parameters(found: object) -> list[str] | None:
    """None for a value, and for a class whose constructor is another library's."""
    if not (inspect.isroutine(found) or inspect.isclass(found)) or not _ours(found):
        return None
    if inspect.isclass(found) and not _has_own_constructor(found):
        return None
    if inspect.isclass(found) and issubclass(found, BaseModel):
        found.model_rebuild()  # until its first use, a model's signature does not list its fields
    parameters = inspect.signature(found).parameters.values()
    written: list[str] = []
    for each in parameters:
        if each.kind is Parameter.KEYWORD_ONLY and not any("*" in seen for seen in written):
            written.append("*")
        if not each.name.startswith("_"):
            written.append(_written(each))
    return written


def _ours(found: object) -> bool:
    return getattr(found, "__module__", "").partition(".")[0] in PACKAGES


def _has_own_constructor(kind: type) -> bool:
    if issubclass(kind, BaseModel | tuple):
        return True
    return any(_ours(base) and "__init__" in vars(base) for base in kind.__mro__)


def _written(parameter: Parameter) -> str:
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return "*args"
    if parameter.kind is Parameter.VAR_KEYWORD:
        return "**kwargs"
    return parameter.name if parameter.default is Parameter.empty else f"{parameter.name}="


if __name__ == "__main__":
    lines = sorted(promised() | offered())
    SNAPSHOT.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
