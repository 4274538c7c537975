"""Three against three to the end, by buttons, through a restart and a missed deadline."""

import pytest

from bot.demo.simulation import controls_of
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness import fights
from tests.harness.game import Seen, text_of
from tests.harness.panel import Thumb

DAY = 24 * 3600
_ANSWERS = ("5", "Str ", "Dex ", "End ", "Default order")


class Fighting:
    """Everyone reads the fight's card, and does what it asks of them."""

    def __init__(self, game, ruleset):
        self.game, self.ruleset, self.presses = game, ruleset, []
        self.players = dict(zip(fights.PARTY[ruleset], (game.ana, game.bo, game.cy), strict=True))

    @property
    def card(self):
        footer = f"#{fights.fight(self.game)['called_by']}"
        history = self.game.channel.history()
        *_, message = (m for m in history if m.embeds and m.embeds[0].footer.text == footer)
        return Seen([message], set())

    @property
    def is_over(self):
        return fights.fight(self.game)["ended_by"] is not None

    def is_up(self, name):
        lines = text_of(self.card.messages).splitlines()
        return any(line.startswith("▶️") and f" {name} ·" in line for line in lines)

    async def answer_attacks(self):
        """Each is answered on its own card."""
        while owed := [
            (wait["number"], wait.get("target") or wait["character"])
            for kind in ("strike", "blow")
            for wait in fights.documents(self.game, kind)
            if wait.get("left", 1)
        ]:
            number, victim = owed[0]
            (name,) = (
                c["name"] for c in fights.documents(self.game, "character") if c["id"] == victim
            )
            *_, (message, label) = (
                (message, label)
                for message in self.game.channel.history()
                for label, custom_id, _ in controls_of(message)
                if label.startswith(_ANSWERS) and custom_id.split(":")[2] == str(number)
            )
            await self.players[name].press(label, on=Seen([message], set()))

    async def attack(self, player):
        thumb = Thumb(player, panel=self.card)
        await thumb.press("Attack")
        foes = [label for label in thumb.labels if label.startswith("Raider")]
        if foes and "too far" in foes[0]:
            await thumb.press(foes[0])
            await player.press("End turn", on=self.card)
            return
        if self.ruleset == "bad-apple":
            await thumb.press(*foes[-1:], "7" if "7" in thumb.labels else "1")
        else:
            await thumb.press(foes[0])
        assert "Raider" in thumb.shown.public
        self.presses.append(thumb.steps)

    async def players_turn(self, absent=None):
        for name, player in self.players.items():
            await self.answer_attacks()
            if not self.is_over and name != absent and self.is_up(name):
                await self.attack(player)

    async def foes_turn(self):
        gm = self.game.gm
        if "[GM: send them all]" in self.card:
            await gm.submit(await gm.press("GM: send them all", on=self.card))
        elif "the foes' turn" in self.card:
            thumb = Thumb(gm, panel=self.card)
            await thumb.press("Attack")
            names = [label for label in thumb.labels if label.startswith(tuple(self.players))]
            seen = await thumb.press("3" if self.ruleset == "bad-apple" else names[0])
            if "still your turn" in seen or "no closer" in seen:
                await gm.press("End turn", on=self.card)
        await self.answer_attacks()


@pytest.mark.parametrize("ruleset", fights.PARTY)
async def test_three_against_three(game, ruleset, monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)  # days pass between real presses
    await fights.arm(game, ruleset)
    if ruleset == "bricks":
        await game.gm("/minifig equip character:Raider remove:helmet")
    table, cast = Fighting(game, ruleset), fights.names(game)
    board = " board:20x20" * (ruleset == "bricks")
    begun = await game.gm(f"/fight start {fights.FOES}{board}")  # all that the GM types
    assert begun.pinged == {"ana", "bo", "cy"}
    assert list(await begun.files()) == ["board.png"] * bool(board)

    await table.players_turn(absent=(absent := fights.PARTY[ruleset][2]))
    await game.restart()
    assert (await game.pass_time(1.6 * DAY)).pinged == {"cy"}
    late = await game.pass_time(DAY)
    assert f"Time is up, so {absent} passed" in late.public
    assert "Round 1: the foes' turn" in late.public

    for _ in range(12):
        if not table.is_over:
            await table.foes_turn()
        if not table.is_over:
            await table.players_turn()
        game.dismiss_private_cards()
    assert "The party wins" in table.card
    assert len(table.presses) >= 2
    assert max(table.presses) <= 3
    assert fights.names(game) == cast
    assert fights.documents(game, "fighter") == []

    spoils = "Ruby × 3" if board else "Knife × 3 and Vest × 3"
    assert spoils in (await game.ana.press("Take the spoils", on=table.card)).public
    assert "Take the spoils" not in table.card
    if ruleset == "bad-apple":
        assert "Asks for Fighting XP" in await game.gm.press("Mara: claim", on=table.card)
