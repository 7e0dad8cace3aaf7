"""The languages: marked messages, their catalogues, and how numbers are written."""
