"""The advice on a fight, in words and in JSON."""

from advisor.heroquest.cards import BLASTS, POTIONS, Figure
from advisor.heroquest.fight_advice import FightAdvice, FirstAction, UsualPlay
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import FLOAT_ERROR, Odds
from advisor.heroquest.names import name_label, name_text
from advisor.heroquest.rounds import FIGHTING_CARDS
from advisor.heroquest.text import body_text, line_up_text, source_text, stats_text, verdict_lines
from advisor.locale.figures import (
    agreeing_count,
    capitalised,
    chance_text,
    decimal,
    labelled,
    listed,
    mean_text,
    percent,
    ranked,
)
from advisor.locale.messages import speaking, tr, trc, trn
from advisor.sheets.screen import columns, wrapped


def fight_lines(advice: FightAdvice, show_all: bool = False, exact: bool = False) -> list[str]:
    lines = verdict_lines(_verdict_text(advice), _odds_text(advice, advice.odds, exact))
    if advice.runner_up_odds:
        deed = ranked(_action_text(advice, advice.options[1]), 1, advice.runner_up_ties)
        lines += verdict_lines(deed, _odds_text(advice, advice.runner_up_odds, exact))
    if len(advice.kinds) > 1:
        order = ", ".join(_figure_label(advice, monster) for monster in advice.order)
        lines += wrapped(tr("Order of targets, while nobody is hurt: {order}.", order=order))
    if show_all and advice.options:
        rows = [(_action_text(advice, o), mean_text(o.risk, exact, 4)) for o in advice.options]
        lines += ["", *columns([(tr("First action"), trc("HeroQuest", "Risk")), *rows], right=[1])]
    if advice.cards:
        lines += ["", *_cards_table(advice)]
    notes = [line for note in [*_assumptions(advice), *_limits(advice)] for line in wrapped(note)]
    return [*lines, "", *notes, source_text(advice.setting.cards)]


def fight_json(advice: FightAdvice) -> dict[str, object]:
    # Programs match a target's name, so it stays English.
    with speaking("en"):
        options = [
            {"action": card or "attack", "target": _figure_label(advice, target), "risk": risk}
            for card, target, risk in advice.options
        ]
    return _odds_json(advice.odds) | {
        "error": 0 if advice.in_fractions else FLOAT_ERROR,
        "proved_best": advice.proved_best,
        "order": [monster.name for monster in advice.order],
        "options": options,
        "drink_first": advice.drink_first[1] if advice.drink_first else None,
        "without_cards": _odds_json(advice.without_cards),
        "cards": [
            {"hero": holder.name, "card": card, "played": played, **_odds_json(odds)}
            for holder, card, odds, played, _ in advice.cards
        ],
    }


def _odds_json(odds: Odds) -> dict[str, object]:
    return {key: getattr(odds, key) for key in ("win", "body_lost", "deaths", "stalemate")}


def _verdict_text(advice: FightAdvice) -> str:
    if advice.odds.stalemate == 1:
        return tr("Stalemate: nobody can win this fight")
    if not advice.odds.win:
        return tr("Keep away: this fight cannot be won")
    if advice.drink_first:
        drinker, potion = advice.drink_first
        deed = tr("drink {potion} before the monsters strike", potion=name_text(potion))
        return labelled(capitalised(name_label(drinker.name)), deed)
    if advice.setting.monsters_first:
        return tr("The monsters strike first")
    hero = capitalised(name_label(advice.sides.heroes[0].name))
    return labelled(hero, _action_text(advice, advice.options[0]))


def _odds_text(advice: FightAdvice, odds: Odds, exact: bool) -> str:
    win, lost = chance_text(odds.win, exact), odds.body_lost
    if lost < 0:
        parts = [tr("wins {chance}, gains {body}", chance=win, body=body_text(-lost, exact))]
    else:
        parts = [tr("wins {chance}, costs {body}", chance=win, body=body_text(lost, exact))]
    if len(advice.sides.heroes) > 1:
        deaths, count = mean_text(odds.deaths, exact), agreeing_count(odds.deaths, 2)
        parts.append(trn("{mean} deaths", "{mean} deaths", count, mean=deaths))
    if odds.stalemate:
        parts.append(tr("stalemate {chance}", chance=chance_text(odds.stalemate, exact)))
    return ", ".join(parts)


def _figure_label(advice: FightAdvice, figure: Figure) -> str:
    return _told_apart(name_label(figure.name), figure, advice)


def _figure_text(advice: FightAdvice, figure: Figure) -> str:
    return _told_apart(name_text(figure.name), figure, advice)


def _told_apart(name: str, figure: Figure, advice: FightAdvice) -> str:
    """A figure's name, with its values when an unlike figure has the same name."""
    figures = [*advice.sides.heroes, *advice.kinds]
    if any(other.name == figure.name and other != figure for other in figures):
        return f"{name} ({stats_text(figure)})"
    return name


