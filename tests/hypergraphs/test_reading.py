"""Hypergraph files as people save them, and the datasets."""

import pandas as pd
import pytest

import mnc
from mnc.core.notices import collect_notices

EDGES = ({"007", "7", "NA"}, {"7", "C#"}, {"NA"})


@pytest.fixture
def read(tmp_path):
    def read(text, name="edges.txt", **options):
        (tmp_path / name).write_bytes(text.encode())
        with collect_notices():
            return mnc.read_hypergraph(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        *(f"007{s}7{s}NA\n7{s}C#\nNA\n" for s in [",", ";", "\t", "|", " ", ", ", "   "]),
        '\ufeff"007","7","NA"\r\n\r\n7,C#,\r\n,,\r\nNA,,',
        "# papers\n007 7 NA\n% more\n7 C# \nNA",
        "['007', '7', 'NA']\n['7', 'C#']\n['NA']\n",
        "[{'007', '7', 'NA'}, {'7', 'C#'}, {'NA'}]",
        '[\n [\n  "007",\n  "7",\n  "NA"\n ],\n ["7", "C#"],\n ["NA"]\n]',
        "{007, 7, NA}\n{7, C#}\n{NA}\n",
        "My papers,,\n\nAuthor 1,Author 2,Author 3\n007,7,NA\n7,C#,\nNA,,\n",
        "members\n007,7,NA\n7,C#\nNA\n",
        "nodes\n007 7 NA\n7 C#\nNA\n",
        "paper,author,year\np1,007,2001\np2,7,2002\np1,7,2001\np1,NA,2001\np2,C#,2002\np3,NA,2003\n",
        "node_id\tedge_id\n007\t1\n7\t1\nNA\t1\n7\t2\nC#\t2\nNA\t3\n",
        'id,authors\n1,"007; 7; NA"\n2,"7; C#"\n3,NA\n',
    ],
)
def test_every_form_gives_the_same_hyperedges(read, text):
    h = read(text)
    assert (h.edges, len(h.nodes)) == (EDGES, 4)


def test_weights_come_from_a_titled_column(read):
    h = read("weight;node1;node2;node3\n2,5;a;b;c\n1;a;b\n")
    assert (h.weights.tolist(), h.sizes.tolist()) == ([2.5, 1], [3, 2])


def test_names_that_look_like_titles_and_a_late_long_row(read):
    assert len(read("node1,node2\nnode3,node4,node5\n").edges) == 2
    assert read("1,2\n" * 500 + ",".join(map(str, range(3000)))).sizes[-1] == 3000
    assert read("Jon Snow\nJon Snow,Ros\n").nodes == ("Jon Snow", "Ros")


def test_a_possible_title_is_the_users_call(read):
    text = "School contacts\n1,2\n2,3,4\n"
    with pytest.raises(mnc.InputError, match=r"(?s)line 1.*skip=1.*header=False"):
        read(text)
    assert (len(read(text, skip=1).edges), len(read(text, header=False).edges)) == (2, 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("[[1, 2], [2, 3]", "brackets"),
        ("node1,node2\n", "no hyperedges"),
        ('a,b\nb,"c\nc,d\n', "line 2: a quote"),
        ("weight,nodes\n1,a b\nheavy,b c\n", "line 3: the weight 'heavy'"),
        ("edge,node,weight\ne,a,1\ne,b,2\n", "another weight"),
        ("edge,node\ne,a\n,b\n", "line 3"),
        ("edge,node,weight\ne,a,1\nTotal,,1\n", "line 3: this row names no node"),
        ("edge,weight\ne,1\n", "names no node"),
        ("#love,a,b\na,b\nb,c\n", "a comment, or a row"),
        ("Jon Snow,Ros\nJon Snow\nArya Stark\nHot Pie\n", "by spaces or by commas"),
        ('{"incidences": [', "broken JSON"),
        ('{"nodes": [], "links": []}', "not HIF"),
        ('{"incidences": [{"node": 1}]}', '"edge"'),
        ('{"incidences": [], "edges": [{"edge": 1, "weight": "x"}]}', "positive number"),
    ],
)
def test_a_broken_file_names_the_cause(read, text, words):
    with pytest.raises(mnc.InputError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "labels"),
    [
        ("h-abcd-100", 100, 160, 3),
        ("h-abcd-300", 300, 687, 3),
        ("contacts-primary", 242, 12_704, 11),
        ("contacts-high-school", 327, 7818, 9),
    ],
)
def test_datasets_have_their_published_counts(real, name, nodes, edges, labels):
    h = real(name)
    assert (len(h.nodes), len(h.edges)) == (nodes, edges)
    assert set(h.vs["community"]) == set(range(labels))


