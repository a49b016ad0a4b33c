"""Chapter 4's checks accept right answers in the forms that pandas gives."""

import pandas as pd

import mnc


def test_curves_are_matched_by_label_and_may_be_one_column_tables():
    graphs = {
        gamma: mnc.models.chung_lu(
            mnc.models.power_law_weights(10_000, gamma=gamma, max_degree=100), seed=5
        )
        for gamma in [2.9, 2.1, 2.5]
    }
    curves = {gamma: mnc.correlations.rich_club(g) for gamma, g in graphs.items()}
    assert mnc.course.check("4.7b", pd.Series(graphs), pd.Series(curves))
    assert mnc.course.check("4.7b", graphs, {gamma: c.to_frame() for gamma, c in curves.items()})
