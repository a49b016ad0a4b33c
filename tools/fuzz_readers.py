"""Feeds the readers damaged files, and reports whatever is not a graph or an `InputError`.

    python tools/fuzz_readers.py --minutes 2 --seed 1 --keep findings/

The same seed gives the same inputs. Each input has a limit on CPU time, and the process one on
memory. A crash of Python itself leaves its input in the folder, as ``current``. POSIX only.
"""

import argparse
import faulthandler
import gzip
import io
import json
import random
import re
import resource
import signal
import tempfile
import time
import traceback
import warnings
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

import mnc
from mnc.core.notices import collect_notices

CPU_SECONDS, MEMORY_BYTES = 10, 4 * 2**30
TYPED = [
    "source,target,weight / a,b,1.5 / b,c,2 / c,a,0 / b,a,-1",
    "My survey /  / from;to;year;kind / a;b;2001;x / b;a;1999;y / a;b;2004;x",
    "student,Chess,Choir,Drama / Ann,1,0,1 / Bob,1,1,0 / Cy,0,1,1 / Di,0,0,1",
    ",a,b,c / a,0,1,0 / b,1,0,2 / c,0,2,0",
    "0 1 0 1 / 1 0 1 0 / 0 1 0 0 / 1 0 0 0",
    "name,friend1,friend2 / Ann,Bob,Cy / Bob,Ann,Di / Cy,Di,Ann / Di,Bob,",
    "Ann: Bob, Cy / Bob: Di / Cy:",
    "user_id,movie_id,rating / 1,1,4 / 1,2,5 / 2,1,3 / 2,3,4 / 3,2,1",
    "ego,alter,tie / a,b,1 / a,c,0 / b,a,1 / b,c,0 / c,a,0 / c,b,1",
    "% bip dynamic / % 3 2 3 / 1 1 1 5 / 1 2 1 6 / 1 1 -1 7",
    "# Directed graph / # Nodes: 3 Edges: 2 / # FromNodeId\tToNodeId / 1\t2 / 2\t3",
    "Source,Target,Type,Weight / a,b,Directed,1 / b,c,Undirected,2",
    "name,shared interaction / a (pp) b,pp / b (pp) c,pp",
    "a -> b / b -> c / [('a', 'b'), ('b', 'c')]",
    "%%MatrixMarket matrix coordinate real symmetric / 3 3 2 / 2 1 1.5 / 3 2 1",
    "%%MatrixMarket matrix array real general / 2 2 / 0 / 1 / 2 / 0",
    '*Vertices 3 1 / 1 "a" .1 .2 / *Arcs :1 "r" / 1 2 3 / *Edgeslist / 1 2 3 / *Matrix / 1 0',
    "paper,author,weight / 1,Ann,2 / 1,Bob,2 / 2,Bob,1",
    "members,weight / a;b;c,2 / c;d,1.5",
    "a,b,c / c,d / e",
    '{"nodes": [{"node": 1, "attrs": {"x": 1}}], "edges": [{"edge": 1, "weight": 2}], '
    '"incidences": [{"edge": 1, "node": 1}, {"edge": 1, "node": "b"}]}',
]
PIECES = [*"\n\t ,;|\"'#%[]{}()<>:-.*&\\0159x", "", "é", "²", "٣", "\xa0", "nan", "1e999", "9" * 30]
PIECES += [
    "9" * 5000,
    "null",
    "true",
    "[]",
    "{}",
    "NA",
    "weight",
    "name",
    "type",
    "id",
    "-1",
    "1,5",
]
OPTIONS: dict[str, list[Any]] = {
    "directed": [True, False],
    "format": ["edges", "matrix", "adjlist", "gml", "pajek", "mtx", "sif", "json", "gexf"],
    "two_mode": [True, False],
    "weight": [False, 2, "weight"],
    "zeros": ["drop"],
    "repeats": ["keep"],
}
SHARED_OPTIONS: dict[str, list[Any]] = {
    "header": [True, False],
    "columns": [(0, 1), (2, 0)],
    "separator": [",", " "],
    "decimal": [","],
    "comments": ["", "#"],
    "skip": [1],
}


class TooSlow(BaseException):
    """An input used up its time. No ``except Exception`` in a reader may swallow this."""


