"""The rules of thumb by which a simulated party fights: quick, and not perfect."""

from advisor.sortileges import rules
from advisor.sortileges.party import Act, Character, Order, Party, Position
from advisor.sortileges.rules import Dice, Monster


def toughness(character: Character, life: int) -> float:
    """Roughly the blows that it takes to kill a character."""
    return (life + 2 * character.armour) / (7 - character.hit_on)


def mean_damage(damage: Dice) -> float:
    return (damage.sides + 1) / 2 + damage.plus


def usual_order(party: Party, monster: Monster, loot: bool, position: Position) -> Order:
    """The toughest in front, the spell whenever ready, and flight when it costs fewer blows.

    With `loot` at stake the party stays until one round could kill someone in front.
    """
    standing = [index for index, life in enumerate(position.lives) if life]
    ranked = sorted(standing, key=lambda index: -toughness(party[index], position.lives[index]))
    front = tuple(ranked[: rules.FRONT_RANK])
    rate = sum(
        (7 - monster.hit_on) / 6 * mean_damage(party[index].damage)
        for index in standing
        if party[index].can_hurt(monster)
    )
    worst = sum(blow.sides + blow.plus for blow in monster.blows)
    exposed = any(position.lives[index] + party[index].armour <= worst for index in front)
    outruns = rules.FLIGHT.sides - monster.speed
    act: Act = "fight"
    if not rate or (outruns > 0 and position.sleeper is None and (exposed or not loot)):
        blows_fleeing = 0 if position.monster_asleep else monster.speed / max(outruns, 1)
        if not rate or blows_fleeing < position.monster_life / rate - 1 / 2:
            act = "flee"
    awake = (party[index].role for index in standing if index != position.sleeper)
    if act == "fight" and not position.wait and not position.ambush and "wizard" in awake:
        act = "sleep"
    return Order(act, front)
