"""HeroQuest (1989): fights, moves, traps, treasure and equipment."""
