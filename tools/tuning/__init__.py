"""The parts of tools/tune_bots.py."""
