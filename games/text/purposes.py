"""Words what a move is good for. Each sentence holds at the table as it stands; a rival's turn may change that."""

from collections.abc import Sequence

from games.bots.hints import Suggestion
from games.bots.objectives import Progress
from games.bots.purposes import Denial, ExtraToken, Purpose, Target
from games.engine import CARDS, Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.engine.gems import NO_TOKENS
from games.engine.modules import MODULES
from games.engine.threats import Gain

from .events import card_in_words, points_in_words
from .gems import gem_name, tokens_in_words
from .language import _, join_list, ngettext
from .modules import MODULE_WORDS, ModuleWords

_MAX_REASONS = 2


def why(suggestion: Suggestion, names: Sequence[str]) -> str:
    """Give the strongest reasons for a hint's move, in a sentence or two, and say what an extra token is for."""
    move, purpose, turns = suggestion
    sentences = reasons(move, purpose, names)
    if turns > 1:
        proof = ngettext(
            "With the right moves after it, you win within {count} turn, whatever anyone else does.",
            "With the right moves after it, you win within {count} turns, whatever anyone else does.",
            turns,
        )
        sentences.insert(0, proof)
    elif turns and not (purpose.gain and purpose.gain.wins):
        sentences.insert(0, _("After it, nobody can take the win from you."))
    sentences = sentences[:_MAX_REASONS]
    if purpose.extra_token and not (isinstance(move, Take) and purpose.extra_token.target == purpose.target):
        sentences.append(_extra_token_sentence(purpose.extra_token))
    return " ".join(sentences) or _("It brings no card nearer, but no other move looked better.")


def reasons(move: Move, purpose: Purpose, names: Sequence[str]) -> list[str]:
    """Return the reasons for a move, the strongest first."""
    gain, denial, noble, target = purpose.gain, purpose.denial, purpose.noble, purpose.target
    words = MODULE_WORDS[purpose.module]
    if isinstance(move, Pass):
        return [_("You have no other move.")]
    if gain and gain.wins:
        return [_win_sentence(gain, words)]
    gained = [_gain_sentence(gain, purpose, words)] if gain else []
    if purpose.objective:  # it shares a place with the points, which mean little without it where a city is the goal
        gained.append(_lack_sentence(purpose.objective, words))
    sentences = [" ".join(gained).strip(), _denial_sentence(denial, names, purpose, words) if denial else ""]
    if purpose.is_last_turn:
        return list(filter(None, sentences)) or [_("This is your last turn, and no other move looked better.")]
    targets_own_card = isinstance(move, Reserve) and target and target.card == move.card
    if isinstance(move, Reserve | ReserveDeck) and not (denial or targets_own_card):
        sentences.append(_("It keeps a card that only you can buy."))
    if noble:
        lack = tokens_in_words(noble[1])
        sentences.append(_("For noble {noble} you then lack only these cards: {cards}.", noble=noble[0], cards=lack))
    sentences.append(_discount_sentence(move, target) if isinstance(move, Buy) else _target_sentence(move, target))
    if purpose.target_objective:
        sentences[-1] += f" {_use_of_target(purpose.target_objective, words)}"
    return list(filter(None, sentences))


def _win_sentence(gain: Gain, words: ModuleWords) -> str:
    points = points_in_words(gain.points)
    if gain.met:
        return _("It {meets} and wins the game, with {points}.", meets=words.meets(gain.met), points=points)
    return _("It wins the game, with {points}.", points=points)


def _totals_mislead(purpose: Purpose) -> bool:
    """Tell whether points alone end nothing, so that "15 points" would sound like a win and be none."""
    return purpose.module is not None and MODULES[purpose.module].goal_points is None


