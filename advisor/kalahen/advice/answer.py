"""A piece of advice in words and as JSON, for every command that gives one."""

from collections.abc import Iterator

from advisor.kalahen import actions as act
from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.race import Source, Standing, Threat, standings, threat_of
from advisor.kalahen.advice.ranking import Advice, Option
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.advice.wanted_cards import WantedCards
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.position import Decision, Position, Rival
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.places import FOREST
from advisor.kalahen.rules.switches import OPTIONAL_RULES
from advisor.locale.figures import capitalised
from advisor.reading.errors import NoSolution
from advisor.wording.figures import decimal, listed, percent

_SHOWN, _MOST_LISTED = 3, 8
_LIKELY_WINNER = 0.4
"""A formula that needs several face-down cards is warned of from this chance of winning."""
_NEAR_CERTAIN = 1e-9


def advice_lines(advice: Advice, show_all: bool) -> list[str]:
    """The best option in full, then what each of the others would cost."""
    position, (best, *others) = advice.position, advice.options if show_all else advice.distinct()
    reasons = Reasons(position)
    lines = [
        describe(best.action, position),
        f"  {prospect(advice)}",
        f"  {reasons.of(best.action)}",
    ]
    for rank, option in enumerate(others if show_all else others[: _SHOWN - 1]):
        text = f"{'Then' if rank else 'Next best'}: {describe(option.action, position)}"
        risk = "" if advice.aim.race else f", death {estimate(option.death, 1)}"
        lines += [f"{text}   {cost_text(advice, option)}{risk}", f"  {reasons.of(option.action)}"]
    race = [*warnings(advice), *leader_lines(advice)]
    return [*lines, "", *race] if race else lines


def hint_lines(advice: Advice) -> list[str]:
    """For a prompt: the best option with its reason, and the runner-up with its cost."""
    position, (best, *others) = advice.position, advice.distinct()
    reasons = Reasons(position)
    lines = [f"→ {describe(best.action, position)}: {reasons.of(best.action)}"]
    for option in others[:1]:
        odds = f"{reasons.of(option.action)}, " if isinstance(option.action, act.Keep) else ""
        text = describe(option.action, position)
        lines.append(f"  Next best: {text} ({odds}{cost_text(advice, option)})")
    if position.pending.decision is Decision.MOVE and advice.aim.race:
        lines.append(f"  {capitalised(prospect(advice))}.")
    if position.pending.decision in (Decision.MOVE, Decision.END):
        lines += (f"  {warning}" for warning in warnings(advice))
    try:
        require_winnable(advice)
    except NoSolution as error:
        lines.append(f"  By these notes {error}; check them with show.")
    return lines


def option_lines(advice: Advice) -> list[str]:
    """For a prompt: the leading options with their reasons, and what the figures assume."""
    reasons, options = Reasons(advice.position), advice.distinct()
    lines = [f"{capitalised(prospect(advice))}.", *leader_lines(advice)]
    for option in options[:_MOST_LISTED]:
        cost = "best" if option is options[0] else cost_text(advice, option)
        text = describe(option.action, advice.position)
        lines.append(f"  {text} ({cost}): {reasons.of(option.action)}")
    return lines + caveats(advice)


def prospect(advice: Advice) -> str:
    """What the best option leads to."""
    best = advice.options[0]
    if advice.aim.race:
        low, high = (decimal(100 * end, 0) for end in win_interval(best.win))
        chance = about(best.win)
        return (
            f"you win {chance} of games from here, against equally good players ({low} to {high})"
        )
    risk = f"risk of death {estimate(best.death, 1)}"
    if advice.exact:
        bound = decimal(advice.interval(best.turns).high - best.turns + 0.0005, 3)
        return f"{decimal(best.turns)} turns to victory (within {bound}), {risk}"
    span = " to ".join(decimal(end, 1) for end in advice.interval(best.turns))
    return f"about {decimal(best.turns, 1)} turns to victory ({span}), {risk}"


def estimate(chance: float, digits: int = 0) -> str:
    """An estimate that rounds to nothing, or to everything, is not known to be so."""
    return percent(min(1 - _NEAR_CERTAIN, max(_NEAR_CERTAIN, chance)), digits)


def about(chance: float) -> str:
    """`about 31%`, but `<1%`."""
    figure = estimate(chance)
    return f"about {figure}" if figure[0].isdigit() else figure


def loss_text(loss: float, race: bool) -> str:
    """`3.1 points`, `0.45 turns`."""
    return f"{decimal(100 * loss, 1)} points" if race else f"{decimal(loss)} turns"


def cost_text(advice: Advice, option: Option) -> str:
    loss, race = advice.loss(option), advice.aim.race
    if not loss:
        return "equal"
    if loss < (0.0005 if race else 0.005):
        return "nearly equal"
    text = f"{loss_text(loss, race)} worse" if race else f"+{loss_text(loss, race)}"
    return f"{text}, a toss-up" if is_toss_up(advice, option) else text


def is_toss_up(advice: Advice, option: Option) -> bool:
    """A worse keep of the dice never is: its odds are exact."""
    both_keeps = all(isinstance(it.action, act.Keep) for it in (option, advice.options[0]))
    return not advice.loss(option) or (advice.loss(option) < advice.toss_up and not both_keeps)


