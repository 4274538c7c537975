"""What a random player may do in each game. A move is who acts, a use case and its arguments."""

import random

from bot.game.adventurer import lives
from bot.game.bad_apple import experience, favours, resting, xp_claims
from bot.game.bricks import attacks, casting, hits, minifig_actions, minifigs
from bot.game.campaigns import settings
from bot.game.characters import changes, character_uploads, creation, resources
from bot.game.core import claims, routing
from bot.game.core.report import Report
from bot.game.fights import acting, pending_attacks, turns
from bot.game.items import inventory
from bot.game.outcomes import choices
from bot.game.posts import prompts, speech, votes
from bot.game.posts.orders import DiceOptions
from bot.game.requests import opposed_checks, requests
from bot.game.rolls import checks, free_dice, saved_rolls
from bot.game.story import chapter_advances, days, notes, sessions, summary
from bot.game.waits import breaks, standing_orders
from cogs.rolls.inline_rolls import read_script
from tests.harness.direct import ANA, BO, CY

PLAYERS = (ANA, BO, CY)
NAMES = ("Mara", "Jun", "Kit", "Hob", "Zed", "Wren")
CAST = b"Name,UPP,Skills,NPC\nVex,787777,Science-1,yes\nOdo,777797,Pilot-2,yes\n"
FIGURES = (
    ("fighter", "printed armour, big sword, two-part helmet", ""),
    ("rogue", "hood, two daggers", "Unobtrusiveness"),
    ("wizard", "wizard's hat, staff, cape, gem, potion", "Magician, Necromancer, Summoner"),
)


def making(game, draw, name, npc=False):
    if game == "bricks":
        return minifigs.create, name, *draw.choice(FIGURES), npc
    build = ("science 8, fighting 2", "") if game == "bad-apple" else ("Science-2", "777777")
    return creation.create, name, *build, npc


async def say(table, *args):
    return Report(title="Said", number=(await speech.say(table, *args)).number)


async def say_typed(table, text):
    return await say(table, read_script(text))


def name_of(use_case):
    return f"{use_case.__module__.rpartition('.')[2]}.{use_case.__name__}"


def any_move(game, draw, gm, cast, claimed, reached):
    """`claimed` has the open claims' numbers. What has seldom been `reached` is likelier."""
    one, other = draw.sample(cast, 2)
    name, player = one.name, one.owner or gm
    moves = [
        *_of_characters(game, draw, gm, player, name),
        *_of_belongings(draw, gm, player, name, other.name),
        *_of_the_story(draw, gm, player, name),
        *_OWN_MOVES[game](draw, gm, player, name, other.name) * 3,
        *((gm, changes.restore, each.name) for each in cast * 6 if each.retired),
        *((gm, claims.settle, number, draw.randint(0, 1)) for number in claimed),
        *((gm, favours.grant, number, draw.randint(0, 5)) for number in claimed),
    ]
    weights = [1 / (1 + reached[name_of(use_case)]) ** 0.5 for _, use_case, *_ in moves]
    ((who, *move),) = draw.choices(moves, weights)
    return (who if draw.randrange(12) else draw.choice(PLAYERS)), *move


def _of_characters(game, draw, gm, player, name):
    return [
        (draw.choice(PLAYERS), *making(game, draw, draw.choice(NAMES))),
        (gm, *making(game, draw, draw.choice(NAMES), npc=True)),
        (player, changes.edit, name, changes.Edit(name=draw.choice(NAMES))),
        *[(player, changes.retire, name)] * 2,
        (player, changes.switch, name),
        (gm, changes.hand_over, name, draw.choice(PLAYERS)),
        (player, standing_orders.give, draw.randint(0, 4), None, None, name),
        (
            player,
            standing_orders.give,
            None,
            None,
            draw.choice(["2 hours", "on", "back", "back"]),
            name,
        ),
    ]


