"""The phrases that mark a correction, written as own_prose.plain_words gives them.

One phrase a line. `a|b` is either word, `-ing` any word with that ending, `!a|b` any other word, `*` up to five words
of the same clause, and `,` the edge of a clause. In front, `^` is the start of a clause and `^^` of the prompt.
"""

# Enough alone: the user says that Claude did wrong, or that they said otherwise.
BLAME = """
you forgot|missed|broke|broken|ignored|misunderstood|misread|overlooked|overwrote|messed|screwed|ruined|wiped|lied
^ you deleted|skipped|hardcoded|hard-coded|dropped|hallucinated|invented|forgotten|reverted|removed|clobbered
^ you didnt|havent|never|werent|failed !need|have|know|get
you still didnt|havent|forgot
you keep|kept -ing
you should|shouldnt have -ed|run|done|told|left|made|put|kept|written|read
you were|werent supposed|meant|told|asked
youre not supposed|listening|following|allowed
youre wrong|mistaken|ignoring|overcomplicating|overthinking|overengineering|hallucinating|confusing|breaking
you|youre * the wrong
you got|did it|that|this|them wrong|backwards|again
you made * up ,
your * broke|breaks|introduced|caused
your * is|was|are wrong|incorrect|broken
your * didnt|doesnt work|fix|help|compile
i told|asked you
^ i said|meant !to|yes|that
^ i said|meant to use|keep|leave|put|only|not
^ i asked|wanted for|only * , not
^ i only asked|wanted
i didnt|never ask|asked|tell|told|say|said|want|mean you|for|that|this|to
not what|how|where i|we asked|wanted|meant|said|want|need|agreed|do|discussed|requested
not the * i asked|wanted|meant
^ as|like i said|told , dont|never|no|use
for the second|third|last|fourth|hundredth time ,
^ thats|this|youre|still wrong|incorrect|backwards
^ this|that|thats is|was|still|all wrong|incorrect|backwards
^ thats not right|correct|it|true|how|what|where|our
^ thats not the !problem|point|priority|end
^ this is not right|correct|it|what|how
^ thats|its the wrong
^ this is the wrong
^ that|this didnt work|fix|help|solve
^ that broke|breaks
^ that made * worse
^^ wrong|incorrect ,
^^ wrong * file|directory|dir|folder|branch|repo|function|one|place|approach|test|command|port|table|way|again ,
^^ wrong !password|passwords , !x
^^ not that|this|there|those|like|quite
^ stop|quit -ing !containers|services|processes|jobs|servers
^ stop|quit -ing ,
^ revert|undo that|this|it|those ,
^ revert|undo that|this|those change|changes|edit|edits
^ revert|undo|rollback what|your
^ put|change|roll it|that|them back
^^ use|run * not !only|yet
^^ use|run * , not|never !only|yet
voce esqueceu|quebrou|apagou|errou|ignorou|deletou|removeu|estragou|sobrescreveu
voce nao rodou|fez|entendeu|deveria|devia|seguiu|leu|executou|atualizou|testou
^ esqueceu|esqueceste de|do|da|o|a
te|lhe|eu disse|falei|pedi|avisei que|para|pra|,
^ falei|disse|pedi|avisei que|para|pra
nao foi|e|era isso|isto|assim|esse|essa
nao foi|e|era o que * pedi|queria|quis
^ isso|isto esta|ta errado|incorreto
^ esta|ta errado|mal ,
^ arquivo|pasta|diretorio|branch|archivo|carpeta|directorio|rama errado|errada|equivocado|equivocada ,
^ pare|para|deja de -ar|-er|-ir
^ desfaca|desfaz|reverta|deshaz|revierte isso|eso|lo ,
^ isso|eso nao|no funcionou|funciono|resolveu
quis|quise dizer|decir
te dije|pedi|equivocaste|olvidaste|saltaste
te he|has dicho|pedido|equivocado|olvidado
^ olvidaste|rompiste|borraste|eliminaste|ignoraste
^ has roto|borrado|olvidado|eliminado
se te olvido
^ eso|esto esta|es mal|incorrecto
no es|era lo que * pedi|queria|dije|pedido
^ no es|era eso|asi
^ me referia
^ no te pedi
tu|vous as|avez oublie|casse|supprime|efface|ecrase|ignore|tort|mal
tas oublie|casse|supprime
tu|vous tes|te|vous trompe|trompes|trompez
tu nas pas !besoin|a
tai|ai dit|demande de|que|dutiliser|,
je tai|tavais dit|demande
pas ce que jai|je|javais
^ cest faux|incorrect
^ cest|nest pas ca|correct ,
^ ce nest pas ca|correct|le|la
^ mauvais|mauvaise fichier|dossier|branche|repertoire
^ arrete|arretez de|dajouter|dutiliser|decrire
^ annule ca|tes|ta
^ ca na pas marche|fonctionne
je voulais dire
du hast * vergessen|kaputt|kaputtgemacht|geloscht|ubersehen|ignoriert|uberschrieben|missverstanden
du hast * falsch|falsche|falschen
ich habe|hab|hatte dir * gesagt
ich habe|hab|hatte gesagt
ich meinte|sagte
^ das ist|war falsch
^ das stimmt nicht
nicht * , was ich * wollte|meinte|gesagt|verlangt
das habe|hab|wollte|war ich * nicht
so war das nicht
^ falsche|falscher|falsches datei|ordner|verzeichnis|branch
^ hor|hore auf ,|zu|mit|damit
^ mach das * ruckgangig
^ das hat nicht funktioniert|geklappt|geholfen
hai sbagliato|dimenticato|rotto|cancellato|ignorato|frainteso|sovrascritto
ti sei dimenticato|sbagliato|scordato
ti ho|avevo detto|chiesto
^ non hai -ato|-ito|-uto|fatto|letto
non e quello|cio che * chiesto|volevo|intendevo|detto
^ e sbagliato ,
^ questo|cosi e sbagliato
^ file|cartella|branch sbagliato|sbagliata
^ smetti|smettila di
^ intendevo
^ annulla * modifica|modifiche
^ non ha funzionato
"""

