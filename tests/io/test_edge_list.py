import numpy as np
import pytest

import mnc
from mnc.io import files


def edges(g):
    return [tuple(g.vs[edge]["name"]) for edge in g.get_edgelist()]


def degrees(g):
    return dict(zip(g.vs["name"], g.degree(), strict=True))


def test_numbers_are_names_not_positions(read):
    assert degrees(read("1 2 / 2 3 / 3 1 / 3 10")) == {"1": 2, "2": 2, "3": 3, "10": 1}


def test_names_are_text(read):
    g = read("source,target / 007,NA / 7,NA / 7,TRUE / 7.0,null")
    assert degrees(g) == {"007": 1, "NA": 2, "7": 2, "TRUE": 1, "7.0": 1, "null": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# languages / C# Java / F# C# / Java C", {"C#": 2, "Java": 2, "F#": 1, "C": 1}),
        ("#cats,#dogs / #dogs,#eels", {"#cats": 1, "#dogs": 2, "#eels": 1}),
        (
            "New York,Los Angeles / Los Angeles,San José",
            {"New York": 1, "Los Angeles": 2, "San José": 1},
        ),
        ("Lee, A\tKim, B / Kim, B\tDoe, C", {"Lee, A": 1, "Kim, B": 2, "Doe, C": 1}),
        ('"Lee, A","Kim ""B""" / x,"Lee, A"', {"Lee, A": 2, 'Kim "B"': 1, "x": 1}),
        ('"New York" Rome / Rome Oslo', {"New York": 1, "Rome": 2, "Oslo": 1}),
        ("a b,c / a\xa0b,d", {"a b": 2, "c": 1, "d": 1}),
        ("a,A / A,b", {"a": 1, "A": 2, "b": 1}),
        ('5"\t7" / 7"\t9"', {'5"': 1, '7"': 2, '9"': 1}),
    ],
)
def test_names_may_hold_any_character(read, text, expected):
    assert degrees(read(text)) == expected


@pytest.mark.parametrize(
    "header",
    [
        "source,target",
        "Source,Target",
        "FROM,TO",
        "id_1,id_2",
        "node1,node2",
        "person,friend",
        "FromNodeId,ToNodeId",
        "u,v",
        "Character A,Character B",
        "Home,Away",
    ],
)
def test_a_header_is_no_edge(read, header):
    g = read(f"{header} / ann,bob / bob,cy")
    assert edges(g) == [("ann", "bob"), ("bob", "cy")]
    assert "Line 1 is the header" in g["said"]


@pytest.mark.parametrize(
    "text",
    [
        "a,b / b,c / c,d",
        "x,y / a,b / b,c",
        "from,to / to,by / by,of",
        "node1,node2 / node3,node4 / node4,node5",
        "u,v / v,w / w,x",
        "u,v / w,x / y,z",
        "hub,1 / hub,2 / hub,3",
        "ann,1 / bob,2 / cy,2",
        "user_ann,user_bob / user_cy,user_di / user_di,user_ed",
    ],
)
def test_a_first_edge_is_no_header(read, text):
    g = read(text)
    assert g.ecount() == 3
    assert "No header" in g["said"]


def test_unknown_titles_over_numbers_are_a_header(read):
    assert read("left,right / 1,2 / 2,3").ecount() == 2
    assert read("wer,wen,wie oft / a,b,1 / b,c,2").ecount() == 2


def test_the_header_guess_can_be_overridden(read):
    assert read("source,target / a,b", header=False).ecount() == 2
    assert read("x,y / a,b", header=True).ecount() == 1


