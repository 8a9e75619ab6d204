"""The phrases that mark a correction, written as own_prose.plain_words gives them.

One phrase a line. `a|b` is either word, `-ing` any word with that ending, `!a|b` any other word, `*` up to five words
of the same clause, and `,` the edge of a clause. In front, `^` is the start of a clause and `^^` of the prompt.
"""

from __future__ import annotations

# Enough alone: the user says that Claude did wrong, or that they said otherwise.
BLAME = """
you forgot|missed|broke|broken|ignored|misunderstood|misread|overlooked|overwrote|messed|screwed|ruined|wiped|lied
^ you deleted|skipped|hardcoded|hard-coded|dropped|hallucinated|invented|forgotten|reverted|removed|clobbered
^ you left|duplicated|introduced|mixed|confused|swapped|misspelled|omitted|neglected|assumed|lost
^ you didnt|havent|never|werent|failed !have|know|get|seen|answer
^ you didnt have to
^ you cant use|call|import|edit|commit|push|do|change|put * here|there|that|repo|project
^ you shouldnt|mustnt !need|have|see|get
^ you should be -ing
^ you cant|dont assume|guess|listen
you still didnt|havent|forgot
you keep|kept -ing
you always|constantly forget|miss|skip|ignore|break|do|leave
^ you only -ed|did|ran|wrote|got|read
^ youre still -ing !great|well|fine
you should|shouldnt have -ed|run|done|told|left|made|put|kept|written|read
you were|werent supposed|meant|told|asked|wrong|mistaken
youre not supposed|listening|following|allowed
youre wrong|mistaken|ignoring|overcomplicating|overthinking|overengineering|hallucinating|confusing|breaking|repeating
you|youre the wrong
you|youre !can|could|may|might|will|should|get|see|enter|type|pass * the wrong
you got|did it|that|this|them again
^ you -ed|got|did|put|wrote|set|read|the|it|them * wrong|backwards|inverted|reversed|incorrectly ,
^ you got|spelled|spelt * * wrong
you made * up ,
your * broke|breaks|introduced|caused
your * is|was|are wrong|incorrect|broken|inaccurate|off|outdated|false|misleading|buggy|incomplete|too
your * didnt|doesnt work|fix|help|compile
i told you !it|so|wrong
i told you ,
i asked you to|not|for|twice
^ i said|meant !to|hello|thanks|yes|that|id|i|ill|hi|earlier
^ i asked for !access|permission|feedback|approval|help|time
^ i wanted * , you
^ we agreed|said|decided !with
^ we dont|never use|do * , use
^ we dont|never * here ,
^^ we never use|do|commit|push|edit|write|mock
^^ use * , we dont|never
^ we moved|switched|migrated|stopped * , use
^^ wait|actually , we dont|never
^^ this is not a|an * , its
^ i said|meant to use|keep|leave|put|only|not
^ i wanted * , not
^ i only asked|wanted
i didnt|never ask|asked|tell|told|say|said|want|mean you|for|that|this
i didnt|never ask|say|said|want|mean to !bother|sound|be|interrupt|rush|disturb|confuse
^ i didnt say * , i said
not what|how|where i|we asked|wanted|meant|said|want|need|agreed|do|discussed|requested
not the * i asked|wanted|meant
^ as|like i said|told|asked
for the second|third|last|fourth|hundredth time ,
^ thats|this|youre|still wrong|incorrect|backwards
^ this|that|thats is|was|still|all wrong|incorrect|backwards !in|on
^ this|that|thats is|was|still|all wrong|incorrect|backwards ,
^^ thats outdated|deprecated|overkill|unnecessary|false|overengineered|over-engineered|worse
^^ thats the old|deprecated|opposite
^^ thats|this too|way|is * complicated|complex|verbose|much|long ,
^ this|that|thats * not the right|correct !time|moment
^ thats not right|correct|it|true|how|what|where|our
^ thats not the !problem|point|priority|end
^ this|that is|was not right|correct|it|what|how|true
^ thats not going|gonna * work|fix|help
^ that wont work|fix|help|compile
^ thats|its the wrong
^ this|that|those|these is|was|are|were the wrong
^ that|this didnt work|fix|help|solve
^^ it didnt work|help ,
^ that doesnt answer|fix|help|solve|work
^^ we use * here ,
^ that broke|breaks !nothing
^ that|this|it still doesnt|didnt work|compile|build|pass|help
^ this|that|thats|its * still broken|wrong|failing ,
^ this broke the|my|our|everything
^ that|this * edit|change|fix|refactor broke|breaks !nothing
^ that changed|did|fixed|solved nothing
^ that made * worse
^^ wrong|incorrect ,
^^ wrong * file|directory|dir|folder|branch|repo|function|one|place|approach|test|command|port|table|way|again ,
^^ wrong !password|passwords , !x
^^ not that|this|there|those|like|quite
^ stop|quit -ing !containers|services|processes|jobs|servers|spinner|indicator|screen
^ stop|quit -ing ,
^ revert|undo that|this|it|those ,
^ revert|undo that|this|those change|changes|edit|edits
^ revert|undo|rollback what|your
^ put|change|roll|switch|bring it|that|them back
^ put|bring the|my * back ,
^ restore|undo|revert * you deleted|removed|broke|overwrote|dropped
^^ use|run * not !only|yet
^^ use|run * , not|never !only|yet
^^ remember|again , * dont|never|not|no
^^ again , * go|goes|use|belong|belongs|must|always
i said|mentioned|explained that|this|so|it before|twice|,
^ i was talking|asking about|for
^ i was referring to
^^ i dont want a|an|any * , edit|use|keep|put|change|reuse
^ i didnt|never want the|a|an|any|it|them|those
than|opposite * i asked|wanted|said|requested|meant
we talked|went|been|spoke about|over|through this|that ,
second|third|fourth|fifth|last time you|youre
last time im|i saying|telling|asking|say|tell|ask
^ read * i said|wrote|asked
^ read|reread my * again
before|until you touched|broke|messed
^^ correction ,
^^ again , * , not
^ you overcomplicated|overengineered|over-engineered|overdid
^^ leave * alone ,
^ this|that|its|thats * worse ,|than|now
^ this|that * is|are made up ,
^^ same error|problem|failure|bug|result as|after|,
^^ still broken|failing|fails|crashes|wrong|red|crashing ,|after
^^ no|nope , i said|meant|wanted|asked
^ you cant disable|skip|ignore|delete|remove|hardcode|comment|invent the|a|that|it|out
^ youre making * up
^ you -ed a different
^^ thats a different file|function|branch|class|table|endpoint|test|command|module|method|package
what you did|wrote|changed|added broke|breaks|doesnt|didnt
^ your code|solution|fix|change|patch|script|version|function|query|test throws|ignores|crashes|fails|misses|leaks|hangs
^ it|that|this should have been
the way i described|asked|said|told
^ that|those|these|this * werent|not requested
^^ the right|correct command|path|file|name|port|branch|url|flag|directory|folder|way is
^^ i wanted it|them|this|that !to
^ you should use|run * , not
^^ its|thats not !that|a|an|working|clear|urgent|bad|you|your|ideal , its|thats !fine|ok|okay|me
^ i expected you to
dont|doesnt|didnt * what i asked|requested|said|wanted
^^ you -ed|overwrote|rewrote my|our !mind|day|question|problem|bug|issue|life
^^ youre using|editing|changing|calling * old|deprecated|outdated|production
^ youre about to delete|drop|overwrite|break|wipe
^^ that|those !one doesnt|dont exist ,|in|here
^^ the * is called|named|spelled * , you
^^ the * one , not
^^ its !not|a|an|somewhere|all in this|our repo|project|codebase ,
like i asked|told ,|you
"""

