"""Words that cannot name a topic: stop words, and words too common in talk about software."""

from __future__ import annotations

_ENGLISH = """about above actually after again against all almost already also although always am an and another any
anything are aren around as at back be because been before being below between both but by can cannot could couldn did
didn do does doesn doing don done dont down during each either else enough even ever every everything few for from get
gets getting give goes going gonna got had has hasn have haven having he hello her here hey hi him his how however if in
instead into is isn it its itself just know let lets like ll made make makes making many may maybe me might more most
much must my need needed needs never no none nor not nothing now of off ok okay on once one only onto or other others
our ours out over own per please pls quite rather re really same several shall she should shouldn since so some someone
something still such sure than thank thanks that the their them then there these they thing things think this those
though through to together too two under unless until up upon us use used uses using ve very via want wanted was wasn
way we well were what whatever when whenever where whether which while who whose why will with within without won would
wouldn yeah yes yet you your yours"""
_PORTUGUESE = """agora ainda antes ao aos aqui ate cada com como da das de dele depois dos ela ele eles em entao entre
era essa esse esta estao este eu faca favor fazer foi isso isto ja mais mas meu minha muito na nao nas nem nos nossa
nosso num numa nunca obrigado onde os ou para pela pelo pode por porque pra precisa qual quando que quero se sem sempre
ser seu sim sobre sua tambem tem ter toda todas todo todos tudo um uma usa usando usar vamos vez voce"""
_SPANISH = """ahora al algo asi aun cual cuando del desde despues donde el ella en es esa ese eso estan estas esto estos
fue gracias ha hace hacer hasta hay haz la las le les lo los mi mis muy necesito otra otro pero puede puedes quiero si
siempre sin son su sus tambien te tiene tu un una unas uno unos uses ya yo"""
_FRENCH = """ai alors apres au aussi aux avant avec ca ce cela ces cet cette chaque comme dans deja des donc du elle
encore est et etait etre faire fais fait faut ici il ils jamais je leur lieu ma merci mes moi mon ne non notre nous ont
oui par pas peut peux plait plus plutot pour pourquoi qu quand qui quoi sa sans ses sont sous stp sur ta tes ton
toujours tous tout toute toutes tres une utilise utiliser utilisez veux votre vous"""
_GERMAN = """aber alle alles als anstatt auch auf aus bei beim benutze benutzen bis bitte danke dann dass dein dem den
der dich die dies diese diesem diesen dieser dieses doch durch ein eine einem einen einer eines einmal er fur gibt habe
haben hast hat hier ich ihr im immer ist jede jeden jetzt kann kannst kein keine keinen mach machen mal man mein meine
mich mir mit muss nach nein nicht nie nimm noch nur ob oder ohne schon sehr sein sich sie sind soll sollte statt uber
und uns unter verwende verwenden vom von vor war warum weil wenn werden wie wieder wir wird wo wurde zu zum zur"""
_ITALIAN = """abbiamo adesso agli alla allo anche ancora che cosa cosi dai dal dalla degli dei della delle dello deve
devi di dopo dove ed fai fare favore gia gli grazie hai ho invece io mai mia mio molto nei nel nella nelle ogni perche
piu poi prima puoi quella quello questa questi questo senza sono sul sulla tra tutte tutti tutto usare voglio"""

STOP_WORDS = frozenset(f"{_ENGLISH} {_PORTUGUESE} {_SPANISH} {_FRENCH} {_GERMAN} {_ITALIAN}".split())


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
