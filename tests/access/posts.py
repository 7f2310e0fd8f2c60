"""What is typed into each address's form, on top of what the form comes with. A function is called for each post."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.access.table import LINES
from tests.cast import PASSWORD, RESULTS_FILE, photo
from tests.scoring.grids import FORTY_ONE

NEW_PASSWORD = "une tout autre phrase secrète"
NEW_ACCOUNT = {"username": "nouvelle", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
PASSWORD_CHANGE = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
SIGN_IN = {"username": "admin", "password": PASSWORD}
BUILDING_CARD = {"c1-name": "Beffroi", "c1-points": "3"}
NAME, CARD, GRID = {"name": "Un autre nom"}, {"text": "Écrivez à la lune."}, {"grid": FORTY_ONE}
WRITING = {"seat": "{seat}", "decision": "{decision}", "text": "Un autre texte."}
PLAYERS = {"players": ["{player}", "{other_player}"]}
PAPER = {"body": "Un texte sur papier.", "name": "Plume", "prompt": "Une consigne", "statement": "own"}
CONSENT = {"title": "Un autre titre", "agreed": "on"}
FIVE_CARDS = {
    "card_1": "rucher:orange",
    "card_2": "lavoir:violet",
    "card_3": "guinguette:orange",
    "card_4": "ferraillerie:violet",
    "card_5": "grande-halle:orange",
}
BUILDING = NAME | {"shape": ["0-0", "0-1"]}
PUSH_KEYS = {  # from the example of RFC 8291
    "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    "auth": "BTBZMqHH6r4Tts7J_aSIgg",
}
PHOTO = {"photo": lambda: SimpleUploadedFile("photo.jpg", photo("green")), "corners": ""}
TRACING = GRID | {"looks": "40" * 11 * 64, "given": "F".ljust(64, "-"), "photo": "a"}
CONFIRMED = {"post": "yes"}
APPROVAL = {"entry": "{queued_text_id}", "act": "approve", "seen": "{queued_fingerprint}"}


def deleting(thing):
    return {"action": "delete_selected", "_selected_action": thing} | CONFIRMED


POSTS = {
    "/admin/etat/": {"recipient": "admin@troupe.example"},
    "/admin/reglages/": {"name": "Tablée"},
    "/langue/": {"language": "en"},
    "/compte/": {"display_name": "Un autre nom", "current_password": PASSWORD},
    "/compte/connexion/": SIGN_IN,
    "/compte/inscription/": NEW_ACCOUNT,
    "/compte/mot-de-passe/": PASSWORD_CHANGE,
    "/compte/nouveau-mot-de-passe/{user_in_link}/set-password/": PASSWORD_CHANGE,
    "/compte/premier-administrateur/{first_admin_token}/": NEW_ACCOUNT,
    "/avis/e-mail/": {"address": "autre@troupe.example"},
    "/avis/appareil/": {"endpoint": "https://push.troupe.example/appareil", **PUSH_KEYS},
    "/avis/arreter/": {"subscription": "{subscription}"},
    "/avis/mot-de-passe-oublie/": {"account": "member"},
    # Tables
    "/nouvelle-table/demots/": NAME,
    "/nouvelle-table/reterra/": NAME,
    "/t/{lobby}/rejoindre/": NAME | {"held": ""},
    "/t/{lobby}/hote/": {"act": "start"},
    "/t/{lobby}/reglages/": {"live_seconds": "30"},
    "/badge/code/": {"code": "{badge_code}"},
    "/place/{seat_key}/": {"whose": "mine"},
    "/t/{writing}/jouer/": WRITING | {"move": '{{"type": "write"}}'},
    "/t/{writing}/quitter/": {"seat": "{seat}"},
    "/t/{left}/prendre-place/": {"seat": "{left_seat}"},
    "/de-mots/{writing}/brouillon/": WRITING,
    "/de-mots/{writing}/brouillon/auto/": WRITING | {"version": "2"},
    "/t/{reading}/reagir/": {"seat": "{listener}", "moment": "{reading_decision}", "kind": "bravo"},
    "/de-mots/{opening}/ouverture/": {"seat": "{opener}", "decision": "opening-0"},
    "/de-mots/{on_paper}/papiers/": {"decision": "{paper_decision}"},
    # API
    "/api/v1/score/": GRID,
    "/api/v1/photo/": PHOTO,
    "/api/v1/games/": NAME | {"game": "demots"},
    "/api/v1/games/{lobby}/seats/": NAME,
    "/api/v1/games/{writing}/moves/": {"decision": "{decision}", "move": {"type": "write", "text": "Un texte."}},
    "/api/v1/games/{writing}/host/": {"act": "pause"},
    # Cards
    "/cartes/paquets/{deck}/reglages/": NAME | {"action": "rename"},
    "/cartes/paquets/{deck}/selection/": {"action": "level:3", "cards": "{card}"},
    "/cartes/paquets/{deck}/ajouter/": CARD,
    "/cartes/paquets/{deck}/importer/": {"lines": CARD["text"]},
    "/cartes/{card}/": CARD,
    "/cartes/paquets/{club_deck}/reglages/": NAME | {"action": "rename"},
    "/cartes/paquets/{club_deck}/selection/": {"action": "level:3", "cards": "{club_card}"},
    "/cartes/paquets/{club_deck}/ajouter/": CARD,
    "/cartes/paquets/{club_deck}/importer/": {"lines": CARD["text"]},
    "/cartes/{club_card}/": CARD,
    "/cartes/paquets/{album}/decrire/": {"{album_card}-description": "Un pré."},
    "/cartes/apercu/defi/": CARD,
    "/cartes/proposer/": CARD,
    "/cartes/proposer/defi/": CARD,
    "/cartes/propositions/{proposal}/": {"reply": "Merci !", "accept": ""},
    # Sheets
    "/score/": {"count": "2"},
    "/score/boite/": BUILDING_CARD,
    "/score/f/{sheet}/cartes/": BUILDING_CARD,
    "/score/grille/": GRID,
    "/score/grille/verdict/": GRID,
    "/score/grille/photo/": PHOTO,
    "/score/grille/terrains/": TRACING,
    "/score/f/{sheet}/grille/{column}/terrains/": TRACING,
    "/score/f/{sheet}/reglages/": {"title": "Un autre titre"},
    "/score/f/{sheet}/bloc/": {"p{column}-relics": "3"},
    "/score/f/{sheet}/grille/{column}/": GRID,
    "/score/f/{sheet}/grille/{column}/verdict/": GRID,
    "/score/f/{club_sheet}/grille/{club_column}/": GRID,
    "/score/f/{ex_sheet}/reglages/": {"title": "Un autre titre"},
    "/score/f/{ex_sheet}/bloc/": {"p{ex_column}-relics": "3"},
    "/score/f/{ex_sheet}/grille/{ex_column}/": GRID,
    # Livre d'or
    "/livre-dor/texte/{public_text}/signaler/": {"reason": "Une raison."},
    "/livre-dor/texte/{public_text}/choix/": CONSENT,
    "/livre-dor/texte/{nominated_text}/choix/": CONSENT,
    "/livre-dor/texte/{club_text}/favori/": {"favourite": "yes"},
    "/livre-dor/texte/{club_text}/signaler/": {"reason": "Une raison."},
    "/livre-dor/texte/{club_text}/moderer/": {"act": "hide"},
    "/livre-dor/auteur/{author_token}/": CONSENT,
    "/livre-dor/auteur/{parent_token}/": {"refuse": ""},
    "/livre-dor/parent/{parent_token}/": NAME | {"agreed": "on"},
    "/livre-dor/papier/": PAPER,
    "/livre-dor/papier/?livre={shelf}": PAPER,
    "/livre-dor/moderation/{shelf}/": {"for_children": "on"},
    "/livre-dor/recueils/": {"title": "Un autre titre"},
    "/livre-dor/recueils/{recueil}/": {"drop": "{leaf}"},
    "/livre-dor/recueils/{recueil}/modifier/": {"title": "Un autre titre"},
    "/livre-dor/recueils/{recueil}/choisir/": {"entry": "{public_text_id}"},
    "/livre-dor/recueils/{ex_recueil}/modifier/": {"title": "Un autre titre"},
    "/livre-dor/compte/supprimer/": {"password": PASSWORD},
    # Clubs
    "/clubs/": NAME,
    "/clubs/club/mon-nom/": NAME,
    "/clubs/club/parties/noter/": {"title": "{title}", "in-{player}": "on", "won-{other_player}": "on"},
    "/clubs/club/parties/{play}/corriger/": {"time": "20:30"},
    "/clubs/club/joueurs/ajouter/": {"names": "Désiré"},
    "/clubs/club/jouer/demots/": PLAYERS,
    "/clubs/club/feuilles/": PLAYERS,
    "/clubs/club/feuilles/{sheet}/": {"column-{column}": "{player}"},
    "/clubs/club/feuilles/{club_sheet}/": {"column-{club_column}": ""},
    "/clubs/club/soiree/": PLAYERS,
    "/clubs/club/joueurs/{player}/modifier/": NAME | {"act": "save"},
    "/clubs/club/demandes/{claim}/": {"approve": ""},
    "/clubs/club/cartes/paquets/": NAME | {"kind": "defi"},
    "/clubs/club/cartes/categories/": NAME | FIVE_CARDS,
    "/clubs/club/cartes/categories/{club_category}/": NAME,
    "/clubs/club/cartes/categories/{saved_choice}/": {"delete": ""},
    "/clubs/club/cartes/batiments/": BUILDING,
    "/clubs/club/cartes/batiments/{club_building}/": NAME,
    "/clubs/club/cartes/batiments/{building}/": {"delete": ""},
    "/clubs/club/gerer/membres/{membership}/": {"act": "organiser"},
    "/clubs/club/gerer/reglages/": NAME | {"act": "save", "description": "Quelques mots."},
    "/clubs/club/gerer/jeux/{title}/": NAME | {"act": "save"},
    "/clubs/club/gerer/fusions/": {"change": "{merge}"},
    "/clubs/club/gerer/import/": {"file": lambda: SimpleUploadedFile("parties.csv", RESULTS_FILE)},
    "/clubs/club/gerer/ligues/nouvelle/": NAME,
    "/clubs/club/gerer/ligues/{league}/": NAME,
    "/clubs/club/gerer/ligues/{league}/saison/": NAME,
    "/clubs/club/gerer/saisons/{season}/": NAME,
    # The admin
    "/admin/login/": SIGN_IN,
    "/admin/password_change/": PASSWORD_CHANGE,
    "/admin/cards/deck/": deleting("{deck}"),
    "/admin/cards/deck/add/": NAME | {"kind": "defi"},
    "/admin/cards/deck/{deck}/change/": NAME,
    "/admin/cards/deck/{club_deck}/change/": NAME,
    "/admin/cards/imagecard/add/": {
        "description": "Du rose.",
        "credit": "La troupe",
        "picture": lambda: SimpleUploadedFile("photo.jpg", photo("pink")),
    },
    "/admin/cards/deficard/add/": CARD,
    "/admin/cards/surprisecard/add/": CARD | {"effect": "relancer"},
    "/admin/cards/imagecard/": deleting("{image_card}"),
    "/admin/cards/deficard/": deleting("{card}"),
    "/admin/cards/surprisecard/": deleting("{surprise_card}"),
    "/admin/cards/imagecard/{image_card}/change/": {"description": "Du rose.", "credit": "La troupe"},
    "/admin/cards/deficard/{card}/change/": CARD,
    "/admin/cards/deficard/{club_card}/change/": CARD,
    "/admin/cards/surprisecard/{surprise_card}/change/": CARD | {"effect": "relancer"},
    "/admin/cards/proposal/": {"action": "decline", "_selected_action": "{proposal}"},
    "/admin/cards/proposal/{proposal}/change/": CARD | {"deck": "{deck}"},
    "/admin/cards/change/": deleting("{change}"),
    "/admin/cards/change/{change}/change/": {},
    "/admin/cards/change/{club_change}/change/": {},
    "/admin/cards/board/add/": NAME | {"_save": ""},
    "/admin/cards/board/{board}/change/": NAME | {"_save": ""},
    "/admin/buildings/building/": deleting("{building}"),
    "/admin/buildings/building/add/": BUILDING,
    "/admin/buildings/building/{building}/change/": NAME,
    "/admin/buildings/building/{club_building}/change/": NAME,
    "/admin/buildings/category/": deleting("{category}"),
    "/admin/buildings/category/add/": NAME | FIVE_CARDS,
    "/admin/buildings/category/{category}/change/": NAME,
    "/admin/buildings/category/{club_category}/change/": NAME,
    "/admin/tiles/landtile/": deleting("{tile}"),
    "/admin/tiles/landtile/add/": {},
    "/admin/tiles/landtile/{tile}/change/": {"in_play": ""},
    "/admin/accounts/user/": deleting("{user}"),
    "/admin/accounts/user/add/": NEW_ACCOUNT,
    "/admin/accounts/user/{user}/change/": {"is_superuser": "on"},
    "/admin/accounts/user/{user}/password/": NEW_ACCOUNT,
    "/admin/auth/group/": deleting("{group}"),
    "/admin/auth/group/add/": NAME,
    "/admin/auth/group/{group}/change/": NAME,
    "/admin/clubs/club/": deleting("{club_id}"),
    "/admin/clubs/club/add/": NAME | {"slug": "autre"},
    "/admin/clubs/club/{club_id}/change/": NAME,
    "/admin/clubs/policy/{policy}/change/": {},
    "/admin/games/game/": deleting("{game}"),
    "/admin/scoring/sheet/": deleting("{sheet_id}"),
    "/admin/livre_dor/entry/": {"action": "hide", "_selected_action": "{public_text_id}"},
    "/admin/livre_dor/entry/{public_text_id}/change/": {"entry": "{public_text_id}", "act": "hide"},
    "/admin/livre_dor/entry/{club_text_id}/change/": {"entry": "{club_text_id}", "act": "hide"},
    "/admin/livre_dor/queuedentry/": APPROVAL,
    "/admin/livre_dor/queuedentry/{queued_text_id}/change/": APPROVAL,
}
POSTS |= {line.address: CONFIRMED for line in LINES if line.address.endswith("/delete/")}
