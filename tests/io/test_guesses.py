"""Unusual titles, columns in other orders, and files that only look like edge lists."""

import networkx as nx
import pandas as pd
import pytest

import mnc

TRIANGLE = {frozenset(pair): 1 for pair in [("ann", "bob"), ("bob", "cy"), ("cy", "ann")]}


@pytest.mark.parametrize(
    "header",
    [
        "hero1,hero2",
        "Column1,Column2",
        "V1,V2",
        "X.1,X.2",
        "A,B",
        "land_a,land_b",
        "0,1",
        "home_team,away_team",
        "First_Actor,Second_Actor",
    ],
)
def test_titles_that_come_in_pairs_are_no_edge(read, weights, header):
    assert weights(read(f"{header} / ann,bob / bob,cy / cy,ann")) == TRIANGLE


@pytest.mark.parametrize(
    "text",
    [
        "v1,v2 / v3,v4 / v4,v5",
        "A,B / C,D / D,E",
        "0,1 / 2,3 / 3,4",
        "p_ann,p_bob / p_cy,p_di / p_di,p_ed",
    ],
)
def test_names_that_come_in_pairs_are_an_edge(read, text):
    assert read(text).ecount() == 3


@pytest.mark.parametrize(
    "text",
    [
        "match,home_team,away_team / m1,ann,bob / m2,bob,cy / m3,cy,ann",
        "id,boss,worker / 1,ann,bob / 2,bob,cy / 3,cy,ann",
        "game,team1,team2 / x,ann,bob / x,bob,cy / y,cy,ann",
        "line,origin_stop,destination_stop / x,ann,bob / x,bob,cy / y,cy,ann",
        "subject,predicate,object / ann,likes,bob / bob,knows,cy / cy,likes,ann",
        "head,relation,tail / ann,likes,bob / bob,knows,cy / cy,likes,ann",
        "target_stop,source_stop / bob,ann / cy,bob / ann,cy",
        "s,t,w / ann,bob,1 / bob,cy,1 / cy,ann,1",
        "caller,called,from_city,to_city / ann,bob,x,y / bob,cy,y,x / cy,ann,x,x",
        "ann,bob,,x / bob,cy,late,y / cy,ann,,z",
        "SUID,NAME,SHARED INTERACTION / 7,ann (pp) bob,pp / 8,bob (pp) cy,pp / 9,cy (pp) ann,pp",
    ],
)
def test_the_ends_are_the_columns_that_belong_together(read, weights, text):
    arcs = weights(read(text, directed=True))
    assert set(arcs) == {("ann", "bob"), ("bob", "cy"), ("cy", "ann")}


def test_two_kinds_of_node_keep_the_first_two_columns(read):
    g = read("user,film,score1,score2 / u1,f1,1,2 / u1,f2,2,1 / u2,f1,2,2")
    assert g.vs["name"] == ["u1", "f1", "f2", "u2"]


@pytest.mark.parametrize(
    ("third", "is_weight"),
    [
        (range(0, 1200, 100), False),  # seconds since a log began
        (range(45365, 45377), False),  # a spreadsheet's days
        (range(202401, 202413), False),
        ([5, 1, 300, 2, 8, 40_000, 3, 3, 9, 12, 7, 6], True),
    ],
)
def test_small_times_are_no_weights(read, third, is_weight):
    g = read(" / ".join(f"n{i % 5} n{(i + 1) % 5} {value}" for i, value in enumerate(third)))
    assert g.is_weighted() == is_weight


def test_a_list_that_is_sorted_by_weight_keeps_it(read):
    assert read(" / ".join(f"hub n{i} {i}" for i in range(1, 13))).es["weight"] == [*range(1, 13)]


@pytest.mark.parametrize(
    ("text", "words", "remedy", "edges"),
    [
        ("BRCA1,BRCA2 / TP53,MDM2 / MDM2,CDK4", "header or an edge", {"header": False}, 3),
        ("起点,终点 / 北京,上海 / 上海,广州", "header or an edge", {"header": True}, 2),
        ("4 4 / 1 2 / 2 3 / 3 1 / 3 4", "numbers of nodes", {"skip": 1}, 4),
        ("a likes b / b knows c / c likes a", "several ways", {"columns": (0, 2)}, 3),
        ("20 1 2 3A 3A / 20 1 3 3A 3B / 40 2 3 3A 3B", "several ways", {"columns": (1, 2)}, 3),
        ('name,friends / Al,"Bo, Cy" / Bo,Cy / Cy,Al', "several nodes", {"columns": (0, 1)}, 3),
    ],
)
def test_what_is_ambiguous_is_refused_with_a_remedy_that_works(read, text, words, remedy, edges):
    with pytest.raises(mnc.InputError, match=f"line \\d: .*{words}"):
        read(text)
    assert read(text, **remedy).ecount() == edges


