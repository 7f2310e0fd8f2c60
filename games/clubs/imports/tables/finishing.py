"""The last look at a table's plays, once all are known: absences, teams, ranks, and each one's key."""

from collections import Counter, defaultdict
from itertools import pairwise

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault
from games.clubs.imports.digests import digest, table_key
from games.clubs.imports.drafts import Draft, settle
from games.clubs.imports.history import Skipped, quoted
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.rules.names import name_key
from games.clubs.rules.results import MOST_PLAYERS


def read_as_ranks_or_scores(drafts: list[Draft], remarks: Remarks) -> None:
    """1, 2, 3 under players' names may be their places, or points for them."""
    choices, games = remarks.history.choices, defaultdict(list)
    for draft in drafts:
        if any(seat.score is not None for seat in draft.seats):
            games[name_key(draft.title)].append(draft)
    if not games:
        return
    unclear = [draft for played in games.values() if _look_like_ranks(played) for draft in played]
    if sum(len(draft.seats) for draft in unclear) < 3 and len(games) > 1:
        unclear = []  # One duel won 2 to 1, among other scores.
    options = {"scores": _("Des scores"), "ranks": _("Des rangs : 1 a gagné")}
    if unclear:
        label = _("À %(games)s, les nombres sont-ils des scores ou des rangs ?")
        label %= {"games": quoted(dict.fromkeys(draft.title for draft in unclear))}
    else:
        label = _("Les nombres du tableau")
        choices.forget("numbers")
    if choices.pick("numbers", label, options, "" if unclear else "scores") != "ranks":
        return
    for seat in (seat for draft in unclear or drafts for seat in draft.seats if seat.score is not None):
        assert seat.score is not None
        if not seat.score.is_integer() or not 1 <= seat.score <= MOST_PLAYERS:
            reason = _("Ligne %(row)d : %(value)g n’est pas un rang.")
            remarks.add(Fault("invalid", reason % {"row": seat.row, "value": seat.score}, seat.row))
        seat.rank, seat.score = int(seat.score), None


def _look_like_ranks(drafts: list[Draft]) -> bool:
    tables = [[seat.score for seat in draft.seats if seat.score is not None] for draft in drafts]
    are_ranks = all(min(scores) == 1 and set(scores) <= set(range(1, len(scores) + 1)) for scores in tables)
    return are_ranks and any(max(scores) > 1 for scores in tables) and not any(d.lowest_wins for d in drafts)


def finish(sheets: list[list[Draft]], remarks: Remarks) -> None:
    history = remarks.history
    kept, turns = [], []
    counted: Counter[str] = Counter()
    for draft in _without_copies(sheets, remarks):
        _tidy(draft, remarks)
        if len(draft.seats) > MOST_PLAYERS:
            history.skipped.append(Skipped(str(draft), _("plus de %(count)d joueurs") % {"count": MOST_PLAYERS}))
        elif all(seat.is_blank for seat in draft.seats):
            history.skipped.append(Skipped(str(draft), _("ni score ni rang") if draft.seats else _("aucun joueur")))
        else:
            _note_blanks(draft, remarks)
            if draft.origin and counted[digest(*draft.origin[:2])]:
                draft.origin = None  # Its rows were copied, to note another play.
            first = (
                digest(*draft.origin[:2])
                if draft.origin
                else table_key(draft.day, draft.title, draft.label, draft.time)
            )
            counted[first] += 1
            draft.key = (
                first if draft.origin else table_key(draft.day, draft.title, draft.label, draft.time, counted[first])
            )
            kept.append(draft)
            turns.append(counted[first])
    history.plays = settle(kept, history, crown_best=True)
    for play, turn in zip(history.plays, turns, strict=True):
        play.turn = turn


