"""A solved HeroQuest fight, in words and in JSON."""

from advisor.cli.heroquest.options import label, source, stats
from advisor.heroquest.cards import POTIONS
from advisor.heroquest.fights import FLOAT_ERROR, CardWorth, Fight, Odds
from advisor.heroquest.rounds import FIGHTING_CARDS, Action, Foe
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.sheets.screen import columns, wrapped
from advisor.wording.figures import counted, decimal, listed, percent
from advisor.wording.heroquest import named

_HARDLY_EVER = 0.001


def fight_lines(solved: Fight, show_all: bool, exact: bool) -> list[str]:
    odds, options = solved.odds(), solved.options()
    lines = [f"{_headline(solved, odds)}   {_odds_text(solved, odds, exact)}"]
    if len(options) > 1:
        (least, _), (risk, action) = options[:2]
        deed = ranked(_action_text(solved, action), 1, risk - least <= least * FLOAT_ERROR)
        others = _odds_text(solved, solved.odds(action), exact)
        lines.append(f"{deed}   {others}")
    if len(solved.battle.kinds) > 1:
        order = ", ".join(label(monster, solved.battle.kinds) for monster in solved.order())
        lines += wrapped(f"Order of targets, while nobody is hurt: {order}.")
    if show_all and options:
        rows = [(_action_text(solved, action), mean_text(r, exact, 4)) for r, action in options]
        lines += ["", *columns([("First action", "Risk"), *rows], right=[1])]
    cards = solved.battle.setting.cards
    return [*lines, *_card_lines(solved), "", *_assumptions(solved), source(cards)]


def _headline(solved: Fight, odds: Odds) -> str:
    if odds.stalemate == 1:
        return "Stalemate: nobody can win this fight"
    if not odds.win:
        return "Keep away: this fight cannot be won"
    if solved.turn:
        return "The monsters strike first"
    hero = named(solved.battle.heroes[0].name).capitalize()
    return f"{hero}: {_action_text(solved, solved.options()[0][1])}"


def _odds_text(solved: Fight, odds: Odds, exact: bool) -> str:
    verb, body = ("gains", -odds.body_lost) if odds.body_lost < 0 else ("costs", odds.body_lost)
    text = f"wins {chance_text(odds.win, exact)}, {verb} {mean_text(body, exact)} Body"
    if len(solved.battle.heroes) > 1:
        text += f", {mean_text(odds.deaths, exact)} deaths"
    return text + (f", stalemate {chance_text(odds.stalemate, exact)}" if odds.stalemate else "")


def _target(solved: Fight, target: Foe | int | None) -> str:
    battle = solved.battle
    if isinstance(target, Foe):
        return label(battle.kinds[target.kind], battle.kinds)
    return label(battle.heroes[target or 0], battle.heroes)


def _action_text(solved: Fight, action: Action) -> str:
    card, target = named(action.card), _target(solved, action.target)
    if not action.card:
        return f"attack the {target}"
    if action.card == "holy-water":
        return f"throw the {card} at the {target}"
    if action.card not in POTIONS:
        return f"cast {card} on the {target}"
    aim = f" and attack the {target}" if isinstance(action.target, Foe) else ""
    return f"drink the {card}{aim}"


def _card_lines(solved: Fight) -> list[str]:
    if not (worths := solved.card_worths()):
        return []
    bare = solved.odds_without_cards()
    rows = [("One card alone", "Wins", "Deaths", "Body", "Played", "Most often")]
    for name, odds, when in [
        ("none", bare, ""),
        *((named(worth.card), worth.odds, _moment_text(solved, worth)) for worth in worths),
    ]:
        played = percent(sum(odds.plays.values())) if when else ""
        figures = percent(odds.win), decimal(odds.deaths), decimal(odds.body_lost)
        rows.append((name, *figures, played, when))
    return ["", *columns(rows, right=[1, 2, 3, 4])]


def _moment_text(solved: Fight, worth: CardWorth) -> str:
    plays = worth.odds.plays
    if sum(plays.values()) < _HARDLY_EVER:
        return "keep it: it does not pay here"
    action, hero, body = max(plays, key=plays.__getitem__)
    state = f"{_target(solved, hero)} at {body} Body"
    if isinstance(action.target, Foe):
        return f"on the {_target(solved, action.target)}; {state}"
    return f"on the {state}"


def _assumptions(solved: Fight) -> list[str]:
    battle, setting = solved.battle, solved.battle.setting
    figures = dict.fromkeys([*battle.heroes, *battle.kinds])
    notes = [" ".join(f"{named(f.name).capitalize()}: {stats(f)}." for f in figures)]
    if len(battle.heroes) > 1 or len(battle.horde) > 1:
        who = (
            f"At most {counted(setting.at_once, 'monster')}" if setting.at_once else "Every monster"
        )
        notes.append(f"{who} can strike each round, at the {setting.victim} hero; nobody flees.")
    idle = [card for hero in battle.heroes for card in hero.magic if card not in FIGHTING_CARDS]
    if idle:
        notes.append(f"Of no use in a fight: {listed([named(card) for card in idle])}.")
    if solved.hands:
        price = percent(setting.price)
        notes.append(f"A card is played if it removes over {price} of a death (--card-price).")
    if battle.fixed_order:
        notes.append("Not proved best: too large to try every order, so targets go by threat.")
    if solved.hands and not solved.allowance:
        notes.append("Not proved best: too large to plan with all these cards; name fewer.")
    elif solved.allowance < len(solved.hands):
        most = counted(solved.allowance, "card")
        notes.append(f"Not proved best: too large to plan more than {most}; ask again as you play.")
    if not solved.exact:
        notes.append("Worked out in floating point, to within a billionth.")
    return [line for note in notes for line in wrapped(note)]


def fight_json(solved: Fight) -> dict[str, object]:
    def results(odds: Odds) -> dict[str, object]:
        return {key: getattr(odds, key) for key in ("win", "body_lost", "deaths", "stalemate")}

    return results(solved.odds()) | {
        "error": 0 if solved.exact else FLOAT_ERROR,
        "proved_best": solved.proved_best,
        "order": [monster.name for monster in solved.order()],
        "options": [
            {"action": action.card or "attack", "target": _target(solved, action.target), "risk": r}
            for r, action in solved.options()
        ],
        "without_cards": results(solved.odds_without_cards()),
        "cards": [
            {
                "hero": solved.battle.heroes[hero].name,
                "card": card,
                "played": sum(odds.plays.values(), solved.battle.number(0)),
                **results(odds),
            }
            for hero, card, odds in solved.card_worths()
        ],
    }
