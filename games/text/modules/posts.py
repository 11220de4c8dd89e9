"""The words of Trading Posts."""

from games.engine.modules import posts

from ..commands import move_command
from ..language import _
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
        listed = [
            _(
                "{name}, for {demand}: {gives}.",
                name=self.name(post),
                demand=self.demand(demand, named_colours=True),
                gives=self.gives(post),
            )
            for post, demand in posts.POSTS.items()
        ]
        token = _(
            "With post 1, name a token after each purchase: any but gold, even one that you just paid. With post 2, "
            "name a third token of another colour with each pair. If you leave it out, you are asked."
        )
        examples = [move_command("buy 17 take red"), move_command("take blue red red")]
        return [
            RuleSection("posts", self.title(), text, [], listed),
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

    def met_sentence(self, objective: int) -> str:
        return _("That opened trading post {post}: {gives}.", post=objective, gives=self.gives(objective))
