"""HeroQuest's commands."""
