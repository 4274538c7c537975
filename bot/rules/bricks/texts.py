"""Bricks & Basilisks in Arbiter's own words: the /rules pages and ready-made figures."""

from bot.rules.bricks.house import HOUSE_RULES
from bot.rules.bricks.spells import SCHOOLS, SPELLS
from bot.rules.ruleset import ReadyMade

COMMANDS = {
    "create": "/minifig create",
    "check": "/minifig attack or /minifig work",
    "advance": "/minifig equip",
    "bonus": "/minifig equip",
    "recover": "/minifig repair",
}

_KEY = "\n\n*(H) is a house rule of ours. (R) is our reading of unclear text.*"

TOPICS = {
    "start": (
        "You play a toy brick figure, and what is on it is what it can do. Post what it does, and"
        " use `/play` for the rest.\n\n"
        "**1. Build one**, or take a ready one.\n"
        "**2. Look.** Its sheet shows its CR (combat bonus) and what can block a hit.\n"
        "**3. Fight.** An attack rolls for both sides.\n"
        "**4. Lose pieces.** When hit, press what to give up. With nothing left you are knocked"
        " out, and then broken.\n\n"
        "**To type instead**\n"
        "`/minifig create name:Brickard type:fighter gear:printed armour, sword, shield`\n"
        "`/minifig attack target:Grub`\n\n"
        "*The attack roll is a house rule: we could find none by the author.*"
    ),
    "minifigs": (
        "**Fighter.** Needs printed armour. Move 10 (H). Any weapon, and +1 CR always. Skills"
        " Veteran and Warrior.\n"
        "**Wizard.** Needs a beard or a wizard's hat. Nobody else wears the hat. Move 10. Dagger or"
        " staff. No armour, helmet or shield (H). Skills Magician, Necromancer and Summoner.\n"
        "**Rogue.** Any roguish look. Move 12. Any weapon but a two-handed one (H). May wear a"
        " helmet, since the author denies armour only to townies (H). Skill Unobtrusiveness.\n"
        "**Townie.** Move 8. No beard, armour, helmet or shield. No two-handed weapon, and no bonus"
        " from any (H).\n\n"
        "A figure keeps its type whatever it loses. It has three skills, or as an NPC up to 12 (H):"
        " any words, but those above belong to their type. A wizard's give spells, and the GM"
        " says what others do." + _KEY
    ),
    "gear": (
        "A figure has two hands and one head. The list is ours where the author is silent (H).\n\n"
        "**One hand:** sword, axe, mace, spear, staff, rapier, dagger, shield, wand, tool\n"
        "**Two-handed:** big sword, big axe, lance\n"
        "**Both hands, but ordinary weapons:** bow, crossbow\n"
        "**Head:** hat, wizard's hat, hood, cowl, cap, bandanna, helmet, two-part helmet (one with"
        " a visor, plume or stud)\n"
        "**No slot:** printed armour, beard, cape, horse, gem, potion, scroll\n\n"
        "Describe freely: a `rusty big axe` is a big axe. Anything else is a trinket, unless you"
        " write `teapot (tool)`. `/minifig equip` changes gear. A dragon or a chariot is a steed,"
        " and counts as a horse. A player's companion is an NPC.\n\n"
        "Items and gear are one (H): a gem among your items can pay for a spell, and `/item give`"
        " hands over gear." + _KEY
    ),
    "combat": (
        "**The attack roll is ours (H), because we could find none by the author.** A GM can"
        " skip it with `/minifig hit`.\n\n"
        "Both roll **1d6 + CR** and the higher lands its hits. A tie does nothing. At throwing or"
        " shooting range only the attacker can hit.\n\n"
        "**Anyone:** a weapon +1 (R). A plain helmet or a shield +1 (H).\n"
        "**Fighter:** +1. A two-handed weapon is +2 in place of +1 and scores two hits; a lance"
        " only after riding 6 pips. A two-part helmet is +2, then +1 once hit (R). A natural 6 hand"
        " to hand adds a hit, or with gorehead doubles them.\n"
        "**Rogue:** a dagger with another weapon is +2, in all (H). A rapier is two-handed while"
        " the other hand is free (R). +1 attacking at punching or throwing range.\n\n"
        "**Charge.** A mounted fighter rides 16 (H) + 1d6 pips in a straight line, attacks whoever"
        " is in the way, and rides on only if they fall: `/minifig charge`." + _KEY
    ),
    "board": (
        "A GM can fight on a baseplate: `/fight start board:32x32`. All of this is ours (H).\n\n"
        "A spot is the pips across, then down: `12,20`. On its turn a figure may **move** once, in"
        " a straight line, up to its Move. Then it acts.\n\n"
        "**Reach:** punching 2 pips, melee 4, throwing 12, shooting 32. An attack is at the"
        " shortest of the figure's ranges that covers the distance.\n"
        "**Walls** stop moves and attacks.\n"
        "**A charge** takes the place of the move, and strikes the first foe in its way.\n"
        "**A monster** has a CR, the hits that it scores, the hits that it blocks, and a move:"
        " `/minifig monster`." + _KEY
    ),
    "hits": (
        "A fighter's printed armour blocks one hit. It goes first, and then the defender picks"
        " (H):\n\n"
        "**Fighter:** a two-part helmet, twice\n"
        "**Wizard:** staff, wand, cape, cowl, hood or hat, once each\n"
        "**Rogue:** each weapon\n"
        "**Townie:** one hat and one tool\n"
        "**Whoever wears one:** a plain helmet or a shield, once (H)\n\n"
        "At the deadline I choose: cape, hat, wand or tool, shield, helmet, dagger, other weapon."
        "\n\nOne unblocked hit knocks a figure out, and another breaks it (H). A GM mends it with"
        " `/minifig repair`." + _KEY
    ),
    "magic": (
        "A wizard pays 1 activation point a round to move, and 1 more for each spell or item. A"
        " player's wizard may stand still and pay only for the spell; an NPC may not.\n\n"
        "Wizards have 2 points (H) unless a GM sets otherwise with `/minifig points`. Each round"
        " of turns restores them.\n\n"
        "`/minifig cast` pays for a spell; so can a gem. That one gem pays for one is ours (H)."
        " `/minifig use` uses up a potion or scroll at no extra cost. A **power attack** is cast"
        " (R) at punching range. `/rules topic:spells` has the spells that work by themselves."
        " The GM says what any other does." + _KEY
    ),
    "spells": (
        "All of these are ours (H). A wizard with none of the three skills is a magician.\n"
        + "".join(
            f"\n**{school or 'Any wizard'}**\n"
            + "".join(f"{s.name}: {s.text}\n" for s in SPELLS if s.school == school)
            for school in (*SCHOOLS, "")
        )
        + "\nA spell at a foe is 1d6 + 3 against their 1d6 + CR, and ends your turn. On a board it"
        " reaches as far as a throw. In a post: `[[cast Fireball at Orc 1]]`." + _KEY
    ),
    "townies": (
        "`/minifig work` rolls 1d6 against the GM's target (H). A townie adds 2 for a tool that"
        " suits the job. A GM asks for one with `/request`.\n\n"
        "At the end of a round a townie may choose to be knocked out: `/minifig yield`.\n\n"
        "Where a skill justifies it, a GM lifts any figure's limit on weapons, armour or hands with"
        " `/minifig lift`. With hands lifted, a shield fits beside a lance." + _KEY
    ),
    "house rules": (
        "These numbers are ours, not the author's, as is the attack roll. Gorehead is the author's"
        " own option. A GM sets them like this:\n"
        "`/campaign settings house_rules:gorehead on, horse move 14`\n\n"
        + "\n".join(f"**{name}** {r.default}: {r.meaning}" for name, r in HOUSE_RULES.items())
        + "\n\nThose are the defaults. `/campaign info` shows any that this campaign has changed."
    ),
}

READY_MADE = (
    ReadyMade(
        "Sir Studley",
        "fighter",
        "Veteran, Riding, Heraldry",
        "fighter, printed armour, big sword, two-part helmet",
    ),
    ReadyMade(
        "Old Mortar",
        "wizard",
        "Magician, Lore, Riddles",
        "wizard, wizard's hat, beard, staff, cape, gem, potion",
    ),
    ReadyMade("Pip", "rogue", "Unobtrusiveness, Climbing, Locks", "rogue, hood, cape, 2 daggers"),
    ReadyMade("Tilly Tile", "townie", "Farming, Haggling, Gossip", "townie, hat, pitchfork"),
)