@pytest.mark.parametrize("write", [nx.write_adjlist, nx.write_multiline_adjlist])
def test_networkxs_adjacency_lists_are_known_by_their_comments(tmp_path, write, weights):
    write(nx.path_graph(4), tmp_path / "g.txt")
    g = mnc.read_graph(tmp_path / "g.txt")
    assert set(weights(g)) == set(map(frozenset, ["01", "12", "23"]))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("TGF", "1 Ann / 2 Bob / # / 1 2"),
        ("LGL", "# a / b 2 / # b / c 1"),
        ("VNA", "*node data / ID / a"),
    ],
)
def test_other_formats_are_no_edge_lists(read, name, text):
    with pytest.raises(mnc.InputError, match=name):
        read(text, name=f"g.{name.lower()}")


def test_ids_that_pandas_made_floats_of_are_one_node(read):
    g = read("source,target / 1,2.0 / 2,3.0")
    assert (g.vs["name"], g.get_edgelist()) == (["1", "2", "3"], [(0, 1), (1, 2)])
    assert read("source,target / 2,2.0 / 2.0,2.1").vs["name"] == ["2", "2.0", "2.1"]


def test_a_long_number_with_a_sign_keeps_its_digits(read):
    codes = ["-" + "1" * 30, "+" + "2" * 17]
    assert read(f"from,to,code / a,b,{codes[0]} / b,c,{codes[1]}").es["code"] == codes


def test_without_weights_no_method_finds_any(read):
    g = read("from,to,weight / a,b,100 / b,c,1", weight=False)
    assert not g.is_weighted()
    assert g.es["weight_column"] == [100, 1]


def test_a_node_table_may_have_its_titles_in_a_comment_and_spaces_in_numbers(read):
    g = read("0,1", "# index; group; pay / 0;x;1 200,5 / 1;y;3")
    assert (g.vs["group"], g.vs["pay"]) == (["x", "y"], [1200.5, 3])


def test_the_nodes_may_be_on_a_later_sheet(tmp_path):
    with pd.ExcelWriter(tmp_path / "people.xlsx") as book:
        pd.DataFrame({"About": ["A survey"]}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame({"id": list("abc")}).to_excel(book, sheet_name="Data", index=False)
    assert mnc.read_graph([("a", "b")], nodes=tmp_path / "people.xlsx").vs["name"] == list("abc")


@pytest.mark.parametrize(
    "text",
    [
        ",edges,nodes / 0,A,Ann Lee / 1,A,Bo / 2,B,Bo / 3,B,Cy",  # as HyperNetX's table
        "Source: survey, / paper,author / 1,Ann Lee / 1,Bo / 2,Bo / 2,Cy",
        "Page,1 / paper,author / 1,Ann Lee / 1,Bo / 2,Bo / 2,Cy",
    ],
)
def test_tables_of_memberships(tmp_path, text):
    (tmp_path / "h.csv").write_text(text.replace(" / ", "\n"))
    edges = mnc.read_hypergraph(tmp_path / "h.csv").edges
    assert list(map(set, edges)) == [{"Ann Lee", "Bo"}, {"Bo", "Cy"}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 0 1 / 1 1 0 / 0 1 1", "incidence matrix"),
        ("3 5 / 1 2 / 2 3 4 / 4 5", "numbers of hyperedges and nodes"),
        (",e1,e2 / a,1,0 / b,1,1", "incidence matrix"),
        ("Monday: a b c / Friday: c d", "could name the hyperedge"),
        ("e1,a,b,c / e2,c,d / e3,a,d", "could name the hyperedge"),
        ("members,weight / a;b,2 / b;c,1.5 / Total,3.5", "row of totals"),
    ],
)
def test_labels_marks_and_totals_are_no_members(tmp_path, text, words):
    (tmp_path / "h.csv").write_text(text.replace(" / ", "\n"))
    with pytest.raises(mnc.InputError, match=words):
        mnc.read_hypergraph(tmp_path / "h.csv")


def test_a_short_edge_list_that_r_numbered_is_no_matrix(read):
    assert read('"","V1","V2" / "1",1,2 / "2",2,3 / "3",3,1').degree() == [2, 2, 2]


def test_weights_of_zero_are_pointed_out(read):
    assert "0 is still an edge (1 row)" in read("Var1,Var2,Freq / a,b,0 / b,c,2")["said"]


def test_the_numbers_of_the_rows_are_no_weights(read):
    before = read("match,home,away / 1,a,b / 2,b,c / 3,c,a")
    after = read(" / ".join(["home,away,match", *(f"t{i},t{i + 1},{i + 1}" for i in range(8))]))
    assert before.es.attributes() == after.es.attributes() == ["match"]


@pytest.mark.filterwarnings("error")
def test_titles_with_no_rows_under_them(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("Source,Target,Type,Weight\n# Nodes: 3 Edges: 2")
    with pytest.raises(mnc.InputError, match="promises 2 edges"):
        mnc.read_graph(path, decimal=",")


@pytest.mark.parametrize("titles", ["id,age", "Name,Club", "node,group"])
def test_a_table_of_nodes_below_the_edges_is_no_edges(read, titles):
    with pytest.raises(mnc.InputError, match="line 6: a table of nodes starts here"):
        read(f"source,target / a,b / b,c / c,a /  / {titles} / a,x / b,y / c,x")


def test_edges_go_on_below_an_empty_row(read):
    assert read("source,target / a,b / b,c /  / name,a / c,d").ecount() == 4
