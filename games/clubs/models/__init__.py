from games.clubs.models.authors import Authorship, Correction, YearlyConsent
from games.clubs.models.badges import Badge
from games.clubs.models.calendars import CalendarLink
from games.clubs.models.clubs import Age, Claim, Club, Member, Named, Player, Policy, Role, Title
from games.clubs.models.events import Entrant, Event, EventKind, Presence, System, Way
from games.clubs.models.imports import Import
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
from games.clubs.models.nights import EventTable, Night, NightTable, Objection, Round
from games.clubs.models.pictures import ClubPicture
from games.clubs.models.plays import Action, Change, Participation, Play, Removal, Source, Upload
from games.clubs.models.veillees import Offer, WeeklyVeillee

__all__ = [
    "Action",
    "Age",
    "Authorship",
    "Badge",
    "CalendarLink",
    "Change",
    "Checkpoint",
    "Claim",
    "Club",
    "ClubBox",
    "ClubBuilding",
    "ClubCategory",
    "ClubDeck",
    "ClubPicture",
    "ClubSheet",
    "ClubTable",
    "Correction",
    "Entrant",
    "Event",
    "EventKind",
    "EventTable",
    "FormerSeat",
    "Import",
    "League",
    "Member",
    "Named",
    "Night",
    "NightTable",
    "Objection",
    "Offer",
    "Participation",
    "Play",
    "Player",
    "Policy",
    "Presence",
    "Removal",
    "Role",
    "Round",
    "Season",
    "SeatLink",
    "SheetColumn",
    "Source",
    "System",
    "Title",
    "Upload",
    "Way",
    "WeeklyVeillee",
    "YearlyConsent",
]
