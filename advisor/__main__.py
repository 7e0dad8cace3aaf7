"""Runs the `advisor` command as `python -m advisor`."""

from advisor.cli.main import main

if __name__ == "__main__":
    main()
