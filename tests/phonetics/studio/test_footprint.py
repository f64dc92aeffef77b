import pytest

from phonetics.phones import pack
from phonetics.studio.footprint import FAMILIES, focus_rank, footprint, likenesses

HUMMING = "the moon in the morning\na murmur of many men\nmy name on the mountain\nno more mourning"
CLICKING = "kick the ticket\ntake a packet\npick the cactus\nkeep it ticking"
MIXED = "a jar of fish\nyellow rolling wheel\nnine young men\npicked up the cup"


@pytest.fixture
def of(ear, pronouncer):
    return lambda text: footprint(
        ear, [[pack(pronouncer.read(x).phones) for x in text.split("\n")]]
    )


def test_like_lines_are_focused_and_unlike_ones_diffuse(of):
    assert focus_rank(of(CLICKING), [of(MIXED)]) == 1
    assert focus_rank(of(MIXED), [of(CLICKING), of(HUMMING)]) == 0


def test_a_couplet_has_no_focus(of):
    assert focus_rank(of("a cat\na hat"), [of(MIXED)]) is None


def test_a_footprint_is_likest_its_own_kind(of):
    humming, clicking = likenesses(of("remember me in the rain"), [of(HUMMING), of(CLICKING)])
    assert humming > 0 > clicking


def test_shares_count_the_families_of_sound(of):
    shares = dict(zip(FAMILIES, of("moon").shares, strict=True))
    assert (shares["Nasals"], shares["Dark vowels"], shares["Stops"]) == (2 / 3, 1 / 3, 0)
