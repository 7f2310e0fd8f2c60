"""Reads the tables of one or several files into a history."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.spreadsheets.grids import Grid, read_grids
from cards.toolkit.spreadsheets.limits import MOST_ROWS, too_many_rows
from cards.toolkit.spreadsheets.reading import heading_key, ignored_above
from cards.toolkit.text import clean_line
from games.clubs.imports.choices import Choices, key_for
from games.clubs.imports.digests import digest
from games.clubs.imports.drafts import Draft
from games.clubs.imports.history import MOST_PLAYS, Excerpt, History, quoted, too_many_plays
from games.clubs.imports.tables import cells, directions
from games.clubs.imports.tables.entries import EntryReader
from games.clubs.imports.tables.finishing import finish, read_as_ranks_or_scores
from games.clubs.imports.tables.grouping import Entry, gather
from games.clubs.imports.tables.headings import Fit, Role, read_heading, role_labels
from games.clubs.imports.tables.layouts import OWN_COLUMNS, Layout
from games.clubs.imports.tables.occasions import Calendar, chosen_game, day_of, game_of
from games.clubs.imports.tables.remarks import Remarks, TooManyFaults
from games.clubs.imports.tables.sections import Section, header_merit, sections_of
from games.clubs.models import Source
from games.clubs.rules.names import LONGEST_PLAYER_NAME, name_key

MOST_TABLES, MOST_RESULTS = 2000, 400_000
EXCERPTS, ROWS_SHOWN = 12, 4
RULES_WITHIN = 500
Sheet = tuple[Grid, list[Layout]]


def read_tables(files: Sequence[tuple[str, bytes]], choices: Choices) -> History:
    """What stands in the way is left in the history's `faults` and questions, beside what could be read."""
    grids = [grid for name, content in files for grid in _grids(name, content, is_alone=len(files) == 1)]
    found = [(grid, sections) for grid in grids if (sections := sections_of(grid))]
    if not found:
        raise Refusal(_("Ce fichier est vide."), code="empty")
    if sum(len(sections) for _grid, sections in found) > MOST_TABLES:
        raise Refusal(_("Ce fichier dépasse la limite de %(limit)d tableaux.") % {"limit": MOST_TABLES}, code="too_big")
    choices.kind = _kind([sections[0] for _grid, sections in found])
    history = History(Source.TABLE, choices=choices)
    every_sheet = [(grid, [Layout(each, choices) for each in sections]) for grid, sections in found]
    likely = _likely(every_sheet)
    sheets = _chosen(every_sheet, likely, history) if every_sheet[1:] else every_sheet
    layouts = [layout for _grid, tables in sheets for layout in tables]
    if sum(len(layout.section.lines) for layout in layouts) > MOST_ROWS:
        raise too_many_rows(MOST_ROWS)
    history.is_export = any(layout.is_export for layout in layouts)
    _show(layouts, history)
    with suppress(TooManyFaults):
        unread = [grid for grid in grids if not any(grid is each for each, _tables in sheets)]
        _Reader(history, sheets, among_tabs=max(len(likely), len(sheets)) > 1).read(unread)
    return history


def _grids(name: str, content: bytes, *, is_alone: bool) -> list[Grid]:
    """Among several files, one with a single sheet is a tab that bears the file's name."""
    grids = read_grids(content, header_merit)
    return grids if is_alone or grids[1:] else [g._replace(name=name.rpartition(".")[0][:80] or name) for g in grids]


def _kind(sections: list[Section]) -> str:
    """Files are of one kind when their known headings are the same: players come and go."""
    best = max(sections, key=lambda section: header_merit(section.header.cells))
    known = {heading_key(cell) for cell in best.header.cells if read_heading(cell).fit and not read_heading(cell).rest}
    return digest(sorted(known) or len(best.header.cells))


def _likely(sheets: list[Sheet]) -> list[Sheet]:
    """Those that hold results. Of none, the likeliest, to say what it lacks."""

    def merit(sheet: Sheet) -> tuple[bool, bool, bool]:
        layout = sheet[1][0]
        return layout.has_names and layout.has_results, layout.has_names, _is_dated(layout)

    best = max(map(merit, sheets))
    likely = [sheet for sheet in sheets if merit(sheet) == best][: None if best[0] else 1]
    return [sheet for sheet in likely if not _is_unrelated(sheet[1][0], likely)]


