"""The dialogue of a game against bots, with hints and a warning before a costly move."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from advisor.kalahen.actions import Action, Walk
from advisor.kalahen.advice.answer import hint_lines, option_lines
from advisor.kalahen.advice.estimate_text import loss_text
from advisor.kalahen.advice.ranking import Advice, Option
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.bots.bot import Bot
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.notation import VERBS as ACTION_VERBS
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.engine.story import outcome_of
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules import BUNDLES
from advisor.kalahen.table import table_text
from advisor.kalahen.table.choosing import Adviser, choose
from advisor.kalahen.table.clauses import VERBS, Line, parse_clause
from advisor.kalahen.table.dialogue import Question, paragraph
from advisor.kalahen.table.match import Match, Played
from advisor.kalahen.table.saving import RecordFile, locked
from advisor.reading.errors import BadInput
from advisor.wording import table as words
from advisor.wording.figures import counted, listed

_ASKED = {
    Decision.PACK: "Which rings do you carry? The rest stay in store.",
    Decision.SEARCH: "Search the chest? (yes or no)",
    Decision.STAKE: "Play the Satyrs' game? (life, gold, a ring's colour, or no)",
    Decision.TRAP: "Set a trap? (like A-V1 or 1-5:bridge, or no)",
    Decision.INVITE: "Call a rival to the Crystal Bridge? (a castle, or no)",
    Decision.JOIN: "Answer the call to the Crystal Bridge? (yes or no)",
}


class Patience(NamedTuple):
    """The loss from which the tutor warns. With neither given, any that is more than a toss-up."""

    win: float | None = None
    turns: float | None = None

    def loss_to_warn_of(self, advice: Advice, option: Option) -> str | None:
        best = advice.options[0]
        if not advice.loss(option):
            return None
        if self.turns is not None:
            loss, limit, race = option.turns - best.turns, self.turns, False
        elif self.win is not None:
            loss, limit, race = best.win - option.win, self.win, True
        else:
            loss, limit, race = advice.loss(option), advice.toss_up, advice.aim.race
        return loss_text(loss, race) if loss > 0 and loss >= limit else None


class Tutor:
    """With no `patience` it never warns."""

    help = words.PLAY_HELP

    def __init__(
        self,
        match: Match,
        players: Sequence[str],
        bots: Sequence[Bot],
        file: RecordFile[Played],
        counsel: Adviser,
        patience: Patience | None,
    ) -> None:
        self.match, self._players, self._bots = match, tuple(players), bots
        self._file, self._counsel, self._patience = file, counsel, patience
        self._hinted = False
        self._warned: Action | None = None

    def opening(self) -> list[str]:
        told = len(self.match.played)
        self._keep(self.match.played_on(self._bots))
        warriors = self.match.game.state.warriors
        rivals = [f"{w.castle} ({name})" for w, name in zip(warriors, self._players, strict=True)]
        lines = [
            f"You have castle {warriors[ME].castle}, against {listed(rivals[1:]) or 'nobody'}.",
            "Enter gives a hint, and Enter again takes it; help tells the rest.",
        ]
        if not self.match.game.ending:
            # The first answers fill caches: better waited for now than in mid-game.
            self.match.rehearse()
            self._counsel(self._position)
        return lines + self.match.story_since(told)

    def question(self) -> Question | None:
        if self.match.game.ending:
            return None
        position = self._position
        return Question(self._situation(position), position.pending.decision)

    def answer(self, line: str) -> list[str]:
        command, position = parse_clause(line), self._position
        if command == ("undo", ""):
            self._keep(self.match.undone())
            return ["Undone."]
        if command == ("show", ""):
            return table_text.whole_position(position)
        if command == ("options", ""):
            self._hinted = True
            return option_lines(self._counsel(position))
        if command == ("hint", "") or not (Line(line) or self._hinted):
            self._hinted = True
            return hint_lines(self._counsel(position))
        return self._play(Line(line) or Line("ok"))

    def words(self) -> Iterable[str]:
        verbs = [*words.COMMANDS, *words.ANSWERS, *words.ACTIONS]
        known = [name for name in VERBS.spellings() if VERBS.find(name) in verbs]
        return [*table_text.names_in_play(self._position), *known]

    def closing(self) -> list[str]:
        game, path = self.match.game, self._file.path
        if not game.ending:
            return [f"Saved. To go on: advisor play {path}"]
        return [
            "",
            outcome_of(game, self._players),
            f"To see how you played: advisor review {path}",
        ]

    @property
    def _position(self) -> Position:
        return self.match.game.view(ME).position()

    def _play(self, line: Line) -> list[str]:
        position, told = self._position, len(self.match.played)
        decision = position.pending.decision
        card_due = decision in (Decision.CARD, Decision.STEAL)
        clause = line.take(position, card_due=card_due, dice_due=decision is Decision.THROW)
        if clause.verb == "rival":
            raise BadInput("your rivals play for themselves; say what you do")
        if line:
            raise BadInput("the dice and the rivals come between your choices; type one at a time")
        action = choose(clause, position, self._counsel)
        chosen = self.match.after(action)
        if warning := self._warning(position, action):
            self._warned, self._hinted = action, True
            return warning
        self._keep(chosen.played_on(self._bots))
        return self.match.story_since(told)

    def _keep(self, match: Match) -> None:
        with locked(self._file.path):
            if self._file.changed:
                raise BadInput(
                    f"{self._file.path} was changed from elsewhere; quit and play it anew"
                )
            self._file.save(match.table, match.played)
        self.match, self._hinted, self._warned = match, False, None

    def _warning(self, position: Position, action: Action) -> list[str]:
        if self._patience is None or action == self._warned:
            return []
        advice = self._counsel(position)
        loss = self._patience.loss_to_warn_of(advice, advice.option(action))
        if not loss:
            return []
        best, reasons = advice.options[0], Reasons(position)
        return [
            f"Tutor: that costs about {loss}. "
            "Type it again to insist, or Enter for the better one.",
            f"  {describe(action, position)}: {reasons.of(action)}",
            f"→ {describe(best.action, position)}: {reasons.of(best.action)}",
        ]

    def _situation(self, position: Position) -> list[str]:
        pending, rings = position.pending, position.rings.text() or "none"
        match pending.decision:
            case Decision.MOVE:
                return [
                    *table_text.turn_lines(position, self.match.moves + 1),
                    *self._ways(position),
                ]
            case Decision.THROW:
                return [f"{table_text.fight_line(position)} Which do you keep?"]
            case Decision.RINGS:
                return [f"Take {counted(pending.due, 'ring')}: which colours? (r, y, g, b)"]
            case Decision.FIGHT:
                duel = pending.foe in (Foe.DEFENDER, Foe.ATTACKER)
                foe = f"A duel with castle {pending.rival}" if duel else f"Power {pending.power}"
                return [f"{foe}. Spend 0, 1 or 2 rings? You carry {rings}."]
            case Decision.CARD | Decision.STEAL:
                theirs = position.rival(pending.rival).rings.text() if pending.foe else ""
                offer = table_text.cards_text(pending.offer) + (
                    f"; rings {theirs}" if theirs else ""
                )
                return [f"On offer: {offer}. Which do you take?"]
            case Decision.SHOP:
                prices = ", ".join(f"{count} for {gold}" for count, gold in BUNDLES.items())
                asked = f"Buy rings or life? ({prices} gold; like rry, life 2, or no)"
                return [table_text.kit_line(position), asked]
            case Decision.SPELL | Decision.END:
                choices = [describe(action, position) for action in self.match.game.actions()]
                how = "yes, the colours, or no" if pending.event else "end, drink or attack"
                return [f"{' | '.join(choices)}? ({how})"]
            case Decision.PACK:
                return [table_text.kit_line(position), _ASKED[Decision.PACK]]
        return [_ASKED[pending.decision]]

    def _ways(self, position: Position) -> list[str]:
        """The roads, and the verbs of whatever else is open."""
        actions = self.match.game.actions()
        roads = [
            describe(action, position).removeprefix("Walk to ")
            for action in actions
            if isinstance(action, Walk)
        ]
        others = dict.fromkeys(ACTION_VERBS[type(a)] for a in actions if not isinstance(a, Walk))
        here = [
            table_text.rival_line(rival) for rival in position.rivals if rival.at == position.at
        ]
        return paragraph(
            [*here, f"Roads: {', '.join(roads) or 'none'}.", f"Or {', '.join(others)}."]
        )
