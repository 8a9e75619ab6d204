"""What each word of a lesson is worth as evidence of its topic."""

from __future__ import annotations

from myerror.core.recall.words import FULL_WEIGHT, names, number, stem, word_numbers

# These turn up in any request.
VAGUE = """add bad best better big bug call case change check code come correct create different easy end exist find
fine first fix go good great help idea issue keep last later leave little look lot mean new next nice old part place
problem project put ready real right run say see show simple small start stuff take tell three time today tomorrow try
turn update work wrong yesterday src lib py js ts tsx jsx md txt rs www http https adicionar anadir agregar ajouter
aggiungere aggiungi hinzufugen hinzu fuge corrigir corrija corregir corrige corriger correggi criar crie crear crea
creer cree erstellen novo nova nuevo nouveau nouvelle neu neue nuovo codigo codice projeto proyecto projet projekt
progetto problema probleme mudar alterar cambiar cambia changer andern atualizar actualizar aggiornare aktualisieren
executar rodar ejecutar lancer ausfuhren fuhre eseguire esegui bom bien bon gut bene"""

# Two of these in a title are a topic; one is a coincidence.
EVERYDAY = """accept access account action active address admin allow answer api app appear application apply approach
area argument ask assume author automatic available avoid background base basic begin behavior behaviour block blue body
book bottom bound box break bring build bump business button card carry catch cause center chat choose class clean clear
click client close collect color colour column command comment common company compare complete component compute
condition config confirm consider constant contain content context continue control convert copy count country cover
current custom customer cut dark data day decide default define delete depend describe description design detail dev
develop diagram direct directory disable display document documentation double draft draw drop early edit editor element
empty enable engine english ensure enter entire entry error event exact example execute expect explain explicit extra
fail failure false fast feature feel field figure file fill final finish flag flow folder follow footer force forget
form format forward free fresh front full function general green group guide half hand handle handler happen hard head
header helper hide high history hit hold home hour human icon id ignore image implement important improve include info
information initial inline input inside install instance interface item job key kind label land language large late
latest launch layout lead learn left length less lesson level library light limit line link list live load local
location logic logo long lose low main manage manager manual mark match matter meet member menu message method middle
mind minor minute miss mistake mode model modify module month morning move multiple name near normal note notice number
object open operation option order original output outside overview page pair panel paragraph parameter parent pass past
path pattern people person pick picture piece plain plan play point position possible post prefer prepare present pretty
prevent previous print private process product program proper property provide public purpose question quick raise
random range raw reach read readme reason receive recent record red reduce refactor reference relate remain remember
remove rename repeat replace reply report repository request require resource response rest result return review rewrite
root round row rule safe sample save screen script search second section select send sentence separate server service
set setting setup share short side sign single site size skip slow sort source space special specific speed split stand
standard state statement status stay step stop store story string structure style subject success suggest summary
summarise support switch system tab table talk target task team term test text theme title toggle tool top total touch
track true type typo understand unit unknown user valid value variable verify version view wait walk warn watch web
website week welcome white whole wide window word world wrap write year arquivo archivo fichier datei pagina seite teste
testar prueba erro erreur fehler errore funcao funcion fonction funktion funzione usuario utilisateur benutzer utente
nome nombre nom linha linea ligne zeile riga lista liste dados datos donnees daten dati valor valeur wert valore texto
texte testo botao boton bouton pulsante pasta carpeta dossier ordner cartella versao versione modulo modul classe clase
klasse escrever escreva escribir escribe ecrire ecris schreiben schreib scrivere scrivi abrir abra abre ouvrir ouvre
offnen aprire apri ler leer lire lesen leggere instalar installare installieren remover eliminar supprimer entfernen
rimuovere mover renomear renombrar renommer umbenennen rinomina comando commande befehl falha falla echec mensagem
mensaje nachricht messaggio titulo titre titel titolo modo resumo resumen resume"""

# A small store cannot show which words are common, so that much is known beforehand.
_WORTH = {number(stem(word)): share for words, share in ((EVERYDAY, 0.45), (VAGUE, 0.25)) for word in words.split()}
_RULE = 0.7
_NAME_IN_A_RULE = 0.9  # A rule that names Alembic is about Alembic, whatever its title says.
_CAUSE = 0.3
_LEAST_FOR_A_TAG = 0.6  # A tag was chosen to be matched, even if it is an everyday word.


def worth(word: int) -> float:
    """1 for a distinctive word, and less for one that is in every other prompt."""
    return _WORTH.get(word, 1.0)


def weigh(*, title: str, cause: str, rule: str, tags: str) -> dict[int, int]:
    """Each word's number, with its weight in the most telling field that has it."""
    weights: dict[int, int] = {}
    for text, share, least in (
        (title, 1.0, 0.0),
        (tags, 1.0, _LEAST_FOR_A_TAG),
        (" ".join(names(rule)), _NAME_IN_A_RULE, 0.0),
        (rule, _RULE, 0.0),
        (cause, _CAUSE, 0.0),
    ):
        for word in word_numbers(text):
            weight = round(FULL_WEIGHT * share * max(least, worth(word)))
            weights[word] = max(weight, weights.get(word, 0))
    return weights
