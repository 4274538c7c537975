"""What a random GM or player may write in a post, and the message that the bot makes of it."""

from bot.common.text import checksum
from bot.game.posts.message import Message, mentioned_in
from cogs.posts.listening import post_text

PROSE = ("I haul the lever.", "The lamps go out.", "We wait, and listen.")


def message(key, text, at, edited_at=0):
    read = post_text.read(text)
    return Message(
        id=key,
        at=at,
        edited_at=edited_at,
        words="" if read.aside else read.words,
        digest=f"{checksum(0, text):08x}",
        aside=read.aside,
        mentions=mentioned_in(read.words),
        only_rolls=bool(read.rolls or read.mistake) and not read.words,
        rolls=tuple(read.rolls),
        mistake=read.mistake,
    )


def of_a_gm(draw, skill, name, foe):
    """Clear directions, then unclear ones, then those that are refused."""
    return [
        f"request {skill} deadline:1 hour",
        f"request {name} {skill}",
        f"{skill} request anyone deadline:1 hour",
        f"award {name} 3 {skill} trial",
        f"{name} {draw.choice(['-1', '+9', '+1d4'])} credits",
        f"{draw.choice([name, foe])} {draw.choice(['takes 1d12 damage', 'heals 2'])}",
        f"give {name} Rope",
        f"condition {name} Dazed -2 3 rounds",
        f"condition {draw.choice([name, foe])} Ill 1d4 damage each day for 1d4 days",
        "tick Fodder",
        "2 days pass",
        f"fight {foe} x2 deadline:1 hour",
        draw.choice(["fight ends", "foes attack"]),
        draw.choice(["session ends", "session starts", "chapter ends", "chapter starts Onward"]),
        f"prompt {draw.choice(['all', 'most', 'one'])} deadline:1 hour",
        "vote Up; Down deadline:1 hour",
        draw.choice(["break until 2 hours", "break over"]),
        *("request", "give Lamp", "fight", f"{name} -1", "days pass", f"award {name}"),
        f"condition {name} Winded 2",
        *(f"request {skill} hidden:true", f"give {name}", "break", "tick Nothing"),
    ]


def of_a_player(draw, skill, name, foe):
    return [
        *(skill, f"{skill} {draw.randint(1, 9)}", "d6"),
        *(f"attack {foe}", "defend", "pass", f"vote {draw.choice(['Up', 'Down'])}"),
        f"give {name} Rope",
        *("attack", "vote", f"{skill} 20", "give Rope"),
    ]


def with_directions(draw, directions):
    chosen = draw.sample(directions, draw.choice([1, 1, 1, 2, 3]))
    return " ".join([draw.choice(["", *PROSE]), *(f"[[{each}]]" for each in chosen)]).strip()
