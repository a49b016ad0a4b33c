import igraph as ig
import numpy as np
import pytest
from scipy import optimize, stats

import mnc
from mnc.structure import fit_power_law

LOW = [0] * 5 + [1] * 60 + [2] * 12 + [3] * 4 + [4] * 2 + [6, 10]


@pytest.mark.parametrize(
    ("options", "gamma"),
    [({}, 2.640), ({"estimator": "shifted"}, 2.066), ({"estimator": "continuous"}, 5.086)],
)
def test_zeros_are_left_out_and_the_default_suits_a_low_cutoff(options, gamma):
    fit = fit_power_law(LOW, min_degree=1, **options)
    assert (round(fit.gamma, 3), fit.tail_size) == (gamma, 80)
    assert fit.estimator == options.get("estimator", "discrete")


def sample(seed):
    rng = np.random.default_rng(seed)
    return stats.zipf.rvs(2.3, size=2000, random_state=rng) + rng.poisson(1, 2000)


@pytest.mark.parametrize("seed", range(3))
def test_the_discrete_fit_is_igraphs(seed):
    fit, theirs = (
        fit_power_law(sample(seed)),
        ig.power_law_fit(sample(seed).tolist(), p_precision=0.5),
    )
    assert (fit.gamma, fit.min_degree, fit.ks) == pytest.approx(
        (theirs.alpha, theirs.xmin, theirs.D), abs=1e-4
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(2))
def test_the_continuous_fit_is_powerlaws(seed):
    powerlaw = pytest.importorskip("powerlaw")
    theirs = powerlaw.Fit(
        sample(seed), parameter_ranges={"alpha": [1, None]}, verbose=False
    ).power_law
    fit = fit_power_law(sample(seed), estimator="continuous")
    assert (fit.gamma, fit.min_degree) == pytest.approx((theirs.alpha, theirs.xmin), abs=1e-3)


def test_a_steep_tail_does_not_underflow():
    degrees = np.array([1000] * 30 + [1001] * 10 + [1002] * 3)
    logs = np.log(np.arange(1000, 1200) / 1000)

    def loss(gamma):
        return gamma * np.log(degrees / 1000).mean() + np.log(np.exp(-gamma * logs).sum())

    best = optimize.minimize_scalar(loss, bounds=(100, 5000)).x
    assert fit_power_law(degrees, min_degree=1000).gamma == pytest.approx(best, rel=1e-3)


@pytest.mark.parametrize(
    ("degrees", "options", "words"),
    [
        ([], {}, "two different"),
        ([0, 3, 3], {}, "two different"),
        (LOW, {"min_degree": 10}, "Lower min_degree"),
        ([1.5, 2, 3], {}, "continuous"),
        ([1, -2], {}, "negative"),
        ([1, np.nan], {}, "missing"),
        (ig.Graph.Ring(3), {}, r"g\.degree"),
        (LOW, {"estimator": "discreet"}, "Did you mean 'discrete'"),
        (range(30_000), {}, "give min_degree"),
    ],
)
def test_what_cannot_be_fitted_is_refused(degrees, options, words):
    with pytest.raises(mnc.InputError, match=words):
        fit_power_law(degrees, **options)
