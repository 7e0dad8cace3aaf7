"""A tournament's standings, as text and as JSON. At least one game must have been played."""

from advisor.kalahen.bots.tournament import Standings, Tournament
from advisor.kalahen.engine.state import Ending
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.figures import decimal, percent
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns, wrapped
from advisor.trials.intervals import Tally, mean_interval, share_interval


def standings_json(tournament: Tournament, standings: Standings) -> dict[str, object]:
    games, rounds = standings.games, standings.rounds
    return {
        "games": games,
        "unfinished": standings.unfinished,
        "all_dead": standings.endings[Ending.ALL_DEAD],
        "rounds": rounds.mean if rounds.trials else None,
        "rounds_interval": mean_interval(rounds) if rounds.trials > 1 else None,
        "bots": [
            {
                "name": name,
                "wins": standings.wins[bot],
                "share": standings.wins[bot] / games,
                "interval": share_interval(standings.wins[bot], games),
                "deaths": standings.deaths[bot],
            }
            for bot, name in enumerate(tournament.bots)
        ],
        "notes": stand_in_notes(tournament.board, tournament.deck),
    }


def standings_lines(tournament: Tournament, standings: Standings) -> list[str]:
    games = standings.games
    rows: list[tuple[object, ...]] = [
        (tr("Bot"), tr("Wins"), trc("of the wins", "Share"), tr("95% interval"), tr("Deaths"))
    ]
    for bot, name in enumerate(tournament.bots):
        wins = standings.wins[bot]
        low, high = map(percent, share_interval(wins, games))
        interval = tr("{low} to {high}", low=low, high=high)
        rows.append((name, wins, percent(wins / games), interval, standings.deaths[bot]))
    played = trn(
        "{count:,} game with seed {seed}.",
        "{count:,} games with seed {seed}.",
        games,
        seed=tournament.seed,
    )
    if standings.rounds.trials:
        played += f" {_length_of_wins(standings.rounds)}"
    return [
        *columns(rows, right=(1, 2, 3, 4)),
        "",
        *wrapped(played),
        *wrapped(_unfinished(standings, tournament.rules.rounds)),
        *stand_in_notes(tournament.board, tournament.deck),
    ]


def _length_of_wins(rounds: Tally) -> str:
    if rounds.trials == 1:
        return trn("The win took {count} round.", "The win took {count} rounds.", int(rounds.total))
    low, high = (decimal(max(1, end), 1) for end in mean_interval(rounds))
    return tr(
        "A win took {mean} rounds (95% interval {low} to {high}).",
        mean=decimal(rounds.mean, 1),
        low=low,
        high=high,
    )


def _unfinished(standings: Standings, limit: int) -> str:
    causes = []
    if games := standings.endings[Ending.ALL_DEAD]:
        causes.append(tr("{games:,} with every warrior dead", games=games))
    if games := standings.endings[Ending.ROUND_LIMIT]:
        causes.append(
            trn(
                "{games:,} at the limit of {count} round",
                "{games:,} at the limit of {count} rounds",
                limit,
                games=games,
            )
        )
    if not causes:
        return tr("Unfinished: none.")
    return tr("Unfinished: {causes}.", causes=", ".join(causes))
