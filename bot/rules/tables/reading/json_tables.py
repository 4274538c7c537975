"""What reading Foundry's tables and Datasworn's has in common."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.common.errors import Refusal
from bot.formats.mistakes import explain
from bot.rules.tables.found import Found
from bot.rules.tables.reading.drafts import Draft, finished

Node = dict[str, Any]


class Keys(BaseModel):
    """Only those that are needed, out of a file's many."""

    model_config = ConfigDict(frozen=True, extra="ignore")


def nodes_with(key: str, value: Any, above: tuple[Node, ...] = ()) -> Iterator[tuple[Node, ...]]:
    """Each object that has a list under that key, after all the objects that it is inside."""
    if isinstance(value, dict) and isinstance(value.get(key), list):
        yield (*above, value)
    elif isinstance(value, dict | list):
        inside = (*above, value) if isinstance(value, dict) else above
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, dict | list):
                yield from nodes_with(key, each, inside)


def text_at(node: Node, *keys: str) -> str:
    return next((node[key] for key in keys if isinstance(node.get(key), str) and node[key]), "")


def with_chart(found: Found, drafted: Callable[[], Draft]) -> Found:
    try:
        reading = finished(drafted())
    except ValidationError as error:
        return found.replace(problem=explain(error))
    except Refusal as refusal:
        return found.replace(problem=str(refusal))
    return found.replace(chart=reading.chart, notes=tuple(reading.notes))
