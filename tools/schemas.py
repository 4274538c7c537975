"""Writes docs/schemas/, from which editors complete the files that GMs write: `make docs`."""

import json
from collections.abc import Sequence
from functools import reduce
from operator import or_
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from bot.game.prep.pack_model import Pack
from bot.rules.registry import file_models

FOLDER = Path(__file__).parents[1] / "docs" / "schemas"
# By the kind of file, the models of which it must fit one.
MODELS: dict[str, Sequence[type[BaseModel]]] = {
    "game": file_models(),
    "pack": [Pack],
}


def schema(kind: str) -> str:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    body = TypeAdapter(reduce(or_, MODELS[kind])).json_schema(by_alias=True)
    keys = head | body | {"title": f"An Arbiter {kind} file"}
    return json.dumps(keys, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for each in MODELS:
        (FOLDER / f"{each}.json").write_text(schema(each), encoding="utf-8")
