"""The commands of Les portes de Slohar."""
