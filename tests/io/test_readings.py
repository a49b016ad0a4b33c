"""Tables that mean something else, merging, other programs' habits, and costly files."""

import itertools
import json
import os
import re
import shlex
import tracemalloc

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import sparse
from scipy.io import mmwrite

import mnc
from mnc.cli import main
from mnc.core.notices import collect_notices

CLUBS = "student,Chess,Choir,Drama / Ann,1,0,1 / Bob,1,1,0 / Cy,0,1,1 / Di,0,0,1 / Ed,1,0,0"
R_CLUBS = '"Chess" "Choir" "Drama" / "101" 1 0 1 / "102" 1 1 0 / "103" 0 1 1 / "104" 0 0 1'
R_CLUBS = " / ".join(row.replace(" ", "\t") for row in f'{R_CLUBS} / "105" 1 0 0'.split(" / "))
SPANS = "Ann,Bob,2001,2003 / Bob,Cy,2002,2005 / Cy,Ann,2003,2004 / Ann,Di,2001,2005"
FRIENDS = "name,friend1,friend2 / Ann,Bob,Cy / Bob,Ann,Di / Cy,Di,Ann / Di,Bob,Cy / Ed,Ann,Bob"
RING = "0 1 2 / 1 2 3 / 2 3 4 / 3 4 0 / 4 0 1"
RATINGS = "user_id,movie_id,rating / 1,1,4 / 1,2,5 / 2,1,3 / 2,3,4 / 3,2,1"
FLOWS = "src_ip,src_port,dst_ip,dst_port / " + " / ".join(
    f"10.0.0.{i},{[443, 80][i % 2]},10.0.0.{(i + 1) % 6},{[80, 443][i % 3 > 0]}" for i in range(6)
)
SIGNS = "source,target,sign / a,b,1 / b,a,-1 / b,c,1 / c,b,1"
PAIRS = [f"{i},{'ABCDEFG'[i]}n,{i + 1},{'ABCDEFG'[i + 1]}n" for i in range(6)]
DYADS = "ego,alter,tie / " + " / ".join(
    f"{u},{v},{int(u + v in 'ab ba bc cb')}" for u, v in itertools.permutations("abcd", 2)
)