# Questions in form only.
REPROACH = """
^ why did|would you push|delete|remove|touch|commit|overwrite|ignore|skip|revert|drop|disable|hardcode
^ why did|would you change|edit|modify|rename|rewrite|add|create|install|move|run|merge|force|force-push|break|do
^ why * earth|hell|heck did|would|are you
^ what made you think
^ why didnt|havent you
^ why do|did you keep|not
^ why are you still|ignoring|editing|touching|changing|deleting|removing|rewriting|adding|pushing|not
^ didnt i tell|say|ask
^ did i ask|tell|say you|for|to
how many times * i
^ who told|asked you
^ can|could|would|will you stop|quit -ing
por que|porque voce apagou|removeu|mudou|alterou|deletou|fez
^ por que borraste|eliminaste|cambiaste|hiciste|tocaste|agregaste|anadiste|quitaste|modificaste|subiste
^ por que has borrado|eliminado|cambiado|hecho|tocado|anadido|quitado
^ pourquoi tu|as-tu|tas * supprime|modifie|change|pousse|ajoute|touche|efface|fait
^ warum|wieso hast du * geloscht|geandert|entfernt|gepusht|hinzugefugt|committet|angefasst
^ perche hai cancellato|rimosso|modificato|cambiato|eliminato|aggiunto|fatto|toccato
quantas|cuantas|quante vezes|veces|volte * dizer|falar|decir|decirte|dirti|dirtelo|repetir
"""

