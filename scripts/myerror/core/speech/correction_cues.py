"""The phrases that mark a correction, written as own_prose.plain_words gives them.

One phrase a line. `a|b` is either word, `-ing` any word with that ending, `!a|b` any other word, `*` up to five words
of the same clause, and `,` the edge of a clause. In front, `^` is the start of a clause and `^^` of the prompt.
"""

# Enough alone: the user says that Claude did wrong, or that they said otherwise.
BLAME = """
you forgot|missed|broke|broken|ignored|misunderstood|misread|overlooked|overwrote|messed|screwed|ruined|wiped|lied
^ you deleted|skipped|hardcoded|hard-coded|dropped|hallucinated|invented|forgotten|reverted|removed|clobbered
^ you left|duplicated
^ you didnt|havent|never|werent|failed !have|know|get|seen|answer
^ you didnt have to
^ you shouldnt|mustnt !need|have|see|get
^ you should be -ing
^ you cant|dont assume|guess|listen
you still didnt|havent|forgot
you keep|kept -ing
^ youre still -ing !great|well|fine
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
i told you
i asked you to|not|for|twice
^ i said|meant !to|yes|that|id|i|ill|hi|earlier
^ i asked for
^ i wanted * , you
^ we agreed|said|decided
^ we dont|never use|do * , use
^ we dont|never * here ,
^^ wait|actually , we dont|never
^^ this is not a|an * , its
^ i said|meant to use|keep|leave|put|only|not
^ i wanted * , not
^ i only asked|wanted
i didnt|never ask|asked|tell|told|say|said|want|mean you|for|that|this|to
not what|how|where i|we asked|wanted|meant|said|want|need|agreed|do|discussed|requested
not the * i asked|wanted|meant
^ as|like i said|told|asked
for the second|third|last|fourth|hundredth time ,
^ thats|this|youre|still wrong|incorrect|backwards
^ this|that|thats is|was|still|all wrong|incorrect|backwards !in|on
^ this|that|thats is|was|still|all wrong|incorrect|backwards ,
^^ thats outdated|deprecated|overkill|unnecessary|false|overengineered|over-engineered|worse
^^ thats the old|deprecated|opposite
^^ thats|this too|way|is * complicated|complex|verbose ,
^ thats not right|correct|it|true|how|what|where|our
^ thats not the !problem|point|priority|end
^ this is not right|correct|it|what|how
^ thats|its the wrong
^ this is the wrong
^ that|this didnt work|fix|help|solve
^ that doesnt answer|fix|help|solve|work
^^ we use * here ,
^ that broke|breaks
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
^ put|change|roll it|that|them back
^^ use|run * not !only|yet
^^ use|run * , not|never !only|yet
^^ remember|again , * dont|never|not|no
voce esqueceu|quebrou|apagou|errou|ignorou|deletou|removeu|estragou|sobrescreveu
voce nao rodou|fez|entendeu|deveria|devia|seguiu|leu|executou|atualizou|testou
^ esqueceu|esqueceste de|do|da|o|a
te|lhe|eu disse|falei|pedi|avisei que|para|pra|,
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
^ no es|era eso|asi
^ eso|esto no es correcto|cierto|verdad|asi
^ me referia
^ no te pedi
tu|vous as|avez oublie|casse|supprime|efface|ecrase|ignore|tort|mal
tu|vous as|avez encore|tout oublie|casse|supprime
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
ich habe|hab|hatte dir * gesagt
ich habe|hab|hatte gesagt
ich meinte|sagte
^ das ist|war falsch
^ das stimmt nicht
^ das ist nicht richtig|korrekt
nicht * , was ich * wollte|meinte|gesagt|verlangt
das habe|hab|wollte|war ich * nicht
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
^ non e cosi ,
^ non dovevi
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
^ keine|kein * schreiben|hinzufugen|einfugen|anlegen
^ no|nunca uses|utilices|toques|cambies|edites|hagas|ejecutes|anadas|agregues|pongas|borres|modifiques|crees
^ nutilise|nutilisez|najoute|nedite|nexecute|necris pas|jamais|plus
^ ne touche|modifie|fais|mets|lance|change|supprime|pousse|commite pas|jamais|plus
^ benutze|benutz|verwende|nimm|nutze|andere|mach|fass * nicht|nie|niemals|kein|keine
^ nicht|nie|niemals|kein|keine * verwenden|benutzen|andern|anfassen|pushen|nutzen
^ non|mai usare|toccare|modificare|fare|aggiungere|mettere|cambiare|eseguire|cancellare
"""
