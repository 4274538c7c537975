"""Rolling all that follows from one choice, up to the next."""

from collections.abc import Sequence
from typing import Any

from bot.common.display import counted, listed
from bot.common.model import MAX_NAME
from bot.common.text import clipped
from bot.rules.adventurer.careers import rules as numbers
from bot.rules.adventurer.careers.file import TABLES, Career, stat_in
from bot.rules.adventurer.careers.life import TERM_YEARS, Happening, Life, Service, Stage, Throw
from bot.rules.adventurer.careers.rules import AGEING, Benefit, Rules
from bot.rules.adventurer.stats import PHYSICAL, STATS, Characteristic, StatName
from bot.rules.dice import Dice, two_d6
from bot.rules.sheet import cash_in

_PRISON_YEARS = 4
_PLACES = ("in", "on", "at", "with", "among", "by", "under", "aboard", "near", "as")
_MAIMED, _LET_GO, _SUED, _DISGRACED, _JAILED, _HURT = range(1, 7)


def born(rules: Rules, dice: Dice) -> Life:
    rolls = {name: two_d6(dice) for name in STATS}
    stats = {n: Characteristic(current=sum(pair), full=sum(pair)) for n, pair in rolls.items()}
    working = ", ".join(f"{name} ({a}, {b})" for name, (a, b) in rolls.items())
    return Life(
        stats=stats,
        stage=Stage.BACKGROUND if rules.careers.lives.backgrounds else Stage.CAREER,
        happenings=(Happening(step=0, text="Six stats, on 2d6 each.", dice=working),),
    )


