"""Im Schatten des Drachen: a hero wins a magic weapon, then faces the dragon."""
