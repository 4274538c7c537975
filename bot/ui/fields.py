"""Questions that several of the panel's forms ask, and how to read their answers."""

from collections.abc import Container, Iterable

from bot.common.display import number
from bot.common.text import MAX_REASON
from bot.game.core import roster, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import Cast
from bot.game.core.table import Table
from bot.rules.ruleset import Ruleset
from bot.ui.card import MAX_OPTIONS, Option
from bot.ui.form import Choice, Field

REASON = Field("reason", "Reason", MAX_REASON)
PARTY = "party"


def state_of(table: Table, character: Character) -> str:
    pools = " · ".join(gauge.figures for gauge in character.sheet.gauges())
    return pools or veiling.seen(table, character).character.sheet.summary(table.house_rules)


def people(
    table: Table, characters: Iterable[Character], chosen: Container[int] = ()
) -> list[Option]:
    """The party comes first, and then the newest NPCs. Only a GM is shown an NPC's numbers."""
    options = []
    for each in sorted(characters, key=lambda c: (c.npc, -c.id if c.npc else c.id)):
        state = state_of(table, each)
        notes = ["NPC" if each.npc else "", state if table.is_gm or not each.npc else ""]
        options.append(
            Option(each.name, each.handle, " · ".join(filter(None, notes)), each.id in chosen)
        )
    return options


def others(table: Table, character: Character) -> list[Option]:
    known = (c for c in roster.known(table) if c.id != character.id and not c.retired)
    return people(table, known)


def who(
    table: Table, characters: Iterable[Character], *, required: bool = False, here: bool = False
) -> Choice:
    """One or more. Unless an answer is required, none means the party, or those `here`."""
    options = people(table, characters)
    if not required:
        usual = "Everyone in this scene" if here and table.all(Cast) else "The whole party"
        return Choice("who", "Who", options, MAX_OPTIONS, False, f"{usual}, if you pick none")
    return Choice("who", "Who", [Option("The whole party", PARTY), *options], MAX_OPTIONS)


def difficulties(game: Ruleset) -> list[Option]:
    """The named ones, each with what it means, and then the numbers between."""
    values = [*game.difficulties.values(), *game.other_difficulties]
    names = ((value, game.difficulty_name(value)) for value in values)
    notes = game.difficulty_notes
    return [Option(name[0].upper() + name[1:], n, notes.get(n, "")) for n, name in names]


def skills(character: Character) -> list[Option]:
    levels = sorted(character.sheet.levels().items(), key=lambda skill: -skill[1])
    return [Option(f"{skill} {number(level)}", skill) for skill, level in levels]
