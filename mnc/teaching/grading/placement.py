"""Matches a submission's cells to the handout's, to know when each part is due.

A name such as `conclusion` serves several problems in turn, so the checks cannot all wait for the
end of the notebook.
"""

import io
import re
import tokenize
from collections import Counter, defaultdict

from mnc.course.cells import Cell
from mnc.course.editions import CODE_HERE, HIDDEN_HERE, WRITE_HERE
from mnc.teaching.grading.key import Key
from mnc.teaching.grading.parts import Part
from mnc.teaching.grading.syntax import bound, parsed

UNPLACED = ""  # in place of a part's name
# What stands for an answer in mnc's handouts, and in nbgrader's.
_PROMPTS = {WRITE_HERE, CODE_HERE, f"...  {CODE_HERE}"}
_PROMPTS |= {"YOUR ANSWER HERE", "# YOUR CODE HERE", "raise NotImplementedError()"}
_IMPORTS = ("import ", "from ")


class Placement:
    """Where a submission's cells stand in the handout."""

    def __init__(self, cells: list[Cell], key: Key) -> None:
        self.cells, self.key = cells, key
        self.originals = _originals(cells, key)  # the cells that are the handout's own
        self.trees = [parsed(cell.source) if cell.kind == "code" else None for cell in cells]
        self.binds = list(map(bound, self.trees))
        self.at: list[int] = []  # A cell that the student added continues the one before.
        copies = {cells[i][:2]: place for i, place in self.originals.items() if self.binds[i]}
        unclaimed, place = set(range(len(key.handout))) - set(self.originals.values()), -1
        for i, cell in enumerate(cells):
            if i not in self.originals and cell[:2] in copies:
                self.at.append(copies[cell[:2]])
                continue
            vacancy = i not in self.originals and place + 1 in unclaimed
            if vacancy and _stands_in(cell, key.handout[place + 1]):
                self.originals[i] = place + 1
                unclaimed.remove(place + 1)
            place = self.originals.get(i, place)
            self.at.append(place)

    def ends(self, place: int) -> list[int]:
        """Find the last cell of each run at a place. If it has none, the nearest before it."""
        at = self.at
        home = max((other for other in at if other <= place), default=None)
        return [i for i in range(len(at)) if at[i] == home and at[i + 1 : i + 2] != [home]]

    def due_after(self) -> dict[int, list[Part]]:
        """Say after which cells to check each part: its own, and any of its that were moved."""
        due, owners = defaultdict(list), [self.key.part_at(place) for place in self.at]
        for part in self.key.parts:
            last = set(self.ends(part.cell) or [len(self.at) - 1])
            answered = False
            for i, owner in enumerate(owners):
                answered = owner is part and (answered or bool(self.binds[i] & part.reads))
                if answered and owners[i + 1 : i + 2] != [part]:
                    last.add(i)
            for i in last:
                due[i].append(part)
        return due

    def holds_another_answer(self, part: Part, done: int) -> bool:
        """Whether, after cell `done`, a name that the part reads is in use for another problem."""
        for name in part.reads:
            users = {self.key.part_at(p).name for p, n in enumerate(self.key.binds) if name in n}
            writers = [
                (i, self.key.part_at(self.at[i]))
                for i, names in enumerate(self.binds)
                if name in names
            ]
            latest = next((owner for i, owner in reversed(writers) if i <= done), part)
            has_own = part.name in users and any(owner is part for _, owner in writers)
            if latest is not part and latest.name in users and (latest.cell > part.cell or has_own):
                return True
        return False

    def written(self, answered: set[str]) -> dict[str, str]:
        """Collect what the student wrote, by open question. Other text is under `UNPLACED`.

        Of code that is checked, or whose value `check` took as the answer, the comments are text.
        """
        written = defaultdict(list)
        for i, cell in enumerate(self.cells):
            part = self.key.part_at(self.at[i])
            given = self.key.handout[self.originals[i]].lines if i in self.originals else []
            lines = _own_lines(cell.source, given)
            taken = part.name in answered and (self.binds[i] & part.reads or cell.checked)
            if self.trees[i] and (taken or not part.open):
                own = "\n".join(lines)
                lines = [comment for comment in _comments(cell.source) if comment in own]
                lines = [line for line in lines if not any(line in old for old in given)]
            if text := "\n".join(lines).strip("\n"):
                written[part.name if part.open and self.at[i] >= 0 else UNPLACED].append(text)
        return {name: "\n".join(texts) for name, texts in written.items()}


