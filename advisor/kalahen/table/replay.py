"""A recorded game told from its first turn to its last, as text and as JSON."""

from itertools import groupby
from typing import NamedTuple

from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Record
from advisor.kalahen.engine.story import ToldTurn, outcome_of, player_text, tell
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.table.paragraphs import paragraph
from advisor.locale.messages import tr
from advisor.sheets.screen import wrapped


class Replay(NamedTuple):
    """`game` is as the record leaves it. `cut_short` tells that a broken last line was left out."""

    players: tuple[str, ...]
    turns: list[ToldTurn]
    game: Game
    cut_short: bool

    @property
    def castles(self) -> list[Place]:
        """By seat; empty for a player who had yet to choose."""
        return [warrior.castle for warrior in self.game.state.warriors]

    def lines(self) -> list[str]:
        castles = self.castles
        seated = ", ".join(
            tr("{player} at castle {castle}", player=player_text(name), castle=castle or "?")
            for name, castle in zip(self.players, castles, strict=True)
        )
        lines = [
            outcome_of(self.game, self.players),
            *wrapped(tr("Players: {players}.", players=seated)),
            *self._notes(),
        ]
        for number, turns in groupby(self.turns, lambda turn: turn.round):
            lines += ["", tr("Round {number}", number=number) if number else tr("Set-up")]
            for turn in turns:
                lines += paragraph(turn.sentences, f"  {castles[turn.seat]}  ")
        return lines

    def as_json(self) -> dict[str, object]:
        game, castles = self.game, self.castles
        return {
            "players": [
                {"name": name, "castle": castle or None}
                for name, castle in zip(self.players, castles, strict=True)
            ],
            "ending": game.ending,
            "winner": None if game.winner is None else castles[game.winner],
            "rounds": game.round,
            "turns": [
                {"round": number, "castle": castles[seat], "story": " ".join(sentences)}
                for number, seat, sentences in self.turns
            ],
            "notes": self._notes(),
        }

    def _notes(self) -> list[str]:
        return stand_in_notes(self.game.state.board, self.game.state.deck)


def replay_of(record: Record) -> Replay:
    turns, game = tell(record)
    return Replay(record.players, turns, game, record.cut_short)
