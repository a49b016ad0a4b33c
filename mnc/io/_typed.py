"""Edge lists as people type them, or paste them from a program."""

import re

ARROW = r" *(?:-+>|→|=>) *"
# Each form: what every line looks like, and the replacements that make plain rows of it.
FORMS = [
    (rf"\S+ (?:{ARROW}|--?) \S+ +\d[\d.]*", [(rf" (?:{ARROW}|--?) ", " ")]),
    (rf"[^,;\t]+{ARROW}[^,;\t]+;?", [(r";$", ""), (ARROW, "\t")]),
    (r"[^,;\t]+(?:--| [-–—] )[^,;\t]+;?", [(r";$", ""), (r" *-- *| +[-–—] +", "\t")]),
    (r"\[?\([^()]+,[^()]+\)[,\]]?", [(r"^[ \[]*\(|\)[,\] ]*$", ""), (r"'([^'\n]*)'", r'"\1"')]),
    (r"[^;]+[, \t][^;]+;", [(r"; *$", "")]),
]


def as_plain_rows(text: str, sample: list[str]) -> tuple[str, bool]:
    """Rewrite ``a -> b``, ``a - b``, ``(a, b)`` or ``a,b;`` as cells. Say if there were arrows."""
    # The first line may be a title.
    lines = [line.strip() for line in sample[1:] or sample]
    for shape, replacements in FORMS:
        if all(len(line) < 1000 and re.fullmatch(shape, line) for line in lines):
            for pattern, replacement in replacements:
                text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
            return text, re.search(ARROW, lines[0]) is not None
    return text, False
