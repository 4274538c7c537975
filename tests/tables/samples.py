"""Files that hold several tables."""

import json

NOTE = """---
title: The Fen
author: A. Reed
license: CC BY 4.0
tags:
  - marsh
---
# The Fen

Roll on these when the party leaves the road. They are
meant for low levels.

## Weather

Roll 2d6 each morning.

| Roll | Sky |
|---|---|
| 2-8 | Drizzle |
| 9+ | Fog, and `dice: [[Fen^birds]]` |

## Life

**Birds**

- Snipe
- A [[Bestiary|bittern]]

^birds

**Fish**

1. Eel
2. [[1d4]] pike

## Ruins

| d6 | Ruin |
|---|---|
| 1-2 | Mill |
| 5-6 | Chapel |
"""


def _oracle(key, name, *rows, **more):
    share = 100 // len(rows)
    rolls = ({"min": n * share + 1, "max": (n + 1) * share} for n in range(len(rows)))
    rows = [{"roll": roll, **row} for roll, row in zip(rolls, rows, strict=True)]
    return {"_id": key, "name": name, "dice": "1d100", "rows": rows, **more}


def _rolls(key, auto=True, **more):
    return {"oracle_rolls": [{"oracle": key, "auto": auto, **more}]}


def oracles(deed="Mend"):
    sea = {
        "peril": _oracle(
            "sea/peril",
            "Peril",
            {"text": "A plan to [Deed](datasworn:core/deed)", **_rolls("core/deed")},
            {"text": "Roll twice", **_rolls(None, number_of_rolls=2, duplicates="reroll")},
            {"text": "__Reef__", "text2": "Sharp"},
            {"text": "Landfall", **_rolls("land/peril", auto=False)},
        )
    }
    land = {
        "peril": _oracle(
            "land/peril",
            "Peril",
            {"text": "A name", "template": {"text": "{{text>core/deed}} Hill"}},
            {"text": "[Rest](datasworn:move:rest)"},
            _source={"title": "Inland", "authors": [{"name": "B. Moss"}], "license": "CC BY-NC"},
        )
    }
    land["peril"]["rows"].append({"roll": None, "text": "Never here"})
    core = {"deed": _oracle("core/deed", "Deed", {"text": deed}, {"text": "Break"})}
    groups = {"Core Oracles": core, "Sea Oracles": sea, "Land Oracles": land}
    package = {
        "datasworn_version": "0.1.0",
        "title": "Tides",
        "authors": [{"name": "A. Reed"}],
        "license": "https://creativecommons.org/licenses/by/4.0",
        "oracles": {name: {"name": name, "contents": each} for name, each in groups.items()},
    }
    return json.dumps(package)


def many(count):
    return "\n".join(f"## Part {n // 20}\n### List {n:03}\n- a{n}\n- b{n}\n" for n in range(count))