# Questions in form only.
REPROACH = """
^ why did|would you push|delete|remove|touch|commit|overwrite|ignore|skip|revert|drop|disable|hardcode
^ why did|would you change|edit|modify|rename|rewrite
^ why didnt|havent you
^ why do|did you keep|not
^ why are you still|ignoring|editing|touching|changing|deleting|removing
^ didnt i tell|say|ask
^ did i ask|tell|say you|for|to
how many times * i
^ who told|asked you
^ can|could|would|will you stop|quit -ing
por que|porque voce apagou|removeu|mudou|alterou|deletou|fez
^ por que borraste|eliminaste|cambiaste|hiciste|tocaste
^ pourquoi tu|as-tu|tas * supprime|modifie|change|pousse
^ warum|wieso hast du * geloscht|geandert|entfernt|gepusht
^ perche hai cancellato|rimosso|modificato|cambiato|eliminato
quantas|cuantas|quante vezes|veces|volte * dizer|falar|decir|decirte|dirti|dirtelo|repetir
"""

# A ban that opens a prompt answers what Claude just did. Later in a prompt it is only a condition of the task.
BAN = """
^ dont|never use|add|touch|edit|change|modify|mock|commit|push|force|force-push|put|write|call|run|do|hardcode|hard-code
^ dont|never delete|remove|create|rename|import|install|skip|ignore|disable|guess|assume|invent|make|include|mention
^ dont|never rewrite|refactor|reformat|wrap|catch|swallow|log|print|store|amend|rebase|merge|deploy|bump|leave|cast
^ dont|never duplicate|copy|move|suppress|silence|bypass|overwrite|apologize|repeat|inline|nest|rely|mix|mutate|pin
^ dont|never comment|generate|replace|return|throw|pass|set|send|expose|hide|split|squash|stage|drop|try|keep|say|ask
^ nao|nunca use|usa|utilize|mexa|mexe|altere|edite|faca|rode|adicione|coloque|crie|toque|apague|commite
^ no|nunca uses|utilices|toques|cambies|edites|hagas|ejecutes|anadas|agregues|pongas|borres|modifiques|crees
^ nutilise|nutilisez|najoute|nedite|nexecute|necris pas|jamais|plus
^ ne touche|modifie|fais|mets|lance|change|supprime|pousse|commite pas|jamais|plus
^ benutze|benutz|verwende|nimm|nutze|andere|mach|fass * nicht|nie|niemals|kein|keine
^ nicht|nie|niemals|kein|keine * verwenden|benutzen|andern|anfassen|pushen|nutzen
^ non|mai usare|toccare|modificare|fare|aggiungere|mettere|cambiare|eseguire|cancellare
"""