def _of_belongings(draw, gm, player, name, other):
    item, title = draw.choice(["Rope", "rope", "Lamp"]), draw.choice(["Map", "Clue", "Debt"])
    return [
        (player, inventory.add, item, draw.randint(1, 3), name),
        (player, inventory.add, item, draw.randint(1, 3), name),
        (player, inventory.remove, item, 1, name),
        (player, inventory.give, item, other, 1, name),
        (player, inventory.give, item, "party", 1, name),
        (player, inventory.pay, other, draw.randint(1, 9), name),
        (gm, notes.add, title, "In the hold", not draw.randrange(3)),
        (gm, notes.edit, title, None, draw.choice(["Map", "Clue", "Debt"])),
        (gm, notes.delete, title),
        (player, free_dice.save_macro, title, "2d6"),
        (player, saved_rolls.delete_macro, title),
        (gm, free_dice.save_macro, title, "1d6", True),
        (gm, saved_rolls.share, title, bool(draw.randrange(2))),
    ]


def _of_the_story(draw, gm, player, name):
    return [
        (gm, turns.start, None, bool(draw.randrange(2)), "1 hour"),
        (gm, turns.start, None, bool(draw.randrange(2)), "1 hour"),
        (gm, draw.choice([turns.add, turns.remove]), name),
        (gm, turns.end),
        (gm, summary.write, draw.choice(["Adrift.", "Docked.", ""])),
        (
            gm,
            prompts.ask,
            prompts.Prompting(
                who=draw.choice([None, name]),
                deadline="1 hour",
                need=draw.choice(["all", "most", "one"]),
            ),
        ),
        (
            gm,
            prompts.ask,
            prompts.Prompting(
                text="The hatch opens.", deadline="1 hour", choices=draw.choice([None, "Up; Down"])
            ),
        ),
        (player, say, ["I wait."], name),
        (gm, say, ["Rain for ", DiceOptions("1d6")], None, "Narrator"),
        (gm, sessions.start_session),
        (gm, sessions.end_session, name),
        (gm, sessions.start_chapter, "Onward"),
        (gm, sessions.end_chapter, bool(draw.randrange(2))),
        (gm, chapter_advances.bonus, name, 5),
        (player, chapter_advances.roll, "science", 0, name),
        (gm, days.advance, draw.randint(1, 3)),
    ]


def of_pace(draw, gm, player, name):
    """What decides who is waited for, for how long, and what is done without them."""
    vote = prompts.Prompting(choices="Up; Down; Back", deadline="1 hour")
    need = prompts.Prompting(need=draw.choice(["most", "one"]), deadline="1 hour")
    who = draw.choice([None, name, "anyone"])
    asking = requests.Asking(skill="science", who=who, deadline="1 hour")
    absent = settings.Changes(absent=draw.choice(["ask", "play", "play", "3"]))
    return [
        (gm, prompts.ask, draw.choice([vote, vote, need])),
        *[(gm, requests.ask, asking)] * 2,
        (gm, breaks.call, draw.choice(["2 hours", "3 days", "off"])),
        (gm, settings.change, draw.choice([absent, settings.Changes(deadline="1 hour")])),
        (gm, settings.change, settings.Changes(rhythm=bool(draw.randrange(4)))),
        (player, standing_orders.give, draw.choice([0, 0, -1]), None, None, name),
    ]


def _asking(draw, gm, name, diff):
    who, hidden = draw.choice([None, name, "anyone"]), not draw.randrange(3)
    asking = requests.Asking(skill="science", diff=diff, who=who, hidden=hidden, deadline="1 hour")
    return gm, requests.ask, asking


