"""`advisor replay`: a recorded game told as a story."""

from pathlib import Path

import click

from advisor.cli.options import FILE, json_option
from advisor.cli.output import say, say_json, warn
from advisor.kalahen.engine.record import read_record
from advisor.kalahen.engine.story import outcome_of, tell
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.table.dialogue import paragraph
from advisor.sheets.screen import wrapped


@click.command()
@click.argument("record", type=FILE)
@json_option
def replay(record: Path, as_json: bool) -> None:
    """Tell a recorded game, checking every step against the rules.

    \b
    Example:
      advisor simulate --games 1 -o game.jsonl
      advisor replay game.jsonl
    """
    recorded = read_record(record)
    turns, game = tell(recorded)
    if recorded.cut_short:
        warn(f"{record}: the last line is cut short; told up to the last whole step")
    castles = [warrior.castle for warrior in game.state.warriors]
    players = list(zip(recorded.players, castles, strict=True))
    notes = stand_in_notes(game.state.board, game.state.deck)
    if as_json:
        say_json(
            {
                "players": [{"name": name, "castle": castle or None} for name, castle in players],
                "ending": game.ending,
                "winner": None if game.winner is None else castles[game.winner],
                "rounds": game.round,
                "turns": [
                    {"round": t.round, "castle": castles[t.seat], "story": " ".join(t.sentences)}
                    for t in turns
                ],
                "notes": notes,
            }
        )
        return
    seated = ", ".join(f"{name} at castle {castle or '?'}" for name, castle in players)
    lines = [outcome_of(game, recorded.players), *wrapped(f"Players: {seated}."), *notes]
    heading = None
    for turn in turns:
        if turn.round != heading:
            heading = turn.round
            lines += ["", f"Round {heading}" if heading else "Set-up"]
        lines += paragraph(turn.sentences, f"  {castles[turn.seat]}  ")
    say(*lines)