# A ban that opens a prompt answers what Claude just did. Later in a prompt it is only a condition of the task.
BAN = """
^ dont|never use|add|touch|edit|change|modify|mock|commit|push|force|force-push|put|write|call|run|do|hardcode|hard-code
^ dont|never delete|remove|create|rename|import|install|skip|ignore|disable|guess|assume|invent|make|include|mention
^ dont|never rewrite|refactor|reformat|wrap|catch|swallow|log|print|store|amend|rebase|merge|deploy|bump|leave|cast
^ dont|never duplicate|copy|move|suppress|silence|bypass|overwrite|apologize|repeat|inline|nest|rely|mix|mutate|pin
^ dont|never comment|generate|replace|return|throw|pass|set|send|expose|hide|split|squash|stage|drop|try|keep|say|ask
^ dont|never prefix|name|abbreviate|format|upgrade|update|downgrade|reorder|restart|kill|reset|revert|open|read|publish
^ dont|never introduce|define|declare|export|extend|patch|stub|fake|hack|convert|switch|explain|summarize|summarise|go
^ nao|nunca use|usa|utilize|mexa|mexe|altere|edite|faca|rode|adicione|coloque|crie|toque|apague|commite
^ keine|kein * schreiben|hinzufugen|einfugen|anlegen
^ keine|kein !fehler|fragen|probleme|problem|warnungen mehr ,
^ no|nunca uses|utilices|toques|cambies|edites|hagas|ejecutes|anadas|agregues|pongas|borres|modifiques|crees
^ nutilise|nutilisez|najoute|nedite|nexecute|necris pas|jamais|plus
^ ne touche|modifie|fais|mets|lance|change|supprime|pousse|commite pas|jamais|plus
^ benutze|benutz|verwende|nimm|nutze|andere|mach|fass * nicht|nie|niemals|kein|keine
^ nicht|nie|niemals|kein|keine * verwenden|benutzen|andern|anfassen|pushen|nutzen
^ non|mai usare|toccare|modificare|fare|aggiungere|mettere|cambiare|eseguire|cancellare
"""