@pytest.mark.parametrize(
    "text",
    [
        "source,target,weight / a,b,1.5 / b,c,2",
        "\ufeffsource,target,weight\r\na,b,1.5\r\nb,c,2\r\n",
        "source,target,weight\ra,b,1.5\rb,c,2\r",
        "SOURCE;TARGET;WEIGHT / a;b;1,5 / b;c;2",
        "sep=; / source;target;weight / a;b;1,5 / b;c;2",
        "source | target | weight / a | b | 1.5 / b | c | 2",
        "  a   b\t1.5  / b c 2",
        "a b 1,5 / b c 2",
        "a -> b 1.5 / b -> c 2",
        "My survey / spring /  / a,b,1.5 / b,c,2",
        "a \t b \t 1.5 / b \t c \t 2",
        "My survey /  / source,target,weight /  / a,b,1.5 / ,, / b,c,2 /  / ",
        "Survey, spring 2026,, / source,target,weight / a,b,1.5 / b,c,2",
        "Who wrote to whom / source target weight / a b 1.5 / b c 2",
        "weight,target,source / 1.5,b,a / 2,c,b",
        ",source,target,weight / 0,a,b,1.5 / 1,b,c,2",
        '"","from","to","weight" / "1","a","b",1.5 / "2","b","c",2',
        '"from" "to" "weight" / "1" "a" "b" 1.5 / "7" "b" "c" 2',
        "from\tto\tweight / 1\ta\tb\t1.5 / 2\tb\tc\t2",
        "a b {'weight': 1.5} / b c {'weight': np.int64(2)}",
        "Source,Target,Type,Id,Label,timeset,Weight / a,b,Directed,0,,,1.5 / b,c,Directed,1,,,2.0",
        '"SUID","name","shared interaction","weight" / 7,"a (pp) b",pp,1.5 / 8,"b (pp) c",pp,2',
        'source,target,weight,note / a,b,1.5,"two / # lines" / b,c,2,',
        '"# from a survey, 2026",, / a,b,1.5 / b,c,2',
        "source,target,weight,, / a,b,1.5,, / b,c,2,,",
        "```csv / a,b,1.5 / b,c,2 / ```",
        "| from | to | weight | / |---|:--|---| / | a | b | 1.5 | / | b | c | 2 |",
        "#node1\tnode2\tcombined_score / a\tb\t1.5 / b\tc\t2",
        "a b 1.5 # old friends / b c 2",
        ",0,1,2 / 0,a,b,1.5 / 1,b,c,2",
        "date,person,friend,count / 2024-01-31,a,b,1.5 / 2024-02-01,b,c,2",
        "% made by hand / a, b, 1.5 / # more / b, c, 2",
        "source,target,weight / a,b,1.5 / source,target,weight / b,c,2",
    ],
)
def test_files_as_people_save_them(read, text):
    g = read(text, directed=True)
    assert (edges(g), g.es["weight"]) == ([("a", "b"), ("b", "c")], [1.5, 2])


@pytest.mark.parametrize(
    "text",
    [
        "a b 1082040961 / b c 1082155839",
        "a b -1 / b c 1",
        "a;b;-0,5 / b;c;1",
        "a b 1999 / b c 2004",
        "a b 2024-01-31 / b c 2024-02-01",
        "a b 31.01.2024 / b c 01.02.2024",
        "from,to,sign / a,b,1 / b,c,1",
        "from,to,t / a,b,20 / b,c,40",
        "from,to,distance_km / a,b,20 / b,c,40",
        "from,to,Jahr / a,b,1999 / b,c,2000",
        "from,to,value / a,b,high / b,c,low",
        "# FromNodeId\tToNodeId\tRelationship / 1\t2\t1 / 2\t3\t0",
        "% asym signed / 1 2 1 / 2 3 1",
        "from,to,year / a,b,1999 / b,c,2000",
        "a b red / b c blue",
    ],
)
def test_times_signs_and_words_are_kept_but_are_no_weights(read, text):
    g = read(text)
    assert len(g.es.attributes()) == 1
    assert not g.is_weighted()
    assert "not weights" in g["said"]


@pytest.mark.parametrize("text", ["a;b;1\xa0250,5", "a;b;1.250,5", 'a,b,"1,250.5"', "a,b,1.2505e3"])
def test_numbers_as_spreadsheets_write_them(read, text):
    assert read(text).es["weight"] == [1250.5]


