from django.contrib.auth.models import Group, User

from corpus.setup import CURATORS


def make_user(name, curates=False, **fields):
    user = User.objects.create_user(name, **fields)
    if curates:
        user.groups.add(Group.objects.get(name=CURATORS))
    return user