# These count only in the pairs that corrections.py lists.
REFUSAL = """
^^ no|nope|nah|nao|non|nein|nee|noo|nooo ,
^^ no|nope no|dont|thats|not|its|use|the|you|i|we
^^ stop|ugh|argh|wtf|seriously|revert|undo ,
"""
# A "no" with a whole statement after it.
REBUTTAL = """
^^ no|nope|nah|nao|non|nein , !i|you|we|je|ich|eu|yo|no|never|same|none !and !and
^^ no|nope|nah|nao|non|nein , we !can|dont|havent|didnt|are|will|could !and
"""
POINTING = """
^^ thats the|a|an|my|our !plan|idea|spirit|one|good|great|nice|fair
"""
SECOND_THOUGHT = """
^^ actually|wait|careful|eigentlich|veramente|attends|espera|aspetta
^^ hold|hang on
^^ na|en|in verdade|realidad|fait|realta
"""
DEED = """
^ you|youre -ed|-ing|ran|put|wrote|left|made|did|took|rewrote|said|still|always
^ your !plan|idea|call|choice|turn
your fix|change|changes|edit|edits|patch|code|version|solution|commit|refactor|last|rewrite|refactoring|update
^ why did|are|would|do you
you wrote|added|edited|changed|made|gave|used|created|picked|suggested|generated
you called|cited|chose|put|ran|touched|linked
after|since what you did
^ has -ado|-ido
^ voce|du -ou|-eu|-iu|hast
^ tu as
^ hai -ato|-ito|-uto|messo|fatto
usaste|cambiaste|pusiste|hiciste|agregaste|editaste|modificaste
tu|sua|seu|tua|tuo cambio|arreglo|mudanca|alteracao|correcao|modifica|correzione|fix|commit
ton|ta|deine|deiner|dein|deinem modification|changement|correctif|correction|anderung|fix|commit
"""
FAULT = """
wrong|incorrect|errado|errada|equivocado|mal|faux|mauvais|falsch|falsche|sbagliato|sbagliata
still fails|failing|broken|crashes|doesnt|not|errors|throws|there|red
again|novamente ,
wieder
sigue|continua fallando|falhando
doesnt|dont work|compile|exist|test|match|handle|pass|run|do
is|are not used|needed|valid|right|correct|working
is the old
fails|failed|slower ,
is generated|misleading|deprecated|outdated|broken|unnecessary|useless
de|otra|di novo|nuevo|vez|nuovo
without asking|running|checking|permission|testing|telling
, but i|it|its|the|we|they|there|thats|this
too many|much|complicated|complex|verbose
that|it shouldnt
broke|broken|breaks|crashes|hangs|hang|quebrou|rompio|roto|casse|kaputt|rotto
nothing works|compiles|runs|builds|loads|renders
is|are gone|missing|failing|empty|red
now fails|fail|throws|errors
the old|deprecated|outdated api|syntax|version|endpoint|way|name
, we|i need|needed|wanted !to|a|an|the|more|some|it|them|you
ne marche|fonctionne|compile * pas|plus
nao|no|non funciona|compila|funziona
funktioniert * nicht
"""
CONTRAST = """
, never !mind|seen|heard|-ed ,
, not !only|yet|sure|now|urgent|a|bad|that|too|really|necessarily|all|every|much
, nao|pas|nicht !besoin|sei|precisa|tem|de|schlecht|a|urgent
,|y no !problem|worries|rush|need|thanks|hurry|se|hay|pasa|te|more|idea|-ions|-ges|-ors|-sues|hace|importa * ,
,|e non !ce|so|serve * ,
"""
ALTERNATIVE = """
instead|statt|anstatt|invece|sondern|plutot
rather than
em|en|au vez|lugar|lieu
the other one|file|way|function|branch|folder|directory
"""
ORDER = """
^ try again with|using|without
^ use|usa|utilise|nimm|benutze|verwende|put|only|not|move|call|run|import|edit|change|make|return|revert|remove
^ do it in|with|without
^ keep|leave !it|going|that|them|as
^ i want|wanted|need|needed|meant !to|nothing
^ il faut
^ tem|tiene|hay que
^ usalo|mets|metti|pon|coloca|coloque|schreib
it|that|they should|must|needs|belongs|goes
"""
FACT = """
^ its|thats|were|cest !fine|ok|okay|all|good|great|enough|perfect|bon|not|done|working|a|an|fixed|still|new
^ it|they lives|live|goes|go|belongs|belong|should|needs
^ we dont have
^ we|this|our * use|uses|dont|never|moved|switched|migrated|deploy|keep
^ the|our * is|are|lives|live|goes|go|belongs|runs !fine|ok|okay|good|correct|right|enough|slow
^ aqui|ici|hier|qui|nos|on|wir|noi * usa|usamos|utilise|nutzen|verwenden|benutzen|usiamo
^ usamos|usiamo
^ o|a|el|la|le|il|der|die|das * e|es|esta|est|ist|fica|liegt !bien|bom|ok|gut|bon
"""
ABSENCE = """
doesnt exist
theres|is no * here
is not installed|available here|,
is not the right * here
is not on|in * path
nao|no|non existe|esiste|usamos|usiamo
nexiste pas
gibt es * nicht
doesnt|wont work * here|machine|repo|project|mac|macos
^ we dont have * , use
^ its * here , theres|there * no
"""
STANDING = """
^ always|sempre|siempre|toujours|immer
from now on
next time
in this repo|project|codebase|repository
"""

