"""Les portes de Slohar: fights, gear, bribes and the race to an exit."""
