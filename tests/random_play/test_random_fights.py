"""Random play that is mostly fighting, held to all that other random play is."""

from collections import Counter

import pytest

from bot.game.bricks import attacks as minifig_attacks
from bot.game.bricks import casting, minifigs
from bot.game.characters import changes, copies
from bot.game.core.report import Report
from bot.game.fights import (
    acting,
    attacks,
    care,
    conditions,
    defences,
    ending,
    lineup,
    one_press,
    sending,
    sides,
)
from bot.game.fights import moves as board
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.documents import Fight, Fighter, PendingAttack
from bot.game.items import inventory
from bot.game.posts import speech
from bot.game.waits import standing_orders
from bot.rules.bricks import spells
from cogs.fights import cards, rulings
from tests.harness.direct import Direct
from tests.random_play import moves
from tests.random_play.test_random_games import Run

REACHED = {
    *("sides.start", "sides.add", "sides.remove", "attacks.attack", "sending.send"),
    *("acting.end_turn", "conditions.add", "care.change_damage", "confirmed undo", "redo"),
    *("a second round", "a fight's end", "a waiting fight"),
    *("a post as a turn", "rulings._attack"),
}
REACHED_IN = {
    "bad-apple": {"pending_attacks.defend", "defences.defend_own", "defences.force_all"},
    "adventurer": {"pending_attacks.place", "care.take_stance"},
    "bricks": {
        "moves.move",
        "moves.wall",
        "one_press.attack",
        "casting.cast",
        "a summoned creature",
    },
}


async def attack(table, *args):
    return await attacks.attack(table, *args, closing=True)


async def improvise(table, call, character):
    said = await speech.say_as_a_turn(table, call, character, ["I duck."])
    return Report(title="Said", number=said.number)


attack.__module__ = attacks.__name__