def test_the_primary_school_gives_the_values_of_hypernetx_and_xgi(real):
    h = real("contacts-primary")
    assert mnc.hypergraphs.modularity(h, "community", tau=1) == pytest.approx(0.372189807126865)
    assert mnc.hypergraphs.simpliciality(h).round(6).tolist() == [0.847054, 0.881104, 0.937263]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("movie,actor\nUp,Ann\nUp,Bob\nJaws,Bob\nJaws,Cy\n", "table of memberships"),
        ("student,course\nAnn,Art\nBob,Art\nBob,Law\n", "table of memberships"),
        ("a,b,c,2.5\nc,d,1.5\n", "last cell"),
        ("1,Ann,Bob\n2,Bob,Cy,Di\n", "first cell"),
    ],
)
def test_groups_and_weights_are_not_taken_for_nodes(read, text, cause):
    with pytest.raises(mnc.InputError, match=cause):
        read(text)
    assert len(read(text, header=False).edges) == text.count("\n")


@pytest.mark.parametrize(
    "text",
    ["title,authors\nOn X,Ann; Bob; Cy\nOn Y,Cy; Di\n", "weight,node\n2,Ann,Bob,Cy\n1,Cy,Di\n"],
)
def test_titles_keep_other_columns_out_of_the_hyperedges(read, text):
    assert read(text).edges == ({"Ann", "Bob", "Cy"}, {"Cy", "Di"})


def test_pairs_need_no_titles_if_columns_names_their_roles(read):
    expected = ({"Ann", "Bob"}, {"Bob", "Cy"})
    assert read("1 Ann\n1 Bob\n2 Bob\n2 Cy\n", columns=(0, 1)).edges == expected
    text = "student,course\nAnn,Art\nBob,Art\nBob,Law\nCy,Law\n"
    assert read(text, columns=("course", "student")).edges == expected
    assert read(text, columns=(1, 0), header=True).edges == expected
    assert read("% bip unweighted\n1 1\n2 1\n2 2\n").edges == ({"1", "2"}, {"2"})


def test_pandas_excel_and_gzip_give_the_same_hyperedges(tmp_path):
    frame = pd.DataFrame([(e, v) for e, edge in enumerate(EDGES) for v in sorted(edge)])
    frame.columns = ["paper", "author"]
    frame.to_excel(tmp_path / "h.xlsx", index=False)
    frame.to_csv(tmp_path / "h.csv.gz", index=False)
    lists = pd.DataFrame({"members": [sorted(edge) for edge in EDGES]})
    for source in (frame, lists, tmp_path / "h.xlsx", tmp_path / "h.csv.gz"):
        assert mnc.read_hypergraph(source).edges == EDGES


def test_a_null_weight_in_hif_is_no_weight():
    edges = [{"edge": 1, "weight": None}, {"edge": 2, "weight": None, "attrs": {"weight": 3}}]
    incidences = [{"edge": edge, "node": "a"} for edge in (1, 2)]
    h = mnc.Hypergraph.from_hif({"edges": edges, "incidences": incidences})
    assert h.weights.tolist() == [1, 3]
