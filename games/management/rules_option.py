"""The option `--rules` of the commands that start games."""

from argparse import ArgumentParser, ArgumentTypeError

from games.engine import HOUSE, BadSetup, RuleSet
from games.engine.ruleset import NAMED_RULES


def add_rules_option(parser: ArgumentParser) -> None:
    names = ", ".join(NAMED_RULES)
    parser.add_argument("--rules", type=_named_rules, default=HOUSE, metavar="NAME", help=f"{names} (default: house)")


def _named_rules(name: str) -> RuleSet:
    try:
        return RuleSet.from_data(name)
    except BadSetup:
        message = f"invalid choice: {name!r}. A game has one module at most; choose from {', '.join(NAMED_RULES)}"
        raise ArgumentTypeError(message) from None