@pytest.mark.parametrize(
    ("text", "directed"),
    [
        ("Ann Lee -> Bob / Bob->Cy", True),
        ("Bob <- Ann Lee / Cy <- Bob", True),
        ("Ann Lee <-> Bob / Bob <-> Cy", False),
        ("[('Ann Lee', 'Bob'), ('Bob', 'Cy')]", False),
        ("['Ann Lee', 'Bob'] / ['Bob', 'Cy']", False),
        ("Ann Lee - Bob / Bob - Cy", False),
        ("Ann Lee -- Bob; / Bob -- Cy;", False),
        ("[('Ann Lee', 'Bob'), / ('Bob', 'Cy')]", False),
        ("Ann Lee,Bob; / Bob,Cy;", False),
        ("student,tutor / Ann Lee,Bob / Bob,Cy", False),
    ],
)
def test_files_as_people_type_them(read, text, directed):
    g = read(text)
    assert (edges(g), g.is_directed()) == ([("Ann Lee", "Bob"), ("Bob", "Cy")], directed)


def test_a_lone_column_of_counts_is_the_weight_and_keeps_its_title(read):
    text = "orig_airport,dest_airport,total_passengers / SFO,LAX,30 / LAX,SFO,12 / SFO,JFK,5"
    g = read(text)
    assert g.es["weight"] == g.es["total_passengers"] == [42, 5]
    assert "Weights come from 'total_passengers' (else pass weight=False)" in g["said"]
    assert not read(text, weight=False).is_weighted()
    assert not read("from,to,seats,flights / a,b,1,2").is_weighted()


