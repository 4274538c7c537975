"""The old values of the paths that changed in a JSON document, and how to put them back."""

from typing import Any

Json = dict[str, Any]
# [path, old value], or [path] where there was none. The empty path is the whole document.
Change = list[Any]


def old_values(before: Json | None, after: Json | None) -> list[Change]:
    if before is None:
        return [] if after is None else [[[]]]
    return _differences(before, after, [])


def _differences(before: Any, after: Any, path: list[str]) -> list[Change]:
    if before == after:
        return []
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return [[path, before]]
    changes: list[Change] = [[[*path, key]] for key in after if key not in before]
    for key, value in before.items():
        if key in after:
            changes += _differences(value, after[key], [*path, key])
        else:
            changes.append([[*path, key], value])
    return changes


def created(changes: list[Change]) -> bool:
    return changes == [[[]]]


def revert(document: Json | None, changes: list[Change]) -> Json | None:
    """The document as it was before `changes`. It is edited in place."""
    root: Json = {"": document}
    for path, *old in changes:
        steps: list[str] = ["", *path]
        *parents, last = steps
        holder = root
        for key in parents:
            holder = holder[key]
        if old:
            holder[last] = old[0]
        else:
            holder.pop(last, None)
    return root.get("")
