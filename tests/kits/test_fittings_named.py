"""A shopper's lenses are of the mount that they name, whichever maker comes before it."""

import pytest

from tests.support.answers import search_of


@pytest.mark.parametrize(
    ("said", "fitting"),
    [
        ("I have Canon RF lenses", "canon_rf"),
        ("I already own a bunch of Canon RF glass so body only", "canon_rf"),
        ("I have Canon L lenses", "canon_ef"),
        ("I own Canon EF-M lenses", "canon_ef_m"),
        ("I own Nikon Z glass", "nikon_z"),
        ("I have Nikon F lenses", "nikon_f"),
        ("got some sony FE lenses", "sony_e"),
        ("I have Fuji GF lenses", "fujifilm_g"),
        ("I have Panasonic L lenses", "l_mount"),
        ("I have lumix S primes", "l_mount"),
    ],
)
def test_the_mount_is_the_one_named(chat, said, fitting):
    assert search_of(chat.say(said)).gear.fittings == (fitting,)
    assert "notice" not in chat.kinds


@pytest.mark.parametrize("correction", ["no I said RF lenses, not EF", "they're RF not EF"])
def test_a_mount_can_be_corrected(chat, correction):
    search = search_of(chat.say("I have Canon lenses").say(correction))
    assert (search.gear.fittings, search.wishes) == (("canon_rf",), ())
