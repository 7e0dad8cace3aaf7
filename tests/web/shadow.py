"""A player who taps in a whole refereed game, using only what the page offers."""

from collections import Counter
from random import Random

from advisor.kalahen import actions as act
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import action_text, outcome_text
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.traps import trap_text
from advisor.kalahen.position import DUELLISTS, Decision
from advisor.kalahen.rules import fight_total
from advisor.kalahen.rules.cards import fight_bonus
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.places import FOREST
from advisor.kalahen.rules.special_dice import face_names, score
from advisor.kalahen.rules.switches import OPTIONAL_RULES
from advisor.kalahen.table.choices import obvious
from tests.table.test_shadowing import ALL_RULES, KIT, Brawler, Stopper
from tests.web.tab import valued

FRIENDS = {"C": "Marie", "D": "Paul", "A": "Luc"}


def begin(tab, friends=FRIENDS, rules=()):
    tab.go("/").press("[href='/follow']")
    tab.check("castle", "B")
    for castle, name in friends.items():
        tab.check("friend", castle)
        tab.fill(f"name/{castle}", name)
    for rule in rules:
        tab.check("rule", rule)
    return tab.press("#new-follow .main")


def take(tab, action):
    """Any legal action, in two taps at most."""
    value = f"do {action_text(action)}"
    if not tab.has(valued(value)):
        bought = f"-{action.rings.size}-{action.life}" if isinstance(action, act.Buy) else ""
        tab.press(f"#more-{action_text(action).split()[0]}{bought}")
    tab.tap(value)


class Shadow:
    """`seen` counts the kinds of step that were tapped."""

    def __init__(self, tab, folder):
        self.tab, self.folder, self.seen = begin(tab, rules=OPTIONAL_RULES), folder, Counter()
        self.places, self.walks, self.traps = {castle: castle for castle in FRIENDS}, {}, ()

    def play(self, seed):
        random = Random(seed)
        game = Game.new(["B", *FRIENDS], random, ALL_RULES)
        play_out(game, [Stopper(), Brawler(), Brawler(), Brawler()], random, self.watch)
        if game.winner and 0 not in game.dead:
            self.about(game.state.warriors[game.winner].castle, "wins")
        return game

    @property
    def noted(self):
        return read_position(self.folder / f"{self.tab.url.split('/')[-1].split('?')[0]}.toml")

    def tap(self, value):
        self.seen[value.split()[0]] += 1
        self.tab.tap(value)

    def about(self, castle, deed):
        if not self.tab.has(f"#friend-{castle}"):
            self.tab.press("#table")
        self.tab.press(f"[href='?friend={castle}']")
        self.seen[deed.split()[0]] += 1
        self.tab.tap(f"rival {castle} {deed}")

    def watch(self, game, step):
        if 0 in game.dead or (game.chance and game.chance.luck is Luck.FIRST):
            return
        if self.tab.has(".friends"):
            self.follow_friends(game)
        if game.actor:
            self.watch_rival(game, step)
        elif not game.chance:
            self.decide(game, step)
        elif game.chance.luck is Luck.DICE:
            self.tab.throw(face_names(step))
        else:
            self.tap(f"{'monster' if isinstance(step, Monster) else 'roll'} {outcome_text(step)}")

    def follow_friends(self, game):
        self.move_traps(game.state.traps)
        for rival in game.state.warriors[1:]:
            castle = rival.castle
            if castle in self.places and not rival.life:
                del self.places[castle]
                self.about(castle, "dies")
            elif rival.life and rival.at not in (FOREST, self.places[castle]):
                to, terrain = self.walks.pop(castle, (None, None))
                if to == rival.at:
                    self.seen["walks"] += 1
                    self.tab.tap(f"rival {castle} walks {to} {terrain}")
                elif self.noted.rival(castle).at != rival.at:
                    self.about(castle, f"appears {rival.at}")
                self.places[castle] = rival.at

    def decide(self, game, action):
        tab, true = self.tab, game.view(0).position()
        if tab.has("#seen-cards") and true.pending.decision is not Decision.THROW:
            self.list_cards(true.pending.offer)
        if true.pending.decision is Decision.MOVE:
            self.note_lives(true)
        if obvious(true, game.actions()) and true.pending.decision is not Decision.STEAL:
            return
        mine = self.noted
        assert [getattr(mine, key) for key in KIT] == [getattr(true, key) for key in KIT]
        assert (mine.pending.decision, mine.dangerous) == (true.pending.decision, true.dangerous)
        self.seen[type(action).__name__] += 1
        take(tab, action)

    def list_cards(self, cards):
        self.seen["cards"] += 1
        fields = {f"cards/{card}": count for card, count in Counter(cards).items()}
        for name, shown in self.tab.tiles().items():
            for _ in range(abs(change := fields.pop(name, 0) - shown)):
                self.tab.count(name, 1 if change > 0 else -1)
        assert not fields
        self.tab.press("#seen-cards .main")

    def move_traps(self, traps):
        if traps != self.traps and (moved := set(self.noted.traps) ^ set(traps)):
            self.tab.press("#table").press("dialog [href='?table=traps']")
            for trap in moved:
                self.tab.check("trap", trap_text(trap), trap in traps)
            self.tab.press("#traps .main")
        self.traps = traps

    def note_lives(self, true):
        tab, mine = self.tab, self.noted
        for rival in true.rivals:
            if mine.rival(rival.castle).life != rival.life:
                tab.press(f"#friend-{rival.castle}").press(f"[href='?kit={rival.castle}']")
                tab.fill("life", rival.life)
                tab.press("dialog .main")

    def watch_rival(self, game, step):
        tab, state = self.tab, game.state
        pending, rival = state.pending, state.warriors[state.actor]
        if isinstance(step, act.Walk) and step.to != FOREST:
            self.walks[rival.castle] = step.to, state.board.exits[rival.at][step.to].terrain
        elif isinstance(step, act.Teleport | act.Levitate):
            self.walks.pop(rival.castle, None)
        elif step == act.Walk(FOREST):
            self.tap(f"rival {rival.castle} walks forest ")
            self.places[rival.castle] = rival.castle
        elif isinstance(step, act.Take) and tab.has(
            valued(took := f"rival {rival.castle} takes {rival.at}")
        ):
            self.seen["takes"] += 1
            tab.tap(took)
        elif step in (act.Attack("B"), act.Invite("B")):
            self.about(rival.castle, "attacks" if isinstance(step, act.Attack) else "calls")
        elif tab.has(valued("spent 0")) and isinstance(step, act.Spend):
            self.tap(f"spent {step.rings.size}")
        elif tab.has(valued("spent 0")) and pending.decision is Decision.THROW:
            self.tap(f"spent {pending.spent}")
        elif tab.has(valued("joins no")):
            self.tap("joins yes" if step == act.Join() else "joins no")
        elif tab.has(valued("lost")) and not isinstance(step, act.Drink):
            verb, *loot = action_text(step).split()
            self.tap(
                " ".join(["lost", *{"steal": ["ring"], "take": ["card"]}.get(verb, []), *loot])
            )
        elif tab.has("#total") and pending.foe in DUELLISTS:
            last = game.chance and not pending.rerolls_left
            if last or step == act.Keep(pending.dice):
                dice = pending.dice + step if last else pending.dice
                bonus, order = fight_bonus(rival.cards, rival.experience), state.rules.bonus_order
                self.tap(f"total {fight_total(score(dice), pending.spent, bonus, order)}")
