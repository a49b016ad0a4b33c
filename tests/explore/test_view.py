import base64
import json
import re
import zlib

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import mnc
from mnc.core.notices import collect_notices
from mnc.course.stills import WIDGET_VIEW, is_hint, keep_stills
from mnc.plot.scales import node_colours


def unpacked(packet):
    """Read a packet as the script does, into the frame and what stands around it."""
    header, body = zlib.decompress(packet).split(b"\n", 1)
    header, parts, start = json.loads(header), {}, 0
    for key, kind, length in header["parts"]:
        parts[key], start = (kind, body[start : start + length]), start + length

    def read(key):
        kind, data = parts[key]
        if kind != "json":
            return np.frombuffer(data, f"<{kind}").tolist()
        return json.loads(data, object_hook=lambda o: read(o["$"]) if "$" in o else o)

    return list(map(read, header["frames"]))


def shown(seen):
    frame, around = unpacked(seen.widget.packet)
    strokes = {s["kind"]: s for layer in frame["layers"] for s in layer["strokes"]}
    (items,) = [layer["items"] for layer in frame["layers"] if layer.get("items")]
    return strokes, items, around


@pytest.fixture
def friends():
    g = ig.Graph.Formula("Ann - Bo - Cy - Ann, Cy - Di")
    g.vs["team"], g.vs["born"] = ["x", "y", "x", None], [1990, 1970, 2010, 1985]
    g.es["weight"] = [1, 4, 9, 16]
    return g


def test_the_page_gets_the_graph_with_its_attributes_and_weights(friends):
    strokes, items, around = shown(mnc.view(friends, color="team", size="born"))
    assert np.reshape(strokes["edges"]["pairs"], (-1, 2)).tolist() == [
        list(edge) for edge in friends.get_edgelist()
    ]
    assert (np.diff(strokes["edges"]["width"]) > 0).all()
    assert items["names"] == friends.vs["name"]
    assert dict(items["values"]) == {
        "degree": friends.degree(),
        "team": friends.vs["team"],
        "born": friends.vs["born"],
    }
    assert np.argsort(strokes["marks"]["radius"]).tolist() == [1, 3, 0, 2]
    assert [(g["name"], g["size"]) for g in around["groups"]] == [
        ("x", 2),
        ("y", 1),
        ("no value", 1),
    ]
    assert len(set(shown(mnc.view(friends, weight=None))[0]["edges"]["width"])) == 1


def test_years_get_a_scale_and_colour_names_are_colours(friends):
    ticks = shown(mnc.view(friends, color="born"))[2]["scale"]["ticks"]
    assert ticks
    assert all(1970 + 40 * place == pytest.approx(float(text)) for place, text in ticks)
    strokes, _, around = shown(mnc.view(friends, color=["red", "blue", "#00FF00", "red"]))
    assert strokes["marks"]["fill"][:12] == [255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 255]
    assert not {"groups", "scale"} & set(around)


def test_values_and_positions_are_matched_by_name(friends):
    places = pd.DataFrame({"x": [3, 2, 1, 0], "y": 0.0}, index=["Ann", "Bo", "Cy", "Di"])[::-1]
    _, items, _ = shown(mnc.view(friends, positions=places, size=places["x"]))
    assert (np.diff(items["xy"][::2]) < 0).all()
    assert dict(items["values"])["x"] == [3, 2, 1, 0]
    assert not items["graph"]["movable"]


def test_selected_holds_the_nodes_own_names():
    seen = mnc.view(nx.Graph([((1, 2), "1"), ("1", 1)]))
    seen.selected = [1, (1, 2)]
    assert (seen.selected, seen.widget.selected) == ([(1, 2), 1], [0, 2])
    with pytest.raises(mnc.InputError, match="no node 'nobody'"):
        seen.selected = ["nobody"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "g",
    [
        ig.Graph(),
        ig.Graph(1),
        ig.Graph([(0, 0), (0, 1), (0, 1), (1, 0)], True, edge_attrs={"weight": [1, 0, 2, 3]}),
        ig.Graph(3, vertex_attrs={"odd": [[1], float("inf"), pd.NA], "label": [None, 7, "\ud800"]}),
    ],
)
@pytest.mark.parametrize("value", [1.5, float("nan"), None, "a", True])
def test_awkward_graphs_and_values_are_shown(g, value):
    seen = mnc.view(g, color=[value] * g.vcount(), size=g.degree())
    assert seen.png.startswith(b"\x89PNG")
    assert f"{g.vcount()} node" in repr(seen)


def test_past_its_limits_it_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr("mnc.explore.view.content.MAX_NODES", 5)
    monkeypatch.setattr("mnc.explore.view.content.MAX_EDGES", 7)
    g = ig.disjoint_union([ig.Graph.Ring(4), ig.Graph.Full(5)]) + [(0, 4)]  # noqa: RUF005
    with collect_notices() as said:
        _, items, around = shown(mnc.view(g, color=list("aaaabbbbb")))
    assert items["names"] == list("45678")
    assert dict(items["values"])["degree"] == [5, 4, 4, 4, 4]
    assert around["notes"] == said
    assert "the 4 of lowest degree, and their 5 edges" in said[0]
    assert "Left out 3, at random" in said[1]
    assert around["census"] == "5 nodes, 7 edges"


def test_a_saved_page_holds_the_view_and_replaces_nothing_unasked(friends, tmp_path):
    friends["name"] = friends.vs[0]["name"] = "</script><b>$x$"
    seen, path = mnc.view(friends), tmp_path / "page.html"
    text = seen.save(path).read_text("utf-8")
    assert base64.b64decode(re.search('data-packet="(.*?)"', text)[1]) == seen.widget.packet
    assert (text.count("</script>"), text.count("<b>")) == (1, 0)
    assert not re.search(r"https?:|@import", text)
    path.write_text("my notes")
    with pytest.raises(mnc.InputError, match="overwrite=True"):
        seen.save(path)
    assert path.read_text() == "my notes"
    assert seen.save(path, overwrite=True).read_text("utf-8") == text
    for wrong in (tmp_path / "page.png", tmp_path / "absent" / "page.html"):
        with pytest.raises(mnc.InputError):
            seen.save(wrong)


def test_a_saved_notebook_keeps_a_still_and_a_hint(friends):
    data = mnc.view(friends, color="team")._repr_mimebundle_()
    assert WIDGET_VIEW in data
    notebook = {"cells": [{"outputs": [{"data": data}]}]}
    keep_stills(notebook)
    hint, still = notebook["cells"][0]["outputs"]
    assert is_hint(hint)
    assert "Run this cell" in hint["data"]["text/plain"]
    assert set(still["data"]) == {"image/png", "text/plain"}
    assert "4 nodes, 4 edges\n  colour: team, as 2 groups" in still["data"]["text/plain"]


def test_the_ticks_of_a_skewed_scale_stand_at_their_colours():
    g, amounts = ig.Graph(100), np.array([1.0] * 97 + [100, 10_000, 1_000_000])
    ticks = shown(mnc.view(g, color=amounts))[2]["scale"]["ticks"]
    norm = node_colours(g, amounts).scale.norm
    assert len(ticks) > 1
    assert [place for place, _ in ticks] == pytest.approx([norm(float(text)) for _, text in ticks])