def _bad_apple(draw, gm, player, name, other):
    effort, secret = draw.randint(1, 9), not draw.randrange(4)
    fields = {"skill": "science", "effort": effort, "character": name}
    return [
        (player, checks.check, checks.CheckOptions(diff="20", secret=secret, **fields)),
        (player, opposed_checks.challenge, opposed_checks.Opposing(against=other, **fields)),
        (player, opposed_checks.challenge, opposed_checks.Opposing(against=other, **fields)),
        _asking(draw, gm, name, "20"),
        _asking(draw, gm, name, "20"),
        (gm, requests.ask, requests.Asking(skill="science", or_skill="fighting", who=name)),
        (player, free_dice.save_check, "Clue", checks.CheckOptions(diff="20", **fields)),
        (gm, resting.rest, "recreation", effort, "party"),
        (player, xp_claims.trial, None, None, name),
        (player, xp_claims.study, "science", f"Insight {effort}", name),
        (player, favours.ask, f"Favour {effort}", name),
        (gm, experience.award, name, "science", effort, "study"),
        (gm, resources.adjust, draw.choice(["health", "effort"]), draw.choice([-99, 30]), name),
    ]


async def live_a_little(table, seed, name):
    """A few choices of a life, which is saved if they finish it."""
    draw, rolling = random.Random(seed), await lives.begin_or_carry_on(table)
    if not draw.randrange(9):
        rolling = await lives.start_again(table, rolling.begun)
    for _ in range(6):
        if not rolling.choices:
            return await lives.save(table, rolling.begun, name)
        rolling = await lives.choose(table, draw.choice(rolling.choices[:3]))
    return Report(title="Living", private=True)


def _adventurer(draw, gm, player, name, other):
    return [
        (player, checks.task, checks.TaskOptions(skill="science", diff="easy", character=name)),
        (player, checks.task, checks.TaskOptions(skill="science", dice="boon", character=name)),
        (gm, character_uploads.bring_in, character_uploads.read(CAST, "cast.csv")),
        (player, live_a_little, draw.random(), f"Lived{draw.randrange(99)}"),
        (gm, lives.roll_an_npc, draw.choice(["Thief", "Priest"])),
        _asking(draw, gm, name, "easy"),
        _asking(draw, gm, name, "formidable"),
        (gm, resources.adjust, draw.choice(["end", "strength"]), draw.choice([-14, 7]), name),
    ]


def _bricks(draw, gm, player, name, other):
    attack = attacks.Attack(target=other, character=name)
    return [
        (player, attacks.attack, attack),
        (player, attacks.attack, attack),
        (player, attacks.charge, attacks.Attack(target=other, pips=5, character=name)),
        (gm, attacks.hit, name, draw.randint(1, 3), None, "1 hour"),
        (gm, attacks.hit, name, draw.randint(1, 3), None, "1 hour"),
        (player, casting.cast, casting.Casting(spell="Fog", character=name)),
        (player, minifig_actions.use, "potion", other, False, name),
        (player, minifigs.equip, draw.choice(["potion", "shield"]), "", name),
        (gm, minifigs.repair, name),
        (gm, minifig_actions.refill),
    ]


_OWN_MOVES = {"bad-apple": _bad_apple, "adventurer": _adventurer, "bricks": _bricks}
GAMES = tuple(_OWN_MOVES)
# The use case behind each button that a wait offers a GM.
BUTTONS = routing.BUTTONS | {"blow": hits.choose}


def own_answer(draw, kind, wait, character):
    """What the player of a character who owes something does about it."""
    match kind:
        case "request":
            return requests.answer, wait.number, draw.randint(1, 3), character.id
        case "contest":
            return opposed_checks.answer, wait.number, draw.randint(1, 3)
        case "prompt" if wait.offers[0].action == "vote" and draw.randrange(5):
            return votes.vote, *draw.choice(wait.offers[:-1]).args
        case "prompt":
            return prompts.let_pass, wait.number
        case "fight":
            return acting.end_turn, wait.number, character.id
        case "strike" if wait.choices:
            return pending_attacks.place, *draw.choice(wait.choices).args
        case "strike":
            return pending_attacks.defend, wait.number, draw.randint(1, 3)
        case "choice":
            return choices.choose, *draw.choice(wait.choices).args
        case "turns":
            return turns.pass_on, character.name, wait.number
    return hits.choose, *draw.choice(wait.choices).args