def size(g):
    return g.vcount(), g.ecount()


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (CLUBS, {}, (8, 8)),
        (R_CLUBS, {}, (8, 8)),
        ("Chess,Choir,Drama,who / 1,0,1,Ann / 1,1,0,Bob / 0,1,1,Cy / 0,0,1,Di", {}, (7, 7)),
        (R_CLUBS, {"format": "matrix"}, (8, 8)),
        (CLUBS, {"two_mode": True}, (8, 8)),
        ("node1,node2,node3,node4 / 0,1,0,0 / 1,0,1,1 / 0,1,0,0 / 0,1,0,0", {}, (4, 3)),
        ("who,a,b,c / Ann,x,,x / Bob,,x, / Cy,,,x / Di,x,,", {}, (7, 5)),
        ("who,a,b,c / Ann,✓,,✓ / Bob,,✓, / Cy,,,✓ / Di,✓,,", {}, (7, 5)),
        (",1,2 / 1,1,0 / 2,1,1", {"two_mode": True}, (4, 3)),
        (",a,b,c,d / a,X,1,0,1 / b,1,X,1,0 / c,0,1,X,0 / d,1,0,0,X", {}, (4, 3)),
        ("from to / a b / b c / (2 rows)", {}, (3, 2)),
        ("# time,user_a,user_b,rssi / 0,1,2,-80 / 0,2,3,-70 / 5,3,1,-75", {}, (3, 3)),
        (FLOWS, {}, (6, 6)),
        (
            '{"name":"a","children":[{"name":"b"},{"name":"c","children":[{"name":"b"}]}]}',
            {},
            (4, 3),
        ),
        (json.dumps(nx.tree_data(nx.DiGraph([(2, 0), (2, 3), (3, 1)]), 2)), {}, (4, 3)),
        ('{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":"0","target":1.0}]}', {}, (2, 1)),
        (f"person1,person2,start,end / {SPANS}", {}, (4, 4)),
        (f"boss,worker,from,to / {SPANS}", {}, (4, 4)),
        (RING, {"name": "g.adjlist"}, (5, 10)),
        ("0 1 2 3 / 1 2 / 2 / 3 4 / 4", {}, (5, 5)),
        ("Ann: Bob, Cy Lee / Bob: Di / Cy Lee:", {}, (4, 3)),
        (FRIENDS, {"format": "adjlist", "directed": True}, (5, 10)),
        ("id,name,age,pal1,pal2 / 1,Al,9,Bo,Cy / 2,Bo,8,Al,", {"format": "adjlist"}, (3, 2)),
        (RATINGS, {"two_mode": True}, (6, 5)),
        ("[[0,1,1,0], / [1,0,0,0], / [1,0,0,1],[0,0,1,0]]", {}, (4, 3)),
        ("[[0 1 1 0] /  [1 0 0 0] /  [1 0 0 1] /  [0 0 1 0]]", {}, (4, 3)),
        ("[ / [ / 0, / 1 / ], / [ / 1, / 2 / ] / ]", {}, (3, 2)),
        ('from,to / "Lee, Al","Lee, Bo" / "Lee, Bo","Bo, Cy"', {}, (3, 2)),
        ('from,to / Ohio,"Kent, OH" / Ohio,"Troy, OH" / Texas,"Ohio, TX"', {}, (5, 3)),
        ("% sym dynamic / 1 2 1 10 / 2 3 1 11 / 3 1 1 12 / 2 1 -1 13", {}, (3, 2)),
        ("% asym dynamic / 1 2 +1 30 / 1 2 -1 20 / 1 2 +1 10", {}, (2, 1)),
        ("Source,Destination,Type / a,b,Orienté / b,a,Orienté / b,c,Orienté", {}, (3, 3)),
        ("Source,Destination,Type / a,b,Non orienté / b,a,Non orienté", {}, (2, 1)),
        ("Source,Target,Тип / a,b,Ориентированное / b,a,Ориентированное", {}, (2, 2)),
        (
            "wer,a,b,c / Al,ja,nein,ja / Bo,nein,ja,ja / Cy,ja,nein,nein / Di,ja,nein,nein",
            {},
            (7, 6),
        ),
        ("#node1\tnode2\tscore / a\tb\t0.9 / b\tc\t0.4", {"header": True}, (3, 2)),
    ],
)
def test_one_reading_stands(read, text, options, expected):
    assert size(read(text, **options)) == expected


