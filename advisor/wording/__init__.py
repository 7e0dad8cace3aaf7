"""English and French wording, and how numbers are written."""
