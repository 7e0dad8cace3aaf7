"""The commands of Im Schatten des Drachen."""
