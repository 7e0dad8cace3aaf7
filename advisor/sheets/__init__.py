"""One description of a sheet of tables, and a writer for each format."""
