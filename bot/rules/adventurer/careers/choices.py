"""What can be chosen at each stage of a life, with the exact chances of each choice."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product

from bot.common.display import counted, listed, percent
from bot.rules.adventurer.careers import rules as numbers
from bot.rules.adventurer.careers.file import TABLES, Career, stat_in
from bot.rules.adventurer.careers.life import Life, Service, Stage
from bot.rules.adventurer.careers.living import Living
from bot.rules.adventurer.careers.rules import ADVANCED_EDU, MAX_CASH_ROLLS, Benefit, Rules
from bot.rules.dice import Dice

ANOTHER_TERM, MUSTER_OUT, THE_DRAFT = "Another term", "Muster out", "The draft"
GET_IN, SURVIVE, AGEING = "get in", "survive", "ageing"
COMMISSION, PROMOTION = "commission", "promotion"


@dataclass(frozen=True)
class Choice:
    label: str
    make: Callable[[Living], None]
    # Those of a term each assume the ones before: promotion is for someone who has survived.
    chances: tuple[tuple[str, Fraction], ...] = ()
    note: str = ""
    career: Career | None = None  # that it tries for
    results: tuple[str, ...] = ()  # of a table that it rolls on, each as likely as the next

    @property
    def odds(self) -> str:
        return " · ".join(filter(None, (_of_a_table(self.results), _in_words(self.chances))))


def _in_words(chances: Iterable[tuple[str, Fraction]]) -> str:
    return " · ".join(f"{what} {percent(*chance.as_integer_ratio())}" for what, chance in chances)


def _of_a_table(results: Iterable[str]) -> str:
    """Such as "Sword 33% · Spear, Shield, Notice or Ride 17% each"."""
    counts = Counter(results)
    alike = {
        n: [r for r in counts if counts[r] == n] for n in sorted(counts.values(), reverse=True)
    }
    return " · ".join(
        f"{listed(names, 'or')} {percent(n, counts.total())}{' each' if names[1:] else ''}"
        for n, names in alike.items()
    )


def open_now(life: Life, rules: Rules) -> list[Choice]:
    match life.stage:
        case Stage.BACKGROUND:
            return _backgrounds(life, rules) or _careers(life, rules.open_to(life))
        case Stage.CAREER:
            leaving = [_muster_out(life, rules)] if life.services else []
            return [*leaving, *_careers(life, rules.open_to(life))]
        case Stage.TURNED_AWAY:
            return [*_draft(life, rules), *_careers(life, rules.taking_anyone())]
        case Stage.TRAINING:
            return _training(life, rules)
        case Stage.STAYING:
            others = [c for c in rules.open_to(life) if c.name != life.services[-1].career]
            staying = [_another_term(life, rules), _muster_out(life, rules)]
            return [*staying, *_careers(life, others)]
        case Stage.KEPT:
            return [_another_term(life, rules)]
        case Stage.BENEFITS:
            return _benefits(life, rules)
    return []


def made(life: Life, choice: Choice, rules: Rules, dice: Dice) -> Life:
    choice.make(living := Living(life, rules, dice))
    return living.life


def _backgrounds(life: Life, rules: Rules) -> list[Choice]:
    return [
        Choice(
            name,
            partial(Living.grow_up, background=name),
            note=", ".join(rules.background_skills(life, name)),
        )
        for name in rules.careers.lives.backgrounds
    ]


def _term(life: Life, career: Career, service: Service) -> list[tuple[str, Fraction]]:
    rising, ageing = numbers.rising(life, career, service), numbers.next_ageing(life)
    return [
        (SURVIVE, numbers.survival(life, career).chance),
        *([(PROMOTION if service.rank else COMMISSION, rising.chance)] if rising else []),
        *([(AGEING, 1 - ageing.chance)] if ageing else []),
    ]


def _careers(life: Life, careers: Iterable[Career]) -> list[Choice]:
    def choice(career: Career) -> Choice:
        throw = numbers.qualifying(life, career)
        getting_in = (GET_IN, throw.chance if throw else Fraction(1))
        chances = (getting_in, *_term(life, career, Service(career=career.name)))
        trying = partial(Living.try_for, career=career)
        return Choice(career.name, trying, chances, career.about or "", career)

    return [choice(each) for each in careers]


def _draft(life: Life, rules: Rules) -> list[Choice]:
    if not (careers := rules.draft_for(life)):
        return []
    share = Fraction(1, len(careers))
    survives = sum((numbers.survival(life, each).chance * share for each in careers), Fraction())
    names, note = tuple(each.name for each in careers), "Only once in a life"
    return [Choice(THE_DRAFT, Living.take_the_draft, ((SURVIVE, survives),), note, results=names)]


def _another_term(life: Life, rules: Rules) -> Choice:
    service = life.services[-1]
    chances = _term(life, rules.career_of(service), service)
    return Choice(ANOTHER_TERM, Living.serve_again, tuple(chances))


def _muster_out(life: Life, rules: Rules) -> Choice:
    rolls = len(rules.benefits(life, 0))
    owed = f"{counted(rolls, 'roll')} for benefits" if rolls else "no benefits"
    return Choice(MUSTER_OUT, Living.muster_out, note=f"Start adventuring, with {owed}")


def _training(life: Life, rules: Rules) -> list[Choice]:
    def shown(gain: str) -> str:
        stat, skill = stat_in(gain), rules.careers.spelt.get(gain, gain)
        is_barred = numbers.why_no_rise(life, stat) if stat else rules.why_no_level(life, skill)
        return "nothing" if is_barred else skill

    career, is_learned = rules.career_of(life.services[-1]), life.stats["Edu"].full >= ADVANCED_EDU
    return [
        Choice(
            label, partial(Living.train, table=name), results=tuple(map(shown, career.table(name)))
        )
        for name, label in TABLES.items()
        if career.table(name) and (is_learned or name != "advanced")
    ]


def _benefits(life: Life, rules: Rules) -> list[Choice]:
    def choice(in_cash: int) -> Choice:
        cash = [each for each in rules.benefits(life, in_cash) if each.is_cash]
        totals = [min(sum(each), rules.most_cash) for each in product(*map(_sums, cash))]
        mean = round(Fraction(sum(totals), len(totals)))
        spread = f"{min(totals):,} to {max(totals):,} {rules.money}"
        note = f"{spread}, and {mean:,} on average" if cash else ""
        label = f"{in_cash} in cash" if in_cash else "No cash"
        taking = partial(Living.take_benefits, in_cash=in_cash)
        return Choice(label, taking, note=note or "Every roll is for goods")

    rolls = len(rules.benefits(life, 0))
    return [choice(count) for count in range(min(rolls, MAX_CASH_ROLLS) + 1)]


def _sums(benefit: Benefit) -> list[int]:
    return [int(benefit.result(face)) for face in range(1, 7)]


def goods(life: Life, rules: Rules) -> list[tuple[str, str]]:
    """For each career that owes a benefit, the chances of a roll for goods."""
    owed = {(each.career.name, each.bonus): each for each in rules.benefits(life, 0)}
    return [
        (name, _of_a_table(str(each.result(face)) for face in range(1, 7)))
        for (name, _), each in owed.items()
    ]