# The rest count only in the pairs that corrections.py lists.
REFUSAL = """
^^ no|nope|nah|nao|non|nein|nee|noo|nooo ,
^^ no|nope no|dont|thats|not|its|use|the|you|i|we
^^ stop|ugh|argh|wtf|seriously|again ,
"""
SECOND_THOUGHT = """
^^ actually|wait|hmm|careful|eigentlich|veramente|attends|espera|aspetta
^^ hold|hang on
^^ na|en|in verdade|realidad|fait|realta
"""
DEED = """
^ you|youre -ed|-ing|ran|put|wrote|left|made|did|took|rewrote|said|still|always
your fix|change|changes|edit|edits|patch|code|version|solution|commit|refactor|last|regex|query|test|tests|answer
^ why did|are|would|do you
^ voce|du -ou|-eu|-iu|hast
^ tu as
^ hai -ato|-ito|-uto|messo|fatto
^ usaste|cambiaste|pusiste|hiciste|agregaste|editaste|modificaste
"""
FAULT = """
wrong|incorrect|errado|errada|equivocado|mal|faux|mauvais|falsch|falsche|sbagliato|sbagliata
still fails|failing|broken|crashes|doesnt|not|errors|throws|there|red
again|wieder|novamente ,
de|otra|di novo|nuevo|vez|nuovo
without asking|running|checking|permission|testing|telling
, but i|it|its|the|we|they|there|thats|this
too many|much|complicated|complex|verbose
that|it shouldnt
"""
CONTRAST = """
, not|nao|pas|nicht !only|yet|sure|now|urgent|a|bad|that|too|really|necessarily|sei|precisa
,|y no !problem|worries|rush|need|thanks|hurry|se|hay|pasa|te * ,
,|e non !ce|so|serve * ,
"""
ALTERNATIVE = """
instead|statt|anstatt|invece|sondern|plutot
rather than
em|en|au vez|lugar|lieu
the other one|file|way|function|branch|folder|directory
"""
ORDER = """
^ use|usa|utilise|nimm|benutze|verwende|put|only|not
it|that|they should|must|needs|belongs|goes
"""
FACT = """
^ its|thats|were|cest !fine|ok|okay|all|good|great|enough|perfect|bon|not|done
^ we|this|our * use|uses|dont|never
^ the|our * is|are|lives|live|goes|go|belongs|runs !fine|ok|okay|good|correct|right|enough
^ aqui|ici|hier|qui|nos|on|wir|noi * usamos|utilise|nutzen|verwenden|benutzen|usiamo
^ usamos|usiamo
^ o|a|el|la|le|il|der|die|das * e|es|esta|est|ist|fica|liegt !bien|bom|ok|gut|bon
"""
ABSENCE = """
doesnt exist
theres|is no * here
is not installed|available here
we dont|never use|do
nao|no|non existe|esiste|usamos|usiamo
nexiste pas
gibt es * nicht
"""
STANDING = """
^ always|sempre|siempre|toujours|immer
from now on
next time
in this repo|project|codebase|repository
"""

# Clauses that hold a cue's words and correct nothing.
CALM = """
^ thats|its|this|is * fine|ok|okay|all|good|great|enough|perfect ,
^ no problem|worries|need|thanks|rush|idea
^ thanks|thank|obrigado|gracias|merci|danke|grazie
not your fault
my bad|mistake|fault
^ not yet|now|today|sure|really|needed|necessary
^ not that|this|quite i|it|sure|urgent|important|time
^ you didnt|missed break|miss|nothing
"""
# A ban or a refusal with one of these is about timing.
FOR_NOW = """
yet|anything|ainda|todavia|ancora|noch|encore|nada|rien|niente|nichts|until|today
for now
por enquanto|ahora
"""
# After one of these, the rest of the clause is supposed; after one of those, the rest of the sentence is another's.
SUPPOSING = "if whether when unless case sure maybe suppose once before until se si wenn falls ob caso quando cuando"
REPORTING = """says say saying reads prints shows displays wrote writes message translate replied complains complained
commented reply tooltip toast diz dice dit sagt traduza traduce traduis ubersetze traduci"""
