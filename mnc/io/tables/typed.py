"""Edge lists as people type them, or as a program prints them."""

import ast
import csv
import functools
import io
import re

from mnc.core.records import as_columns
from mnc.io.origin import Origin

ARROW = r" *(?:-+>|→|=>) *"
TUPLES = r"\[?(\([^(),]+,[^()]+\)[, ]*)+\]?"
QUOTES = (r"'([^'\n]*)'", r'"\1"')
# Each form: what every line looks like, and the replacements that make plain rows of it.
FORMS = [
    # networkx writes the nodes of a grid as "(0, 0) (0, 1)".
    (r"\([^()]+\) \([^()]+\)( [^(),]+)?", [(r"^(\([^()]+\)) (\([^()]+\)) ?", r"\1\t\2\t")]),
    (r"[^,;\t]+<-+>[^,;\t]+", [(r" *<-+> *", "\t")]),
    (r"[^,;\t]+<-+ [^,;\t]+", [(r"^(.*?) *<-+ (.*)$", r"\2\t\1")]),
    (rf"\S+ (?:{ARROW}|--?) \S+ +\d[\d.]*", [(rf" (?:{ARROW}|--?) ", " ")]),
    (rf"[^,;\t]+{ARROW}[^,;\t]+;?", [(r";$", ""), (ARROW, "\t")]),
    (r"[^,;\t]+(?:--| [-–—] )[^,;\t]+;?", [(r";$", ""), (r" *-- *| +[-–—] +", "\t")]),
    (TUPLES, [(r"\), *\(", "\n"), (r"^[ \[]*\(|\)[,\] ]*$", ""), QUOTES]),
    (r"\[[^\[\],]+,[^\[\]]+\],?", [(r"^ *\[|\][, ]*$", ""), QUOTES]),
    (r"\d+(::[\d.]+)+", [("::", "\t")]),  # MovieLens
    (r"[^;]+[, \t][^;]+;", [(r"; *$", "")]),
]
WITH_DICT = re.compile(r"^([^{]+)([\t ,;|])(\{(?:['\"].*)?\})$")
NESTED_START = r'\s*+\[\s*+([\[(]|\{(?!\s*"[^"]*"\s*:))'
NESTED = {"[": r"\[([^\[\]]*+)\]", "{": r"\{([^{}]*+)\}", "(": r"\(([^()]*+)\)"}


def inner_lists(origin: Origin, text: str) -> list[str]:
    """Return the rows of a printed list of lists, sets or tuples, if the text is one."""
    if not (nested := re.match(NESTED_START, text)):
        return []
    inner = re.findall(NESTED[nested[1]], text[nested.start(1) :])
    is_closed = re.search(r"[\]})][\s,]*\]\Z", text.rstrip()[-200:])
    if not is_closed or len(inner) != text.count(nested[1], nested.start(1)):
        raise origin.refusal("has unmatched brackets. Check that it is whole.")
    return [" ".join(row.split()) for row in inner]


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


def spread_dicts(origin: Origin, text: str) -> str:
    """Rewrite networkx's ``a b {'weight': 2}`` as cells between tabs, with titles in a comment."""

    @functools.cache
    def record(printed: str) -> dict[str, object]:  # NumPy prints np.float64(2.0).
        return dict(ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", printed)))

    rows: list[tuple[list[str], dict[str, object]]] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            names, separator, printed = WITH_DICT.findall(line)[0] if line else ("", "", "{}")
            tuples = re.findall(r"\([^()]*\)", names) if line.startswith("(") else []
            source, target = tuples or names.split(separator.strip(" ") or None) or ("", "")
            rows.append(([source, target] if line else [], record(printed)))
        except (IndexError, ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            problem = "expected two names and a dict of plain values. If names hold spaces, write"
            raise origin.error(number, f"{problem} the file again with delimiter=';'.") from None
    # As in networkx, an edge with no weight has the weight 1.
    defaults = {"weight": 1} if any("weight" in values for _, values in rows) else {}
    columns = as_columns(origin.name, [values for _, values in rows], defaults)
    origin.comments.append("\t".join(["# source", "target", *map(str, columns)]))
    out = io.StringIO()
    cells = zip([ends for ends, _ in rows], *columns.values(), strict=True)
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows(ends and ends + values for ends, *values in cells)
    return out.getvalue()
