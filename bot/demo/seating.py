"""Sets the demo's table, through the same commands that a real group would type."""

from bot.demo.simulation import Simulation

SET_UP = (
    ("gm", "/campaign create name:The Merry Dolphin starter:true"),
    (
        "ana",
        "/character create name:Mara skills:science 8, engineering 7, medicine 6,"
        " operations 5, diplomacy 4, fighting -2",
    ),
    ("ana", "/character trait skill:science name:chemist bonus:4"),
    (
        "bo",
        "/character create name:Jun skills:operations 8, fighting 7, athletics 6,"
        " crafts 5, business 4, science 3",
    ),
)
SEATS = {
    "ana": "plays Mara",
    "bo": "plays Jun",
    "cy": "has no character yet",
    "gm": "runs the game",
}


async def set_table(simulation: Simulation) -> None:
    for seat in SEATS:
        simulation.join(seat, manager=seat == "gm")
    for seat, line in SET_UP:
        await simulation.type(simulation.members[seat], line)