# Clauses that hold a cue's words and correct nothing.
CALM = """
^ thats|its|this|is * fine|ok|okay|all|good|great|enough|perfect|everything ,
^ no problem|worries|need|thanks|rush|idea
^ no|nope , i|you dont|havent|didnt|can|think
^ thanks|thank|obrigado|gracias|merci|danke|grazie
not your fault
my bad|mistake|fault
^ not yet|now|today|sure|really|needed|necessary
^ pas|non|noch|ainda|todavia|aun encore|ancora|nicht|nao|no ,
^ not that|this|quite i|it|sure|urgent|important|time
^ you didnt|missed|forgot|broke break|miss|nothing
^ you missed a great|good|fun|nice
^ not a bug|problem|big|priority|blocker
^ you didnt do anything
^ dont repeat yourself
nothing wrong|broke
^ du hast nichts
^ dont use|write more|over
"""
# With one of these, a "no" answers a question.
ANSWER = """
fine|ok|okay|enough|everything|good|great|perfect|alright|thanks|thank|either|whichever|later|yet|nothing|works|working
go ahead|on
carry|move|keep on|going
^ lets|continue|proceed|skip|thats
^ go|ship|merge|do for|it ,|it
necessary|needed|problem|worries|rush|idea|questions|preference|problema|probleme
leave|keep it|that|them ,|as|for|like|that
leave|keep as
^ its a|an
first time
pode|puedes|peux|kannst|puoi|bien|bem|bon|bene|gut|passt|basta|obrigado|gracias|merci|danke|grazie|besoin|falta|precisa
noch|encore|ancora|ainda|todavia|aun
continua|sigue|weiter|vamos|todo|tudo|tout|alles|tutto|nada|rien|niente|nichts
"""
# With one of these in a sentence, what Claude did is only being mentioned.
PRAISE = """
^ great|good|nice|perfect|thanks|excellent|awesome ,
is|are|was|looks|look|sounds great|good|nice|perfect|fine|right
you fixed|solved|nailed|mentioned
your * works|worked|pass|passes ,
earlier|curious|curiosity
"""
# A ban with one of these is about timing.
FOR_NOW = """
yet|anything|ainda|todavia|ancora|noch|encore|nada|rien|niente|nichts|until|today
for now
por enquanto|ahora
"""
# After one of these, the rest of the clause is supposed; after one of those, the rest of the sentence is another's.
SUPPOSING = "if whether when unless case sure maybe suppose once before until se si wenn falls ob caso quando cuando"
REPORTING = """says say saying reads prints shows displays wrote writes message translate replied complains complained
commented reply tooltip toast diz dice dit sagt traduza traduce traduis ubersetze traduci"""


