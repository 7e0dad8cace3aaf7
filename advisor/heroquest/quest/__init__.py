"""HeroQuest on its board: quests read, played, rated and drawn."""
