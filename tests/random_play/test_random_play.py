"""Random sequences of commands, with what must hold whatever is played."""

import asyncio
import random
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bot.common.errors import Refusal
from bot.game.bad_apple import experience, resting, xp_claims
from bot.game.characters import changes, creation, resources
from bot.game.core import claims
from bot.game.journal import history
from bot.game.journal import undo as journal_undo
from bot.game.rolls import checks
from bot.game.story import days
from tests.harness import stored
from tests.harness.direct import ANA, BO, GM, Direct

OWNERS = {"Mara": ANA, "Jun": BO}
SKILLS = ("Science", "Crafts", "Fighting")
# Undo leaves these alone: who has been seen where, and the ids handed out.
UNJOURNALLED = ("place/", "member/", "bookkeeping/")


def worth(sheet):
    """The XP held, plus that spent on levels, with each step priced apart from the rules."""
    spent = sum(
        (1 if level > 0 else -1) * sum(n * (n + 1) // 2 for n in range(abs(level) + 1))
        for level in sheet["skills"].values()
    )
    return spent + sum(sheet["xp"].values())


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, outcomes):
        super().__init__()
        self.outcomes, self.steps = outcomes, 0
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.direct = self.runner.run(Direct(Path(self.folder.name)).__aenter__())
        # Mara has no general XP and must borrow; Jun has plenty.
        spent_up = "athletics 11, business 6, science 2, crafts 2, fighting 2"
        self.play(ANA, creation.create, "Mara", spent_up)
        self.play(ANA, resources.adjust, "effort", -42)
        self.play(BO, creation.create, "Jun", "science 2, fighting -2", "health 10")
        for skill in SKILLS:
            self.play(GM, experience.award, "party", skill, 4, "study")
        self.start, self.first = self.state(), len(self.direct.journal())
        self.worth_at_first = {name: worth(self.direct.sheet(name)) for name in OWNERS}
        self.earned = {}  # by entry: who earned how much
        self.claims = {}  # by entry: whose it is
        self.verdicts = {}  # by claim: the entry that last settled it

    def play(self, who, use_case, *args):
        """The report, or None after a refusal, which must have changed nothing."""
        note(f"{who} {use_case.__module__}.{use_case.__name__}{args}")
        before = stored.everything(self.direct.file), self.direct.dice.rolled
        try:
            report = self.runner.run(self.direct.play(who, use_case, *args))
        except Refusal as refusal:
            assert (stored.everything(self.direct.file), self.direct.dice.rolled) == before
            report, self.offers = None, getattr(refusal, "offers", ())
        self.outcomes[use_case, bool(report)] += 1
        return report

    def state(self):
        documents = stored.documents(self.direct.file)
        return {ref: body for ref, body in documents.items() if not ref.startswith(UNJOURNALLED)}

    def live(self):
        entries = self.direct.journal()[self.first :]
        return [e["number"] for e in entries if not e["undone_by"] and e["kind"] != "undo"]

    @rule(whim=st.integers(0, 2**32))
    def give_a_command(self, whim):
        """One rule, since with many Hypothesis turns some off and seldom reaches a cascade."""
        self.steps += 1
        draw = random.Random(f"{whim}/{self.steps}")
        earning = [self.check, self.study, self.settle, self.award, self.practise]
        others = [self.rest, self.adjust, self.reward, self.pass_days, self.trait]
        command = draw.choice([*earning, *others, *[self.advance, self.undo] * 2])
        command(draw, draw.choice(list(OWNERS)), draw.choice(SKILLS))

    def check(self, draw, name, skill):
        effort = draw.randint(0, 10)
        order = checks.CheckOptions(skill=skill, effort=effort, diff=str(effort + 8))
        self.play(OWNERS[name], checks.check, order)
        if draw.randrange(2) and (report := self.play(OWNERS[name], xp_claims.trial)):
            self.claims[report.number] = name

    def study(self, draw, name, skill):
        if report := self.play(OWNERS[name], xp_claims.study, skill, "Read the manual"):
            self.claims[report.number] = name
        for _ in range(draw.randrange(3)):
            self.settle(draw, name, skill)

    def settle(self, draw, name, skill):
        who, xp = draw.choice([GM, GM, GM, OWNERS[name]]), draw.randint(0, 5)
        number = draw.choice(list(self.claims) or [99])
        if report := self.play(who, claims.settle, number, xp):
            assert who == GM
            assert self.verdicts.get(number) not in self.live(), "settled twice"
            self.verdicts[number] = report.number
            self.earned[report.number] = {self.claims[number]: xp}

    def award(self, draw, name, skill):
        names, xp = draw.choice([[name], list(OWNERS)]), draw.randint(1, 6)
        if report := self.play(GM, experience.award, ", ".join(names), skill, xp, "study"):
            self.earned[report.number] = dict.fromkeys(names, xp)

    def practise(self, draw, name, skill):
        hours = draw.randint(1, 6)
        if report := self.play(OWNERS[name], experience.practise, skill, hours):
            self.earned[report.number] = {name: hours}

    def advance(self, draw, name, skill):
        levels, borrow = draw.choice([1, 1, 1, 2, 3]), not draw.randrange(5)
        if not self.play(OWNERS[name], experience.advance, skill, levels, borrow):
            for offer in self.offers:
                assert self.play(OWNERS[name], experience.advance_to, *offer.args)

    def rest(self, draw, name, skill):
        kind = draw.choice(["sleep", "recreation", "entertainment", "treatment"])
        who = GM if kind == "treatment" else OWNERS[name]
        self.play(who, resting.rest, kind, draw.randint(1, 17), name)

    def adjust(self, draw, name, skill):
        stat = draw.choice(["health", "effort", "fatigue", "credits", "max effort"])
        self.play(draw.choice([GM, GM, ANA]), resources.adjust, stat, draw.randint(-60, 30), name)

    def reward(self, draw, name, skill):
        self.play(GM, resting.reward, "party", draw.choice(["pay", "bonus", "deed", "victory"]))

    def pass_days(self, draw, name, skill):
        self.play(GM, days.advance, draw.randint(1, 4), bool(draw.randrange(2)))
        self.play(GM, days.set_downtime, bool(draw.randrange(5)))

    def trait(self, draw, name, skill):
        self.play(GM, changes.set_trait, skill, "knack", draw.randint(-2, 4), name)

    def undo(self, draw, name, skill):
        who = draw.choice([GM, GM, OWNERS[name]])
        number = max(self.first + 1, len(self.direct.journal()) - draw.randint(0, 5))
        if not self.play(who, journal_undo.undo, number):
            for offer in self.offers:
                assert self.play(who, journal_undo.undo, *offer.args)
                self.outcomes["cascade", True] += 1

    @invariant()
    def pools_keep_their_bounds(self):
        for sheet in map(self.direct.sheet, OWNERS):
            assert 0 <= sheet["health"] <= sheet["max_health"]
            assert 0 <= sheet["effort"] <= sheet["max_effort"]
            assert min(sheet["fatigue"], sheet["credits"], *sheet["xp"].values()) >= 0
            assert sheet["hours_practised"] <= min(5, sheet["hours_used"])
            assert sheet["hours_used"] <= 16

    @invariant()
    def xp_earned_is_xp_held_plus_xp_spent(self):
        earned = Counter(self.worth_at_first)
        for number in self.live():
            earned.update(self.earned.get(number, {}))
        assert earned == {name: worth(self.direct.sheet(name)) for name in OWNERS}

    def teardown(self):
        try:
            for player in OWNERS.values():
                assert self.play(player, history.ledger, None).unseen == {}
            for number in reversed(self.live()):
                assert self.play(GM, journal_undo.undo, number), f"#{number} would not be undone"
            assert self.state() == self.start
        finally:
            self.runner.run(self.direct.store.close())
            self.runner.close()
            self.folder.cleanup()


def test_random_play():
    outcomes = Counter()
    runs = settings(
        max_examples=20, stateful_step_count=30, suppress_health_check=[HealthCheck.too_slow]
    )
    run_state_machine_as_test(seed(1)(lambda: RandomPlay(outcomes)), settings=runs)
    # The invariants say little unless the sequences reached these.
    refusable = (
        checks.check,
        claims.settle,
        experience.practise,
        experience.advance,
        journal_undo.undo,
    )
    assert all(outcomes[use_case, True] and outcomes[use_case, False] for use_case in refusable)
    assert outcomes[experience.advance_to, True]
    assert outcomes["cascade", True]