TRANSLATED_BLAME = """
voce esqueceu|quebrou|apagou|errou|ignorou|deletou|removeu|estragou|sobrescreveu
voce nao rodou|fez|entendeu|deveria|devia|seguiu|leu|executou|atualizou|testou
^ esqueceu|esqueceste de|do|da|o|a
te|lhe|eu disse|falei|pedi|avisei que|para|pra|,
^ eu disse|falei !que|isso|a|ao|sim
^ falei|disse|pedi|avisei que|para|pra|so|apenas
^ eu pedi so|apenas|um|uma|o|a
^ nao pedi
eu nao pedi
^ nao era pra|para
^ era pra|para -ar|-er|-ir
nao foi|e|era isso|isto|assim|esse|essa
nao foi|e|era o que * pedi|queria|quis
^ isso|isto esta|ta errado|incorreto
^ isso|isto nao esta|ta|e certo|correto
^ esta|ta errado|mal ,
^ arquivo|pasta|diretorio|branch|archivo|carpeta|directorio|rama errado|errada|equivocado|equivocada ,
^ pare|para|deja de -ar|-er|-ir
^ desfaca|desfaz|reverta|deshaz|revierte isso|eso|lo ,
^ isso|eso nao|no funcionou|funciono|resolveu
quis|quise dizer|decir
te lo dije|pedi|repito|adverti
^ dije|pedi !que|si|al
te dije|pedi|equivocaste|olvidaste|saltaste
te he|has dicho|pedido|equivocado|olvidado
^ olvidaste|rompiste|borraste|eliminaste|ignoraste
^ has roto|borrado|olvidado|eliminado
^ no has -ado|-ido|hecho|puesto
^ no -aste|-iste
^ asi no ,
se te olvido
^ eso|esto esta|es mal|incorrecto
no es|era lo que * pedi|queria|dije|pedido
^ no es|era eso|asi|ese|esa
^ eso|esto no es correcto|cierto|verdad|asi
^ me referia
^ no te pedi
tu|vous as|avez oublie|casse|supprime|efface|ecrase|ignore|tort|mal
tu|vous as|avez encore|tout oublie|casse|supprime|modifie|change|utilise|ajoute|mis
tas oublie|casse|supprime
tu|vous tes|te|vous trompe|trompes|trompez
tu nas pas !besoin|a
je ne tai pas|jamais dit|demande
je nai pas demande
tai|ai dit|demande de|que|dutiliser|,
je tai|tavais dit|demande
pas ce que jai|je|javais
^ cest faux|incorrect
^ cest pas le|la bon|bonne
^ cest|nest pas ca|correct ,
^ ce nest pas ca|correct
^ ce nest pas le|la|comme bon|bonne|ca
^ mauvais|mauvaise fichier|dossier|branche|repertoire
^ arrete|arretez de|dajouter|dutiliser|decrire
^ annule ca|tes|ta
^ ca na pas marche|fonctionne
je voulais dire
du hast * vergessen|kaputt|kaputtgemacht|geloscht|ubersehen|ignoriert|uberschrieben|missverstanden
du hast * falsch|falsche|falschen
^ du hast * nicht !nur|viel|mehr|zufallig
ich habe|hab|hatte dir * gesagt
ich habe|hab|hatte gesagt
ich meinte|sagte
^ das ist|war falsch
^ das stimmt nicht
^ das ist nicht richtig|korrekt
nicht * , was ich * wollte|meinte|gesagt|verlangt
das habe|hab|hatte|wollte|war ich * nicht
so war das nicht
^ das war nicht gefragt|gemeint|verlangt
^ du sollst|solltest * nicht|keine|kein
^ falsche|falscher|falsches datei|ordner|verzeichnis|branch
^ hor|hore auf ,|zu|mit|damit
^ mach das * ruckgangig
^ das hat nicht funktioniert|geklappt|geholfen
hai sbagliato|dimenticato|rotto|cancellato|ignorato|frainteso|sovrascritto
ti sei dimenticato|sbagliato|scordato
ti ho|avevo detto|chiesto
^ non hai -ato|-ito|-uto|fatto|letto
non e|era quello|cio|questo che * chiesto|volevo|intendevo|detto
^ e sbagliato ,
^ non e cosi|corretto|giusto|vero|questo|quello ,
^ e|era il|la|o|a * sbagliato|sbagliata|errado|errada ,
^ es|era el|la * equivocado|equivocada|incorrecto ,
^ cest le|la mauvais|mauvaise
^ non dovevi
^ questo|cosi e sbagliato
^ file|cartella|branch sbagliato|sbagliata
^ smetti|smettila di
^ intendevo
^ annulla * modifica|modifiche
^ non ha funzionato
^ essa|esse|ese|esa nao|no e|es|era o|a|el|la
^ isso|eso quebrou|rompio|estragou|piorou
^ ca|cela a casse
^ jai dit|demande !a|au|que|oui|aux
^ ho detto|chiesto !a|al|che|ai|si
^ das hat * kaputt
^ lass * in ruhe
^^ errado|incorreto|incorrecto|faux|falsch|sbagliato ,
^ das ist|war der|die|das falsche
^ du solltest nur
habe|hab ich * gesagt ,
^ das funktioniert|geht|klappt immer noch nicht
^^ ca ne marche|fonctionne toujours pas
^^ sigue|continua|ainda sin|sem|nao funcionar|funciona
^^ no|non , lautre|laltro|laltra
^^ nao , e !isso|so|tudo
"""
