"""BLAME of correction_cues.py in Portuguese, Spanish, French, German and Italian."""

BLAME = """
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
