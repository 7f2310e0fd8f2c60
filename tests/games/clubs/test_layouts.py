"""Made-up tables, laid out as volunteers keep them, and the plays that each one holds."""

import io

import pytest
from openpyxl import Workbook

from cards.toolkit.refusals import Refusal
from games.clubs.imports.choices import Choices, key_for
from games.clubs.imports.class_list import read_class_list
from games.clubs.imports.files import read_files
from games.clubs.imports.tables.layouts import column_key
from games.clubs.rules.names import name_key
from tests.games.clubs.tables import as_ods, as_xlsx, rows_of, said

A, B = "04/10/2025", "18/10/2025"
ONE = ["04 Azul: Ana*>Bob>Cyd"]
TWO = ["04 Azul: Ana*>Bob>Cyd", "18 Uno: Cyd*>Ana"]
TWICE = ["04 Azul: Ana*>Bob", "04 Azul: Bob*>Ana"]
TEAMS = ["04 Belote: Ana*+Bob*>Cyd+Dan"]


def read(content, **given):
    content = content.replace(" | ", "\n").encode() if isinstance(content, str) else content
    history = read_files([("", content)], Choices(given, titles={"reterra": "Reterra"}))
    history.require_settled()
    return history


LAYOUTS = {
    "last but one": (f"Date;Jeu;Gagnant;Avant-dernier;Dernier | {A};Azul;Ana;Bob;Cyd", ONE),
    # A column for each player
    "columns": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30 | {B};Uno;5;;9", TWO),
    "absences": (f"Date;Jeu;Ana;Bob;Cyd;Dan | {A};Azul;50;40;30;Abs. | {B};Uno;5;–;9;absent", TWO),
    "forfeit": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;-5;-40;forfait", ONE),
    "known words": (
        f"N°;Date;Jeu;Durée (min);Nb joueurs;Ana;Bob;Cyd;Total;Remarques | 1;{A};Azul;45;3;50;40;30;120;ok",
        ONE,
    ),
    "english": (f"When,Game played,Location,Ana,Bob,Cyd,Average | {A},Azul,Home,50,40,30,40", ONE),
    "score of": (f"Date;Jeu;Score d’Ana;Points de Bob;Score [Cyd] | {A};Azul;50;40;30", ONE),
    "units": (f"Date;Jeu;Ana (pts);Bob (pts);Cyd (pts) | {A};Azul;50,5;50,25;3 pts", ONE),
    "totals": (
        f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30 | {B};Uno;5;;9 | ;TOTAL;55;40;39 | Moyenne;;27;40;19 | ;;1;2;3",
        TWO,
    ),
    "bare total": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30 | {B};Uno;5;;9 | ;;55;40;39", TWO),
    "subtotal": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30 | {A};Total soirée;50;40;30 | {B};Uno;5;;9", TWO),
    "idem": (f"Date;Jeu;Ana;Bob | {A};Azul;50;40 | idem;Idem;30;40", TWICE),
    "merged": (f"Date;Jeu;Ana;Bob | {A};Azul;50;40 | ;;30;40", TWICE),
    "date above": (f"Date;Jeu;Ana;Bob | Soirée du {A};;; | ;Azul;50;40 | ;Azul;30;40", TWICE),
    "titles": (
        f"Club des jeux;;;; | Saison 2025;;;; | ;;;; | Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30 | * à revoir",
        ONE,
    ),
    "two header rows": (f"Date;Jeu;Scores;; | ;;Ana;Bob;Cyd | {A};Azul;50;40;30", ONE),
    "new header": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30 | Date;Jeu;Cyd;Ana; | {B};Uno;9;5;", TWO),
    "ordinals": (f"Date;Jeu;Cyd;Bob;Ana | {A};Azul;3e;2e;1er", ONE),
    "letters": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;G;P;P", ["04 Azul: Ana*>Bob=Cyd"]),
    "ticks": (f"Date;Jeu;Ana;Bob;Cyd;Gagnant | {A};Azul;x;x;;Bob", ["04 Azul: Bob*>Ana"]),
    "low winner": (f"Date;Jeu;Ana;Bob;Cyd;Gagnant | {A};Azul;3;40;50;Ana", ONE),
    "first names": (f"Date;Jeu;Max;Victoire;Or | {A};Azul;50;40;", ["04 Azul: Max*>Victoire"]),
    "unnamed sum": (
        f"Date;Jeu;Ana;Bob;Pot | {A};Azul;50;40;90 | {A};Azul;30;40;70 | {B};Uno;2;1;3",
        [*TWICE, "18 Uno: Ana*>Bob"],
    ),
    "low title": (f"Le plus petit score gagne | Date;Jeu;Ana;Bob;Cyd | {A};Azul;3;40;50", ONE),
    "low game": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul (le plus petit score gagne);3;40;50 | {B};Uno;5;;9", TWO),
    "low note": (f"Date;Jeu;Ana;Bob;Cyd;Notes | {A};Azul;3;40;50;lowest score wins | {B};Uno;5;;9;", TWO),
    "low footnote": (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;3;40;50 | {B};Uno;5;;9 | À Azul le plus petit score gagne", TWO),
    "year above": ("Saison 2025-2026 | Date;Jeu;Ana;Bob;Cyd | 4 oct.;Azul;50;40;30 | 18/10;Uno;5;;9", TWO),
    "game above": (f"Jeu :;Azul | Date;Ana;Bob;Cyd | {A};50;40;30", ONE),
    "tables by game": (f"Azul | Date;Ana;Bob;Cyd | {A};50;40;30 | Uno | Date;Ana;Bob;Cyd | {B};5;;9", TWO),
    "untitled dates": (f";Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30", ONE),
    "initials": (f"Date;Jeu;A;D;S | {A};Azul;50;40;30", ["04 Azul: A*>D>S"]),
    # A column for each play
    "turned": (f"Date;{A};{B} | Jeu;Azul;Uno | Ana;50;5 | Bob;40; | Cyd;30;9", TWO),
    "dates across": (
        f"Reterra | Joueur;{A};{B};Total | Ana;50;5;55 | Bob;40;abs;40 | Cyd;30;9;39 | Total;120;14;134",
        ["04 Reterra: Ana*>Bob>Cyd", "18 Reterra: Cyd*>Ana"],
    ),
    "games under dates": (f"Joueur;{A};{B} | ;Azul;Uno | Ana;50;5 | Bob;40; | Cyd;30;9", TWO),
    "plays across": (f"Date;Jeu;Nom;Partie 1;Partie 2;Total | {A};Azul;Ana;50;30;80 | ;;Bob;40;40;80", TWICE),
    # A row for each play
    "lists": (f"Date;Jeu;Participants;Vainqueur | {A};Azul;Bob, Cyd et Ana;Ana", ["04 Azul: Ana*>Bob=Cyd"]),
    "shared win": (f"Date,Game,Players,Winner(s) | {A},Azul,Bob & Cyd & Ana,Ana and Bob", ["04 Azul: Ana*=Bob*>Cyd"]),
    "losers": (f"Date;Jeu;Gagnant;Perdants | {A};Azul;Ana;Bob, Cyd", ["04 Azul: Ana*>Bob=Cyd"]),
    "others": (f"Date;Jeu;Gagnant;Autres joueurs | {A};Azul;Ana;Bob | {A};Azul;Bob;Ana", TWICE),
    "last": (f"Date;Jeu;Joueurs;Gagnant;Dernier | {A};Azul;Cyd, Bob, Ana;Ana;Cyd", ONE),
    "same players": (f"Date;Jeu;Joueurs;Gagnant | {A};Azul;Ana, Bob;Ana | idem;idem;idem;Bob", TWICE),
    "draw": (f"Date;Jeu;Joueurs;Gagnant | {A};Azul;Ana, Bob;égalité", ["04 Azul: Ana=Bob"]),
    "named forfeit": (f"Date;Jeu;Joueurs;Gagnant | {A};Azul;Cyd (forfait), Bob, Ana, Dan (abs);Ana", ONE),
    "score list": (f"Date;Jeu;Joueurs;Scores | {A};Azul;Cyd, Bob, Ana;30 / 40 / 50", ONE),
    "named scores": (f"Date;Jeu;Joueurs | {A};Azul;Cyd 30, Bob (40), Ana : 50", ONE),
    "ranking": (f"Date;Jeu;Classement | {A};Azul;Ana, Bob, Cyd | {B};Uno;1. Cyd 2. Ana", TWO),
    "ranking with ties": (f"Date;Jeu;Classement | {A};Azul;Ana > Bob = Cyd", ["04 Azul: Ana*>Bob=Cyd"]),
    "places": (f"Date;Jeu;Premier;Deuxième;Troisième | {A};Azul;Ana;Bob;Cyd | {B};Uno;Cyd;Ana;-", TWO),
    "english places": (f"Date,Game,3rd place,2nd place,1st place | {A},Azul,Cyd,Bob,Ana", ONE),
    "bare places": (f"Date;Jeu;1;2;3 | {A};Azul;Ana;Bob;Cyd", ONE),
    "winner then places": (f"Date;Jeu;Vainqueur;2ème;3ème | {A};Azul;Ana;Bob;Cyd", ONE),
    "tied place": (f"Date;Jeu;1er;2e;3e | {A};Azul;Ana et Bob;;Cyd", ["04 Azul: Ana*=Bob*>Cyd"]),
    "places and scores": (f"Date;Jeu;1er;Score;2e;Score;3e;Score | {A};Azul;Ana;5;Bob;6;Cyd;7", ONE),
    "form": (
        "Timestamp,Email Address,Which game?,Player 1,Player 2,Player 3,Score 1,Score 2,Score 3 | "
        "2025/10/04 9:05:01 PM GMT+2,a@example.org,Azul,Cyd,Bob,Ana,30,40,50",
        ONE,
    ),
    "form with a date": (
        f"Horodateur;Date de la partie;À quel jeu avez-vous joué ?;J1;Pts J1;J2;Pts J2;J3;Pts J3 | "
        f"20/10/2025 08:00:00;{A};Azul;Cyd;30;Bob;40;Ana;50",
        ONE,
    ),
    "pairs": (f"Date;Jeu;Nom;Score;Nom;Score;Nom;Score | {A};Azul;Cyd;30;Bob;40;Ana;50", ONE),
    "merged pairs": (
        f"Date;Jeu;Joueur 1;;Joueur 2; | ;;Nom;Score;Nom;Score | {A};Azul;Ana;5;Bob;4 | ;;Ana;1;Bob;4",
        TWICE,
    ),
    "duel": (f"Date;Jeu;Joueur A;Joueur B;Score | {A};Azul;Ana;Bob;3-1 | {A};Azul;Ana;Bob;0 - 2", TWICE),
    "chess": (f"Date;Jeu;Blancs;Noirs;Résultat | {A};Azul;Ana;Bob;1-0 | {A};Azul;Ana;Bob;0-1", TWICE),
    "opponent": (f"Date;Jeu;Joueur;Adversaire;Résultat | {A};Azul;Ana;Bob;Victoire | {A};Azul;Ana;Bob;Défaite", TWICE),
    "winner's number": (f"Date;Jeu;Joueur 1;Joueur 2;Gagnant | {A};Azul;Ana;Bob;1 | {A};Azul;Ana;Bob;2", TWICE),
    "sides": (f"Date;Jeu;Équipe 1;Score 1;Équipe 2;Score 2 | {A};Belote;Cyd et Dan;640;Ana & Bob;1 010", TEAMS),
    "winning side": (f"Date;Jeu;Équipe A;Équipe B;Gagnant | {A};Belote;Cyd, Dan;Ana, Bob;Équipe B", TEAMS),
    "two scores": (f"Date;Jeu;J1;J2;J3;J4;Score équipe 1;Score équipe 2 | {A};Belote;Ana;Bob;Cyd;Dan;90;72", TEAMS),
    "forfeits": (f"Date;Jeu;Gagnant;Perdants;Forfait | {A};Azul;Ana;Bob;Cyd", ONE),
    # A row for each player
    "nickname": (f"Date;Jeu;Prénom;Pseudo;Score;Total;Adversaire | {A};Azul;Ana;a1;5;9; | ;;Bob;b2;4;20;", TWICE[:1]),
    "marks in names": (
        f"Date;Jeu;Joueur;Score | {A};Azul;Ana - B;5 | ;;Bob (A, B);4",
        ["04 Azul: Ana - B*>Bob (A, B)"],
    ),
    "winner once": (f"Date;Jeu;Joueur;Score;Gagnant | {A};Azul;Ana;5;Bob | ;;Bob;5;", TWICE[1:]),
    "winning team": (
        f"Date;Jeu;Joueur;Équipe;Vainqueur | {A};Belote;Ana;Nous;Nous | ;;Bob;Nous; | ;;Cyd;Eux; | ;;Dan;Eux;",
        TEAMS,
    ),
    "marks": (f"Date;Jeu;Joueur;Victoire | {A};Azul;Ana;oui | {A};Azul;Bob;non | {A};Azul;Cyd;forfait", ONE),
    "outcomes": (f"Date;Game;Name;Result | {A};Azul;Ana;Won | {A};Azul;Bob;Lost", TWICE[:1]),
    "winner repeated": (f"Date;Jeu;Joueur;Score;Gagnant | {A};Azul;Ana;5;Bob | {A};Azul;Bob;5;Bob", TWICE[1:]),
    "dash": (
        f"Date;Jeu;Joueur;Score | {A};Azul;Ana;5 | idem;idem;Bob;4 | idem;idem;Cyd;- | idem;idem;Dan;abs",
        TWICE[:1],
    ),
    "rounds and total": (
        f"Date;Jeu;Élève;Manche 1;Manche 2;Total | {A};Azul;Ana;1;9;10 | {A};Azul;Bob;5;1;6",
        TWICE[:1],
    ),
    "team rows": (f"Date;Jeu;Joueurs;Points | {A};Belote;Ana et Bob;1010 | {A};Belote;Cyd & Dan;640", TEAMS),
    "team column": (
        f"Date;Jeu;Joueur;Camp;Score | {A};Belote;Ana;N;90 | ;;Bob;N; | ;;; | ;;Cyd;E;72 | ;;Dan;E;",
        TEAMS,
    ),
    "class, not team": (f"Date;Jeu;Joueur;Équipe;Rang | {A};Azul;Ana;CM1;1 | ;;Bob;CM2;2 | ;;Cyd;CM1;3", ONE),
    "surname first": (
        f"Date;Jeu;Joueur;Score | {A};Azul;Roy, Ana;5 | {A};Azul;Roy, Bob;4",
        ["04 Azul: Roy, Ana*>Roy, Bob"],
    ),
    "blank row": (
        f"Date;Jeu;Joueur;Score | {A};Azul;Ana;5 | ;;; | {A};Azul;Bob;4 | ;;; | ;;; | "
        f"{A};Azul;Cyd;9 | ;;; | {A};Azul;Dan;1",
        ["04 Azul: Ana*>Bob", "04 Azul: Cyd*>Dan"],
    ),
    "double spacing": (f"Date;Jeu;Joueur;Score | ; | {A};Azul;Ana;5 | ; | {A};Azul;Bob;4 | ; | {A};Azul;Cyd;3", ONE),
    "stray blank row": (f"Date;Jeu;Joueur;Score | {A};Azul;Ana;5 | {A};Azul;Bob;4 | ; | {A};Azul;Cyd;3", ONE),
    "date written anew": (
        f"Date;Jeu;Joueur;Score | {A};Azul;Ana;5 | ;;Bob;4 | {A};Azul;Cyd;9 | ;;Dan;1",
        ["04 Azul: Ana*>Bob", "04 Azul: Cyd*>Dan"],
    ),
    "rematch": (f"Date;Jeu;Joueur;Score | {A};Azul;Ana;5 | {A};Azul;Bob;4 | {A};Azul;Ana;1 | {A};Azul;Bob;4", TWICE),
    "rounds": (f"Date;Jeu;Manche;Joueur;Score | {A};Azul;1;Ana;5 | ;;2;Ana;1 | ;;1;Bob;4 | ;;2;Bob;4", TWICE),
    "row numbers": (f"N°;Date;Jeu;Joueur;Score | 1;{A};Azul;Ana;5 | 2;{A};Azul;Bob;4 | 3;{A};Azul;Cyd;3", ONE),
    "a form each": (f"Horodateur;Jeu;Prénom;Votre score | {A} 21:00;Azul;Ana;5 | {A} 21:02;Azul;Bob;4", TWICE[:1]),
    "mirrored": (f"Date;Jeu;Joueur;Adversaire;Score | {A};Azul;Ana;Bob;5 | {A};Azul;Bob;Ana;4", TWICE[:1]),
    "cooperative": (
        f"Date;Jeu;Joueurs;Résultat | {A};Hanabi;Ana, Bob;gagné | {B};Hanabi;Ana, Bob;perdu",
        ["04 Hanabi together: Ana*=Bob*", "18 Hanabi together: Ana=Bob"],
    ),
}
BOB = ["04 Azul: Bob*>Ana"]
LAYOUTS |= {
    # What stands beside a column for each player
    "standings aside": (
        f"Date;Jeu;Ana;Bob;;Joueur;Points | {A};Azul;50;40;;Ana;3 | {A};Azul;4;5;;Bob;3",
        TWICE,
    ),
    "summaries as games": (
        f"Date;Jeu;Ana;Bob | {A};Dés;4;5 | {A};Cumul;4;5 | ;Points;4;5 | ;Parties gagnées;0;1 | ;Record;4;5",
        ["04 Dés: Bob*>Ana"],
    ),
    "head count": (f"Date;Jeu;Joueurs;Ana;Bob;Cyd | {A};Azul;3;50;40;30", ONE),
    "players again": (f"Date;Jeu;Joueurs;Ana;Bob;Cyd;Gagnant | {A};Azul;Ana, Bob, Cyd;50;40;30;Ana", ONE),
    "host": (f"Date;Chez qui;Activité;Ana;Bob;Cyd;Cagnotte | {A};Bob;Azul;50;40;30;90", ONE),
    "a rank beside each score": (f"Date;Jeu;Ana;Rang;Bob;Rang | {A};Azul;50;2;40;1", BOB),
    "a column for each pair": (f"Date;Jeu;Ana et Bob;Cyd & Dan | {A};Belote;50;40", TEAMS),
    # Names where a result is expected
    "results with scores": (f"Date;Jeu;Résultats | {A};Azul;Bob 40, Ana 50, Cyd 30", ONE),
    "scores with names": (f"Date;Jeu;Joueurs;Scores | {A};Azul;Ana, Bob, Cyd;Bob : 40, Ana : 50, Cyd : 30", ONE),
    "result in order": (f"Date;Jeu;Résultat | {A};Azul;Ana, Bob, Cyd", ONE),
    "result beside players": (f"Date;Jeu;Joueurs;Résultat | {A};Azul;Cyd, Bob, Ana;Ana > Bob > Cyd", ONE),
    "result as a remark": (f"Date;Jeu;Joueur;Score;Résultat | {A};Azul;Ana;4;bien joué | {A};Azul;Bob;5;", BOB),
    "spaces between names": (f"Date;Jeu;Joueurs;Gagnant | {A};Azul;Ana Bob;Ana | {A};Azul;Ana Bob;Bob", TWICE),
    "remarks after names": (f"Date;Jeu;Joueurs;Gagnant | {A};Azul;Cyd forfait, Dan abs, Bob et Ana.;Ana !", ONE),
    "ex æquo after names": (f"Date;Jeu;1er;2e | {A};Azul;Ana et Bob ex æquo;Cyd", ["04 Azul: Ana*=Bob*>Cyd"]),
    "runner-up": (f"Date;Jeu;Winner;Runner-up;Third | {A};Azul;Ana;Bob;Cyd", ONE),
    "twelfth": (f"Date;Jeu;Vainqueur;Finaliste;Douzième | {A};Azul;Ana;Bob;Cyd", ONE),
    "nobody in a seat": (f"Date;Jeu;J1;Score 1;J2;Score 2;J3;Score 3 | {A};Azul;Ana;4;Bob;5;aucun;0", BOB),
    # Absences and forfeits beside a row for each player
    "absent in a remark": (
        f"Date;Jeu;Joueur;Score;Remarque | {A};Azul;Ana;9;forfait | {A};Azul;Bob;5; | {A};Azul;Cyd;;absente",
        BOB,
    ),
    "ticked absent": (
        f"Date;Jeu;Joueur;Présent;Forfait;Score | {A};Azul;Ana;oui;x;9 | {A};Azul;Bob;oui;;5 | {A};Azul;Cyd;non;;",
        BOB,
    ),
    "absent among marks": (
        f"Date;Jeu;Joueur;Gagné | {A};Azul;Ana;x | {A};Azul;Bob; | {A};Azul;Cyd;forfait | {A};Azul;Dan;abs",
        ONE,
    ),
    # Teams
    "team written once": (
        f"Date;Jeu;Équipe;Joueur;Score | {A};Belote;Nous;Ana;9 | ;;;Bob; | ;;Eux;Cyd;5 | ;;;Dan;",
        TEAMS,
    ),
    "partner": (f"Date;Jeu;Joueur;Partenaire;Score | {A};Belote;Ana;Bob;9 | {A};Belote;Cyd;Dan;5", TEAMS),
    "partners with a row each": (
        f"Date;Jeu;Joueur;Partenaire;Score | {A};Belote;Ana;Bob;9 | ;;Bob;Ana;9 | ;;Cyd;Dan;5 | ;;Dan;Cyd;5",
        TEAMS,
    ),
    "a row for each team": (
        f"Date;Jeu;Équipe;Joueur 1;Joueur 2;Points | {A};Belote;Nous;Ana;Bob;9 | {A};Belote;Eux;Cyd;Dan;5",
        TEAMS,
    ),
    "winning team": (f"Date;Jeu;Équipe gagnante;Équipe perdante | {A};Belote;Ana et Bob;Cyd et Dan", TEAMS),
    "winning colour": (f"Date;Jeu;Équipe rouge;Équipe bleue;Gagnant | {A};Belote;Cyd, Dan;Ana, Bob;bleue", TEAMS),
}
SKYJO_AND_AZUL = f"Date;Jeu;Ana;Bob | {A};Skyjo;4;9 | {A};Azul;4;9"


@pytest.mark.parametrize(
    "remark",
    [
        "Le plus petit score gagne, sauf à Azul",
        "Le plus grand score gagne, sauf au Skyjo où le plus petit score gagne",
        "Azul : le plus grand score gagne. Skyjo : le plus petit score gagne.",
        "Skyjo : le + petit score gagne",
        "Skyjo : plus petit score = gagnant",
        "Skyjo: smallest score wins",
        "Skyjo: lower is better",
        "Note :;au Skyjo, le plus petit score gagne",
    ],
)
def test_a_remark_says_which_games_the_lowest_score_wins(remark):
    in_a_tab = as_xlsx({"Parties": rows_of(SKYJO_AND_AZUL), "Règles": [remark.split(";")]})
    for content in (f"{SKYJO_AND_AZUL} | {remark}", *([in_a_tab] if "Skyjo" in remark else [])):
        assert said(read(content)) == ["04 Skyjo: Ana*>Bob", *BOB]


def test_a_game_that_the_club_holds_with_its_remark_keeps_that_name():
    title = "Skyjo (le plus petit score gagne)"
    content = f"Date;Jeu;Ana;Bob\n{A};{title};4;9".encode()
    assert said(read_files([("", content)], Choices(titles={name_key(title): title}))) == [f"04 {title}: Ana*>Bob"]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_its_plays(name):
    text, expected = LAYOUTS[name]
    assert said(read(text)) == expected


@pytest.mark.parametrize("save", [as_xlsx, as_ods, lambda sheets: "\n".join(map("\t".join, sheets["Feuil1"]))])
def test_every_layout_reads_alike_from_a_workbook_or_pasted_cells(save):
    for name, (text, expected) in LAYOUTS.items():
        assert said(read(save({"Feuil1": rows_of(text)}))) == expected, name


@pytest.mark.parametrize(
    ("text", "flag", "given", "expected"),
    [
        (f"Date;Ana;Bob;Cyd | {A};50;40;30", "--game", {"game": "Azul"}, ONE),
        (f"Date;Jeu;Ana;Bob | {A};Azul;4;9 | Au Skyjo, le plus petit gagne", "--won-low", {"won-low": "some"}, BOB),
        ("Jeu;Ana;Bob;Cyd | Azul;50;40;30", "--date", {"date": A}, ONE),
        ("Date;Jeu;Ana;Bob;Cyd | 04/10;Azul;50;40;30", "--year", {"year": "2025"}, ONE),
        (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;1;2;3", "--numbers", {"numbers": "ranks"}, ONE),
        (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;1;2;3 | {B};Uno;5;;9", "--numbers", {"numbers": "ranks"}, TWO),
        (f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;3;2;1", "--numbers", {"numbers": "scores"}, ONE),
        (
            f"Date;Jeu;J1;J2;Gagné | {A};Azul;Ana;Bob;oui | {A};Azul;Ana;Bob;non",
            "--outcome",
            {"outcome": "first"},
            TWICE,
        ),
        (
            f"Date;Jeu;Joueur;Score | {A};Azul;Ana;5 | {A};Azul;Bob;4 | {A};Azul;Ana;1 | {A};Azul;Cyd;4",
            "--repeats",
            {"repeats": "new-play"},
            ["04 Azul: Ana*>Bob", "04 Azul: Cyd*>Ana"],
        ),
        (
            f"Date;Jeu;Joueur;Manche 1;Manche 2 | {A};Azul;Ana;1;9 | {A};Azul;Bob;5;1",
            "introuvable",
            {column_key("Manche 1"): "score", column_key("Manche 2"): "score"},
            TWICE[:1],
        ),
        (
            f"{A};Azul;Ana;5 | {A};Azul;Bob;4",
            "introuvable",
            {"role:2": "game", "role:3": "player", "role:4": "score"},
            TWICE[:1],
        ),
    ],
)
def test_what_is_ambiguous_is_asked(text, flag, given, expected):
    with pytest.raises(Refusal, match=flag):
        read(text)
    assert said(read(text, **given)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Date;Jeu;Ana;Bob | {A};Azul;50;40 | {B};Uno;beaucoup;4", "Ligne 3, colonne «.Ana.».*pas un score"),
        (f"Date;Jeu;Ana;Bob | {A};Azul;50;40 | hier;Uno;5;4", "Ligne 3.*pas une date"),
        (f"Date;Jeu;Joueurs;Gagnant | {A};Azul;Ana, Bob;Ana | {B};Uno;Ana, Bob;Anna", "Anna.*pas parmi les joueurs"),
        (f"Date;Jeu;1er;2e | {A};Azul;Ana;ana", "deux fois"),
        (f"Date;Jeu;Équipe 1;Équipe 2;Gagnant | {A};Belote;Ana, Bob;Cyd, Dan;les bleus", "pas parmi les joueurs"),
        (f"Date;Jeu;J1;Score 1;J2;Score 2 | {A};Azul;Ana;5;;4 | {B};Azul;Ana;5;Bob;4", "J2.*vide"),
        (f"Date;Jeu;Joueurs;Scores | {A};Azul;Ana, Bob;5/4 | {B};Uno;Ana, Bob, Cyd;5/4", "un score par joueur"),
        ("Date;Jeu;Ana;Bob | idem;Azul;50;40", "ne reprend rien"),
        (f"Date;Jeu;Joueur;Score;Score | {A};Azul;Ana;5;4", "figure deux fois"),
        (f"Date;Jeu;Ana;Bob | {A};Azul;50;40 | {B};Uno;#REF!;4", "#REF!"),
        (f"Date,Jeu,Ana,Bob | {A},Azul,50,5,40", "plus de cellules"),
        (f"Date;Jeu;Ana;Durée | {A};Azul;50;40", "introuvable"),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_the_reading_says_which_columns_are_players():
    notes = read(LAYOUTS["known words"][0]).notes
    assert any("joueur" in note and "Ana" in note and "Durée" not in note for note in notes)
    assert any("ignorées" in note and "Durée" in note for note in notes)


def test_a_column_for_each_play_needs_a_column_of_players():
    with pytest.raises(Refusal, match="les joueurs"):
        read(f"Date;Jeu;Gagnant;Score | {A};Azul;Ana;5", **{column_key("Score"): "play-scores"})


def test_names_at_one_place_may_be_a_team():
    assert said(read(f"Date;Jeu;Gagnants;Perdants | {A};Belote;Ana et Bob;Cyd et Dan", together="team")) == TEAMS


def test_a_game_may_be_said_to_be_won_low():
    assert said(read(f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;3;40;50", **{key_for("scoring", "azul"): "lowest"})) == ONE


FIRST, SECOND = rows_of(f"Date;Ana;Bob;Cyd | {A};50;40;30"), rows_of(f"Date;Cyd;Ana | {B};9;5")
TERMS = {
    "T1": rows_of(f"Date;Jeu;Ana;Bob;Cyd | {A};Azul;50;40;30"),
    "T2": rows_of(f"Date;Jeu;1er;2e | {B};Uno;Cyd;Ana"),
}
STANDINGS, ACCOUNTS = rows_of("Joueur;Points | Ana;5 | Bob;2"), rows_of(f"Date;Buvette;Tombola | {A};12;30")


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
@pytest.mark.parametrize(
    "sheets",
    [
        {"Azul": FIRST, "Scores Uno": SECOND},
        {"Azul": FIRST, "Uno": SECOND, "Classement": STANDINGS, "Vide": []},
        {"Lisez-moi": [["Notez ici vos parties"]], **TERMS, "Caisse": ACCOUNTS},
        {**TERMS, "Copie": TERMS["T1"]},
    ],
)
def test_a_tab_for_each_game_or_term(save, sheets):
    assert said(read(save(sheets))) == TWO


def test_a_term_is_no_game_and_a_tab_can_be_left_out():
    book = as_xlsx({"Trimestre 1": FIRST, "Janvier": SECOND})
    with pytest.raises(Refusal, match="--game"):
        read(book)
    assert said(read(book, game="Azul", **{key_for("sheet", "Janvier"): "skip"})) == ONE


def test_a_fault_names_its_tab():
    with pytest.raises(Refusal, match=r"Uno.*Ligne 3"):
        read(as_xlsx({"Azul": FIRST, "Uno": [*SECOND, ["hier", "1", "2"]]}))


def test_a_workbooks_own_decimals_are_not_thousands():
    book, output = Workbook(), io.BytesIO()
    for row in (["Date", "Jeu", "Ana", "Bob", "Gagné"], [A, "Azul", 20, 1.125]):
        book.active.append(row)
    book.save(output)
    assert [end.score for _name, end in read(output.getvalue()).plays[0].seats] == [20, 1.125]


@pytest.mark.parametrize("header", ["Prénom usuel;Nom", "Prénom de l'adhérent;Nom de l'adhérent"])
def test_a_class_list_keeps_first_names_under_longer_headings(header):
    assert read_class_list(f"{header}\nAna;Roy".encode()) == ["Ana Roy"]
