import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards.toolkit.files import whole_file
from cards.toolkit.refusals import Refusal, Unknown
from cards.toolkit.text import clean_line
from games.accounts.models import User
from games.clubs.imports.files import read_files
from games.clubs.management import import_flags
from games.clubs.models import Club, Role
from games.clubs.selectors.export import results_file
from games.clubs.selectors.standings import View, standings
from games.clubs.services import clubs, importing


class Command(BaseCommand):
    help = "Import or export a club's history, print its standings, or make its write key."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        reading = actions.add_parser("import", help="read a table of results, BG Stats' files or BoardGameGeek's")
        reading.add_argument("file", help="CSV, XLSX, ODS, JSON, .bgsplay or XML; - is standard input")
        reading.add_argument("more", nargs="*", metavar="file", help="more pages or files of the same kind")
        import_flags.add_flags(reading)
        reading.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
        reading.add_argument("--organiser", metavar="USERNAME", help="make this account an organiser of the club")
        writing = actions.add_parser("export", help="write every result")
        writing.add_argument("file", help="its extension picks .csv or .xlsx")
        writing.add_argument("--club", required=True, metavar="SLUG")
        printing = actions.add_parser("standings", help="all-time standings, all games")
        keying = actions.add_parser("key", help="make a new write key for the API, which ends the former one")
        keying.add_argument("--club", required=True, metavar="SLUG")
        for action in (reading, printing):
            action.add_argument("--club", required=True, metavar="SLUG")
            action.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        name = clean_line(options["club"])
        if not (slug := clubs.slug_of(name)):
            raise Refusal(_("Le nom d’un club dans une adresse doit contenir une lettre ou un chiffre."))
        club = Club.objects.filter(slug=name).first() or Club.objects.filter(slug=slug).first()
        if options["action"] == "import":
            self.import_file(club, name, options)
        elif options["action"] == "key":
            with transaction.atomic():
                key = clubs.renew_write_key(club=club or clubs.found_club(name=name[:80], slug=slug))
            self.stdout.write(key)
        elif club and options["action"] == "export":
            self.export_file(club, Path(options["file"]))
        elif club:
            self.print_standings(club, as_json=options["json"])
        else:
            raise Unknown(_("Aucun club ne s’appelle « %(slug)s ».") % {"slug": name})

    def import_file(self, club: Club | None, name: str, options: dict[str, Any]) -> None:
        organiser = _account(options["organiser"]) if options["organiser"] else None
        files = [(Path(path).name, _read(path)) for path in (options["file"], *options["more"])]
        history = read_files(files, importing.choices_for(club, import_flags.given_by(options)))
        if options["dry_run"] or not history.is_settled:
            summary = importing.preview_history(club=club, history=history, name=importing.name_of(files))
            import_flags.require_known(options, history, summary)
            import_flags.require_settled(summary)
        else:
            with transaction.atomic():
                club = club or clubs.found_club(name=name[:80], slug=clubs.slug_of(name))
                if organiser:
                    clubs.set_role(member=clubs.join_club(club=club, user=organiser), role=Role.ORGANISER)
                summary = importing.import_history(club=club, history=history, name=importing.name_of(files))
                import_flags.require_known(options, history, summary)
        skipped = (f"{each.play} : {each.reason}" for each in summary.skipped)
        for remark in (*summary.notes, *summary.warnings, *skipped, *import_flags.hints(summary)):
            (self.stderr if options["json"] else self.stdout).write(remark, style_func=str)
        self.stdout.write(json.dumps(summary.counts) if options["json"] else str(summary))
        if options["dry_run"] and not options["json"]:
            self.stdout.write(_("Simple essai : rien n’a été enregistré."))

    def export_file(self, club: Club, path: Path) -> None:
        if (extension := path.suffix.lower().removeprefix(".")) not in {"csv", "xlsx"}:
            raise Refusal(_("Le nom du fichier doit finir par .csv ou .xlsx."))
        with whole_file(path) as file:
            file.write(results_file(club.pk, extension))

    def print_standings(self, club: Club, *, as_json: bool) -> None:
        rows = standings(View(club))
        if as_json:
            self.stdout.write(json.dumps([row.summary() for row in rows]))
            return
        width = max([len(row.name) for row in rows] + [10])
        headings = (_("Points"), pgettext("results", "Parties"), _("Victoires"), _("Cote"))
        self.stdout.write(f"{'':4} {_('Joueur'):{width}}" + "".join(f"{heading:>11}" for heading in headings))
        for row in rows:
            figures = f"{row.points:>11.10g}{row.plays:>11}{row.wins:>11}{row.rating or 0:>11.2f}"
            self.stdout.write(f"{row.rank:>4} {row.name:{width}}{figures}")


def _account(username: str) -> User:
    try:
        return User.objects.get_by_natural_key(clean_line(username))
    except User.DoesNotExist as error:
        raise Unknown(_("Aucun compte ne s’appelle « %(name)s ».") % {"name": clean_line(username)}) from error


def _read(path: str) -> bytes:
    """One byte past the limit is enough to refuse a file."""
    if path == "-":
        return sys.stdin.buffer.read(importing.MOST_BYTES + 1)
    with Path(path).open("rb") as file:
        return file.read(importing.MOST_BYTES + 1)
