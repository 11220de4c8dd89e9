"""The master bot: a compiled tree search, guided by a network that was trained by self-play.

Most modules here import numba, which takes a second and about 100 MB. Other code reaches them through
`games.bots.analysis`, which loads them on first use, so that only a process that thinks pays for them.
"""
