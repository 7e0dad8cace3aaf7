"""What goes on paper or a phone: the odds sheet, the player aid and pictures of the board."""