AMBIGUOUS = [
    ("20 1 2 / 40 1 2 / 40 2 3 / 60 3 1", (3, 3)),
    (FRIENDS, (5, 6)),
    (RING, (5, 10)),
    ("a b c / b c / c d", (4, 4)),
    ('name,friends / Al,"Bo, Cy" / Bo,Cy / Cy,Di', (4, 4)),
    ('when,you,pals / 2024-01-02,Al,"Bo, Cy" / 2024-01-03,Bo,"Al, Di" / 2024-01-04,Cy,Di', (4, 4)),
    ('Source,Target / Al,"Bo,Cy" / Bo,"Al,Di" / Cy,Di', (4, 4)),
    ('id,neighbors / 0,"[1, 2]" / 1,"[0, 2, 3]" / 2,"[0, 1]" / 3,[1] / 4,[]', (5, 4)),
    ("authors,title / Al|Bo,On cuts / Bo|Cy|Di,On trees / Di|Al,On paths", (7, 7)),
    ("worker,boss / Al,NA / Bo,Al / Cy,Bo / Di,Al", (4, 3)),
    ("id,nom1,nom2,nom3 / 1,2,3,0 / 2,1,0,0 / 3,1,4,5 / 4,3,5,0 / 5,4,1,2", (5, 7)),
    ("id,nom1,nom2,nom3 / 1,2,3,NA / 2,1,NA,NA / 3,1,4,5 / 4,3,5,NA / 5,4,1,2", (5, 7)),
    ("[[0,1,1],[1,0,0],[1,0,0]]", (3, 2)),
    ("id,friends / 1,2 3 4 / 2,1 4 / 3,1 / 4,1 2", (4, 4)),
    ("student,course1,course2 / Al,Art,Law / Bo,Law,Math / Cy,Art,Math", (6, 6)),
    ("Sender,,Receiver, / id,name,id,name / " + " / ".join(PAIRS), (7, 6)),
    (" / ".join(f"{u}::{v}::3" for u in range(1, 10) for v in (1, 2, 5)), (12, 27)),
    (RATINGS, (6, 5)),
    ("work,4,8 / work,8,5 / home,6,8 / home,4,6 / work,5,4", (4, 5)),
    ("author,paper / 1,2 / 1,3 / 2,1 / 3,2 / 3,7 / 4,5", (9, 6)),
    ("ego,alter1,alter2 / Ann,Xa,Yb / Bob,Xa,Zc / Cy,Yb,Wd", (7, 6)),
    ("from,to,husband,wife / 1990,1999,Al,Bea / 2001,2004,Al,Cat / 2001,2004,Don,Eve", (5, 3)),
    ("id,name,boss / 1,Al, / 2,Bo,1 / 3,Cy,1 / 4,Di,2 / 5,Ed,2 / 6,Flo,3", (6, 5)),
    ("Id,Label / a,A / b,B / c,C /  / Source,Target / a,b / b,c", (3, 2)),
    ("from,to / #REF!,2 / 2,3 / 3,4", (4, 3)),
    ('{"Al": ["Art", "Law"], "Bo": ["Law", "Math"]}', (5, 4)),
    ("who,age,a,b,c / Al,30,1,0,1 / Bo,41,0,1,0 / Cy,25,1,1,0 / Di,37,0,0,1 / Ed,52,1,0,0", (8, 7)),
    (SIGNS, (3, 4)),
    ("a b 1 / b a -1 / b c 1", (3, 3)),
    (DYADS, (4, 2)),
    (DYADS.replace(",1", ",TRUE").replace(",0", ",FALSE"), (4, 2)),
    (",gala,fair / Ann,1,0 / Bob,1,1 / Cy,0,0", (5, 3)),
    (",0,1,2,3,4 / 0,1,0,0,0,1 / 1,0,1,1,0,0 / 2,0,0,0,1,0", (8, 5)),
    ("0,1,1 / 1,0,0 / 1,0,0", (3, 2)),
    ("predator,prey / fox,hare / owl,hare", (3, 2)),
    ("4 4 / 1 2 / 2 3 / 3 1 / 3 4", (4, 4)),
    ("a;b;1,234", (2, 1)),
    ("a,b / #c,d / b,d", (4, 3)),
    ("a likes b / b knows c / c likes a", (3, 3)),
    ("id,user,film / 1,u1,f1 / 2,u1,f2 / 3,u2,f1", (4, 3)),
]


def offers(message):
    """Return the size and the call of each reading that an error offers."""
    found = re.findall(r"it has (\d+) nodes?, (\d+) .*:\n +(mnc.*)", message)
    assert found
    return [((int(nodes), int(edges)), call) for nodes, edges, call in found]


@pytest.mark.parametrize(("text", "meant"), AMBIGUOUS)
def test_every_call_on_offer_works(read, text, meant):
    with pytest.raises(mnc.InputError) as error:
        read(text)
    assert all(size(eval(call)) == promised for promised, call in offers(str(error.value)))
    assert meant in dict(offers(str(error.value)))


