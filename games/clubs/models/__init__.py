from games.clubs.models.authors import Authorship, Correction, YearlyConsent
from games.clubs.models.badges import Badge
from games.clubs.models.clubs import Age, Claim, Club, Member, Named, Player, Policy, Role, Title
from games.clubs.models.leagues import Checkpoint, League, Season
from games.clubs.models.links import (
    ClubBox,
    ClubBuilding,
    ClubCategory,
    ClubDeck,
    ClubSheet,
    ClubTable,
    FormerSeat,
    SeatLink,
    SheetColumn,
)
from games.clubs.models.nights import Night, NightTable
from games.clubs.models.plays import Action, Change, Participation, Play, Removal, Source, Upload
from games.clubs.models.veillees import WeeklyVeillee

__all__ = [
    "Action",
    "Age",
    "Authorship",
    "Badge",
    "Change",
    "Checkpoint",
    "Claim",
    "Club",
    "ClubBox",
    "ClubBuilding",
    "ClubCategory",
    "ClubDeck",
    "ClubSheet",
    "ClubTable",
    "Correction",
    "FormerSeat",
    "League",
    "Member",
    "Named",
    "Night",
    "NightTable",
    "Participation",
    "Play",
    "Player",
    "Policy",
    "Removal",
    "Role",
    "Season",
    "SeatLink",
    "SheetColumn",
    "Source",
    "Title",
    "Upload",
    "WeeklyVeillee",
    "YearlyConsent",
]