def _action_text(advice: FightAdvice, action: FirstAction) -> str:
    card, target = action.card, _figure_text(advice, action.target)
    if not card:
        return trc("HeroQuest", "attack {target}", target=target)
    if card not in POTIONS:
        return trc("HeroQuest", "cast {spell} on {target}", spell=name_label(card), target=target)
    if card == "holy-water":
        return tr("throw {potion} at {target}", potion=name_text(card), target=target)
    if action.target.is_hero:
        return trc("HeroQuest", "drink {potion}", potion=name_text(card))
    return tr("drink {potion} and attack {target}", potion=name_text(card), target=target)


def _cards_table(advice: FightAdvice) -> list[str]:
    header = (
        tr("One card alone"),
        trc("HeroQuest", "Wins"),
        trc("HeroQuest", "Deaths"),
        trc("HeroQuest", "Body"),
        trc("a card", "Played"),
        tr("Most often"),
    )
    rows = [header, (trc("a card", "none"), *_odds_cells(advice.without_cards), "", "")]
    for _, card, odds, played, usual in advice.cards:
        when = _usual_play_text(advice, usual)
        rows.append((name_label(card), *_odds_cells(odds), percent(played), when))
    return columns(rows, right=[1, 2, 3, 4])


def _odds_cells(odds: Odds) -> tuple[str, str, str]:
    return percent(odds.win), decimal(odds.deaths), decimal(odds.body_lost)


def _usual_play_text(advice: FightAdvice, play: UsualPlay | None) -> str:
    if play is None:
        return tr("keep it: it does not pay here")
    if play.target.is_hero:
        return tr("on {hero} at {body} Body", hero=_figure_text(advice, play.hero), body=play.body)
    return tr(
        "on {target}; {hero} at {body} Body",
        target=_figure_text(advice, play.target),
        hero=_figure_label(advice, play.hero),
        body=play.body,
    )


def _assumptions(advice: FightAdvice) -> list[str]:
    heroes, monsters = advice.sides
    notes = [line_up_text([*dict.fromkeys(heroes), *advice.kinds])]
    if len(heroes) > 1 or len(monsters) > 1:
        notes.append(_monsters_turn_text(advice.setting))
    if front := advice.setting.heroes_at_once:
        notes.append(
            trn(
                "Only the first hero standing strikes and is struck; the others may shoot or cast.",
                "Only the first {count} heroes standing strike and are struck; "
                "the others may shoot or cast.",
                front,
            )
        )
    if any(hero.has("crossbow") for hero in heroes):
        notes.append(tr("A hero cannot shoot his crossbow while the monsters are upon him."))
    spells = dict.fromkeys(spell for monster in monsters for spell in monster.magic)
    if blasts := [name_label(spell) for spell in BLASTS if spell in spells]:
        notes.append(tr("A caster opens with {spells}.", spells=listed(blasts)))
    if others := [name_label(spell) for spell in spells if spell not in BLASTS]:
        notes.append(
            tr("Left out, since only a quest plays them: {spells}.", spells=listed(others))
        )
    if price := advice.setting.body_price:
        notes.append(
            tr("Each Body lost counts as {price} of a death (--body-price).", price=percent(price))
        )
    if idle := [card for hero in heroes for card in hero.magic if card not in FIGHTING_CARDS]:
        notes.append(tr("Of no use in a fight: {cards}.", cards=listed([*map(name_label, idle)])))
    if advice.cards_held:
        notes.append(
            tr(
                "A card is played if it removes over {price} of a death (--card-price).",
                price=percent(advice.setting.price),
            )
        )
    return notes


def _monsters_turn_text(setting: Setting) -> str:
    victim = tr("the first hero") if setting.victim == "first" else tr("the weakest hero")
    if not setting.at_once:
        return tr("Every monster can strike each round, at {victim}; nobody flees.", victim=victim)
    return trn(
        "At most {count} monster can strike each round, at {victim}; nobody flees.",
        "At most {count} monsters can strike each round, at {victim}; nobody flees.",
        setting.at_once,
        victim=victim,
    )


def _limits(advice: FightAdvice) -> list[str]:
    """How the answer falls short of being exact and best."""
    notes = []
    if advice.fixed_order:
        notes.append(tr("Not proved best: too large to try every order, so targets go by threat."))
    if advice.cards_held and not advice.cards_planned:
        notes.append(tr("Not proved best: too large to plan with all these cards; name fewer."))
    elif advice.cards_planned < advice.cards_held:
        notes.append(
            trn(
                "Not proved best: too large to plan more than {count} card; ask again as you play.",
                "Not proved best: too large to plan more than {count} cards; "
                "ask again as you play.",
                advice.cards_planned,
            )
        )
    if not advice.in_fractions:
        notes.append(tr("Worked out in floating point, to within a billionth."))
    return notes