@pytest.mark.parametrize("command", ["report", "demo 3 --graph"])
@pytest.mark.parametrize(("text", "meant"), AMBIGUOUS)
def test_every_command_on_offer_works(tmp_path, monkeypatch, command, text, meant):
    from mnc.reporting import page
    from mnc.teaching import demo_server

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(page, "TOPICS", [])  # Only the reading is in question.
    monkeypatch.setattr(demo_server, "run_server", lambda *_, **__: None)
    monkeypatch.setattr("os.environ", dict(os.environ))
    (tmp_path / "my ties.txt").write_text(text.replace(" / ", "\n"))
    asked = CliRunner().invoke(main, [*command.split(), "my ties.txt"])
    assert asked.exit_code == 1
    assert "=" not in asked.output
    for (nodes, edges), line in offers(asked.output):
        with collect_notices() as said:
            assert CliRunner().invoke(main, shlex.split(line)[1:]).exit_code == 0
        assert f"{nodes} nodes, {edges} " in said[0]
        assert "=" not in said[0]
    assert meant in dict(offers(asked.output))


def test_the_calls_for_a_frame_and_for_hyperedges_work(tmp_path):
    data = pd.DataFrame({"user_id": [1, 1, 2], "movie_id": [1, 2, 1]})
    with pytest.raises(mnc.InputError) as error:
        mnc.read_graph(data)
    calls = [call for _, call in offers(str(error.value))]
    assert [size(eval(call, {"mnc": mnc, "data": data})) for call in calls] == [(4, 3), (2, 2)]
    (tmp_path / "h.csv").write_text("movie,actor\nUp,Ann\nUp,Bob\nJaws,Bob\nJaws,Cy\n")
    with pytest.raises(mnc.InputError) as error:
        mnc.read_hypergraph(tmp_path / "h.csv")
    found = [eval(call).edges for _, call in offers(str(error.value))]
    assert found[0] == ({"Ann", "Bob"}, {"Bob", "Cy"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,Go,Art,Pop,Total / Al,1,0,1,2 / Bo,1,1,0,2 / Cy,0,0,1,1 / Di,0,1,0,1", "in totals"),
        (
            "senator,party,v1,v2,v3 / Al,D,1,-1,1 / Bo,R,-1,1,1 / Cy,D,1,1,-1 / Di,R,-1,-1,1"
            " / Ed,D,1,1,1",
            "same few answers",
        ),
        ("{'a': ['b', 'c'], 'b': ['c']}", "json.dump"),
        ("     [,1] [,2] / [1,]    0    1 / [2,]    1    0", "R or igraph prints"),
    ],
)
def test_a_file_that_needs_changing_says_how(read, text, cause):
    with pytest.raises(mnc.InputError, match=cause):
        read(text)


def test_the_notice_says_which_columns_were_joined(read):
    assert "join 'person1' and 'person2'" in read(f"person1,person2,start,end / {SPANS}")["said"]


def test_two_modes_keep_shared_ids_apart(read):
    g = read(RATINGS, two_mode=True)
    assert g.vs["name"] == [f"{side} {i}" for side in ("user", "movie") for i in "123"]
    for text in ("source,target / 1,1", "1,1"):
        assert read(text, two_mode=True).vs["name"] == ["left 1", "right 1"]
    assert (g.vs["type"], g.es["rating"]) == ([False] * 3 + [True] * 3, [4, 5, 3, 4, 1])
    assert mnc.read_graph(np.eye(2), two_mode=True).degree() == [1] * 4
    g = read("a,x / b,x", "id,type / x,club / y,club / a,pupil / b,pupil", two_mode=True)
    assert (g.vs["type"], g.vs["type_column"][0]) == ([True, True, False, False], "club")