def _gain_sentence(gain: Gain, purpose: Purpose, words: ModuleWords) -> str:
    points = points_in_words(gain.points)
    if gain.nobles:
        nobles = join_list(_("noble {noble}", noble=noble) for noble in gain.nobles)
        sentence = _("It brings {nobles}, and takes you to {points}.", nobles=nobles, points=points)
    elif not purpose.scored:
        sentence = ""
    elif _totals_mislead(purpose) and not gain.met:
        sentence = _("It scores {points}.", points=points_in_words(purpose.scored))
    else:
        sentence = _("It takes you to {points}.", points=points)
    if gain.met:
        sentence = f"{_met_sentence(gain, words)} {sentence}".strip()
    return f"{sentence} {_('The game ends with this round.')}".strip() if gain.ends_game else sentence


def _met_sentence(gain: Gain, words: ModuleWords) -> str:
    gives = [each for each in map(words.gives, gain.met) if each]
    if gives and not gain.ends_game:
        return _("It {meets}: {gives}.", meets=words.meets(gain.met), gives=join_list(gives))
    return _("It {meets}.", meets=words.meets(gain.met))


def _lack_sentence(progress: Progress, words: ModuleWords) -> str:
    objective, lack = words.in_words([progress.objective]), progress.lack
    if gives := words.gives(progress.objective):
        objective = f"{objective} ({gives})"
    cards, rest = tokens_in_words(lack.bonuses), words.demand(lack._replace(bonuses=NO_TOKENS), named_colours=False)
    if not lack.cards:
        return _("For {objective} you then lack only {rest}.", objective=objective, rest=rest)
    if not (lack.points or lack.nobles):
        return _("For {objective} you then lack only these cards: {cards}.", objective=objective, cards=cards)
    return _(
        "For {objective} you then lack {rest}, and these cards: {cards}.", objective=objective, rest=rest, cards=cards
    )


def _use_of_target(progress: Progress, words: ModuleWords) -> str:
    if progress.is_met:
        return _("That card {meets}.", meets=words.meets([progress.objective]))
    return _("That card counts toward {objective}.", objective=words.in_words([progress.objective]))


def _extra_token_sentence(extra: ExtraToken) -> str:
    return _("The extra {gem} token is for {card}.", gem=gem_name(extra.gem), card=card_in_words(extra.target.card))


def _denial_sentence(denial: Denial, names: Sequence[str], purpose: Purpose, words: ModuleWords) -> str:
    facts = {"name": names[denial.seat], "card": denial.gain.card, "points": points_in_words(denial.gain.points)}
    if denial.gain.met:
        facts["meets"] = words.meets(denial.gain.met)
        if denial.gain.ends_game:
            return _("Otherwise {name} could buy card {card}, which {meets}, and end the game with {points}.", **facts)
        return _("Otherwise {name} could buy card {card}, which {meets}.", **facts)
    if _totals_mislead(purpose) and denial.gain.card:
        return _("Otherwise {name} could buy {card}.", name=names[denial.seat], card=card_in_words(denial.gain.card))
    return _("Otherwise {name} could buy card {card} and reach {points}.", **facts)


def _discount_sentence(move: Buy, target: Target | None) -> str:
    gem = gem_name(CARDS[move.card].bonus)
    if target is None:
        return _("It gives you a lasting discount of 1 {gem}.", gem=gem)
    if target.shortfall:
        return _("Its {gem} discount lasts, and makes {card} cheaper.", gem=gem, card=card_in_words(target.card))
    return _("With its {gem} discount you can then afford {card}.", gem=gem, card=card_in_words(target.card))


def _target_sentence(move: Move, target: Target | None) -> str:
    """A reserve brings a card nearer only by its gold."""
    if target is None:
        return ""
    card, short = card_in_words(target.card), ngettext("{count} token", "{count} tokens", target.shortfall)
    if isinstance(move, Take) and target.shortfall:
        return _("It collects for {card}, and leaves you {tokens} short.", tokens=short, card=card)
    if isinstance(move, Take):
        return _("You can then afford {card}.", card=card)
    if target.shortfall:
        return _("With its gold you are {tokens} short of {card}.", tokens=short, card=card)
    return _("With its gold you can afford {card}.", card=card)