def _without_copies(sheets: list[list[Draft]], remarks: Remarks) -> list[Draft]:
    """A tab may gather the plays of the others."""
    if len(sheets) == 1:
        return sheets[0]
    drafts, copies = [], 0
    most: Counter[object] = Counter()
    for sheet in sheets:
        seen: Counter[object] = Counter()
        for draft in sheet:
            seats = frozenset((name_key(seat.name), seat.score, seat.rank, bool(seat.won)) for seat in draft.seats)
            said = (draft.day, name_key(draft.title), draft.label, seats)
            seen[said] += 1
            copies += seen[said] <= most[said]
            drafts += [draft] if seen[said] > most[said] else []
        most |= seen
    if copies:
        remarks.say(_("Parties qui figurent dans deux feuilles, comptées une fois : %(count)d.") % {"count": copies})
    return drafts


def _tidy(draft: Draft, remarks: Remarks) -> None:
    if any(seat.score is not None or seat.rank for seat in draft.seats):
        absent = [
            seat
            for seat in draft.seats
            if seat.dashed and seat.score is None and not (seat.rank or seat.won or seat.tier or seat.team)
        ]
        for seat in absent[:1]:
            remarks.note("dash", seat.row, _("Un tiret à la place d’un score marque une absence (ligne %(row)d)."))
        gone = set(map(id, absent))
        draft.seats = [seat for seat in draft.seats if id(seat) not in gone]
    if draft.origin or not any(seat.team for seat in draft.seats):
        _note_restart(draft, remarks)
        return
    _fill_in_teams(draft, remarks)
    teams = defaultdict(list)
    for seat in draft.seats:
        teams[seat.team or id(seat)].append(seat)
    ranks_differ = any(len({seat.rank for seat in team} - {None}) > 1 for team in teams.values())
    scores_differ = any(len({seat.score for seat in team} - {None}) > 1 for team in teams.values())
    row = draft.seats[0].row
    if ranks_differ or (len(teams) == 1 and scores_differ):
        note = _("Ligne %(row)d : les joueurs d’une équipe n’ont pas le même résultat, chacun joue donc pour soi.")
        remarks.note("no team", row, note)
        for seat in draft.seats:
            seat.team = None
    elif scores_differ:
        remarks.note("sums", row, _("Les scores d’une même équipe s’additionnent (ligne %(row)d)."))
    elif len(teams) == 1 and len(draft.seats) > 1:
        remarks.note("one team", row, _("Une équipe sans adversaire ne marque pas de points (ligne %(row)d)."))


def _fill_in_teams(draft: Draft, remarks: Remarks) -> None:
    """Each team is written once, as in merged cells, and those below it have no other result."""
    written = [seat.team for seat in draft.seats if seat.team]
    below = [(above, seat) for above, seat in pairwise(draft.seats) if not seat.team]
    if not draft.seats[0].team or not 1 < len(written) == len(set(written)) or not below:
        return
    if all(seat.is_blank or (seat.score, seat.rank, seat.won) == (up.score, up.rank, up.won) for up, seat in below):
        for above, seat in below:
            seat.team = above.team
        remarks.note("teams", below[0][1].row, _("Une équipe laissée vide reprend celle du dessus (ligne %(row)d)."))


def _note_restart(draft: Draft, remarks: Remarks) -> None:
    ranks = [seat.rank for seat in draft.seats]
    is_tie_or_two = ranks[:2] == [1, 2] and 1 in ranks[2:-1] and draft.seats[0].row != draft.seats[-1].row
    if is_tie_or_two and not draft.origin:
        note = _(
            "Ligne %(row)d : les rangs repartent de 1 dans une même partie. "
            "Si ce sont deux parties, séparez-les par une ligne vide."
        )
        remarks.note("restart", draft.seats[ranks.index(1, 2)].row, note)


def _note_blanks(draft: Draft, remarks: Remarks) -> None:
    ranked = {seat.team or id(seat) for seat in draft.seats if seat.score is not None or seat.rank}
    if ranked and not any(seat.won for seat in draft.seats):
        for seat in draft.seats:
            if seat.is_blank and (seat.team or id(seat)) not in ranked:
                remarks.note("blank", seat.row, _("Sans score ni rang, un joueur est classé dernier (ligne %(row)d)."))