class Brawl(Run):
    async def look(self, table):
        await super().look(table)
        self.fight = next(iter(table.all(Fight)), None)
        self.up = lineup.up(table, self.fight) if self.fight else []
        self.owed = attacks.style_of(table).owed(table)
        self.fighters = lineup.characters(lineup.of(table, self.fight)) if self.fight else []
        fighters = table.all(Fighter) if self.fight else []
        self.posted = [each for each in fighters if lineup.awaits_a_ruling(self.fight, each)]
        self.reached["a second round"] += bool(self.fight and self.fight.round > 1)
        self.reached["a summoned creature"] += any(each.summoner for each in fighters)
        every = await table.fetch_all(Fight)
        self.ended = [each.number for each in every if each.ended_by]
        self.reached["a fight's end"] += bool(self.ended)
        assert {each.fight for each in table.all(Fighter)} <= {f.number for f in table.all(Fight)}
        spots = [c.fighter.spot for c in lineup.of(table, self.fight)] if self.fight else []
        assert all(self.fight.board.holds(spot) for spot in spots if spot)
        for number in [
            *(each.called_by for each in every),
            *(s.number for s in table.all(PendingAttack)),
            *(each.card for each in self.owed),
        ]:
            assert await cards.card_of(table, number)

    async def command(self):
        await self.direct.play(self.gm, self.look)
        if not self.draw.randrange(6):
            return await super().command()
        if self.posted and self.draw.randrange(2):
            return await self.make_it_an_attack(self.draw.choice(self.posted))
        writers = [each.owner for each in self.up if each.owner not in (None, self.gm)]
        if writers and not self.draw.randrange(5):
            return await self.write(self.draw.choice(writers))
        await self.play(*self.draw.choice(self._in_a_fight() if self.fight else self._before_one()))
        return None

    async def make_it_an_attack(self, fighter):
        """A post is one attack at most, whoever makes it one."""
        (owner,) = (each.owner for each in self.cast if each.id == fighter.character)
        foe = self.draw.choice([each for each in self.fighters if each.npc] or self.cast)
        ruling = rulings._attack, fighter.character, fighter.posted_at, foe.name, AttackOptions()
        if await self.play(self.draw.choice([self.gm, owner or self.gm]), *ruling):
            assert not await self.play(self.gm, *ruling)

    def _before_one(self):
        draw, gm = self.draw, self.gm
        npcs = [each.name for each in self.cast if each.npc and not each.retired]
        if not npcs:
            return [(gm, *moves.making(self.game, draw, f"Orc{draw.randrange(99)}", npc=True))]
        order = sides.Sides(
            foes=f"{draw.choice(npcs)} x{draw.randint(1, 3)}",
            board="12x12" if self.game == "bricks" and draw.randrange(4) else None,
            fixed=not draw.randrange(3),
            foes_first=bool(draw.randrange(2)),
            deadline="1 hour",
        )
        name, blade = (
            draw.choice(self.cast).name,
            inventory.Description(damage="1d6+4", skill="Science"),
        )
        wizard = f"Hag{draw.randrange(9)}", "wizard", "beard, cape", ", ".join(spells.SCHOOLS)
        return [
            *[(gm, sides.start, order)] * 2,
            (gm, inventory.add, "Blade", 1, draw.choice(npcs), 0, blade),
            (gm, minifigs.repair, "party")
            if self.game == "bricks"
            else (gm, care.change_damage, name, -30),
            *[(gm, minifigs.create, *wizard, True)] * (self.game == "bricks"),
            (gm, copies.copy, name, f"Twin{draw.randrange(9)}"),
            *((gm, ending.take_spoils, number) for number in self.ended[-1:]),
        ]

    def _in_a_fight(self):
        draw, gm, call = self.draw, self.gm, self.fight.called_by
        actor = draw.choice(self.up or self.fighters or self.cast)
        enemies = [each for each in self.fighters if each.npc != actor.npc]
        name, other, who = actor.name, draw.choice(enemies or self.cast).name, actor.owner or gm
        spots = [f"{draw.randint(1, 12)},{draw.randint(4, 9)}" for _ in range(2)]
        known = spells.known_to(actor.sheet) if self.game == "bricks" else []
        spell = casting.Casting(
            spell=draw.choice([each.name for each in known] or ["Fog"]),
            target=draw.choice([None, other]),
            character=name,
        )
        own = {
            "bad-apple": [
                *((s.character.owner, defences.defend_own, s.number, 1, 3) for s in self.owed[:2]),
                *((gm, defences.force_all, s.card) for s in self.owed[:1]),
            ],
            "adventurer": [
                (who, care.take_stance, "Dodging", name),
                (who, care.first_aid, None, name),
            ],
            "bricks": [
                (who, board.move, board.Going(toward=other, character=name)),
                *[(who, one_press.attack, call, draw.choice([0, 0, draw.choice(self.cast).id]))]
                * 4,
                *[(who, casting.cast, spell)] * 20 * bool(known),
                (gm, board.wall, *spots),
                (gm, board.place, other, spots[0]),
                (gm, minifigs.equip, "horse", "", name),
                (who, minifig_attacks.charge, minifig_attacks.Attack(target=other, character=name)),
            ],
        }
        seldom = [
            (gm, ending.end),
            (gm, sides.add, f"{other} x1"),
            (gm, sides.remove, other),
            (gm, acting.allow, other),
            (gm, changes.retire, other, True),
            (gm, care.change_damage, other, draw.choice([-3, 3, 30])),
        ]
        orders = draw.choice(["ask", *standing_orders.IN_A_FIGHT])
        return [
            *[(who, attack, other, AttackOptions(), name)] * 5,
            *[(gm, sending.send, call, None, None, AttackOptions(modifier=4))] * 3 * actor.npc,
            (who, acting.end_turn, call, actor.id),
            (who, improvise, call, actor.id),
            (who, standing_orders.give, None, None, None, name, orders),
            (gm, conditions.add, other, "Dazed", -1, None, "1 round"),
            (gm, conditions.add, other, "Burning", 0, None, "1d4 rounds", "1d4 damage"),
            (gm, conditions.add, other, "Held", -1, None, f"{name}'s next turn"),
            *own.get(self.game, ()),
            *draw.sample(seldom, 3),
            (gm, care.change_damage, draw.choice(self.cast).name, 1),
        ]


@pytest.mark.parametrize("game", moves.GAMES)
async def test_random_fights(game, tmp_path):
    reached, wanted = Counter(), REACHED | REACHED_IN.get(game, set())
    for seed in range(8):
        async with Direct(tmp_path / str(seed)) as direct:
            await Brawl(direct, game, seed, reached).whole(120)
        if seed and wanted <= set(+reached):
            break
    assert wanted - set(+reached) == set()
