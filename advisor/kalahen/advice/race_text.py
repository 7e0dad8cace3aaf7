"""Who leads, and who is about to win, in words."""

from advisor.kalahen.advice.estimate_text import about, win_range
from advisor.kalahen.advice.race import Race, Source, Threat
from advisor.kalahen.position import Decision, Position, rival_text
from advisor.kalahen.rules.cards import card_text
from advisor.kalahen.rules.places import FOREST
from advisor.locale.figures import capitalised, percent
from advisor.locale.messages import Message, tr

_WARNINGS = {
    Source.HELD: Message(
        "Warning: {rival} is about to win. Left alone, their formula wins {turn} {chance} of the "
        "time."
    ),
    Source.PLAYER: Message(
        "Warning: {rival} can rob you here of {card}, for a formula that wins {turn} {chance} of "
        "the time."
    ),
    Source.FACE_DOWN: Message(
        "Warning: {rival}'s hidden cards may complete a formula, which wins {turn} {chance} of the "
        "time."
    ),
    Source.FOREST: Message(
        "Warning: {rival} may complete a formula in the Forest, and then wins {turn} {chance} of "
        "the time."
    ),
}


def warning_lines(position: Position, race: Race) -> list[str]:
    """One for each rival who has a formula, or could complete one and win next turn."""
    return [_warning(position, threat) for threat in race.threats]


def _warning(position: Position, threat: Threat) -> str:
    rival, pending = position.rival(threat.castle), position.pending
    name = rival_text(position, rival.castle)
    if not threat.next_turn:
        return tr(
            "Warning: {rival} has a whole formula, but cannot win next turn with what they are "
            "known to carry.",
            rival=name,
        )
    is_host = rival.at == FOREST and (pending.decision is Decision.JOIN or pending.guest)
    chance = percent(threat.next_turn, 0)
    # A face-down card may be a weapon, unless it is needed for the formula.
    if rival.hidden and threat.source in (Source.HELD, Source.PLAYER):
        chance = tr("at least {chance}", chance=chance)
    warning = _WARNINGS[threat.source](
        rival=name,
        card=card_text(threat.lacking[0]) if threat.lacking else "",
        turn=tr("this turn") if is_host else tr("next turn"),
        chance=chance,
    )
    if threat.monster:
        return " ".join((warning, tr("That supposes a way past the monster on the road.")))
    return warning


def leader_lines(position: Position, race: Race) -> list[str]:
    """Who leads, if there are rivals."""
    if not race.standings:
        return []
    castle, win = race.standings[0].castle, race.standings[0].win or 0
    message = (
        Message("{rival} leads, with {chance} ({range}).")
        if win > race.own_win
        else Message("You lead. {rival} is next, with {chance} ({range}).")
    )
    rival = capitalised(rival_text(position, castle))
    return [message(rival=rival, chance=about(win), range=win_range(win))]
