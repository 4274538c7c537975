"""Preparation for the permission walk's campaign. Each secret holds the word "hush"."""

from tests.prep.samples import TEA_ROAD, picture, upload

# For the panel's actions, a key that a GM could use. A refusal repeats it, so it is only a start.
KEYS = {
    **dict.fromkeys(
        ("table-roll", "table-pick", "table-secret", "table-edit", "table-delete"), "Hus"
    ),
    **dict.fromkeys(("clock-tick-by", "clock-delete"), "Fodder"),
    **dict.fromkeys(("clock-tick", "clock-hide"), "1:Fodder"),
    **dict.fromkeys(("place-edit", "place-delete", "market-terms"), "Pass"),
    **dict.fromkeys(("route", "ware", "ware-details"), "0:Quay"),
    **dict.fromkeys(("market-buy", "market-sell"), "<id1>:Tea"),
    "table-share": "1:Hus",
    "travel": "Hus",
}
LOOKS = {
    "map": ["", "all"],
    "place": ["Quay", "Pass", "Hus"],
    "table": ["Hus"],
    "clock": ["Hus"],
    "shelf": ["1#Quay", "1#Hus"],
}
GM_CONTROLS = {
    *("table-ask", "table-upload", "note-reveal", "place-jump", "handout"),
    *("pack-ask", "pack-upload", "pack-download", "pack-load", "pack-cargo", "pack-drop"),
    *("tables-add", "tables-choose", "tables-chosen", "tables-drop"),
    *("prices-ask", "prices-upload", "prices-answer", "prices-drop"),
}


async def prepare(game):
    gm = game.gm
    await gm("/campaign pack npcs:false", file=upload())
    await gm("/note add title:hush letter text:hush who:Victim", image=picture())
    await gm("/market haggle character:Guard skill:science")  # or any player might, and rightly
    await game.bo("/travel to:Pass")
    await gm("/campaign pack npcs:false", file=upload(TEA_ROAD.replace("size = 8", "size = 9")))
    await gm("/table add", file=("t.md", b"# Hush A\n- hush\n- b\n# Hush B\n- hush\n- d"))
    await gm("/market load", file=("prices.txt", b"hush cake 5 sp\nhush wine 2 gp"))


async def journey(game, place):
    """By a route that has an event, which the GM does not play out."""
    await game.gm(f"/travel to:{place}")
    return await game.gm.press("Arrive")
