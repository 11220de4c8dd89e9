"""The words of Trading Posts."""

from collections.abc import Sequence

from games.engine.modules import posts
from games.engine.threats import Gain

from ..commands import move_command
from ..language import _, join_list
from .base import ModuleWords, RuleSection


class PostsWords(ModuleWords):
    def title(self) -> str:
        return _("Trading Posts")

    def summary(self) -> str:
        return _("Your cards open five trading posts, which give powers and points.")

    def rule_sections(self) -> list[RuleSection]:
        text = _(
            "At the end of your turn you open every post whose demand your bought cards and nobles meet. It is free, "
            "lasts the game and shuts nobody out. Points count at once, and powers from your next turn."
        )
        token = _(
            "With post 1, name a token after each purchase: any but gold, even one that you just paid. With post 2, "
            "name a third token of another colour with each pair. If you leave it out, you are asked."
        )
        examples = [move_command("buy 17 take red"), move_command("take blue red red")]
        return [
            RuleSection("posts", self.title(), text, [], [self.in_full(post) for post in posts.POSTS]),
            RuleSection("extra token", _("The extra token"), token, examples),
        ]

    def name(self, objective: int) -> str:
        return _("Post {post}", post=objective)

    def gives(self, objective: int) -> str:
        return {
            posts.PURCHASE_POST: _("a token after each purchase"),
            posts.PAIR_POST: _("a third token with a pair"),
            posts.GOLD_POST: _("each gold pays for two of one colour"),
            posts.POINTS_POST: _("{points} points", points=posts.POST_POINTS),
            posts.POINT_A_POST: _("1 point for each post held"),
        }[objective]

    def in_full(self, objective: int) -> str:
        demand = self.demand(posts.POSTS[objective], named_colours=True)
        return _(
            "{name}, for {demand}: {gives}.", name=self.name(objective), demand=demand, gives=self.gives(objective)
        )

    def in_words(self, objectives: Sequence[int]) -> str:
        if len(objectives) == 1:
            return _("post {post}", post=objectives[0])
        return _("posts {posts}", posts=join_list(objectives))

    def meets(self, objectives: Sequence[int]) -> str:
        return _("opens {posts}", posts=self.in_words(objectives))

    def met_briefly(self, objectives: Sequence[int]) -> str:
        return _("That opened {posts}.", posts=self.in_words(objectives))

    def purchase_meets(self, card: int, objectives: Sequence[int]) -> str:
        return _("#{card} opens {posts}.", card=card, posts=self.in_words(objectives))

    def rival_meets(self, name: str, gain: Gain, cards: str) -> str:
        opened = self.in_words(gain.met)
        if gain.nobles:
            return _(
                "{name} can get noble {noble} and {posts} with {cards}.",
                name=name,
                noble=gain.nobles[0],
                posts=opened,
                cards=cards,
            )
        return _("{name} can open {posts} with {cards}.", name=name, posts=opened, cards=cards)

    def met_sentences(self, objectives: Sequence[int]) -> list[str]:
        return [_("That opened trading post {post}: {gives}.", post=n, gives=self.gives(n)) for n in objectives]