def _chosen(sheets: list[Sheet], likely: list[Sheet], history: History) -> list[Sheet]:
    options, chosen = {"read": _("Lue"), "skip": _("Laissée de côté")}, []
    for sheet in sheets:
        name = sheet[0].name
        default = history.choices.given.get("sheet") or ("read" if any(sheet is each for each in likely) else "skip")
        if history.choices.pick(key_for("sheet", name), name, options, default, "--sheet NAME") == "read":
            chosen.append(sheet)
    if others := [sheet[0].name for sheet in sheets if not any(sheet is each for each in chosen)]:
        history.notes.append(_("Feuilles laissées de côté : %(names)s.") % {"names": quoted(others)})
    if len(chosen) > 1:
        history.notes.append(_("Feuilles lues : %(names)s.") % {"names": quoted(grid.name for grid, _l in chosen)})
    return chosen


def _is_dated(layout: Layout) -> bool:
    across = any(cells.day_in(column.text) for column in layout.of(Role.PLAY_SCORES))
    return across or bool(layout.of(Role.DATE) or day_of(layout))


def _is_unrelated(layout: Layout, sheets: list[Sheet]) -> bool:
    """Columns of numbers that name no game and no known player, beside real results: the club's accounts, maybe."""
    if not (own := layout.of(*OWN_COLUMNS)) or layout.of(Role.GAME):
        return False
    others = [tables[0] for _grid, tables in sheets if tables[0].of(Role.GAME)]
    seen = {name_key(text) for other in others for c in other.columns for text in (c.player, *c.sample)}
    is_named = game_of(layout, among_tabs=True, among_tables=False)[1]
    return bool(others) and not is_named and not {name_key(c.player) for c in own} & (seen | layout.choices.players)


def _show(layouts: list[Layout], history: History) -> None:
    labels, choices = role_labels(), history.choices
    seen: set[tuple[str, ...]] = set()
    for layout in layouts:
        keys = tuple(column.key for column in layout.columns)
        for column in layout.columns:
            if column.key not in choices.settings:
                choices.pick(column.key, str(column), labels, "" if column.is_chosen else column.role)
                choices.settings[column.key] = choices.settings[column.key]._replace(value=column.role)
        if keys not in seen and len(seen) < EXCERPTS:
            seen.add(keys)
            columns = [(str(column), column.key, labels[column.role]) for column in layout.columns]
            rows = [[line.at(c.place)[:40] for c in layout.columns] for line in layout.section.lines[:ROWS_SHOWN]]
            history.excerpts.append(Excerpt(layout.section.grid.name, columns, rows))


