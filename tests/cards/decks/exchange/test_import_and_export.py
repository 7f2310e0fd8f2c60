import json
import random
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cards.boards.starter_town import STARTER_TOWN
from cards.decks.exchange import bundle, gathering, importing
from cards.decks.exchange.batch import Batch, Entry
from cards.decks.exchange.documents import read_lines
from cards.decks.exchange.importing import import_batch
from cards.decks.exchange.plan import make_plan
from cards.decks.picture_store import picture_path
from cards.decks.services import create_deck
from cards.models import Board, Card, Deck, Picture
from cards.toolkit.refusals import Refusal
from cards.workshop.board_editor.edits import rename_streets
from tests.cards.decks.deck_helpers import contents, decks_command, import_file, starter_deck, zipped
from tests.cards.decks.sample_pictures import phone_photo

pytestmark = pytest.mark.django_db


@pytest.fixture
def bring(tmp_path):
    """Imports a file into the deck « Essai »."""

    def run(kind, content, *options, name="cartes.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(kind, tmp_path / name, "--name", "Essai", *options)

    return run


def tried(*fields):
    return list(Card.objects.filter(deck__name="Essai").order_by("pk").values_list(*fields))


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json", "zip"])
@pytest.mark.parametrize("kind", ["image", "defi", "surprise"])
def test_an_export_gives_the_same_deck_back(kind, extension, tmp_path):
    deck, path = starter_deck(kind), tmp_path / f"deck.{extension}"
    deck.cards.filter(pk=deck.cards.first().pk).update(is_active=False, level=3)
    count = deck.cards.count()
    decks_command("export", "--deck", kind, path)
    assert import_file(kind, path) == (0, 0, count)
    assert import_file(kind, path, "--name", "Copie") == (count, 0, 0)
    assert contents(Deck.objects.get(name="Copie")) == contents(deck)


def test_a_zip_carries_drawings_and_photos_to_a_site_that_has_neither(tmp_path, settings):
    (tmp_path / "Le_vélo.jpg").write_bytes(phone_photo())
    import_file("image", tmp_path / "Le_vélo.jpg")
    before = contents(starter_deck("image"))
    decks_command("export", "--deck", "image", tmp_path / "deck.zip")
    starter_deck("image").cards.all().delete()
    Picture.objects.all().delete()
    settings.MEDIA_ROOT = tmp_path / "other site"
    assert import_file("image", tmp_path / "deck.zip") == (len(before), 0, 0)
    assert contents(starter_deck("image")) == before
    assert before[-1]["title"] == "Le vélo"
    assert all(picture_path(picture.name).is_file() for picture in Picture.objects.all())


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_text_that_looks_like_a_formula_comes_back_unchanged(bring, extension, tmp_path):
    texts = ["=1+1, vraiment ?", "+ de sel", "- Bonjour !\n- Adieu.", "@tous", "'=déjà cité"]
    bring("defi", json.dumps({"format": 1, "cards": [{"texte": text} for text in texts]}), name="a.json")
    decks_command("export", "--deck", "defi", "--name", "essai", tmp_path / f"deck.{extension}")
    Deck.objects.get(name="Essai").delete()
    import_file("defi", tmp_path / f"deck.{extension}", "--name", "Essai")
    assert tried("text") == [(text,) for text in texts]


def test_a_json_export_has_a_format_and_cards(tmp_path):
    decks_command("export", "--deck", "surprise", tmp_path / "deck.JSON")
    document = json.loads((tmp_path / "deck.JSON").read_text("utf-8"))
    assert (document["format"], len(document["cards"])) == (1, 110)


def test_cards_match_by_id_then_by_text_and_absent_ones_stay(bring):
    assert bring("defi", "id;texte;famille\na;Un;Lettre\nb;Deux;Lettre\nc;Trois ?;Lettre") == (3, 0, 0)
    again = "id;texte;niveau\n;Un;\na;Premier;difficile\n;trois?;2\n"
    assert bring("defi", again) == (1, 2, 0)
    expected = [("Premier", "Lettre", 3), ("Deux", "Lettre", 1), ("trois?", "Lettre", 2), ("Un", "", 1)]
    assert tried("text", "family", "level") == expected
    assert bring("defi", again) == (0, 0, 3)


def test_a_card_added_while_an_import_is_planned_is_not_doubled(bring, monkeypatch):
    create_deck(kind="defi", name="Essai")

    def plan_then_add(deck, batch):
        plan = make_plan(deck, batch)
        Card.objects.get_or_create(deck=deck, text="Un")
        return plan

    monkeypatch.setattr(importing, "make_plan", plan_then_add)
    assert bring("defi", "texte\nUn\nDeux") == (1, 0, 1)


def test_a_dry_run_creates_neither_cards_nor_deck(bring):
    assert bring("defi", "texte\nUn\nUn", "--dry-run") == (1, 0, 1)
    assert not Deck.objects.filter(name="Essai").exists()


def test_effects_and_constraints_are_read_as_people_write_them(bring):
    table = "Texte;Effet;Cases;Rue;Cible\nA;Avancez;3 cases\nB;déplacer un autre;−2;;Dernier\nC;rue;;quai des adieux"
    bring("surprise", table)
    assert [effect for (effect,) in tried("effect")] == [
        {"kind": "forward", "steps": 3},
        {"kind": "move_other", "steps": -2, "target": "last"},
        {"kind": "go_to_street", "street": "adieux"},
    ]
    bring("defi", "texte;Mots à placer;Mots au plus;En jeu\nD;lune, radis;3,00E+01;NON")
    assert tried("constraints", "is_active")[-1] == ({"words": ["lune", "radis"], "max_words": 30}, False)


@pytest.mark.parametrize(
    ("kind", "content", "reason"),
    [
        ("defi", "texte;niveau\nBon;1\nMauvais;7", "Ligne 3 — niveau\xa0: «\xa07\xa0»"),
        ("defi", "texte;niveau\nBon;1\nMauvais;-1", "Ligne 3 — niveau"),
        ("defi", "texte;famille\nBon;a\n;b", "Ligne 3 — texte"),
        ("defi", "texte\nBon\n" + "a" * 601, "601 caractères"),
        ("defi", "texte;famille\nBon;a\nbon;b", r"Ligne 3 .*\(Ligne 2\)"),
        ("defi", "id;texte\n1;Un\n1;Deux", "Ligne 3"),
        ("defi", "texte;lignes\nBon;" + "9" * 5000, "Ligne 2 — lignes"),
        ("defi", "texte;effet\nBon;avancer", "cartes SURPRISE"),
        ("defi", '{"format": 2, "cards": []}', "format 1"),
        ("defi", '{"format": 1,\n"cards": [}', "ligne 2"),
        ("defi", '{"cards": ' + "[" * 100_000, "imbriqué"),
        ("defi", '{"cards": [{"texte": "Bon"}, {"texte": {}}, 3]}', "Carte 2 .*\nCarte 3"),
        ("defi", "texte\n" + "a\n" * 10_001, "10000 lignes"),
        ("surprise", "texte;effet;cases\nBon;avancer;2\nTrop;avancer;13", "Ligne 3 — cases"),
        ("surprise", "texte;effet;cases\nA;passer;3", "doit rester vide"),
        ("surprise", "texte;effet;rue\nA;rue;nulle part", "nulle part"),
        ("surprise", "texte\nSans effet", "doit avoir un effet"),
        ("image", "image\nabsente.jpg", "absente.jpg\xa0» est introuvable"),
    ],
    ids=lambda value: value[:24],
)
def test_one_bad_row_refuses_the_whole_file(bring, kind, content, reason):
    before = Card.objects.count()
    with pytest.raises(Refusal, match=reason):
        bring(kind, content)
    assert (Card.objects.count(), Deck.objects.filter(name="Essai").count()) == (before, 0)


def test_unstorable_characters_are_dropped(bring):
    bring("defi", r'{"cards": [{"id": "a\u0000", "text": "Un\u0000 \ud83dchat"}]}', name="a.json")
    assert tried("uid", "text") == [("a", "Un chat")]


def test_an_export_may_name_a_street_of_a_board_that_this_site_lacks(bring):
    assert bring("surprise", "id;texte;effet;rue\nx;A;rue;rue-12") == (1, 0, 0)


def test_a_zip_from_a_teachers_computer_is_read(bring):
    files = {
        "Classe/cartes.csv": "Photo;Description\nÉté.HEIC;Du rouge\nC:\\photos\\b;Du vert".encode("cp1252"),
        "Classe/photos/e\u0301te\u0301.JPG": phone_photo(),
        "Classe/photos/b.png": phone_photo("PNG", colour="green"),
        "__MACOSX/Classe/._cartes.csv": b"\0",
        "Classe/Thumbs.db": b"\0",
    }
    assert bring("image", zipped(files), name="a.zip") == (2, 0, 0)
    assert tried("description") == [("Du rouge",), ("Du vert",)]
    assert bring("image", zipped({"autre nom.jpg": phone_photo()}), name="b.zip") == (0, 0, 1)


def test_the_command_takes_a_folder_of_photos(tmp_path):
    for name, colour in {"a.jpg": "red", "b.JPG": "green", ".hidden.jpg": "gold"}.items():
        (tmp_path / name).write_bytes(phone_photo(colour=colour))
    assert import_file("image", tmp_path) == (2, 0, 0)


@pytest.mark.parametrize(
    ("on_disk", "typed"),
    [
        ("IMG_2041.JPG", "img_2041.jpg"),
        ("IMG_2041.JPG", "IMG_2041"),
        ("IMG_2041.jpg", "IMG_2041.HEIC"),
        ("fore\u0302t.jpg", "forêt.jpg"),
        ("images/a.jpg", "a.jpg"),
        ("sortie/mai/a.JPG", "sortie\\mai\\a.jpg"),
    ],
)
def test_a_picture_beside_the_table_is_named_as_freely_as_in_a_zip(bring, tmp_path, on_disk, typed):
    (tmp_path / on_disk).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / on_disk).write_bytes(phone_photo())
    assert bring("image", f"image\n{typed}") == (1, 0, 0)


