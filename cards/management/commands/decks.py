import json
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.decks import selectors, services
from cards.decks.exchange.bundle import files_at
from cards.decks.exchange.exporting import export_deck
from cards.decks.exchange.gathering import gather
from cards.decks.exchange.importing import import_batch, summary
from cards.decks.exchange.plan import make_plan
from cards.models import Deck, Kind
from cards.toolkit.refusals import Refusal, Unknown
from cards.toolkit.text import clean_line


class Command(BaseCommand):
    help = "Export a deck to a file, or import cards from one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        exporting = actions.add_parser("export", help="write a deck as .csv, .xlsx, .json or .zip (with pictures)")
        importing = actions.add_parser("import", help="read cards from a table, a JSON export, a zip or a folder")
        for action in (exporting, importing):
            action.add_argument("--deck", required=True, choices=Kind.values, help="the kind of deck")
            action.add_argument("--name", help="a deck other than the default one; an import creates it if needed")
            action.add_argument("file", type=Path, metavar="FILE")
        importing.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
        importing.add_argument("--json", action="store_true", help="print the counts as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        kind, name, path = options["deck"], options["name"], options["file"]
        deck = selectors.default_deck(kind) if name is None else selectors.deck_named(kind, name)
        if options["action"] == "import":
            if deck is None:
                deck = Deck(kind=kind)
                deck.name = services.clean_deck_name(deck, name)
            self.bring_in(deck, path, dry_run=options["dry_run"], as_json=options["json"])
        elif deck is None:
            names = ", ".join(Deck.objects.filter(kind=kind).values_list("name", flat=True))
            reason = _("Aucun paquet ne s’appelle « %(name)s ». Il y a : %(names)s.")
            raise Unknown(reason % {"name": clean_line(name), "names": names})
        else:
            count = export_deck(deck, path.suffix.lower().lstrip("."), path)
            done = ngettext("%(count)d carte exportée.", "%(count)d cartes exportées.", count)
            self.stdout.write(done % {"count": count})

    def bring_in(self, deck: Deck, path: Path, *, dry_run: bool, as_json: bool) -> None:
        if not path.exists():
            raise Refusal(_("Fichier introuvable : %(name)s") % {"name": clean_line(str(path))})
        with tempfile.TemporaryDirectory() as folder:
            batch = gather(deck.kind, files_at(path), Path(folder), beside=path.parent)
            plan = make_plan(deck, batch) if dry_run else import_batch(deck=deck, batch=batch, folder=Path(folder))
        plan.check()
        for remark in (*plan.notes, *(f"{step.entry.place} — {step.remark}" for step in plan.steps if step.remark)):
            self.stderr.write(remark, style_func=str)
        if as_json:
            self.stdout.write(json.dumps(plan.counts))
        else:
            self.stdout.write(summary(plan.counts) + (" " + _("Simple essai : rien n’a changé.") if dry_run else ""))
