from django.db.models import ManyToOneRel

from games.models import Erasure, Player
from games.privacy.registry import PERSONAL_DATA


def test_every_table_that_points_at_a_player_is_declared_as_erased_or_kept_exactly_once():
    relations = [field for field in Player._meta.get_fields(include_hidden=True) if isinstance(field, ManyToOneRel)]
    declared = [
        model for package in PERSONAL_DATA for model in (*package.deletes, *package.deletes_later, *package.keeps)
    ]
    declared.append(Erasure)  # which deletes itself
    assert sorted(declared, key=str) == sorted({relation.related_model for relation in relations}, key=str)
