"""The questions and the story of a game against bots, in words."""

from collections.abc import Sequence
from itertools import groupby

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.estimate_text import loss_text
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.describing import describe, describe_option, destination_text
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.engine.story import player_text
from advisor.kalahen.position import DUELLISTS, Decision, Position, rival_text
from advisor.kalahen.rules import BUNDLES
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import colours_text
from advisor.kalahen.table.match import Match, Secret, SeenStep
from advisor.kalahen.table.paragraphs import paragraph
from advisor.kalahen.table.play import CostlyMove, PlayQuestion
from advisor.kalahen.table.table_text import (
    actors_story,
    cards_text,
    fight_line,
    kit_line,
    rival_line,
    turn_lines,
)
from advisor.locale.figures import capitalised, in_series, labelled, listed
from advisor.locale.messages import Message, tr, trc, trn

_ASKED = {
    Decision.SEARCH: Message("Search the chest? (yes or no)"),
    Decision.STAKE: Message("Play the Satyrs' game? (life, gold, a ring's colour, or no)"),
    Decision.TRAP: Message("Set a trap? (like A-V1 or 1-5:bridge, or no)"),
    Decision.INVITE: Message("Call a rival to the Crystal Bridge? (a castle, or no)"),
    Decision.JOIN: Message("Answer the call to the Crystal Bridge? (yes or no)"),
}
_TYPED_AS: dict[type, Message] = {
    act.Pass: Message("pass", "to type"),
    act.Teleport: Message("teleport", "to type"),
    act.Levitate: Message("levitate", "to type"),
    act.FaceDragon: Message("dragon", "to type"),
    act.Drink: Message("drink", "to type"),
    act.Discard: Message("discard", "to type"),
    act.Pack: Message("pack", "to type"),
    act.Attack: Message("attack", "to type"),
}
"""The verbs of what a turn allows beside a walk."""


def seating_line(match: Match, players: Sequence[str]) -> str:
    mine, *others = [warrior.castle for warrior in match.game.state.warriors]
    if not others:
        return tr("You have castle {castle}, against nobody.", castle=mine)
    rivals = listed(
        [f"{it} ({player_text(name)})" for it, name in zip(others, players[1:], strict=True)]
    )
    return tr("You have castle {castle}, against {rivals}.", castle=mine, rivals=rivals)


def choice_lines(question: PlayQuestion) -> list[str]:
    position, turn, actions = question
    pending = position.pending
    match pending.decision:
        case Decision.MOVE:
            return [*turn_lines(position, turn), *_ways(position, actions)]
        case Decision.THROW:
            return [" ".join([fight_line(position), tr("Which do you keep?")])]
        case Decision.RINGS:
            return [
                trn(
                    "Take {count} ring: which colours? (r, y, g, b)",
                    "Take {count} rings: which colours? (r, y, g, b)",
                    pending.due,
                )
            ]
        case Decision.FIGHT:
            return [_fight_question(position)]
        case Decision.CARD | Decision.STEAL:
            offer = [cards_text(pending.offer)]
            if pending.foe and (theirs := colours_text(position.rival(pending.rival).rings)):
                offer.append(tr("rings {colours}", colours=theirs))
            return [tr("On offer: {offer}. Which do you take?", offer=in_series(offer))]
        case Decision.SHOP:
            prices = ", ".join(tr("{count} for {gold}", count=n, gold=BUNDLES[n]) for n in BUNDLES)
            asked = tr("Buy rings or life? ({prices} gold; like rry, life 2, or no)", prices=prices)
            return [kit_line(position), asked]
        case Decision.SPELL | Decision.END:
            choices = " | ".join(capitalised(describe_option(it, position)) for it in actions)
            if pending.event:
                return [tr("{choices}? (yes, the colours, or no)", choices=choices)]
            return [tr("{choices}? (end, drink or attack)", choices=choices)]
        case Decision.PACK:
            return [kit_line(position), tr("Which rings do you carry? The rest stay in store.")]
    return [_ASKED[pending.decision]()]


def _fight_question(position: Position) -> str:
    pending, rings = position.pending, colours_text(position.rings) or trc("rings", "none")
    if pending.foe in DUELLISTS:
        foe = tr("A duel with {rival}.", rival=rival_text(position, pending.rival))
    else:
        foe = tr("Power {power}.", power=pending.power)
    return " ".join([foe, tr("Spend 0, 1 or 2 rings? You carry {rings}.", rings=rings)])


def _ways(position: Position, actions: Sequence[Action]) -> list[str]:
    """The roads, and the verbs of whatever else is open."""
    roads = [destination_text(it.to, position) for it in actions if isinstance(it, act.Walk)]
    others = dict.fromkeys(_TYPED_AS[type(it)]() for it in actions if not isinstance(it, act.Walk))
    told = [rival_line(rival) for rival in position.rivals if rival.at == position.at]
    told.append(tr("Roads: {roads}.", roads=", ".join(roads)) if roads else tr("Roads: none."))
    if others:
        told.append(tr("Or {verbs}.", verbs=", ".join(others)))
    return paragraph(told)


def costly_move_lines(warning: CostlyMove) -> list[str]:
    position, best = warning.advice.position, warning.advice.options[0].action
    reasons, chosen = Reasons(position), capitalised(describe_option(warning.action, position))
    return [
        tr(
            "Tutor: that costs about {loss}. Type it again to insist, or Enter for the better one.",
            loss=loss_text(warning.loss, warning.race),
        ),
        f"  {labelled(chosen, reasons.of(warning.action))}",
        f"→ {labelled(describe(best, position), reasons.of(best))}",
    ]


def story_lines(seen: Sequence[SeenStep]) -> list[str]:
    """What the player saw happen, a warrior to a paragraph."""
    return [
        line
        for castle, sentences in story_paragraphs(seen)
        for line in paragraph(sentences, f"  {castle}  " if castle else "")
    ]


def story_paragraphs(seen: Sequence[SeenStep]) -> list[tuple[Place, list[str]]]:
    """Each paragraph's sentences, after the castle of the rival that it is about, if any."""
    if seen and seen[-1].after.actor == ME and seen[-1].after.state.pending.dice:
        seen = seen[:-1]  # The next question shows these dice.
    return [
        (castle, [told for step in alike for told in _sentences(step)])
        for (_, castle), alike in groupby(seen, key=_heading)
    ]


def _heading(seen: SeenStep) -> tuple[int, str]:
    game = seen.before
    if game.actor == ME or (game.chance and game.chance.luck is Luck.FIRST):
        return game.turns, ""
    return game.turns, game.state.warriors[game.actor].castle


def _sentences(seen: SeenStep) -> list[str]:
    told = actors_story(seen.before, seen.step, seen.after)
    match seen.secret:
        case Secret.CARD:
            return [tr("Take a card face down."), *told[1:]]
        case Secret.RINGS:
            return [tr("Choose rings in secret.")]
        case Secret.WHOLE:
            return []
    return told[1:] if seen.before.actor != ME and _is_of_the_dice(seen) else told


def _is_of_the_dice(seen: SeenStep) -> bool:
    """A rival's rerolls are no secret, but only their result is worth telling."""
    chance = seen.before.chance
    return chance.luck is Luck.DICE if chance else isinstance(seen.step, act.Keep)
