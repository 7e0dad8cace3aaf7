"""Morcar plays to kill: each monster goes for the hero whom it has most hope of bringing down."""

from collections.abc import Iterator

from advisor.heroquest.cards import BLASTS, WHITE, blast
from advisor.heroquest.quest.board import Squares, first
from advisor.heroquest.quest.bots.odds import Blow, blow, burn
from advisor.heroquest.quest.bots.routes import Moves, next_traps, rings_round
from advisor.heroquest.quest.engine.actions import Action, Attack, Cast
from advisor.heroquest.quest.engine.casting import ON_THE_CASTER, caught, rusts
from advisor.heroquest.quest.engine.legal import against_spell
from advisor.heroquest.quest.engine.table import Piece, Table, Turn

# A spell's worth where no dice tell it, as a share of a hero's life.
_SUMMONS_WORTH = 2.0
_CURSE_WORTH = 0.25


def next_monster(table: Table) -> Piece:
    """Those beside a hero go first, so as to strike and make room; then the hardest hitters."""
    engaged = table.ways.beside(table.hero_squares)
    return max(table.waiting, key=lambda it: (engaged >> it.square & 1, it.figure.attack))


def monster_turn(table: Table, turn: Turn) -> Iterator[Action]:
    monster = turn.piece
    heroes = sorted(table.foes(monster), key=lambda it: _worth(_blow(table, monster, it), it))
    if not heroes:
        return
    if monster.hand and (spell := _best_spell(table, monster, heroes[-1])):
        yield spell
        return
    route = _route(table, monster)
    moves = Moves(table, turn)
    if traps := next_traps(table, route, monster.square):
        # A European monster risks the jump only for a blow; an American one never falls.
        over = Moves(table, turn, traps)
        if table.cards.american or (over.ends & route[0] and not moves.ends & route[0]):
            moves = over
    for hero in reversed(heroes):
        if places := table.ways.beside(1 << hero.square) & moves.ends:
            # The far side of him leaves the near side to slower monsters.
            far = next(ring & places for ring in reversed(moves.rings) if ring & places)
            yield from moves.walk(monster.square if places >> monster.square & 1 else first(far))
            # A hero under Command stops short if he brings more monsters into view.
            if table.ways.joins(monster.square, hero.square):
                yield _best_spell(table, monster, hero) or Attack(hero)
            if not turn.moved:
                yield from _make_room(table, turn)
            return
    yield from moves.walk(moves.towards(route))
    if monster.hand and (spell := _best_spell(table, monster, None)):
        yield spell


def _route(table: Table, monster: Piece) -> tuple[Squares, ...]:
    heroes = table.hero_squares & ~(1 << monster.square)
    floor = table.floor & ~heroes & ~table.stairs
    places = table.ways.beside(heroes) & floor & ~table.hazards
    return rings_round(places, table.ways, floor, table.hazards) or (0,)


def _blow(table: Table, monster: Piece, hero: Piece) -> Blow:
    dice = table.attack_dice(monster, hero, monster.weapons[""])
    return blow(dice, table.defence_dice(hero), WHITE, hero.body)


def _worth(hit: Blow, hero: Piece) -> float:
    return hit.kills + hit.wounds / hero.body


def _make_room(table: Table, turn: Turn) -> list[Action]:
    """Having struck, step back if a monster that has yet to move needs the square."""
    monster, ways = turn.piece, table.ways
    engaged = ways.beside(table.hero_squares)
    floor = table.floor & ~table.hero_squares & ~table.stairs & ~table.hazards
    queue = [
        reach
        for other in table.waiting
        if not engaged >> other.square & 1 and not other.under
        if (reach := ways.reach(1 << other.square, floor, other.figure.move)) >> monster.square & 1
    ]
    if not queue or (queue[0] & engaged & ~table.occupied).bit_count() >= len(queue):
        return []
    moves = Moves(table, turn)
    return [*moves.walk(moves.nearest(moves.ends & ~engaged))]


def _best_spell(table: Table, caster: Piece, victim: Piece | None) -> Cast | None:
    """The spell that does more than his blow at `victim` would, if there is one."""
    best, most = None, 0.0
    if victim and table.ways.joins(caster.square, victim.square):
        most = _worth(_blow(table, caster, victim), victim)
    for spell in caster.hand:
        for aim in [caster] if spell in (*ON_THE_CASTER, "courage") else table.heroes:
            allowed = not against_spell(table, caster, caster.square, spell, aim)
            if allowed and (worth := _spell_worth(table, caster, spell, aim)) > most:
                best, most = Cast(spell, aim), worth
    return best


def _spell_worth(table: Table, caster: Piece, spell: str, aim: Piece) -> float:
    victims = caught(table, caster, spell, aim)
    if spell in BLASTS:
        hits = [(burn(blast(spell, table.cards), WHITE, it.body), it) for it in victims]
        return sum(_worth(hit, it) if it.figure.is_hero else -hit.kills / 2 for hit, it in hits)
    if aim is caster and not any(table.sees(caster, hero) for hero in table.heroes):
        return 0
    if spell == "escape":
        cornered = table.ways.beside(table.hero_squares) >> caster.square & 1
        return _SUMMONS_WORTH if cornered and (caster.body == 1 or len(caster.hand) == 1) else 0
    if spell.startswith("summon"):
        return _SUMMONS_WORTH
    if spell == "rust":
        return _CURSE_WORTH if rusts(aim) else 0
    if spell == "courage":
        return _CURSE_WORTH
    # A curse is best laid on a strong arm with a weak mind.
    return sum(
        _CURSE_WORTH * it.figure.attack_dice * (5 / 6) ** it.figure.mind_points
        for it in victims
        if not it.under & {"sleep", "cloud-of-chaos", "command", spell}
    )