@pytest.mark.parametrize("longest", [7, 8, 9, 16, 17, 70])
def test_long_names_stay_whole_wherever_they_first_appear(read, longest):
    names = ["é" * (k // 2) + "x" * (k % 2) + end for k in range(longest) for end in "yz"]
    rows = " / ".join(f"hub,{name}" for name in names)
    assert read(rows).vs["name"] == ["hub", *names]
    assert read("hub,y / " * 300 + rows).vs["name"] == ["hub", *names]


def test_a_title_in_a_spreadsheet_does_not_make_spaces_the_separator(read):
    g = read("My ties\t / \t / Ann Lee\tBob / Bob\tCy / Cy\tDi / Di\tBob")
    assert (g.vs["name"], g.ecount()) == (["Ann Lee", "Bob", "Cy", "Di"], 4)


def test_weights_keep_every_digit(read):
    weights = np.random.default_rng(0).random(50).tolist()
    text = " / ".join(f"a;n{i};{w!r}" for i, w in enumerate(weights))
    assert read(text).es["weight"] == read(text.replace(".", ",")).es["weight"] == weights


def test_a_node_may_be_called_like_a_title(read):
    assert edges(read("Source,Target / Acme,Target")) == [("Acme", "Target")]
    assert read("from,to,weight / from,to,2 / to,by,1").es["weight"] == [2, 1]


def test_two_encodings_of_a_letter_are_one_node_and_one_alone_stays_as_written(read):
    composed, apart = "Zo\u00eb", "Zoe\u0308"
    assert read(f"{apart},a / a,b").vs["name"][0] == apart
    g = read(f"{apart},a / b,{composed}")
    assert degrees(g) == {apart: 2, "a": 1, "b": 1}
    assert "two ways" in g["said"]
    assert read(f"{apart},a", nodes=f"id,age / {composed},3 / a,4").vs["age"] == [3, 4]


SNAP = "# Directed graph (each unordered pair of nodes is saved once): x.txt / # Nodes: 3 Edges: 4"


def test_snap_says_directed_of_undirected_graphs_too(read):
    assert read(f"{SNAP} / 1\t2 / 2\t1 / 2\t3 / 3\t1 / ").is_directed()
    g = read(f"{SNAP} / 1\t2 / 2\t1 / 2\t3 / 3\t2 / ")
    assert (g.is_directed(), g.ecount()) == (False, 2)


def test_a_download_that_stopped_is_refused_and_a_sample_is_mentioned(read):
    with pytest.raises(mnc.InputError, match=r"line 4.*promises 4 edges"):
        read(f"{SNAP} / 1\t2 / 2\t3")
    assert "some may be missing" in read(f"{SNAP} / 1\t2 / 2\t3 / ")["said"]


def test_konect_gives_isolated_nodes_weights_and_times(read):
    g = read("% sym positive / % 2 4 4 / 1 2\t3\t1082040961 / 2 4\t1\t1082040999", name="out.x")
    assert degrees(g) == {"1": 1, "2": 2, "4": 1, "3": 0}
    assert (g.es["weight"], g.es["time"]) == ([3, 1], [1082040961, 1082040999])


def test_konect_numbers_the_two_sides_of_a_bipartite_graph_apart(read):
    g = read("% bip unweighted / % 3 2 3 / 1 1  / 1 2  / 2 1 ")
    assert degrees(g) == {"left 1": 2, "left 2": 1, "right 1": 2, "right 2": 1, "right 3": 0}
    assert g.vs["type"] == [False, False, True, True, True]


@pytest.mark.parametrize("directed", [False, True])
def test_merging_agrees_with_plain_counting(read, directed):
    rows = np.random.default_rng(1).integers(1, 7, (60, 3)).tolist()
    expected = {}
    for u, v, w in rows:
        key = (str(u), str(v)) if directed else frozenset([str(u), str(v)])
        expected.setdefault(key, []).append(w)
    g = read(" / ".join(" ".join(map(str, row)) for row in rows), directed=directed)
    assert [e if directed else frozenset(e) for e in edges(g)] == list(expected)
    assert g.es["weight"] == list(map(sum, expected.values()))
    assert g.es["rows"] == list(map(len, expected.values()))


def test_mixed_edges_become_arcs_both_ways(read):
    g = read("Source,Target,Type,Weight / a,b,Directed,1 / b,c,Undirected,2")
    assert (edges(g), g.es["weight"]) == ([("a", "b"), ("b", "c"), ("c", "b")], [1, 2, 2])


def test_a_bare_list_of_nodes_may_hold_spaces(read):
    assert read("New York,Rome", nodes="Rome / New York / San José").degree() == [1, 1, 0]


def test_names_that_differ_only_in_case_are_mentioned(read):
    assert "'Bob' and 'bob' are different" in read("Ann,Bob / bob,Cy")["said"]
    assert "are different" in read("O'Neil,Bob / Bob,O’Neil")["said"]


def test_repeats_merge_and_loops_stay(read):
    text = "a b 1 / b a 2 / a a 4 / b c 8"
    g = read(text)
    assert (g.es["weight"], g.es["rows"]) == ([3, 4, 8], [2, 1, 1])
    assert "1 repeated row" in g["said"]
    assert "1 loop" in g["said"]
    assert read(text, repeats="keep").ecount() == read(text, directed=True).ecount() == 4
    assert read("a b 2 / b a 2 / b c 5 / c b 5").es["weight"] == [2, 5]


@pytest.mark.parametrize(
    "text",
    ["# Directed graph: x / 1\t2", "% asym unweighted / 1 2", "Source,Target,Type / 1,2,Directed"],
)
def test_direction_comes_from_the_file(read, text):
    assert read(text).is_directed()
    assert not read(text, directed=False).is_directed()


@pytest.mark.parametrize(
    "nodes",
    [
        "id,zip,age / z,007,3 / b,010,4.5 / a,020,",
        "People /  / ZIP;ID;AGE / 007;z;3 / 010;b;4,5 / 020;a;",
        "who,zip,age / z,007,3 / b,010,4.5 / a,020,NA",
    ],
)
def test_a_node_table_adds_isolated_nodes_and_attributes(read, nodes):
    g = read("a,b", nodes=nodes)
    columns = {name.lower(): g.vs[name] for name in g.vs.attributes()}
    assert degrees(g) == {"z": 0, "b": 1, "a": 1}
    assert columns["zip"] == ["007", "010", "020"]
    assert columns["age"] == pytest.approx([3, 4.5, float("nan")], nan_ok=True)


def test_a_node_table_needs_no_header_and_may_lack_nodes(read):
    g = read("a,b / b,c", nodes="z / b / a")
    assert g.vs["name"] == ["z", "b", "a", "c"]
    assert "lacks 1 node" in g["said"]
    assert read("a,b", nodes="z,red / a,red / b,blue").vcount() == 3
    assert read("1,2", nodes="id,name / 1,Oak / 2,Oak").vs["label"] == ["Oak", "Oak"]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "empty"),
        ("# only this", {}, "empty"),
        (b"\x89PNG\r\n\xff", {}, "UTF-8"),
        ("é,b".encode("cp1252"), {}, "encoding="),
        ("a / b", {}, "line 1.*two names"),
        ("a,b /  / c / d,e", {}, "line 3.*two names"),
        ("a,b / c,d,e / f,g", {}, "line 2.*cells"),
        ("a,b / " * 300 + "c,d,e,f,g", {}, "line 301.*cells"),
        ('a,b / c,"d / e,f', {}, "line 2.*quote"),
        ("a,b,1 / b,c,heavy / c,d,2", {}, "line 2.*'heavy'"),
        ("source,target,weight / a,b,", {}, "line 2.*not a number"),
        ("a;b;1,234", {}, "decimal="),
        ("a,b / #c,d / b,d", {}, "comments="),
        ("a,b", {"nodes": "id / x / y"}, "belong together"),
        ("a,b", {"nodes": "id,x / a,1 / b,1 / a,2"}, "line 4.*'a'"),
        ("a,b", {"nodes": "id,x / a,1 / b,2 / Total,3"}, "line 4.*totals"),
        ("predator,prey / fox,hare / owl,hare", {}, "(?s)line 1.*header=True.*header=False"),
        ("0,1,1 / 1,0,0 / 1,0,0", {}, "format='matrix'"),
        ("id,lat,lon / 1,5.5,6 / 2,5.6,7 / 3,5.7,8", {}, "table of nodes"),
        ("target,weight / a,1 / b,2", {}, "'weight' suggests weights"),
        (",a,b,c,d,e", {}, "only row"),
        (
            " / ".join(f"{20 * t} {t % 7} {(t + 3) % 7}" for t in range(1, 30)),
            {},
            r"columns=\(1, 2\)",
        ),
        ("source,target", {}, "no edge"),
        ("who,whom,weight", {}, "no edge"),
        ("a,b,Kind,Year", {}, "no edge"),
        ("name;partner;strength;since", {}, "no edge"),
        ('a,b / c,"d / e,f" / g,h', {}, "line 2.*several lines"),
        ('source,target,note / a,b,"x / y" / c,,z', {}, "line 4.*two names"),
        ("a,b / " * 300 + "c", {}, "line 301.*two names"),
        ("a,b,1 / b,c,inf", {}, "line 2.*'inf'"),
        ("a b {'weight': 1} / " * 300 + "b c {'wei", {}, "line 301.*dict"),
        ("a,b", {"sheet": "x"}, "does not apply"),
        ("a,b,1", {"weight": "w"}, "weight must be"),
        ("a,b", {"columns": [0, 0]}, "two different"),
        ("a,b", {"directed": "yes"}, "directed must be"),
    ],
)
def test_bad_input_names_the_cause(read, text, options, words):
    with pytest.raises(mnc.InputError, match=words):
        read(text, **options)


def test_missing_and_oversized_files_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(mnc.InputError, match="Check the path"):
        mnc.read_graph(tmp_path / "absent.csv")
    (tmp_path / "ties.csv").write_text("a,b")
    with pytest.raises(mnc.InputError, match=r"Did you mean 'ties\.csv'"):
        mnc.read_graph(tmp_path / "tie.csv")
    monkeypatch.setattr(files, "MAX_BYTES", 2)
    with pytest.raises(mnc.InputError, match="limit"):
        read("a,b")
