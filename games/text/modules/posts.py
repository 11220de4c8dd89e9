"""The words of Trading Posts."""

from games.engine.modules import posts

from ..language import _
from .base import ModuleWords


class PostsWords(ModuleWords):
    def title(self) -> str:
        return _("Trading Posts")

    def summary(self) -> str:
        return _("Your cards open five trading posts, which give powers and points.")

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