def samples() -> list[bytes]:
    """Return a small file of each kind."""
    G = nx.DiGraph(
        [("a", "b", {"weight": 2}), ("b", "c", {"kind": "x"}), ("b", "a", {"weight": 1})]
    )
    G.add_node("z", age=3, label="Zoë")
    writers = [nx.generate_gml, nx.generate_graphml, nx.generate_edgelist, nx.generate_adjlist]
    texts = ["\n".join(write(G)) for write in writers]
    texts += [re.sub(r"(?s)<meta.*</meta>", "", "\n".join(nx.generate_gexf(G)))]
    texts += ["#\n# GMT \n" + "\n".join(nx.generate_multiline_adjlist(G))]
    texts += [json.dumps(f(G)) for f in (nx.node_link_data, nx.adjacency_data, nx.cytoscape_data)]
    book = io.BytesIO()
    nx.to_pandas_edgelist(G).to_excel(book)
    return [text.replace(" / ", "\n").encode() for text in texts + TYPED] + [book.getvalue()]


def mutated(rng: random.Random, files: list[bytes]) -> bytes:
    """Cut, repeat, replace or splice a few tokens or lines of a file."""
    content = rng.choice(files)
    for _ in range(rng.choice([0, 1, 1, 2, 3, 6])):
        parts = re.findall(rng.choice([rb"(?s)\w+|.", rb"[^\n]*\n?"]), content) or [b""]
        at, other = rng.randrange(len(parts)), rng.choice(parts)
        piece, foreign = rng.choice(PIECES).encode(), rng.choice(rng.choice(files).split(b"\n"))
        changes = [[piece], [piece], [piece, parts[at]], [other], [], [foreign], [rng.randbytes(1)]]
        parts[at : at + 1] = rng.choice([*changes, [parts[at]] * rng.choice([2, 3, 300])])
        content = b"".join(parts[: at + 1] if rng.random() < 0.05 else parts)[:100_000]
    return gzip.compress(content, mtime=0) if rng.random() < 0.02 else content


def try_one(rng: random.Random, files: list[bytes], folder: Path) -> tuple[str, str] | None:
    """Read one input. If that goes wrong, return where, and the details."""
    read = mnc.read_hypergraph if rng.random() < 0.2 else mnc.read_graph
    choices = SHARED_OPTIONS | (OPTIONS if read is mnc.read_graph else {})
    options = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.04}
    (folder / "current").write_bytes(mutated(rng, files))
    if rng.random() < 0.1:
        options["nodes"] = folder / "nodes"
        options["nodes"].write_bytes(mutated(rng, [b"id,name,type\na,Al,1\nb,Bo,2\n1,,3\n"]))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        with collect_notices():
            read(folder / "current", **options)
    except mnc.InputError:
        pass
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "mnc" in Path(frame.filename).parts][-1]
        place = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
        return place, f"{read.__name__} {options} {str(error)[:150]}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def _too_slow(*_: Any) -> None:
    raise TooSlow


def main() -> int:
    """Fuzz until the time is up, and return the number of different findings."""
    parser = argparse.ArgumentParser(description="Fuzz read_graph and read_hypergraph.")
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="The folder for the inputs that fail.")
    given = parser.parse_args()
    folder = given.keep or Path(tempfile.mkdtemp(prefix="mnc-fuzz-"))
    folder.mkdir(parents=True, exist_ok=True)
    files, found = samples(), set[str]()
    print(f"mnc at {Path(mnc.__file__).parent}, pandas {pd.__version__}, inputs in {folder}")
    faulthandler.enable()
    warnings.simplefilter("error", RuntimeWarning)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    start = logged = time.monotonic()
    count, is_over = 0, False
    while not is_over:
        count += 1
        finding = try_one(random.Random(f"{given.seed} {count}"), files, folder)
        if finding and finding[0] not in found:
            found.add(finding[0])
            (folder / "current").rename(folder / f"input-{count}")
            print(f"FINDING input-{count}: {finding[0]}: {finding[1]}", flush=True)
        now = time.monotonic()
        if (is_over := now - start > 60 * given.minutes) or now - logged > 60:
            logged, used = now, f"{now - start:.0f} s, {time.process_time():.0f} s of CPU"
            print(f"{count:,} inputs, {used}, {len(found)} findings", flush=True)
    print("Done.")
    return len(found)


if __name__ == "__main__":
    raise SystemExit(bool(main()))