def _standings(advice: Advice) -> list[Standing]:
    return standings(advice.position, advice.options[0].win) if advice.position.rivals else []


def warnings(advice: Advice) -> Iterator[str]:
    """One for each rival who has a formula, or could complete one and win next turn."""
    position = advice.position
    for castle, win in _standings(advice):
        rival = position.rival(castle)
        threat = threat_of(position, rival)
        if not threat:
            continue
        far_fetched = threat.source is Source.FACE_DOWN and len(threat.lacking) > 1
        if not far_fetched or (win or 0) >= _LIKELY_WINNER:
            yield f"Warning: {_threat_text(position, rival, threat)}."


def _threat_text(position: Position, rival: Rival, threat: Threat) -> str:
    who, pending = f"castle {rival.castle}", position.pending
    if not threat.next_turn:
        return f"{who} has a whole formula, but cannot win next turn with what it is known to carry"
    is_host = rival.at == FOREST and (pending.decision is Decision.JOIN or pending.guest)
    # A face-down card may be a weapon, unless it is needed for the formula.
    least = "at least " if rival.hidden and threat.source in (Source.HELD, Source.PLAYER) else ""
    odds = f"wins {'this' if is_host else 'next'} turn {least}{percent(threat.next_turn, 0)}"
    odds += " of the time" + (", if it gets past the monster" if threat.monster else "")
    match threat.source:
        case Source.HELD:
            return f"{who} is about to win. Left alone, its formula {odds}"
        case Source.PLAYER:
            return f"{who} can rob you here of {threat.lacking[0]}, for a formula that {odds}"
        case Source.FACE_DOWN:
            return f"{who}'s hidden cards may complete a formula, which {odds}"
        case Source.FOREST:
            return f"{who} may complete a formula in the Forest, and then {odds}"


def leader_lines(advice: Advice) -> Iterator[str]:
    for castle, win in _standings(advice)[:1]:
        low, high = (decimal(100 * end, 0) for end in win_interval(win or 0))
        chance = f"{about(win or 0)} ({low} to {high})"
        if (win or 0) > advice.options[0].win:
            yield f"Castle {castle} leads, with {chance}."
        else:
            yield f"You lead. Castle {castle} is next, with {chance}."


def advice_json(advice: Advice) -> dict[str, object]:
    position, reasons = advice.position, Reasons(advice.position)

    def chances(win: float) -> dict[str, object]:
        return {"win": round(win, 5), "win_interval": [round(end, 4) for end in win_interval(win)]}

    options = [
        {
            "action": action_text(option.action),
            "text": describe(option.action, position),
            **(chances(option.win) if position.rivals else {}),
            "turns": option.turns,
            "interval": [round(end, 4) for end in advice.interval(option.turns)],
            "death": round(option.death, 5),
            "loss": round(advice.loss(option), 5),
            "toss_up": is_toss_up(advice, option),
            "reason": reasons.of(option.action),
        }
        for option in advice.options
    ]
    rivals = [
        {"castle": castle, **({} if win is None else chances(win))}
        for castle, win in _standings(advice)
    ]
    return {
        "exact": advice.exact,
        "death_price": round(advice.aim.death_price, 2),
        "options": options,
        **({"rivals": rivals, "warnings": list(warnings(advice))} if rivals else {}),
    }


def caveats(advice: Advice, asked: Position | None = None) -> list[str]:
    """Lines to print under the options. `asked` is the position before any simplifying."""
    price = f"A death counts as {round(advice.aim.death_price, 1):g} turns"
    if advice.judge.solution:
        cap = advice.judge.solution.setting.grid.gold_cap
        return list(_exact_caveats(advice, asked or advice.position, price, cap))
    if advice.aim.race:
        margin = f"{100 * advice.toss_up:g} points"
        return [f"Dice odds are exact. Chances are estimates; gaps under {margin} are toss-ups."]
    gaps = f"gaps under {advice.toss_up} are toss-ups"
    return [f"Dice odds are exact. Turns and risks are estimates; {gaps}.", f"{price}."]


def _exact_caveats(advice: Advice, asked: Position, price: str, cap: int) -> Iterator[str]:
    yield f"{price}. Exact, within the bound shown, if the chests hold only what is listed,"
    gold = f"gold stops at {cap}"
    yield f"markers are coins, {gold}, no ring is stored and potions are drunk at once."
    left_out = {rule: getattr(asked.rules, rule) for rule in OPTIONAL_RULES} | {
        "the rivals": asked.rivals,
        "your stored rings": asked.stored_rings.size,
        f"your gold above {cap}": asked.gold > cap,
        "saving your potions": any(card.kind == POTION for card in asked.cards),
    }
    if any(left_out.values()):
        yield f"The solution leaves out {listed([what for what in left_out if left_out[what]])}."
    if advice.options[0].turns > 0.8 * advice.aim.death_price:
        yield "At this price dying is nearly as cheap as winning; raise --death-price."


def require_winnable(advice: Advice) -> None:
    """Refuse to rank options where no chest can complete a formula and nobody can be robbed."""
    if not (advice.exact or advice.position.rivals or WantedCards(advice.position).winnable):
        raise NoSolution("a parchment or the key that you need can no longer be in any chest")