@pytest.mark.parametrize("target", ["cartes.csv", "."])
def test_pictures_whose_names_differ_by_an_accent_stay_apart(tmp_path, target):
    (tmp_path / "pêche.jpg").write_bytes(phone_photo())
    (tmp_path / "péché.jpg").write_bytes(phone_photo(colour="green"))
    (tmp_path / "cartes.csv").write_text("image\npêche.jpg\npéché", "utf-8")
    assert import_file("image", tmp_path / target) == (2, 0, 0)


def test_the_table_of_an_unzipped_export_finds_its_pictures(bring, tmp_path):
    bring("image", phone_photo(), name="a.jpg")
    decks_command("export", "--deck", "image", "--name", "Essai", tmp_path / "deck.zip")
    with zipfile.ZipFile(tmp_path / "deck.zip") as archive:
        archive.extractall(tmp_path / "deck")
    Deck.objects.get(name="Essai").cards.all().delete()
    assert import_file("image", tmp_path / "deck" / "cartes.csv") == (1, 0, 0)


@pytest.mark.parametrize("name", ["cartes.txt", "cartes.csv", "cartes.xlsx", "cartes.json"])
@pytest.mark.parametrize(
    "content", [random.Random(1).randbytes(300), b"{\\rtf1\\ansi\nUn mot\\par\n}"], ids=["noise", "rtf"]
)
def test_a_file_that_is_not_text_is_refused_as_such(bring, name, content):
    with pytest.raises(Refusal, match=r"^Ce format n’est pas lu"):
        bring("defi", content, name=name)


