"""Runs the command line as ``python -m mnc``."""

from mnc.cli import main

main(prog_name="mnc")
