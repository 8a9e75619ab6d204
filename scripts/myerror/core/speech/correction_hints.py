"""Phrases that hint at a correction, or speak against one. They are written as in correction_cues.py."""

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