def test_an_empty_json_is_called_empty(bring):
    with pytest.raises(Refusal, match=r"^Ce fichier est vide"):
        bring("defi", "", name="cartes.json")


def test_the_command_finds_pictures_under_the_tables_folder_only(tmp_path):
    (tmp_path / "classe").mkdir()
    (tmp_path / "classe" / "a.jpg").write_bytes(phone_photo())
    (tmp_path / "b.jpg").write_bytes(phone_photo(colour="green"))
    (tmp_path / "classe" / "cartes.csv").write_text("image\na.jpg\n../b.jpg")
    with pytest.raises(Refusal, match=r"^Ligne 3 .*introuvable"):
        import_file("image", tmp_path / "classe" / "cartes.csv")


@pytest.mark.parametrize(
    ("module", "limit"), [(bundle, "MOST_FILES"), (bundle, "MOST_UNPACKED_BYTES"), (gathering, "MOST_TOTAL_PIXELS")]
)
def test_a_zip_past_a_limit_is_refused_before_any_picture_is_decoded(bring, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    monkeypatch.delattr(gathering, "safe_picture")
    with pytest.raises(Refusal) as refusal:
        bring("image", zipped({"a.jpg": phone_photo(), "b.jpg": phone_photo()}), name="a.zip")
    assert refusal.value.code == "too_big"


@pytest.mark.parametrize(
    ("pasted", "texts"),
    [
        ("Un, deux ; trois\r\n\r\n  Quatre  ", ["Un, deux ; trois", "Quatre"]),
        ("Défis :\n1. Un\n2) Deux\n•\tTrois", ["Un", "Deux", "Trois"]),
        ("- Bonjour, dit-il.\nContinuez.", ["- Bonjour, dit-il.", "Continuez."]),
        ("Famille\tTexte\nLettre\tUn", ["Un"]),
        ("texte,famille\nUn,Lettre", ["Un"]),
        ("Défi, le voici\nDeux", ["Défi, le voici", "Deux"]),
        ("\uf0b7\tUn\n\uf0b7\tDeux\no\tTrois", ["Un", "Deux", "Trois"]),
        ("Mes défis de CM2 :\n1. Un\n2. Deux", ["Un", "Deux"]),
        ("Un\n2. Deux\n3. Trois", ["Un", "Deux", "Trois"]),
        ('"Un ""vers""\net un autre"\n"Deux"', ['Un "vers"\net un autre', '"Deux"']),
        ("Un\t\nDeux\t\n", ["Un", "Deux"]),
    ],
)
def test_pasted_lines(pasted, texts):
    assert [entry.typed["text"] for entry in read_lines(pasted).entries] == texts


def test_a_pasted_title_is_reported_and_rows_keep_their_numbers():
    batch = read_lines('Défis :\n\n"Un\nvers"\nDeux')
    assert batch.notes == ["Ignoré en haut du document\xa0: «\xa0Défis :\xa0»."]
    assert [entry.place for entry in batch.entries] == ["Ligne 3", "Ligne 5"]


def test_pasted_columns_are_not_glued_together_when_a_cell_is_empty():
    with pytest.raises(Refusal, match="plusieurs colonnes"):
        read_lines("Un\tLettre\nDeux\t\nTrois\tPoème")


def test_a_street_is_found_under_the_name_that_any_board_gives_it(tmp_path):
    town = rename_streets(STARTER_TOWN, {"songes": "Rue Victor-Hugo"})
    Board.objects.create(name="Chez nous", layout=town.as_json())
    path = tmp_path / "cartes.csv"
    path.write_text("texte;effet;rue;niveau\nUne sieste.;rue;rue victor hugo;Niveau 2\n", "utf-8")
    assert import_file("surprise", path) == (1, 0, 0)
    card = Card.objects.get(text="Une sieste.")
    assert (card.effect, card.level) == ({"kind": "go_to_street", "street": "songes"}, 2)
    assert import_file("surprise", path) == (0, 0, 1)


rows = st.lists(
    st.fixed_dictionaries(
        {"id": st.sampled_from(["", "", "a", "b", "c"]), "text": st.sampled_from(["un", "Un", "deux", "trois"])},
        optional={"family": st.sampled_from(["", "x"])},
    ),
    max_size=4,
)


@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(files=st.lists(rows, min_size=2, max_size=3))
def test_importing_twice_changes_nothing_and_the_preview_tells_the_truth(files, tmp_path):
    deck = create_deck(kind="defi", name="Essai", listed=False)
    for file in files:
        batch = Batch([Entry(str(number), typed) for number, typed in enumerate(file)])
        preview, before = make_plan(deck, batch), deck.cards.count()
        if not preview.refused:
            import_batch(deck=deck, batch=batch, folder=tmp_path)
            assert deck.cards.count() == before + preview.counts["created"]
            assert make_plan(deck, batch).counts == {"created": 0, "updated": 0, "unchanged": len(file)}


def test_the_command_refuses_on_standard_error_without_a_traceback(new_site, tmp_path):
    (tmp_path / "a.csv").write_text("texte;niveau\nUn;9")
    done = new_site().run("decks", "import", "--deck", "defi", tmp_path / "a.csv", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Ligne 2 — niveau")