class _Reader:
    def __init__(self, history: History, sheets: list[Sheet], *, among_tabs: bool) -> None:
        self.history, self.sheets, self.among_tabs = history, sheets, among_tabs
        self.remarks, self.results = Remarks(history), 0

    def read(self, unread: list[Grid]) -> None:
        layouts = [layout for _grid, tables in self.sheets for layout in tables]
        calendar = Calendar(self.history, (date for layout in layouts for date in _dates(layout)))
        drafts: list[list[Draft]] = []
        for grid, tables in self.sheets:
            remarks = replace(
                self.remarks, sheet=grid.name if self.among_tabs else "", is_turned=tables[0].section.is_turned
            )
            entries: list[Entry] = []
            for number, layout in enumerate(tables):
                if self._is_complete(layout, remarks):
                    self._describe(layout, remarks)
                    entries += self._entries(layout, remarks, calendar, number, among_tables=len(tables) > 1)
            drafts.append(list(gather(entries, remarks)))
        if sum(map(len, drafts)) > MOST_PLAYS:
            raise too_many_plays()
        _apply_rules_in(unread, [draft for sheet in drafts for draft in sheet])
        if any(layout.of(Role.PLAYER_SCORES, Role.PLAY_SCORES) or _has_results_column(layout) for layout in layouts):
            read_as_ranks_or_scores([draft for sheet in drafts for draft in sheet], self.remarks)
        if self.history.is_settled:
            finish(drafts, self.remarks)

    def _is_complete(self, layout: Layout, remarks: Remarks) -> bool:
        header = layout.section.header
        if layout.repeated:
            reason = _("Ligne %(row)d : la colonne « %(name)s » figure deux fois.")
            message = reason % {"row": header.number, "name": layout.repeated}
            remarks.add(Fault("repeated_column", message, header.number, layout.repeated.place + 1))
        for column in layout.of(*OWN_COLUMNS):
            if not 0 < len(column.player) <= LONGEST_PLAYER_NAME:
                remarks.fault(
                    header,
                    column,
                    _("écrivez en titre le nom du joueur, en %(count)d caractères au plus."),
                    count=LONGEST_PLAYER_NAME,
                )
        if layout.has_names and layout.has_results:
            return True
        if layout.has_names:
            reason, role = _("Colonne introuvable : le score, le rang ou le gagnant. Lu : « %(found)s »."), Role.SCORE
        else:
            reason, role = _("Colonne introuvable : les joueurs. Lu : « %(found)s »."), Role.PLAYER
        first = header if header.number else layout.section.lines[0]
        message = reason % {"found": clean_line(" | ".join(cell[:40] for cell in first.cells[:20] if cell))[:150]}
        remarks.add(Fault(f"missing_{role}", message))
        return False

    def _describe(self, layout: Layout, remarks: Remarks) -> None:
        titles = layout.section.titles
        above = clean_line(" | ".join(cell[:150] for line in titles for cell in line.cells if cell))
        if above and layout.of(Role.DATE) and layout.of(Role.GAME) and not cells.says_lowest_wins(above):
            remarks.note("titles", 0, "%(note)s", note=ignored_above(above))
        if ignored := [str(column)[:40] for column in layout.of(Role.IGNORED)]:
            remarks.say(_("Colonnes ignorées : %(names)s.") % {"names": ", ".join(ignored)})
        if own := dict.fromkeys(column.player for column in layout.of(*OWN_COLUMNS)):
            remarks.say(_("Chacune de ces colonnes est un joueur : %(names)s.") % {"names": quoted(own, 40)})
        if plays := layout.of(Role.PLAY_SCORES):
            remarks.say(_("Chacune de ces colonnes est une partie : %(names)s.") % {"names": quoted(map(str, plays))})

    def _entries(
        self, layout: Layout, remarks: Remarks, calendar: Calendar, number: int, *, among_tables: bool
    ) -> list[Entry]:
        game = ""
        if not layout.of(Role.GAME) and not _names_its_games(layout):
            game = clean_line(chosen_game(layout, among_tabs=self.among_tabs, among_tables=among_tables))
            if game and game != self.history.choices.given.get("game"):
                remarks.say(_("Le jeu est « %(game)s ».") % {"game": game})
        reader, entries = EntryReader(layout, remarks, calendar, game), []
        for entry in reader.entries():
            entry.block += number * MOST_ROWS * 4
            entries.append(entry)
            self.results += len(entry.draft.seats)
            if self.results > MOST_RESULTS:
                reason = _("Ce fichier dépasse la limite de %(limit)d résultats de joueurs.")
                raise Refusal(reason % {"limit": MOST_RESULTS}, code="too_big")
        won_low = reader.won_low({entry.draft.title for entry in entries})
        for entry in entries:
            entry.draft.lowest_wins |= entry.draft.title in won_low
        return entries


def _apply_rules_in(unread: list[Grid], drafts: list[Draft]) -> None:
    """A tab with no results may list the games that the lowest score wins."""
    rows = (" ".join(line.cells) for grid in unread for line in grid.lines[:RULES_WITHIN])
    won_low = directions.named_as_won_low(rows, {draft.title for draft in drafts})
    for draft in drafts:
        draft.lowest_wins |= draft.title in won_low


def _names_its_games(layout: Layout) -> bool:
    """In the headings of its plays, or on a row above them."""
    plays, lines = layout.of(Role.PLAY_SCORES), layout.section.lines
    if plays and all(cells.game_in(c.text.replace(cells.day_in(c.text), "").strip("-–·:() ")) for c in plays):
        return True
    first = [cell for cell in lines[0].cells if cell] if lines else []
    return len(first) == 1 and name_key(first[0][:200]) in layout.choices.titles


def _has_results_column(layout: Layout) -> bool:
    """« Résultat » may hold scores or places."""
    return any("result" in c.heading.kinds and c.heading.fit == Fit.LOOSE for c in layout.of(Role.SCORE))


def _dates(layout: Layout) -> Iterator[tuple[int, str]]:
    if column := layout.one(Role.DATE):
        yield from ((line.number, line.at(column.place)) for line in layout.section.lines)
    yield from ((layout.section.header.number, cells.day_in(c.text)) for c in layout.of(Role.PLAY_SCORES))
