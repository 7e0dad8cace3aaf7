"""What is assumed where a player does not say. The worths are rules of thumb, not of the game."""

EDITION = "eu"
HERO = "barbarian"
WANDERING_MONSTER = "orc"
VICTIM = "weakest"
SQUARES_TO_PIT = 1
SHOP_SECONDS = 20
RATING_GAMES = 1_000
PREPARING_GAMES = 2_500

CARD_PRICE_PERCENT = 1
BODY_TURNS = 2
BODY_GOLD = 40
POTION_GOLD = 50
DEATH_GOLD = 500