def test_two_modes_from_a_frame_and_from_networkx(tmp_path):
    frame = (
        pd.DataFrame([row.split(",") for row in CLUBS.split(" / ")[1:]]).set_index(0).astype(int)
    )
    frame.columns = ["Chess", "Choir", "Drama"]
    for data in (frame, frame.rename_axis("student").reset_index()):
        assert mnc.read_graph(data).degree(["Ann", "Drama"]) == [2, 3]
    women = nx.davis_southern_women_graph()
    women.graph.clear()
    nx.write_graphml(women, tmp_path / "g.graphml")
    assert sum(mnc.read_graph(tmp_path / "g.graphml", two_mode=True).vs["type"]) == 14


def test_merging_keeps_the_earliest_row_and_every_value(read):
    g = read("source,target,year / a,b,2024 / c,d,2023 / d,e,2022 / c,a,2003 / b,c,2002 / a,b,2001")
    assert (g.es[0]["year"], g.es[0]["year_all"]) == (2001, (2001, 2024))
    assert mnc.geometry.snapshots(g, time="year", shares=[0.5])["triangles"].tolist() == [1]
    assert read(SIGNS, directed=False).es["sign_all"] == [(1, -1), (1, 1)]
    g = read("from,to,feels / a,b,likes / b,a,hates / b,c,likes")
    assert g.es["feels_all"] == [("likes", "hates"), ("likes",)]
    assert "look directed" in g["said"]
    assert "look directed" in read("a b 3 / b a 1 / b c 2 / c b 5")["said"]


def test_repeated_entries_of_a_sparse_matrix_add_up():
    matrix = sparse.coo_array((np.ones(6), ([0, 0, 1, 1, 1, 2], [1, 1, 0, 0, 2, 1])))
    assert mnc.read_graph(matrix).es["weight"] == [2, 1]


def test_other_programs_habits(read, tmp_path):
    assert size(mnc.read_graph(np.array([[0, 1, 2, 3, 4], [1, 2, 3, 4, 0]]))) == (5, 5)
    nodes = " / ".join(f"node / [ / id {name} / ]" for name in ("Jon Snow", "Sam"))
    gml = f"graph / [ / {nodes} / edge / [ / source Jon Snow / target Sam / ] / ]"
    assert (read(gml).vs["name"], read(gml).ecount()) == (["Jon Snow", "Sam"], 1)
    for data in (True, False):
        nx.write_edgelist(nx.grid_2d_graph(2, 2), tmp_path / "grid.txt", data=data)
        assert mnc.read_graph(tmp_path / "grid.txt").degree(["(0, 0)", "(1, 1)"]) == [2, 2]
    assert read("1,2", "Id,Label / 1,Ann / 2,Bob").vs["label"] == ["Ann", "Bob"]
    assert "No header" not in read("#node1\tnode2\tscore / a\tb\t0.9")["said"]
    assert read("1,1e+05 / 100000,2").vs["name"] == ["1", "100000", "2"]
    (tmp_path / "h.csv").write_text("group,member\nCaf\u00e9,a\nCafe\u0301,b\n", "utf-8")
    assert mnc.read_hypergraph(tmp_path / "h.csv").edges == ({"a", "b"},)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(
    "write",
    [
        nx.node_link_data,
        lambda G: nx.node_link_data(G, edges="links"),
        nx.adjacency_data,
        nx.cytoscape_data,
    ],
)
def test_json_from_networkx(read, weights, kind, write):
    G = kind()
    G.add_nodes_from([2, 0, 1, "alone"], age=3)
    G.add_weighted_edges_from([(0, 1, 2.5), (1, 2, 1), (2, 2, 4)])
    g, pack = read(json.dumps(write(G))), tuple if G.is_directed() else frozenset
    assert weights(g) == {pack((str(u), str(v))): w for u, v, w in G.edges(data="weight")}
    assert (g.vs["name"], g.vs["age"]) == (list(map(str, G)), [3] * 4)


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": 1, "target": 0}]},
        {"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": {"id": "a"}, "target": "b"}]},
        [{"data": {"id": "a"}}, {"data": {"id": "b"}}, {"data": {"source": "a", "target": "b"}}],
        [{"from": "a", "to": "b"}],
        [["a", "b"]],
        {"a": ["b"], "b": []},
    ],
)
def test_json_from_d3_cytoscape_and_scripts(read, weights, document):
    assert weights(read(json.dumps(document), directed=True)) == {("a", "b"): 1}


