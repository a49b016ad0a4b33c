"""Edge lists as people type them, or as a program prints them."""

import ast
import csv
import io
import re

from mnc.io._table import Origin

ARROW = r" *(?:-+>|→|=>) *"
QUOTES = (r"'([^'\n]*)'", r'"\1"')
# Each form: what every line looks like, and the replacements that make plain rows of it.
FORMS = [
    (r"[^,;\t]+<-+>[^,;\t]+", [(r" *<-+> *", "\t")]),
    (r"[^,;\t]+<-+ [^,;\t]+", [(r"^(.*?) *<-+ (.*)$", r"\2\t\1")]),
    (rf"\S+ (?:{ARROW}|--?) \S+ +\d[\d.]*", [(rf" (?:{ARROW}|--?) ", " ")]),
    (rf"[^,;\t]+{ARROW}[^,;\t]+;?", [(r";$", ""), (ARROW, "\t")]),
    (r"[^,;\t]+(?:--| [-–—] )[^,;\t]+;?", [(r";$", ""), (r" *-- *| +[-–—] +", "\t")]),
    (
        r"\[?(\([^(),]+,[^()]+\)[, ]*)+\]?",
        [(r"\), *\(", "\n"), (r"^[ \[]*\(|\)[,\] ]*$", ""), QUOTES],
    ),
    (r"\[[^\[\],]+,[^\[\]]+\],?", [(r"^ *\[|\][, ]*$", ""), QUOTES]),
    (r"[^;]+[, \t][^;]+;", [(r"; *$", "")]),
]
WITH_DICT = re.compile(r"([^{]+)([\t ,;|])(\{(?:['\"].*)?\})")


def as_plain_rows(text: str, sample: list[str]) -> tuple[str, bool]:
    """Rewrite ``a -> b``, ``a - b``, ``(a, b)`` or ``a,b;`` as cells. Say if there were arrows."""
    # The first line may be a title.
    lines = [line.strip() for line in sample[1:] or sample]
    for shape, replacements in FORMS:
        if all(len(line) < 1000 and re.fullmatch(shape, line) for line in lines):
            for pattern, replacement in replacements:
                text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
            return text, re.search(rf"(?<![-<]){ARROW}|<-+ ", lines[0]) is not None
    return text, False


def spread_dicts(origin: Origin, text: str) -> tuple[str, list[str]]:
    """Rewrite networkx's ``a b {'weight': 2}`` as cells between tabs, and return their titles."""
    rows: list[tuple[list[str], str]] = []
    records: dict[str, dict[str, object]] = {"": {}}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        found = WITH_DICT.fullmatch(line)
        ends, record = (
            (found[1].split(found[2].strip(" ") or None), found[3]) if found else ([], "")
        )
        try:
            if record not in records:
                plain = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", record)  # as in np.float64(2.0)
                records[record] = dict(ast.literal_eval(plain))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            ends = []
        if line and len(ends) != 2:
            raise origin.error(
                number,
                "expected two names and a dict of plain values. If names hold spaces, write the "
                "file again with delimiter=';', or as GraphML.",
            )
        rows.append((ends, record))
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    # As in networkx, an edge with no weight has the weight 1.
    cells = {
        record: [values.get(key, 1 if key == "weight" else "") for key in keys] if record else []
        for record, values in records.items()
    }
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(
        [*ends, *cells[record]] for ends, record in rows
    )
    return out.getvalue(), ["source", "target", *map(str, keys)]