def resembles(cells: list[Cell], key: Key) -> bool:
    """Whether a notebook has one of the key's checks, one of its headings, or one of its cells."""
    names = {part.name for part in key.parts if part.kind == "check"}
    headings = {
        line
        for cell in key.handout
        for line in cell.lines
        if cell.kind == "markdown" and line.startswith("#") and any(map(str.isdigit, line))
    }
    if any(names & set(cell.checked) or headings & set(cell.lines) for cell in cells):
        return True
    # The course's notebooks have cells and ids in common.
    return not names and len(_originals(cells, key)) >= len(key.handout) / 3


def _originals(cells: list[Cell], key: Key) -> dict[int, int]:
    """Pair cells with the handout's, each at most once, and the surest pairs first."""
    index = defaultdict(list)
    for place, cell in enumerate(key.handout):
        for clue in _clues(cell):
            index[clue].append(place)
    clues = [{c: index[c][0] for c in _clues(cell) if len(index[c]) == 1} for cell in cells]
    # Ids that shifted when a notebook was revised point away from the cells' text.
    agreement = Counter(
        found["id", cell.id] == found[text]
        for cell, found in zip(cells, clues, strict=True)
        if ("id", cell.id) in found and (text := ("text", "\n".join(cell.lines))) in found
    )
    weights = {"id": 16 * (agreement[True] >= agreement[False]), "check": 8, "grade id": 4}
    weights |= {"text": 2, "opening": 1}
    scores = Counter[tuple[int, int]]()
    for i, found in enumerate(clues):
        for (kind, _), place in found.items():
            scores[i, place] += weights[kind]
    pairs: dict[int, int] = {}
    claimed = set()
    for (i, place), score in scores.most_common():
        cell, given = cells[i], key.handout[place]
        # Many cells start with the same import, so that alone shows nothing.
        common = cell.kind != given.kind or cell.source.lstrip().startswith(_IMPORTS)
        kept = set(given.lines[1:]) - _PROMPTS
        if score == 0 or (score == 1 and common and not kept & set(cell.lines)):
            continue
        if i not in pairs and place not in claimed:
            pairs[i] = place
            claimed.add(place)
    return pairs | _in_order(cells, key, pairs)


def _in_order(cells: list[Cell], key: Key, pairs: dict[int, int]) -> dict[int, int]:
    """Pair the cells that are left and start alike, where there are as many on both sides."""
    vacant, left, found = defaultdict(list), defaultdict(list), dict[int, int]()
    for place in sorted(set(range(len(key.handout))) - set(pairs.values())):
        vacant[key.handout[place].kind, *key.handout[place].lines[:1]].append(place)
    for i in sorted(set(range(len(cells))) - set(pairs)):
        left[cells[i].kind, *cells[i].lines[:1]].append(i)
    paired = {cells[i].source for i in pairs}
    for start, places in vacant.items():
        own = left[start]
        if len(own) > len(places):  # Of copies, take the one with its neighbour from the handout.
            beside = {
                i: any(pairs.get(i + side, -2) - side in places for side in (-1, 1)) for i in own
            }
            best = {cells[i].source: i for i in sorted(own, key=beside.__getitem__)}
            own = sorted(i for source, i in best.items() if beside[i] or source not in paired)
        if len(own) == len(places) and not start[-1].startswith(_IMPORTS):
            found |= dict(zip(own, places, strict=True))
    return found


def _clues(cell: Cell) -> set[tuple[str, str]]:
    lines = [] if set(cell.lines) <= _PROMPTS else cell.lines
    clues = {("id", cell.id), ("grade id", cell.grade_id), ("text", "\n".join(lines))}
    clues |= {("opening", line) for line in lines[:1] if line not in _PROMPTS}
    return {clue for clue in clues | {("check", name) for name in cell.checked} if clue[1]}


def _stands_in(cell: Cell, given: Cell) -> bool:
    """Whether a cell with no clue to it can be the one that the handout has next."""
    alike = cell.lines[:1] == given.lines[:1] or not _PROMPTS.isdisjoint(given.lines)
    return cell.kind == given.kind and (alike or (given.lines == [HIDDEN_HERE] and not cell.lines))


def _own_lines(source: str, given: list[str]) -> list[str]:
    left, lines = Counter(given), []
    for line in source.splitlines():
        left[line.strip()] -= 1
        if left[line.strip()] < 0 and line.strip() not in _PROMPTS | {HIDDEN_HERE}:
            lines.append(line.rstrip())
    return lines


def _comments(source: str) -> list[str]:
    """Return a cell's comments, and the strings that stand alone as if they were."""
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    except (tokenize.TokenError, SyntaxError):  # A magic may hold anything.
        return re.findall(r"#.*", source)
    return [
        token.string.rstrip()
        for token in tokens
        if token.type == tokenize.COMMENT or (token.type == tokenize.STRING and not token.start[1])
    ]
