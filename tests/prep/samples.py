"""A small pack, and pictures. Everything that is the GM's holds the word "hush"."""

import io

from PIL import Image

from bot.common.steps import finished
from bot.game.prep import pack_file

TEA_ROAD = '''\
name = "The Tea Road"
start = "Quay"
purse = 30
hold = { Tea = 10 }

[[notes]]
title = "The order"
text = "Carry the tea to Pass."

[[notes]]
title = "The innkeeper"
text = "hush: he waters it."
gm_only = true

[[npcs]]
name = "Hush Porter"
skills = "business 6"
stats = "health 10"

[[clocks]]
name = "Fodder"
size = 8
filled = 6

[[clocks]]
name = "Hush snow"
size = 3
days = 2
gm_only = true

[[tables]]
name = "Hush trail"
rows = """
1-3 hush mist
4-6 [[1d4+1]] hush goats
"""

[[places]]
name = "Quay"
text = "Crates and gulls."
[places.market]
Tea = { buy = 10, sell = 8, stock = 5 }
Rope = { buy = 3, stock = 2, text = "Tarred." }
Hay = { buy = 2, clock = "Fodder" }
Cutlass = { buy = 20, damage = "6" }

[[places]]
name = "Pass"
text = "Thin air and one inn."
gm_text = "hush ambush"
market = { Tea = { sell = 15, wants = 12 } }

[[places]]
name = "Hush Valley"
market = { "Hush jade" = { buy = 1 } }

[[routes]]
from = "Quay"
to = "Pass"
days = 5
spends = { Fodder = 4 }
table = "Hush trail"

[[routes]]
from = "Pass"
to = "Hush Valley"
days = 1
'''


def upload(text=TEA_ROAD):
    return "pack.toml", text.encode()


def unpacked(text=TEA_ROAD):
    return finished(pack_file.read(text))


def picture(size=(300, 200), kind="PNG", colour="teal", **options):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), kind, **options)
    return f"map.{kind.lower()}", file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
