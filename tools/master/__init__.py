"""The parts of tools/train_master.py."""
