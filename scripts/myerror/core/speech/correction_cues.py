"""The phrases that mark a correction, written as own_prose.plain_words gives them.

One phrase a line. `a|b` is either word, `-ing` any word with that ending, `!a|b` any other word, `*` up to five words
of the same clause, and `,` the edge of a clause. In front, `^` is the start of a clause and `^^` of the prompt.
"""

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
