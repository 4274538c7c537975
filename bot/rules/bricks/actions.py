"""What a figure does besides fight: spells, items, work and changing gear."""

from bot.common.display import counted, listed
from bot.common.errors import Refusal, Remedy
from bot.common.text import fold, pick_word
from bot.rules.bricks import damage, legality, rating, reading
from bot.rules.bricks.combat import Swing
from bot.rules.bricks.figure import Limit, State, Type
from bot.rules.bricks.gear import SINGLE_USE, Kind, Piece, without
from bot.rules.bricks.house import MAX_POINTS
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.bricks.work import TOOL_BONUS, hindrances
from bot.rules.dice import Dice
from bot.rules.sheet import HouseRules

_BY_GEM = " A gem can pay for the spell: add gem:True or, in a post, “with a gem”."


def cast(sheet: BricksSheet, house: HouseRules, *, move: bool, gem: bool) -> BricksSheet:
    """Pay for a spell, and for moving too unless that is already paid this round."""
    if sheet.type is not Type.WIZARD:
        raise Refusal(
            "Only a wizard casts spells. Anyone can read a scroll, with Use gear.", Remedy.PLAY
        )
    if gem:
        sheet = _gem_used(sheet, reading.find_piece(Kind.GEM, sheet.gear), house)
    if sheet.gem_points:
        return _paid(sheet.replace(gem_points=sheet.gem_points - 1), 0, house, move)
    spare_gem = _BY_GEM if sheet.has(Kind.GEM) else ""
    return _paid(sheet, 1, house, move, spare_gem)


def can_cast(sheet: BricksSheet, house: HouseRules, *, move: bool) -> bool:
    """Without using up a gem."""
    cost = (not sheet.gem_points) + (move and not sheet.moved)
    return sheet.type is Type.WIZARD and cost <= sheet.points_left(house)


def use(sheet: BricksSheet, piece: Piece, house: HouseRules, *, move: bool) -> BricksSheet:
    if piece.kind is Kind.GEM:
        if sheet.type is not Type.WIZARD:
            raise Refusal("A gem pays for a spell, so only a wizard can use one.")
        sheet = _gem_used(sheet, piece, house)
    elif piece.kind in SINGLE_USE:
        sheet = sheet.replace(gear=without(sheet.gear, piece))
    if sheet.type is not Type.WIZARD:
        return sheet
    return _paid(sheet, int(piece.kind not in SINGLE_USE), house, move)


def moved(sheet: BricksSheet, house: HouseRules) -> BricksSheet:
    """A wizard pays a point to move."""
    return _paid(sheet, 0, house, move=True) if sheet.type is Type.WIZARD else sheet


def _gem_used(sheet: BricksSheet, gem: Piece, house: HouseRules) -> BricksSheet:
    points = min(MAX_POINTS, sheet.gem_points + house["gem points"])
    return sheet.replace(gear=without(sheet.gear, gem), gem_points=points)


def _paid(
    sheet: BricksSheet, points: int, house: HouseRules, move: bool, advice: str = ""
) -> BricksSheet:
    moving = move and not sheet.moved
    cost, left = points + moving, sheet.points_left(house)
    if cost > left:
        to_move = ", with 1 to move" if moving else ""
        raise Refusal(
            f"That takes {counted(cost, 'activation point')}{to_move}, and the"
            f" wizard has {left} left.{advice} Points return with each round of turns, or when a"
            " GM refills them."
        )
    return sheet.replace(spent=sheet.spent + cost, moved=sheet.moved or move)


def work(
    sheet: BricksSheet, tool: str | None, house: HouseRules, dice: Dice, job: str = ""
) -> Swing:
    """A townie works with the first tool carried, unless another, or none, is named."""
    tools = sheet.pieces({Kind.TOOL}) if sheet.type is Type.TOWNIE else []
    if tool is not None and fold(tool) in ("none", "no", "-"):
        tools = []
    elif tool is not None and sheet.type is not Type.TOWNIE:
        raise Refusal("Only a townie gains from a tool. Leave that option out.")
    elif tool is not None:
        tools = [reading.find_piece(tool, tools, "tool")]
    sides, terms = house["work die"], [(piece.name, TOOL_BONUS) for piece in tools[:1]]
    return Swing(sides=sides, face=dice.randint(1, sides), terms=[*terms, *hindrances(sheet, job)])


def yielded(sheet: BricksSheet) -> BricksSheet:
    if sheet.type is not Type.TOWNIE:
        raise Refusal("Only a townie can choose to be knocked out. The rest must fight or run.")
    return sheet.replace(state=State.KNOCKED_OUT, grazes=0)


def equipped(sheet: BricksSheet, added: tuple[Piece, ...], removed: list[Piece]) -> BricksSheet:
    for piece in removed:
        # A damaged piece counts as lost, or taking it off and putting it on would mend it.
        bare = sheet.replace(gear=without(sheet.gear, piece))
        sheet = damage.knocked_off(sheet, piece) if piece.hits else bare
    reading.require_room(gear := (*sheet.gear, *added))
    legality.require_legal(sheet := sheet.replace(gear=gear))
    return sheet


def require_no_refill(sheet: BricksSheet, added: tuple[Piece, ...], house: HouseRules) -> None:
    """Refuse the gear that only a GM may add to a figure that has been played."""
    if supplies := [piece.name for piece in added if piece.kind in SINGLE_USE]:
        raise Refusal(f"Once a figure is in play, a GM hands out the {supplies[0]}. Ask one.")
    guards = [piece.name for piece in added if rating.blocks_left(sheet, piece, house)]
    if guards and sheet.damaged:
        raise Refusal(
            f"The {listed(guards)} could block a hit, so until the figure is repaired only a GM"
            " can add that. Ask one."
        )


def lifted(sheet: BricksSheet, limit: Limit, skill: str) -> BricksSheet:
    """A figure freed from a limit by one of its skills or, with "none", held to it again."""
    if limit not in legality.LIMITS[sheet.type]:
        own = listed(list(legality.LIMITS[sheet.type]), "or") or "nothing"
        raise Refusal(f"A {sheet.type} has no limit on {limit}. For one, a skill can lift {own}.")
    lifts = {each: by for each, by in sheet.lifted.items() if each != limit}
    if fold(skill) != "none":
        advice = f"The figure's skills: {sheet.skills_as_typed() or 'none'}."
        lifts[limit] = pick_word(skill, sheet.skills, "skill", advice)
    legality.require_legal(sheet := sheet.replace(lifted=lifts))
    return sheet
