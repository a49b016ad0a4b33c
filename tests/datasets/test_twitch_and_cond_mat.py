import pandas as pd
import pytest

# The publishers' own counts.
SIZES = {
    "cond-mat-1999": (16726, 47594),
    "cond-mat-2003": (31163, 120029),
    "cond-mat-2005": (40421, 175693),
    "twitch-de": (9498, 153138),
    "twitch-engb": (7126, 35324),
    "twitch-es": (4648, 59382),
    "twitch-fr": (6549, 112666),
    "twitch-ptbr": (1912, 31299),
    "twitch-ru": (4385, 37304),
    "twitch-zhtw": (2772, 63462),
}


@pytest.mark.parametrize("name", SIZES)
def test_sizes_are_the_published_ones(name, real):
    g = real(name)
    assert (g.vcount(), g.ecount()) == SIZES[name]
    assert g.is_simple()
    assert not g.is_directed()


def test_twitch_attributes_belong_to_their_nodes(real):
    g = real("twitch-fr")
    # Much-watched streamers have more friends. In the table's own row order there is no trend.
    assert pd.Series(g.degree()).corr(pd.Series(g.vs["views"]), method="spearman") > 0.4
