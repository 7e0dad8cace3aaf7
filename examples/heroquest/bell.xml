<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented quest, in HeroScribe's format. What its notes say is in bell.toml. -->
<quest name="The Drowned Bell" region="Europe" version="1.0" width="1" height="1">
  <board>
    <dark left="1" top="1" width="26" height="1" />
    <dark left="1" top="2" width="1" height="8" />
    <dark left="1" top="11" width="1" height="9" />
    <dark left="13" top="2" width="14" height="4" />
    <dark left="15" top="6" width="12" height="1" />
    <dark left="16" top="7" width="11" height="1" />
    <dark left="17" top="8" width="10" height="5" />
    <dark left="11" top="13" width="16" height="1" />
    <dark left="6" top="14" width="21" height="1" />
    <dark left="2" top="15" width="25" height="5" />
    <dark left="8" top="11" width="2" height="3" />
    <object id="Stairway" left="2" top="2" rotation="downward" />
    <object id="Door" left="5" top="3" rotation="rightward" />
    <object id="Door" left="3" top="4" rotation="downward" />
    <object id="Door" left="7" top="4" rotation="downward" />
    <object id="Door" left="3" top="9" rotation="downward" />
    <object id="Door" left="9" top="8" rotation="rightward" />
    <object id="Door" left="13" top="7" rotation="downward" />
    <object id="Door" left="3" top="10" rotation="downward" />
    <object id="Door" left="5" top="12" rotation="rightward" />
    <object id="SecretDoor" left="10" top="3" rotation="rightward" />
    <object id="Fireplace" left="6" top="2" rotation="downward" />
    <object id="Bookcase" left="2" top="6" rotation="rightward" />
    <object id="Tomb" left="15" top="9" rotation="downward" />
    <object id="TreasureChest" left="12" top="2" rotation="downward" />
    <object id="WeaponsRack" left="2" top="14" rotation="downward" />
    <object id="TreasureChest" left="7" top="11" rotation="downward" />
    <object id="Goblin" left="9" top="2" rotation="downward" />
    <object id="Goblin" left="8" top="4" rotation="downward" />
    <object id="Orc" left="4" top="7" rotation="downward" />
    <object id="Orc" left="5" top="8" rotation="downward" />
    <object id="Goblin" left="3" top="8" rotation="downward" />
    <object id="Skeleton" left="7" top="6" rotation="downward" />
    <object id="Skeleton" left="8" top="7" rotation="downward" />
    <object id="Zombie" left="9" top="6" rotation="downward" />
    <object id="Zombie" left="6" top="8" rotation="downward" />
    <object id="Fimir" left="4" top="12" rotation="downward" />
    <object id="Orc" left="3" top="13" rotation="downward" />
    <object id="Orc" left="7" top="10" rotation="downward" />
    <object id="Mummy" left="11" top="4" rotation="downward" />
    <object id="ChaosWarrior" left="12" top="10" rotation="downward" />
    <object id="ChaosWarrior" left="14" top="9" rotation="downward" />
    <object id="Skeleton" left="11" top="9" rotation="downward" />
    <object id="Skeleton" left="14" top="11" rotation="downward" />
    <object id="Gargoyle" left="13" top="11" rotation="downward" />
    <object id="PitTrap" left="11" top="7" rotation="downward" />
    <object id="SpearTrap" left="5" top="10" rotation="downward" />
    <object id="FallingRock" left="10" top="12" rotation="downward" />
    <object id="SingleBlockedSquare" left="1" top="10" rotation="downward" />
    <object id="SingleBlockedSquare" left="10" top="13" rotation="downward" />
    <object id="SingleBlockedSquare" left="15" top="7" rotation="downward" />
    <object id="DoubleBlockedSquare" left="13" top="6" rotation="downward" />
    <object id="LetterA" left="12" top="3" rotation="downward" />
    <object id="LetterB" left="7" top="12" rotation="downward" />
    <object id="LetterC" left="13" top="12" rotation="downward" />
  </board>
  <speech>Every night a bell tolls under the flooded abbey, and every morning another grave stands
  open. Find what rings it, silence it, and come back up.</speech>
  <note>A: The abbot's chest holds 80 gold coins and a healing potion. A needle in its lock costs 1 Body.</note>
  <note>B: A helmet lies in this chest.</note>
  <note>C: This gargoyle is the Ringer. It attacks with 5 dice and has 3 Body.</note>
  <note>If the Ringer is still alive after 60 turns, the water rises and the heroes must swim.</note>
  <note>Wandering monster: Skeleton</note>
</quest>
