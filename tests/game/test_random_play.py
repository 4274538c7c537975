"""Random sequences of commands, with what must hold whatever is played."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bot.game import characters, checks, claims, clock, creation, experience, history, resources
from bot.game import undo as undoing
from bot.rules.errors import Refusal
from tests.harness import stored
from tests.harness.direct import ANA, BO, GM, Direct

OWNERS = {"Mara": ANA, "Jun": BO}
NAMES = st.sampled_from(list(OWNERS))
SKILLS = st.sampled_from(["Science", "Crafts", "Fighting"])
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
        self.outcomes = outcomes
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.direct = self.runner.run(Direct(Path(self.folder.name)).__aenter__())
        # Mara has no general XP and must borrow; Jun has plenty.
        self.play(ANA, creation.create, "Mara", "athletics 12, science 2, fighting -2", "effort 25")
        self.play(BO, creation.create, "Jun", "science 2, fighting 1", "health 10")
        for skill in ("science", "crafts", "fighting"):
            self.play(GM, experience.award, "party", skill, 4, "study")
        self.start, self.first = self.state(), len(self.direct.journal())
        self.worth_at_first = {name: worth(self.direct.sheet(name)) for name in OWNERS}
        self.earned = {}  # by entry: who earned how much
        self.claims = {}  # by entry: whose it is
        self.verdicts = {}  # by claim: the entry that last settled it

    def play(self, who, use_case, *args):
        """The report, or None after a refusal, which must have changed nothing."""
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

    @rule(name=NAMES, skill=SKILLS, effort=st.integers(1, 9), claim=st.booleans())
    def check(self, name, skill, effort, claim):
        order = checks.CheckOrder(skill=skill, effort=effort, diff=str(effort + 8))
        self.play(OWNERS[name], checks.check, order)
        if claim and (report := self.play(OWNERS[name], claims.trial)):
            self.claims[report.number] = name

    @rule(name=NAMES, skill=SKILLS, presses=st.lists(st.integers(0, 5), max_size=3))
    def study(self, name, skill, presses):
        if report := self.play(OWNERS[name], claims.study, skill, "Read the manual"):
            self.claims[report.number] = name
        for xp in presses:
            self.settle(GM, -1, xp)

    @rule(who=st.sampled_from([GM, GM, ANA]), which=st.integers(0, 9), xp=st.integers(0, 5))
    def settle(self, who, which, xp):
        number = list(self.claims)[which % len(self.claims)] if self.claims else 99
        if report := self.play(who, claims.settle, number, xp):
            assert who == GM
            assert self.verdicts.get(number) not in self.live(), "settled twice"
            self.verdicts[number] = report.number
            self.earned[report.number] = {self.claims[number]: xp}

    @rule(names=st.lists(NAMES, min_size=1, max_size=2), skill=SKILLS, xp=st.integers(1, 6))
    def award(self, names, skill, xp):
        if report := self.play(GM, experience.award, ", ".join(names), skill, xp, "study"):
            self.earned[report.number] = dict.fromkeys(names, xp)

    @rule(name=NAMES, skill=SKILLS, hours=st.integers(1, 6))
    def practise(self, name, skill, hours):
        if report := self.play(OWNERS[name], experience.practise, skill, hours):
            self.earned[report.number] = {name: hours}

    @rule(name=NAMES, skill=SKILLS, levels=st.integers(1, 3), borrow=st.booleans())
    def advance(self, name, skill, levels, borrow):
        if not self.play(OWNERS[name], experience.advance, skill, levels, borrow):
            for offer in self.offers:
                assert self.play(OWNERS[name], experience.advance_to, *offer.args)

    @rule(
        name=NAMES,
        kind=st.sampled_from(["sleep", "recreation", "entertainment", "treatment"]),
        hours=st.integers(1, 17),
    )
    def rest(self, name, kind, hours):
        self.play(GM if kind == "treatment" else OWNERS[name], resources.rest, kind, hours, name)

    @rule(
        who=st.sampled_from([GM, GM, ANA]),
        name=NAMES,
        stat=st.sampled_from(["health", "effort", "fatigue", "credits", "max effort"]),
        amount=st.integers(-120, 60),
    )
    def adjust(self, who, name, stat, amount):
        self.play(who, resources.adjust, stat, amount, name)

    @rule(kind=st.sampled_from(["pay", "bonus", "deed", "victory"]))
    def reward(self, kind):
        self.play(GM, resources.reward, "party", kind)

    @rule(days=st.integers(1, 4), rested=st.booleans(), downtime=st.sampled_from([1, 1, 1, 0]))
    def pass_days(self, days, rested, downtime):
        self.play(GM, clock.advance, days, rested)
        self.play(GM, clock.set_downtime, bool(downtime))

    @rule(name=NAMES, bonus=st.integers(-2, 4))
    def trait(self, name, bonus):
        self.play(GM, characters.set_trait, "science", "chemist", bonus, name)

    @rule(who=st.sampled_from([GM, GM, ANA, BO]), back=st.integers(0, 6), confirm=st.booleans())
    def undo(self, who, back, confirm):
        number = max(self.first + 1, len(self.direct.journal()) - back)
        if not self.play(who, undoing.undo, number) and confirm:
            for offer in self.offers:
                assert self.play(who, undoing.undo, *offer.args)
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
                assert self.play(GM, undoing.undo, number), f"#{number} would not be undone"
            assert self.state() == self.start
        finally:
            self.runner.run(self.direct.store.close())
            self.runner.close()
            self.folder.cleanup()


def test_random_play():
    outcomes = Counter()
    runs = settings(
        max_examples=30, stateful_step_count=25, suppress_health_check=[HealthCheck.too_slow]
    )
    run_state_machine_as_test(seed(1)(lambda: RandomPlay(outcomes)), settings=runs)
    # The invariants say little unless the sequences reached these.
    refusable = (checks.check, claims.settle, experience.practise, experience.advance, undoing.undo)
    assert all(outcomes[use_case, True] and outcomes[use_case, False] for use_case in refusable)
    assert outcomes[experience.advance_to, True]
    assert outcomes["cascade", True]