def test_a_matrix_market_header_is_held_to_the_entries(read, tmp_path):
    mmwrite(tmp_path / "k.mtx", nx.to_numpy_array(nx.karate_club_graph()), symmetry="symmetric")
    whole, banner = (tmp_path / "k.mtx").read_bytes(), "%%MatrixMarket matrix array real"
    assert read(whole).ecount() == 78
    for text in (
        whole[: len(whole) * 6 // 10],
        f"{banner} symmetric / 2 5000" + " / 1" * 10_000,
        f"{banner} general / 0 0",
    ):
        with pytest.raises(mnc.InputError, match=r"declares|expected the size"):
            read(text)


def test_an_attribute_for_each_row_is_refused_before_it_fills_the_memory(read, tmp_path):
    nodes = [{"node": i, "attrs": {f"k{i}": 1}} for i in range(4000)]
    (tmp_path / "h.hif").write_text(json.dumps({"nodes": nodes, "incidences": []}))
    tracemalloc.start()
    try:
        with pytest.raises(mnc.InputError, match="limit"):
            read(" / ".join(f"a{i} b{i} {{'k{i}': 1}}" for i in range(4000)))
        with pytest.raises(mnc.InputError, match="limit"):
            mnc.read_hypergraph(tmp_path / "h.hif")
        assert tracemalloc.get_traced_memory()[1] < 3 * 10**7
    finally:
        tracemalloc.stop()


def test_many_sections_and_far_cells(read, tmp_path):
    assert size(read("*Vertices 100000" + " / *Edges / 1 2" * 2000)) == (100_000, 1)
    book = openpyxl.Workbook()
    for sheet in [book.create_sheet() for _ in range(30)]:
        for row in range(1, 30):
            sheet[f"XFD{row}"] = "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(mnc.InputError, match="limit"):
        mnc.read_graph(tmp_path / "far.xlsx")


def test_graphologys_direction_and_weights(read):
    edges = [{"source": "a", "target": "b", "attributes": {"weight": 2}}]
    nodes = [{"key": "a"}, {"key": "b"}]
    g = read(json.dumps({"options": {"type": "directed"}, "nodes": nodes, "edges": edges}))
    assert (g.is_directed(), g.es["weight"]) == (True, [2])


def test_the_columns_of_a_frame_in_json_are_no_nodes(read):
    with pytest.raises(mnc.InputError, match=r"pandas\.read_json"):
        read(json.dumps({"source": ["a", "b"], "target": ["b", "c"]}))


def test_a_sheet_of_notes_is_not_taken_for_the_graph(tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in [(book.active, ["ab", "cd"]), (book.create_sheet("Data"), ["ab", "bc"])]:
        for row in rows:
            sheet.append(list(row))
    book.save(tmp_path / "g.xlsx")
    with pytest.raises(mnc.InputError, match=r"3 nodes, 2 undirected edges:\n.*sheet='Data'"):
        mnc.read_graph(tmp_path / "g.xlsx")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,a,b,c\nAnn,,x,\nBob,x,,x\nCy,x,,\n", "incidence matrix"),
        ("members,weight\nAnn;Bob;Cy,\nCy;Di,1.5\nAnn;Ed,3\n", "weight '' is no"),
    ],
)
def test_marks_and_weights_never_become_a_hypergraphs_nodes(tmp_path, text, cause):
    (tmp_path / "h.csv").write_text(text)
    with pytest.raises(mnc.InputError, match=cause):
        mnc.read_hypergraph(tmp_path / "h.csv")
