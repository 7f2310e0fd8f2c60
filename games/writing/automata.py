"""What automata write. They cannot read a card, so their texts suit any."""

from games.tables.chance import Chance
from games.writing import automata_english

STREET_TEXTS = (
    "{street}, minuit dix. J’ai tout vu, mais j’avais promis de ne rien dire. Alors je l’écris.",
    "Avis aux habitants ({street}) : ce que vous voyez depuis mardi est parfaitement normal. Merci "
    "de ne pas le nourrir.",
    "Ma grand-mère disait : « Le jour où tu verras ça, rentre le linge. » {street}, ce matin, plus un drap ne séchait.",
    "{street}. C’était bien l’adresse. Mais sur l’annonce, il était écrit « calme et sans surprise ».",
    "Chère maman,\nJe suis bien arrivé. Ici ({street}), tout est comme sur la carte postale. C’est "
    "bien ce qui m’inquiète.",
    "{street} :\nune ombre a posé sa valise.\nOn l’attendait depuis cent ans.\nElle s’excuse du retard.",
    "Rapport du gardien. Lieu : {street}. Rien à signaler.\nP.-S. : je démissionne.",
    "— Tu vois ce que je vois ?\n— Non.\n— Moi non plus.\nEt l’on n’en parla plus jamais, {street}.",
    "Le plan indiquait : {street}. Le vent indiquait le contraire. J’ai suivi le vent, et je ne "
    "regrette que mon chapeau.",
    "Perdu, {street} : un rêve de taille moyenne, répondant au nom de Gaston. Si vous le voyez, ne vous réveillez pas.",
    "Chaque soir, {street}, le même miracle recommence. Les voisins ont signé une pétition : il fait trop de lumière.",
    "{street}, terminus. Tout le monde descend, même ceux qui n’existent pas.",
    "On raconte que tout a commencé par un éternuement, {street}. Personne n’a dit « à vos souhaits "
    "». Voilà le résultat.",
    "Pour la photo de classe, {street}, on avait demandé une tenue correcte. Chacun a compris à sa façon.",
    "J’ai sonné. {street}, personne ne répond avant la pleine lune. J’ai donc apporté des tartines.",
    "Météo, {street} : éclaircies le matin, prodiges l’après-midi. Prévoir une petite laine.",
)
OTHER_TEXTS = (
    "J’avais une idée magnifique. Elle est sortie acheter du pain, et je l’attends encore.",
    "Il était une fois une consigne. Elle vécut heureuse, car personne ne la respecta.",
    "Mon encre est timide :\nelle rougit sur la page\net puis ne dit rien.",
    "Ce texte a été mangé par un escargot. Il l’a trouvé un peu lent.",
    "Premier chapitre : tout va bien.\nDeuxième chapitre : une girafe.\nTroisième chapitre : on s’habitue.",
    "Je jure de dire la vérité, toute la vérité, dès que j’aurai fini d’inventer celle-ci.",
    "— Qui a laissé la mer ouverte ?\n— Pas moi, dit le phare, en regardant ailleurs. Puis ailleurs. Puis ailleurs.",
    "Recette : prendre trois minutes, les battre en neige, ajouter un souvenir. Servir avant que ça ne retombe.",
    "Le sablier et moi avons un accord : il ne me presse pas, et je ne lui parle pas de la plage.",
    "Échange point final, très peu servi, contre trois points de suspension…",
    "Ce matin, mon ombre est partie avant moi. Elle a laissé un mot : « Je prends de l’avance, tu "
    "me fais de la lumière. »",
    "Je ne suis qu’un automate, mais cette nuit j’ai rêvé d’une virgule. Depuis, je respire, un peu, partout.",
    "La réponse est dans le tiroir. Le tiroir est dans la commode. La commode a déménagé.",
    "Mesdames et messieurs, la chute de cette histoire est annoncée avec vingt minutes de retard.",
    "Un mot rare est entré par la fenêtre. J’ai voulu l’attraper ; il ne m’est resté qu’un accent circonflexe.",
    "Tout ceci est arrivé un trente-deux décembre. Vérifiez, si vous ne me croyez pas.",
)
TEXTS = {"fr": (STREET_TEXTS, OTHER_TEXTS), "en": (automata_english.STREET_TEXTS, automata_english.OTHER_TEXTS)}


def automaton_text(street: str, place: int, *, shuffles: Chance, language: str) -> str:
    """`shuffles` is the game's own chance: automata at different places do not write the same thing."""
    texts = TEXTS[language][0 if street else 1]
    return texts[shuffles.order("automata", len(texts))[place % len(texts)]].replace("{street}", street)
