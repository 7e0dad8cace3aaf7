"""The words of ordinary sentences, in English and French, by what they mean at the table.

In a list, `fouill-er` stands for every form of a French verb in -er, `search-ed` for those of a
regular English one, and `anneau-x` or `ring-s` for a noun and its plural. Elisions are written in
full: `je ai` for j'ai. Where a spelling is listed twice, the later meaning holds.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from advisor.cli.typed.sentences.meanings import Link, Word
from advisor.kalahen.rules.places import FOREST, GATES, NUMBERED, TOWER, VILLAGES
from advisor.reading.names import fold

_FILLERS = """le, la, les, un, une, des, du, ce, cet, cette, ces, ça, cela, ceci, celui, celle, ci,
    là, y, se, te, tu, toi, vous, ton, ta, tes, votre, mon, ma, mes, notre, nos, son, sa, ses, leur,
    lui, ne, que, qui, plus que, donc, alors, bon, bien, ben, bah, euh, eh, hé, oh, ah, hop, voilà,
    voici, allez, maintenant, aussi, déjà, juste, seulement, simplement, enfin, finalement, plutôt,
    tout de suite, de abord, directement, immédiatement, cette fois, fois, ici, sur place, place,
    dedans, dessus, intérieur, même, quand même, très, trop, vraiment, en fait, se il te plaît,
    se il vous plaît, stp, svp, merci, beaucoup, bonjour, bonsoir, salut, pardon, désolé-s, super,
    génial, hélas, zut, mince, aïe, malheureusement, bien sûr, mais, car, comme, veux, veut,
    voulons, voudrais, voudrait, aimerais, souhait-er, préfér-er, décid-er, tent-er, essaie,
    essay-er, peux, peut, pu, dois, doit, dû, faut, il faut, viens de, vient de, réussis, réussit,
    réussi, chance, guerrier-s, guerrière, joueur-s, joueuse, pion-s, figurine-s, adversaire-s,
    rival, ami-s, amie, case-s, rond-s, numéro, endroit, côté, voisin, proche, le plus proche,
    direction, à pied, normal, normalement, magique-s, couleur-s, valeur, type, face-s, caché-s,
    cachée-s, visible-s, dos, spécial, spéciaux, errant-s, petit-s, petite-s, grand-s, grande-s,
    gros, seule, premier, première, dernier, dernière, nouveau-x, nouvel, nouvelle-s, magicien,
    série-s, arme-s, bonus, paysage, terrain, Kalahen, choix, résultat, contenu, appel, proposition,
    collaboration, sans problème, à mon tour, à son tour, secrètement, puissant, the, an, this,
    that, these, those, it, its, my, our, his, her, him, their, them, your, you, some, any, so,
    well, now, also, too, already, just, only, simply, finally, instead, rather, first, last, here,
    up, out, off, down, away, over, inside, which, who, please, thanks, thank you, hello, hi, sorry,
    great, um, but, because, actually, really, time, will, would, shall, like, want-ed, wish,
    prefer, decid-ed, try, tries, tried, can, could, must, need-s, do, does, did, let, manag-ed,
    luck, warrior-s, player-s, pawn, piece, friend-s, opponent, space, square, spot, number, no.,
    nearest, closest, nearby, on foot, magical, colour-s, color-s, worth, value, hidden, special,
    wandering, small, big, new, magician, wizard, series, weapon-s, arms, result, contents, myself,
    herself, himself, left, offer, lorsque, quand, pendant, cependant, ainsi, toujours,
    supplémentaire-s, effectu-er, coup, action, final, finale, lettre, augment-er, près, devant,
    plateau, ensemble, maudit-s, maudite, deuxième, troisième, second, seconde, ème, besoin, bravo,
    ouah, chouette, dommage, tant pis, parfait, nickel, aujourd hui, présent, actuel, passage,
    pour le instant, pour le moment, restant-s, restante-s, préfère, compte, pense, crois, dis, dit,
    note, notez, envie, commenc-er, départ, début, fort, faible, nombre, sorte, dessous, risqu-er,
    peux bien, extra, nice, good, alas, ouch, damn, while, when, right now, today, think, guess,
    note, start-ed, begin, remaining, second, third, final, board, together, about, gonna, wanna,
    risk, plus proche, men-er, conduit, gris, grey, gray, brun-s, brown, lead-s, leading, anything,
    dernier coup, beau, belle, joli, jolie, bonne, mauvais, pauvre, méchant, terrible, précieux,
    fameux, propre, gentil, cher, chère, tiens, hein, du coup, par contre, en plus, en premier,
    pour commencer, pour finir, cette manche, manche, tranquille, vite, peu, un peu, là bas,
    juste à côté, plein, disponible-s, correspondant, nécessaire-s, requis, gratuit, gratuits,
    cadeau, banque, marchand, courage, ma part, quant, selon, simple, marqué-s, marquée-s, portant,
    dessin, symbole, sigle, main-s, succès, avec succès, required, needed, available, little, lucky,
    unlucky, bad, whole, straight, guy, man, marked, labelled, symbol, picture, hand, bank, free,
    round, successfully, kind, currently, itself, themselves, adjacent, next to, beside,
    neighbouring"""
_WORDS: Mapping[Word, str] = {
    Word.GO: """vais, va, vas, allons, vont, aller, allé-s, allée-s, irai, ira, march-er, déplac-er,
        déplacement, avanc-er, rends, rend, rendre, rendu, rendue, arriv-er, pars, part, partir,
        parti, partie, repars, repart, dirig-er, fil-er, boug-er, entr-er, travers-er, pénétr-er,
        mont-er, continu-er, emprunt-er, franchis, franchit, franchir, go, goes, went, gone, going,
        walk-ed, mov-ed, travel-ed, travelled, head-ed, arriv-ed, enter-ed, cross-ed, reach-ed,
        advanc-ed, accéd-er, force le passage, forcer le passage, poursuis, poursuit, cours, court,
        en route, cap, descends, proceed-ed, visit-ed, visit-er, step, steps, stepped, ride,
        rides""",
    Word.RETURN: "reviens, revient, revenir, revenu, revenue, retourn-er, retour, return-ed, back",
    Word.TELEPORT: "tp, téléport-er, télétransport-er, teleports, teleported, teleporting",
    Word.LEVITATE: "lévit-er, lévitation, survol-er, levitat-ed, fly, flies, flew",
    Word.PASS: """pass-er, saut-er, attend, attendre, pass-ed, skip, skips, skipped, je attends,
        i wait, waits, waited""",
    Word.STAY: "rest-er, repos-er, repos, stay-ed, rest-ed, stay put, stays put",
    Word.HEAL: """soign-er, soin-s, guéris, guérit, guérir, guéri, guérison, refais une santé,
        heal-ed, cure, refaire une santé, refait une santé""",
    Word.STOP: """arrêt-er, arrêt, halte, termin-er, finis, finit, finir, fini, fin, stopp-er,
        suffit, ce est tout, satisfait, stop, stops, stopped, halt-ed, stand, stick, end-ed,
        finish-ed, done, enough, that is all, passe la main, à toi, à vous, me en tiens, valid-er,
        content, contente, heureux, happy, satisfied""",
    Word.SEARCH: """fouill-er, cherch-er, ouvre, ouvrir, ouvert, explor-er, regard-er, search-ed,
        open-ed, look-ed, explor-ed, loot-ed, épreuve, tente ma chance, inspect-er,
        visite le coffre, check-ed, try my luck""",
    Word.TAKE: """prends, prend, prenons, prenez, prendre, prendrai, pris, prise-s, reprends,
        choisis, choisit, choisir, choisi, pioch-er, puis-er, ramass-er, empar-er, opt-er, take,
        takes, took, taken, taking, pick-ed, choose, chooses, chose, grab, grabs, grabbed, équip-er,
        sélectionn-er, empoche, saisis, select-ed""",
    Word.KEEP: "gard-er, conserv-er, keep, keeps, kept, keeping, hold",
    Word.REROLL: """relanc-er, rejet-er, rejette, rejou-er, reroll-ed, re roll, rethrow, roll again,
        throw again""",
    Word.USE: """utilis-er, dépens-er, emploie, employ-er, jou-er, paie, pay-er, sacrifi-er, sers,
        sert, engag-er, us-ed, spend, spends, spent, play-ed, pay, pays, paid, consomm-er, activ-er,
        cède, investis""",
    Word.BUY: """achet-er, achat-s, rachet-er, buy, buys, bought, buying, purchas-ed, procur-er,
        acquiers""",
    Word.DRINK: "bois, boit, boire, bu, bue, aval-er, drink, drinks, drank, drinking",
    Word.COUNTER: """contr-er, déjou-er, résist-er, counter-ed, resist-ed, against, dissip-er,
        neutralis-er, dispel""",
    Word.ATTACK: "attaqu-er, défi-er, provoqu-er, déclar-er, attack-ed, challeng-ed",
    Word.FIGHT: """combat-s, combattre, combattu, bats, bat, battre, affront-er, duel, défends,
        fight, fights, fought, fighting, battle, face the, faces the, defend""",
    Word.STEAL: """vol-er, dépouill-er, piqu-er, dérob-er, steal, steals, stole, stolen, rob, robs,
        robbed""",
    Word.LOSE: """perds, perd, perdre, perdu, perdue, subis, subit, subir, subi, rat-er, échou-er,
        coût-er, défaite, encaiss-er, lose, loses, lost, losing, fail-ed, suffer-ed, cost-s, échec,
        loss""",
    Word.WIN: "gagn-er, remport-er, win, wins, won",
    Word.GAIN: """reçois, reçoit, recevoir, reçu, récupér-er, regagn-er, touch-er, empoch-er,
        gain-s, ajout-er, rapport-er, earn-ed, gained, receiv-ed, recover-ed, regain-ed, collect-ed,
        add""",
    Word.BEAT: """battu, battue, vaincu, vaincue, vaincre, tu-er, beat, beats, beaten, defeat-ed,
        kill-ed, slew, vaincs, vainc, terrass-er""",
    Word.DIE: """mort, morte, meurs, meurt, élimin-er, abandonn-er, dead, dies, died, eliminated,
        out of the game, hors jeu, décédé, succomb-er""",
    Word.DEPOSIT: "dépos-er, ramen-er, laiss-er, deposit-ed, stores, stored, leave, leaves, drop-s",
    Word.SHOW: "montr-er, révél-er, show-ed, reveal-ed",
    Word.STAKE: "mis-er, pari-er, gag-er, enjeu, stak-ed, bet, bets, wager-ed",
    Word.PUT: """pos-er, plaçons, placer, mets, met, mettre, mis, bloqu-er, détruis, détruit, put,
        puts, places, placed, lay, lays, set, sets, block-ed""",
    Word.REMOVE: "enlev-er, retir-er, disparu, disparue, manqu-er, remov-ed, missing",
    Word.INVITE: """invit-er, appel-er, appelle, fais appel, fait appel, collabor-er, invit-ed,
        call-ed""",
    Word.JOIN: """rejoins, rejoint, rejoindre, accept-er, viens, vient, venir, venu, venue, join-ed,
        accept-ed, come, comes, came, coming, agree-s, réponds, répond, répondre, answer-ed""",
    Word.REFUSE: "refus-er, déclin-er, renonc-er, laisse tomber, refus-ed, declin-ed",
    Word.CARRY: "emport-er, emmen-er, carry, pack-ed, bring",
    Word.DISCARD: "défauss-er, discard-ed",
    Word.FLIP: """invers-er, chang-er, bascul-er, flip, flips, flipped, switch-ed, toggle,
        turn over, remplac-er""",
    Word.ROLL: """fais, fait, faire, font, jet-er, jet, obtiens, obtient, obtenu, tir-er, tirage,
        sort un, sors, sorti, donn-er, indiqu-er, eu, demand-er, throws, threw, thrown, get, gets,
        got, make, makes, made, draw, draws, drew, gives, gave, say-s, ask-ed, obtenir, lancers,
        faisons, amen-er, came up, comes up, lancé, lancés, lancer, rolls, rolled, rolling""",
    Word.SEE: """vois, voit, voir, vu, trouv-er, découvre, découvert, contient, il y a, y a, ya,
        il y avait, il ne y a, il reste, il ne reste, tomb-er, rencontr-er, apparaît, see, sees,
        saw, seen, find, finds, found, contain-s, holds, there, meet, met a, appear-s, aperçois,
        surgit""",
    Word.HAVE: """ai, as, avons, ont, avais, avait, avoir, posséd-er, il me reste, il ne me reste,
        me reste, lui reste, have, has, had, own-s, carries, dispose, aurai, have got, has got""",
    Word.BE: """corrig-er, correct, update, suis, es, est, sommes, sont, étais, était, été, être,
        se trouve, me trouve, devient, deviennent, redevient, devenu, devenue, vaut, am, is, are,
        was, were, be, been, becomes, turns, turned, sera, serai""",
    Word.CARD: "carte-s, card-s, quelque chose, something",
    Word.PARCHMENT: "parchemin-s, parchment-s, scroll-s",
    Word.STAR: "étoile-s, star-s",
    Word.FORMULA: "formule-s, formula, complète, complete",
    Word.LIFE: """vie-s, pv, pvs, point de vie, points de vie, points de vies, pts de vie, santé,
        life, lives, life point, life points, hp, hit point, hit points, health, health points""",
    Word.GOLD: """or, po, pièce-s, pièce de or, pièces de or, pièces or, argent, sous, gold, gp,
        coin-s, gold piece, gold pieces, gold coin, gold coins, money""",
    Word.EXPERIENCE: "expérience, xp, point de expérience, points de expérience",
    Word.WOUND: "blessure-s, blessé, blessée, perte, dégât-s, wound-s, wounded, damage",
    Word.DICE: "die, dice, d6, d10, dé à 6 faces, dé à 10 faces, dé à six faces, dé à dix faces",
    Word.PIPS: "point-s, pt-s, p, pip-s, dot-s",
    Word.DIGITS: "chiffre-s, digit-s, numbers, numeral-s, figure-s",
    Word.TOTAL: "total, score-s, scored, totalis-er, en tout",
    Word.EVENT: "événement-s, event-s, table, ligne, row",
    Word.MONSTER: "monstre-s, créature, monster-s",
    Word.POWER: """puissance, force, niveau, point de puissance, points de puissance, power,
        strength, power points""",
    Word.FLEE: "enfuit, enfui, enfuir, fuit, fui, flees, fled, runs away, ran away",
    Word.SPELL: "sortilège-s, sort-s, maléfice, spell-s, curse",
    Word.CLEAR: """ouf, il ne se passe rien, il se passe rien, rien ne se passe, phew, clear,
        all clear, nothing happens, nothing happened""",
    Word.VOYAGE: """voyag-er, envoy-er, envoie, transport-er, emporté par, sent, carried, journey,
        trip""",
    Word.MAGIC: "magie, magiquement, déplacement magique, magic, magically",
    Word.ALIKE: """identique-s, id, pareils, de la même couleur, de même couleur, alike, identical,
        matching""",
    Word.DIFFERENT: "différent-s, différente-s",
    Word.DRAGON: "dragon",
    Word.SATYRS: "satyre-s, satyr-s, cible, target, à atteindre",
    Word.CHEST: "coffre-s, chest-s",
    Word.STORE: "réserve, store",
    Word.HOME: "maison, château, chez moi, chez elle, chez lui, chez soi, home, castle",
    Word.ROAD: "route-s, chemin, tronçon, road-s, path, way, trajet",
    Word.MARKER: "marqueur-s, jeton-s, danger-s, marker-s, token-s",
    Word.DANGEROUS: "dangereux, dangereuse-s, dangerous, unsafe",
    Word.SAFE: "sûre-s, sûrs, sans danger, safe",
    Word.TRAP: "piège-s, piég-er, marqueur bleu, trap-s, blue marker",
    Word.BRIDGE: "pont, bridge",
    Word.TURN: """mon tour, son tour, un tour, le tour, ce tour, du tour, de tour, au tour, à moi,
        turn""",
    Word.GAME: "la partie, cette partie, de partie, jeu, game",
    Word.VICTORY: """victoire, vainqueur, gagnant, gagnante, maître, maîtresse, victory, winner,
        master""",
    Word.ALL: "tout, tous, toutes, all, everything, every",
    Word.OTHERS: "autre-s, le reste, other-s, the rest",
    Word.NOTHING: "rien, aucun, aucune, vide, personne, nothing, none, empty, nobody, no one",
    Word.SAME: """pareil, inchangé, idem, mêmes, même chose, comme avant, rien ne a changé, same,
        unchanged, as before, nothing changed, nothing has changed""",
    Word.ALONE: "seul, tout seul, toute seule, alone",
    Word.WE: "je, on se, nous, i, we",
    Word.ME: "me, moi, us",
    Word.THEY: "il, elle, ils, elles, he, she, they",
    Word.NOT: """pas, jamais, sans, ni, impossible, not, never, without, cannot, dont, no longer,
        guère""",
    Word.EXCEPT: "sauf, à part, excepté, except, all but, everything but",
    Word.YES: """oui, ouais, ouaip, volontiers, évidemment, pourquoi pas, yes, yeah, yep, sure,
        of course""",
    Word.NO: "non, nan, no, nope",
    Word.OK: """ok, okay, de accord, entendu, ça marche, faisons ça, je fais ça, suis le conseil,
        suis ton conseil, suis votre conseil, prends le conseil, comme conseillé, comme tu dis,
        do it, do that, alright, all right, agreed, sounds good, take the advice, take your advice,
        follow the advice, follow your advice, as advised, suivre le conseil, suivre ton conseil,
        le meilleur, meilleur choix, bonne idée, good idea, the best""",
    Word.NEXT: """suivant, deuxième choix, second choix, deuxième option, seconde option,
        autre option, next best, second best, second choice, second option, runner up""",
    Word.AND: "et, puis, ensuite, après, ainsi que, and, then, afterwards",
}
_COMMANDS = {
    "help": """aide, aidez, aider, au secours, je ne comprends pas, je comprends pas,
        comment ça marche, commandes, help, i do not understand, how does it work,
        how does this work, commands""",
    "quit": """quitt-er, au revoir, à demain, bonne nuit, sauvegard-er, enregistr-er,
        arrête la partie, arrêter la partie, arrête de jouer, quit, exit, bye, goodbye, save""",
    "undo": """annul-er, erreur, tromp-er, oups, oops, en arrière, effac-er, undo, cancel, mistake,
        take that back, take it back, go back one step""",
    "show": """état, situation, position, inventaire, résumé, récapitulatif, affich-er, montre moi,
        montrez moi, combien, où en, status, inventory, summary, show me, how many, how much, where,
        répét-er, repeat, rappelle moi, remind me""",
    "options": """pourquoi, option-s, possibilités, expliqu-er, chances, probabilité-s, why,
        explain, odds, choices, alternatives""",
    "hint": """conseil-s, conseill-er, indice, avis, idée, suggestion, je ne sais pas, je sais pas,
        que faire, quoi, que est ce que, que dois je, hint, advice, advise, suggest, recommend,
        what, i do not know""",
    "new": """nouvelle partie, autre partie, revanche, recommenc-er, on rejoue, new game,
        another game, play again, rematch, start again""",
}
_QUESTIONS = """est ce que, est ce, dois je, puis je, faut il, quel-s, quelle-s, comment, should,
    can i, how"""
_LINKS = {
    Link.TO: """à, au, aux, en, vers, dans, sur, chez, jusque, jusqu, to, at, in, into, on, onto,
        towards, between, jusque à""",
    Link.FROM: "de, depuis, from, of",
    Link.BY: "par, via, passant par, à travers, by, through, across",
    Link.WITH: "avec, grâce, utilisant, payant, dépensant, with, using, spending, paying",
    Link.FOR: "pour, afin de, for",
    Link.PLURAL: "les, mes, both",
}
_NUMBERS = (
    "zéro; un, une, one; deux, two; trois, three; quatre, four; cinq, five; six; sept, seven; "
    "huit, eight; neuf, nine; dix, ten; onze, eleven; douze, twelve; treize, thirteen; "
    "quatorze, fourteen; quinze, fifteen; seize, sixteen; dix sept, seventeen; dix huit, eighteen; "
    "dix neuf, nineteen; vingt, twenty; vingt et un, twenty one; vingt deux, twenty two; "
    "vingt trois, twenty three; vingt quatre, twenty four; vingt cinq, twenty five"
)
# A value tells which number, thing or command is meant, or what else the words may imply.
_WITH_VALUES: list[tuple[Word, object, str]] = [
    *((Word.NUMBER, number, names) for number, names in enumerate(_NUMBERS.split(";"))),
    (Word.NUMBER, 1, "ones"),
    (Word.NUMBER, 2, "twos, paire"),
    (Word.NUMBER, 3, "threes"),
    (Word.MULTIPLE, 2, "doubl-er, doubling"),
    (Word.MULTIPLE, 3, "tripl-er, tripling"),
    (Word.NUMBER, 30, "trente, thirty"),
    (Word.ROLL, Word.REROLL, "lance, lancez, lançons, jette, roll, throw"),
    (Word.AGAIN, None, "encore, de nouveau, à nouveau, again"),
    (Word.RETURN, Word.HOME, "rentr-er"),
    (Word.OK, Word.YES, "vas y, allons y, je y vais, on y va, ce est parti, go ahead"),
    (Word.OK, Word.STOP, "ce est bon, ça me va, fine"),
    (Word.RING, 1, "anneau, bague, ring"),
    (Word.RING, None, "anneaux, bagues, rings"),
    (
        Word.ITEM,
        "potion",
        "fiole de soin, fiole de soins, potion de soin, potion de soins, flask, vial",
    ),
    (Word.ITEM, "potion", "fioles de soin, fioles de soins, potions de soin, healing potion"),
    (Word.PLACE, FOREST, "pont de cristal, crystal bridge"),
    (Word.PLACE, TOWER, "cursed tower"),
    (Word.PLACE, "1", "Bard hural"),
    (Word.PLACE, "2", "Ur gehal"),
    (Word.PLACE, "6", "Méri den"),
    (Word.SOMEWHERE, VILLAGES, "village, town, rond gris"),
    (Word.SOMEWHERE, GATES, "porte, portes, gate"),
    (Word.SOMEWHERE, NUMBERED, "lieu, lieu maudit, rond jaune, cursed place, location"),
    *((Word.COMMAND, command, names) for command, names in _COMMANDS.items()),
    *((Word.LINK, link, names) for link, names in _LINKS.items()),
    (Word.QUESTION, None, _QUESTIONS),
]
_ENDINGS = {
    "er": (
        "e",
        "es",
        "er",
        "é",
        "ée",
        "és",
        "ées",
        "ons",
        "ez",
        "ent",
        "ais",
        "ait",
        "erai",
        "era",
    ),
    "s": ("", "s"),
    "x": ("", "x"),
}
_SILENT_E = ("mov", "arriv", "advanc", "levitat", "explor", "us", "purchas", "challeng", "receiv",
             "stak", "remov", "invit", "refus", "declin", "decid", "manag")  # fmt: skip


class Meaning(NamedTuple):
    word: Word
    value: object = None
    spelling: str = ""


def _forms(names: str) -> Iterator[str]:
    for name in names.split(","):
        stem, _, kind = " ".join(name.split()).partition("-")
        if kind == "ed":
            base = stem + "e" if stem in _SILENT_E else stem
            plural = "es" if base.endswith(("s", "h")) else "s"
            yield from (base, base + plural, stem + "ed", stem + "ing")
        else:
            yield from (stem + ending for ending in _ENDINGS.get(kind, ("",)))


@cache
def lexicon() -> dict[str, Meaning]:
    """By each folded spelling."""
    plain = [(Word.FILLER, None, _FILLERS), *((word, None, it) for word, it in _WORDS.items())]
    found: dict[str, Meaning] = {}
    for word, value, names in (*plain, *_WITH_VALUES):
        # Of two forms that differ only in accents, the plainer is the one to suggest.
        forms = {fold(form): form for form in reversed(list(_forms(names)))}
        found |= {key: Meaning(word, value, form) for key, form in forms.items()}
    return found


def names_no_series(word: str) -> bool:
    """Whether a folded word is one that `owl 1 and 2` or `parchment 2` would pass off as a name."""
    meaning = lexicon().get(word)
    return meaning is not None and meaning.word in (Word.AND, Word.PARCHMENT)