class Living:
    """Each public method is one choice. `life` is then the result."""

    def __init__(self, life: Life, rules: Rules, dice: Dice) -> None:
        self.life, self._rules, self._dice = life, rules, dice
        self._set(step=life.step + 1)

    def grow_up(self, background: str) -> None:
        skills = self._rules.background_skills(self.life, background)
        self._set(skills=dict.fromkeys(skills, 0), stage=Stage.CAREER)
        story = f"Background: {background}."
        if background.split()[0].lower() in _PLACES:
            story = f"Grew up {background[0].lower()}{background[1:]}."
        self._note(f"{story} Learns {listed(skills)}, at 0.", story=story)

    def try_for(self, career: Career) -> None:
        is_in, working = self._throw(numbers.qualifying(self.life, career))
        if is_in:
            self._join(career, "Starts out as", working)
            return
        away = f"turned away as {_a(career.name)}."
        self._note(f"Is {away}", working, f"Was {away}", term=self.life.terms + 1)
        self._set(stage=Stage.TURNED_AWAY)
        others = self._rules.taking_anyone()
        if not (others[1:] or self._rules.draft_for(self.life)):  # which leaves nothing to choose
            self._join(others[0], "Ends up as")

    def enter(self, career: Career) -> None:
        """With no throw."""
        self._join(career, "Starts out as")

    def take_the_draft(self) -> None:
        careers = self._rules.draft_for(self.life)
        face = self._dice.randint(1, len(careers))
        self._join(careers[face - 1], "Is drafted as", f"1d{len(careers)} ({face})", drafted=True)

    def serve_again(self) -> None:
        self._set(terms=self.life.terms + 1)
        self._serve()

    def train(self, table: str) -> None:
        for _ in range(self.life.training_rolls):
            face = self._dice.randint(1, 6)
            gain = self._career.table(table)[face - 1]
            self._note(self._gain(gain), f"{TABLES[table]} training, 1d6 ({face})")
        self._set(training_rolls=0, age=self.life.age + TERM_YEARS)
        self._set_service(terms=self._service.terms + 1, years=self._service.years + TERM_YEARS)
        self._age()
        self._ask_to_stay()

    def muster_out(self) -> None:
        self._set(stage=Stage.BENEFITS)
        if not self._rules.benefits(self.life, 0):
            self.take_benefits(0)

    def take_benefits(self, in_cash: int) -> None:
        for benefit in self._rules.benefits(self.life, in_cash):
            face = self._dice.randint(1, 6)
            working = f"{benefit.career.name}, 1d6 ({face})" + (" + 1" if benefit.bonus else "")
            self._note(self._receive(benefit, face), working)
        self._set(items=dict.fromkeys(self._career.kit, 1) | self.life.items, stage=Stage.OVER)
        if pension := self._rules.pension(self.life):
            self._carry(f"Pension of {self._cash(pension)} a year")
        self._settle_up()

    def _set(self, **changes: Any) -> None:
        # A choice makes dozens of changes, so they are validated once, when the life is stored.
        self.life = self.life.model_copy(update=changes)

    def _note(self, text: str, dice: str = "", story: str = "", term: int | None = None) -> None:
        life = self.life
        term = life.terms if term is None else term
        new = Happening(step=life.step, text=text, dice=dice, story=story, term=term)
        self._set(happenings=(*life.happenings, new))

    def _tell(self, story: str, dice: str = "") -> None:
        self._note(story, dice, story)

    def _throw(self, throw: Throw | None) -> tuple[bool, str]:
        if throw is None:
            return True, ""
        pair = two_d6(self._dice)
        return throw.passes(*pair), throw.working(*pair)

    def _cash(self, amount: int) -> str:
        return cash_in(self._rules.money, amount)

    @property
    def _service(self) -> Service:
        return self.life.services[-1]

    @property
    def _career(self) -> Career:
        return self._rules.career_of(self._service)

    def _set_service(self, **changes: Any) -> None:
        self._set(services=(*self.life.services[:-1], self._service.replace(**changes)))

    def _join(self, career: Career, how: str, working: str = "", *, drafted: bool = False) -> None:
        earlier, name = self.life.services, _a(career.name)
        self._set(terms=self.life.terms + 1)
        if earlier and earlier[-1].career == career.name and not (drafted or earlier[-1].disgraced):
            self._note(f"Is {name} once more.")  # one that takes anyone
        else:
            self._set(services=(*earlier, Service(career=career.name, drafted=drafted)))
            self._note(
                f"{how} {name}.", working, f"{'Was drafted as' if drafted else 'Became'} {name}."
            )
        if all(each.career != career.name for each in earlier):
            self._train_in_the_basics(career, is_first=not earlier)
        self._serve()

    def _train_in_the_basics(self, career: Career, *, is_first: bool) -> None:
        """A first career teaches all its service skills, and a later one the first that is new."""
        spelt, known = self._rules.careers.spelt, self.life.skills
        taught = dict.fromkeys(spelt[each] for each in career.service if not stat_in(each))
        new = [skill for skill in taught if skill not in known][: None if is_first else 1]
        self._set(skills=known | dict.fromkeys(new, 0))
        first = career.skill_at(0)
        at_0 = [skill for skill in new if skill != spelt.get(first)]
        told = [f"Learns {listed(at_0)}, at 0."] if at_0 else []
        told += [self._gain(first)] if first else []
        if told:
            self._note(" ".join(told))

    def _serve(self) -> None:
        career = self._career
        survives, working = self._throw(numbers.survival(self.life, career))
        if not survives:
            self._suffer_a_mishap(working)
            return
        self._note("Survives the term.", working)
        self._tell_an_event(career)
        rises = self._try_to_rise(career)
        if rises and self._service.rank == 1:  # a promotion may follow a commission at once
            rises += self._try_to_rise(career)
        self._set(training_rolls=1 + rises if career.commission else 2, stage=Stage.TRAINING)

    def _tell_an_event(self, career: Career) -> None:
        told = {each.story for each in self.life.happenings}
        if events := [each for each in career.events if each not in told]:
            self._tell(events[self._dice.randint(1, len(events)) - 1])

    def _try_to_rise(self, career: Career) -> int:
        rank = self._service.rank
        if (throw := numbers.rising(self.life, career, self._service)) is None:
            return 0
        rises, working = self._throw(throw)
        if not rises:
            self._note("Is not promoted." if rank else "Wins no commission.", working)
            return 0
        self._set_service(rank=rank + 1)
        title, skill = career.title_at(rank + 1), career.skill_at(rank + 1)
        title = f"rank {rank + 1}" if title == career.title_at(rank) else title
        text = f"Is promoted to {title}." if rank else f"Is commissioned: {title}."
        self._note(
            f"{text} {self._gain(skill) if skill else ''}".strip(), working, f"Rose to {title}."
        )
        return 1

    def _gain(self, gain: str) -> str:
        """A level in a skill, or a point in a stat."""
        if stat := stat_in(gain):
            if why := numbers.why_no_rise(self.life, stat):
                return f"{stat} cannot rise: {why}."
            self._set_stat(stat, self.life.stats[stat].full + 1)
            return f"{stat} rises to {self.life.stats[stat].full}."
        skill = self._rules.careers.spelt[gain]
        if why := self._rules.why_no_level(self.life, skill):
            return f"{skill} cannot rise: {why}."
        self._set(skills=self.life.skills | {skill: self.life.skills.get(skill, 0) + 1})
        return f"{skill} rises to {self.life.skills[skill]}."

    def _set_stat(self, name: StatName, value: int, *, aged: bool = False) -> None:
        aged = aged or self.life.stats[name].aged
        stat = Characteristic(current=value, full=value, aged=aged)
        self._set(stats=self.life.stats | {name: stat})

    def _suffer_a_mishap(self, working: str) -> None:
        """It ends the career after half a term."""
        self._note("Meets with a mishap, and must leave.", working)
        face = self._dice.randint(1, 6)
        self._tell(self._career.mishaps[face - 1], f"Mishap, 1d6 ({face})")
        self._set(age=self.life.age + TERM_YEARS // 2 + _PRISON_YEARS * (face == _JAILED))
        self._set_service(years=self._service.years + TERM_YEARS // 2)
        if face in (_DISGRACED, _JAILED):
            self._set_service(disgraced=True)
            prison = f", and {_PRISON_YEARS} years to prison" if face == _JAILED else ""
            story = f"Spent {_PRISON_YEARS} years in prison." if face == _JAILED else ""
            self._note(f"Loses this career's benefits{prison}.", story=story)
        elif face == _SUED and (debt := self._rules.careers.lives.debt):
            self._set(debt=self.life.debt + debt)
            self._note(f"Owes {self._cash(debt)}.")
        elif face in (_MAIMED, _HURT):
            self._injure(self._dice.randint(1, 6) if face == _HURT else 2, is_rolled=face == _HURT)
        self._look_for_work()

    def _injure(self, row: int, *, is_rolled: bool) -> None:
        """By a row of the table of injuries."""
        working = [f"Injury, 1d6 ({row})"] if is_rolled else []
        rolled = self._dice.randint(1, 6) if row <= 2 else 0
        working += [f"1d6 ({rolled}) off one stat"] if rolled else []
        losses = {1: (rolled, 2, 2), 2: (rolled,), 3: (2,), 4: (2,), 5: (1,), 6: ()}[row]
        told = self._lose(PHYSICAL[:2] if row == 3 else PHYSICAL, losses)
        story = "Left with a lasting injury." if told else "Recovered, but left."
        self._note(f"Injured: {told}." if told else "The injury heals.", " · ".join(working), story)
        self._meet_any_crisis()

    def _lose(self, names: Sequence[StatName], losses: Sequence[int], *, aged: bool = False) -> str:
        """The worst falls on the highest stat, which can best bear it."""
        stats, told = self.life.stats, []
        highest = sorted(names, key=lambda name: (-stats[name].full, not stats[name].aged))
        for name, loss in zip(highest, sorted(losses, reverse=True), strict=False):
            self._set_stat(name, max(stats[name].full - loss, 0), aged=aged)
            told.append(f"{name} {stats[name].full} → {self.life.stats[name].full}")
        return ", ".join(told)

    def _meet_any_crisis(self) -> None:
        if not (spent := [name for name in STATS if not self.life.stats[name].full]):
            return
        face = self._dice.randint(1, 6)
        for name in spent:
            self._set_stat(name, 1)
        cost = face * self._rules.careers.lives.debt
        left = listed([each.name for each in self._rules.taking_anyone()], "or")
        self._set(debt=self.life.debt + cost, is_frail=True)
        self._note(
            f"Nearly dies. Care brings {listed(list(spent))} back to 1, for {self._cash(cost)}."
            f" Any new career must be {left}.",
            f"Crisis, 1d6 ({face})",
            "Very nearly died.",
        )

    def _age(self) -> None:
        if (throw := numbers.ageing(self.life.age, self.life.terms)) is None:
            return
        pair = two_d6(self._dice)
        if throw.passes(*pair):
            self._note("The years leave no mark.", throw.working(*pair))
            return
        physical, mental = AGEING[min(-throw.total(*pair), len(AGEING) - 1)]
        told = [self._lose(PHYSICAL, physical, aged=True)]
        told += [self._lose(STATS[3:], [mental], aged=True)] if mental else []
        text = f"Age tells: {', '.join(told)}. What ageing has lowered can never be raised."
        self._note(text, throw.working(*pair))
        self._meet_any_crisis()

    def _ask_to_stay(self) -> None:
        """It is rolled before the player chooses, so that no press is spent on being refused."""
        throw, pair = Throw(self._career.stay), two_d6(self._dice)
        is_kept, working = sum(pair) == 12, throw.working(*pair)
        if not self._rules.may_stay(self.life, is_kept=is_kept):
            working = f"2d6 ({pair[0]}, {pair[1]}). Only a 12 could have kept them"
            self._note(f"After {counted(self.life.terms, 'term')}, it is time to stop.", working)
            self.muster_out()
        elif throw.passes(*pair):
            text = "A natural 12: must serve another term." if is_kept else "May stay on."
            self._note(text, working)
            self._set(stage=Stage.KEPT if is_kept else Stage.STAYING)
        else:
            self._note("Is not kept on.", working)
            self._look_for_work()

    def _look_for_work(self) -> None:
        self._set(stage=Stage.CAREER)
        if not self._rules.open_to(self.life):
            self.muster_out()

    def _receive(self, benefit: Benefit, face: int) -> str:
        result = benefit.result(face)
        if isinstance(result, int):
            self._set(credits=self.life.credits + result)
            return f"Gets {self._cash(result) if result else 'no cash'}."
        if stat_in(result):
            return self._gain(result)
        arms, held = self._rules.careers.lives.arms.get(result), self.life.items.get(result, 0)
        if held and arms and arms.skill:
            return f"Another {result} counts as a level. {self._gain(arms.skill)}"
        self._set(items=self.life.items | {result: held + 1})
        return f"Gets: {result}."

    def _carry(self, item: str) -> None:
        """As an item, it is on the sheet whatever becomes of the backstory."""
        self._set(items=self.life.items | {clipped(item, MAX_NAME - 1): 1})
        self._note("", story=f"Has a {item[0].lower()}{item[1:]}.")

    def _settle_up(self) -> None:
        life, most = self.life, self._rules.most_cash
        paid = min(life.debt, life.credits)
        self._set(debt=life.debt - paid, credits=min(life.credits - paid, most))
        if paid:
            self._note(f"Pays off {self._cash(paid)} of debt.")
        if self.life.debt:
            self._carry(f"Debt of {self._cash(self.life.debt)}")
        if life.credits - paid > most:
            self._note(f"Keeps {self._cash(most)}, which is the most that anyone starts with here.")


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"
