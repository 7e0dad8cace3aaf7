"""One line on what a duel, a theft or a trap does to a rival."""

from advisor.kalahen import rules
from advisor.kalahen.advice.decision_encoding import duel_chances
from advisor.kalahen.advice.knowledge import NUMBER_OF
from advisor.kalahen.advice.place_reasons import life_count, ring_count
from advisor.kalahen.advice.position_encoding import knowledge_of, trap_number
from advisor.kalahen.advice.wanted_cards import has_last_parchment
from advisor.kalahen.advice.warrior_inputs import lies_between
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.position import Position, Rival, Trap, rival_text
from advisor.kalahen.rules.cards import Card, has_formula
from advisor.kalahen.rules.places import TOWER
from advisor.locale.figures import in_series, listed, percent
from advisor.locale.messages import tr, trc, trn


def duel_reason(position: Position, rival: Rival, spent: int) -> str:
    """The odds of a duel that has begun."""
    return tr("wins {chance} against {theirs}", **_duel_odds(position, rival, spent))


def _duel_odds(position: Position, rival: Rival, spent: int) -> dict[str, str]:
    chance = percent(duel_chances(position, rival)[spent, 0], 0)
    return {
        "chance": tr("about {chance}", chance=chance) if rival.hidden else chance,
        "theirs": ring_count(min(rival.rings.size, rules.MAX_FIGHT_RINGS)),
    }


def attack_reason(position: Position, rival: Rival) -> str:
    """What the rival carries, and the odds of taking it."""
    loot = _loot(position, rival)
    if rival.life < rules.LIFE_TO_FIGHT:
        return _attack_on_the_weak(rival, loot)
    spent = min(position.rings.size, rules.MAX_FIGHT_RINGS)
    odds = _duel_odds(position, rival, spent)
    duel = tr(
        "an attack with {mine} wins {chance} against {theirs}", mine=ring_count(spent), **odds
    )
    if not loot:
        return in_series([tr("that warrior carries no card"), duel])
    return in_series([tr("that warrior carries {loot}", loot=loot), duel])


def _attack_on_the_weak(rival: Rival, loot: str) -> str:
    life, dies = life_count(rival.life), rival.life <= rules.BEATEN_DEFENDER_WOUND
    if loot and dies:
        return tr(
            "that warrior carries {loot}, and with {life} dies without a throw",
            loot=loot,
            life=life,
        )
    if loot:
        return tr(
            "that warrior carries {loot}, and with {life} loses without a throw",
            loot=loot,
            life=life,
        )
    if dies:
        return tr("that warrior carries no card, and with {life} dies without a throw", life=life)
    return tr("that warrior carries no card, and with {life} loses without a throw", life=life)


def _loot(position: Position, rival: Rival) -> str:
    """Empty for a rival who carries no card."""
    if has_formula(rival.cards) and not has_formula(rival.stored_cards):
        return tr("a formula")
    if has_formula((*rival.cards, *rival.stored_cards)) and not has_formula(rival.stored_cards):
        return tr("part of a whole formula")
    if has_last_parchment(position, rival):
        return tr("your last parchment")
    count = rival.hidden + len(rival.cards)
    return trn("{count} card", "{count} cards", count) if count else ""


def theft_reason(position: Position, card: Card) -> str | None:
    """None unless stealing this card breaks a formula."""
    rival = position.rival(position.pending.rival)
    theirs, name = (*rival.cards, *rival.stored_cards), rival_text(position, rival.castle)
    if not has_formula(theirs) or has_formula(without_card(theirs, card)):
        return None
    if has_formula((*position.owned, card)) and not has_formula(position.owned):
        return tr("breaks {rival}'s formula, and completes yours", rival=name)
    return tr("breaks {rival}'s formula", rival=name)


def trap_reason(position: Position, trap: Trap) -> str:
    """Whose way it bars."""
    knowledge, marker = knowledge_of(position)[0], trap_number(trap)

    def bars(warrior: Position | Rival) -> bool:
        at, home, tower = (NUMBER_OF[p] for p in (warrior.at, warrior.castle, TOWER))
        ways = ((at, tower), (at, home), (tower, home))
        return any(lies_between(knowledge, marker, *way) for way in ways)

    barred = [rival_text(position, rival.castle) for rival in position.rivals if bars(rival)]
    if bars(position):
        barred.append(trc("among the warriors", "you"))
    if not barred:
        return tr("lies on no shortest way to the Tower or home")
    return tr("on a shortest way to the Tower or home for {warriors}", warriors=listed(barred))
