"""The people of the deck, drawn facing right, 100 high, with their feet on the origin. Each wears something red."""

from dataclasses import dataclass

from cards.starter.art.palettes import FLAME, SCARF
from cards.starter.art.pen import Pen, Point, circle

SCARF_IN_THE_WIND = "M9-77Q-8-81-19-76T-44-81L-41-74L-45-68Q-30-63-19-70T9-71Z"
NECKERCHIEF = "M9-77Q0-79-7-76L-20-80L-16-73L-21-67L-6-71Q2-69 9-71Z"
JACKET = "M-5-76Q-13-62-12-35H11Q13-62 7-76Z"
COAT = "M-5-76Q-15-58-18-24Q0-20 15-25Q13-58 7-76Z"


@dataclass(frozen=True)
class Person:
    stature: float
    outlines: tuple[str, ...]
    red: str
    lit: str = ""
    head: tuple[float, float, float] = (3, -85, 9.5)


@dataclass(frozen=True)
class Pose:
    legs: str
    arms: str
    hand: Point
    drop: float = 0
    """How far the hips sink; a seated person sits on the origin."""


PEOPLE = {
    "child": Person(
        1,
        ("M-4-76Q-16-52-20-29Q0-22 17-30Q12-56 6-76Z", "M12-91Q3-107-25-102Q-11-96-7-80Z"),
        SCARF_IN_THE_WIND,
    ),
    "girl": Person(
        1,
        ("M-3-76L-6-57Q-17-44-21-30Q0-23 20-30Q15-45 8-57L7-76Z", "M-3-93Q-16-104-20-90T-30-76Q-15-74-12-87L-5-86Z"),
        "M-6-59H8V-54H-6L-21-46L-18-54L-25-60ZM-6-93L-13-101L-3-102ZM-6-93L-15-92L-10-85Z",
    ),
    "boy": Person(
        1,
        ("M-5-76Q-12-62-10-42L-12-27H-1L0-33L2-27H12L10-42Q12-62 7-76Z", "M-8-88Q-6-100 6-98Q12-96 13-92L23-89V-87Z"),
        SCARF_IN_THE_WIND,
    ),
    "grandmother": Person(
        1.08,
        ("M2-78Q-17-74-16-52Q-23-34-22-14Q0-9 18-14Q16-45 11-70Z", circle(0, -92, 5.5)),
        "M3-78Q-17-76-17-56L-15-45L-4-56Q9-60 12-71Z",
        head=(9, -82, 8.5),
    ),
    "grandfather": Person(
        1.15,
        (
            "M0-78Q-16-72-15-50L-16-26H13Q14-55 9-74Z",
            "M5-80L15-82Q22-70 17-58Q8-66 5-80Z",
            "M-6-88Q-4-98 9-96Q17-94 21-88Z",
        ),
        "M8-76Q-2-80-7-75Q-19-66-22-50L-15-51Q-13-64-5-70L7-70Z",
        head=(7, -85, 8.2),
    ),
    "traveller": Person(
        1.2,
        (COAT, "M-16-89Q-6-92-5-94L-3-103H9L11-94Q14-91 22-90Q3-86-16-89Z", "M-8-72Q-27-76-27-60V-46Q-18-41-8-46Z"),
        NECKERCHIEF,
        head=(3, -85, 8),
    ),
    "postman": Person(
        1.2,
        (JACKET, "M-5-89L-8-99H13L11-92L19-89Z"),
        "M-23-50H-5V-35H-23ZM-14-50L4-75L7-73L-10-50Z",
        head=(3, -85, 8),
    ),
    "king": Person(
        1.12,
        ("M-5-76Q-17-55-15-24H15Q22-55 7-76Z", "M0-80L11-81Q15-73 10-66Z"),
        "M4-77Q-12-79-16-62Q-22-34-38-16Q-22-10-10-18Q-10-54 4-72Z",
        lit="M-5-91L-8-105L-1-98L3-107L7-98L14-105L11-91Z",
        head=(3, -85, 8.5),
    ),
    "lady": Person(
        1.22,
        ("M-3-77Q-8-68-4-57Q-22-40-24-12Q0-7 18-12Q15-40 6-57Q12-68 6-77Z", "M-17-85Q-8-92-5-97Q4-102 10-95L22-93Z"),
        "M-3-95Q-10-110-27-104Q-15-103-8-92ZM-5-59H7V-55H-6Z",
        head=(3, -85, 7.5),
    ),
    "explorer": Person(
        1.1,
        ("M-8-76Q-14-60-12-30H12Q15-60 10-76Z", "M-10-73H-21V-46H-10Z"),
        "M-12-47H13V-42H-12Z",
        lit=circle(7, -87, 7),
        head=(2, -87, 14),
    ),
}

STANDING = "M-5-36L-7-2h5M5-36L6-2h6"
STRIDING = "M-2-36Q-6-18-17-5l4 3M3-36Q13-22 13-2h6"
POSES = {
    "stand": Pose(STANDING, "M3-69Q12-56 15-44", (15, -44)),
    "point": Pose(STANDING, "M3-68Q19-70 29-87", (29, -87)),
    "hold": Pose(STANDING, "M3-69Q14-54 29-62", (29, -62)),
    "cheer": Pose("M-4-36L-11-2h5M4-36L10-2h6", "M4-69Q22-76 24-98M-2-69Q-18-72-24-90", (24, -98)),
    "walk": Pose(STRIDING, "M3-69Q11-54 24-53M-2-69Q-14-60-19-47", (24, -53)),
    "pull": Pose("M-3-36L-12-20L-10-2h5M3-36L19-3l5-3", "M3-69Q16-62 30-68M2-64Q14-56 25-64", (29, -67)),
    "sit": Pose("M0-36H19L20-14h6M0-35H14L12-12h5", "M3-69Q13-52 27-58", (27, -58), drop=33),
}


def draw_person(pen: Pen, name: str, x: float, y: float, size: float, facing: int, pose: str) -> Point:
    """Draw someone, a child being `size` high, and return where their hand is."""
    person, stance = PEOPLE[name], POSES[pose]
    scale = size * person.stature / 100
    y += stance.drop * scale
    body = pen.moved(x, y, scale, facing=facing)
    head_x, head_y, radius = person.head
    body.disc(head_x, head_y, radius)
    body.disc(head_x + radius - 0.3, head_y + 0.5, 2)
    body.line(stance.legs, 5)
    for outline in person.outlines:
        body.fill(outline)
    body.fill(person.red, SCARF)
    body.fill(person.lit, FLAME)
    body.line(stance.arms, 4.5)
    return x + facing * scale * stance.hand[0], y + scale * stance.hand[1]
