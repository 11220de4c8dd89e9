"""The page "My statistics"."""
