from tests.harness.game import Player

SHEET = "skills:science 8, engineering 7, athletics 4"


class InDirectMessages(Player):
    async def submit(self, asked, **values):
        return await self.game.watch(
            self.game.submit(self.member, asked.result, asked.form | values)
        )


def in_dm(player):
    return InDirectMessages(player.game, player.member, player.member.user.dm_channel)
