"""Words that say nothing about a topic, unaccented. One that is a technical term in another language is left out."""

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
