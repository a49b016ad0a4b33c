"""Puts a student's name and seed on a handout, and finds whose each submission is."""

import copy
import re
from collections import Counter, defaultdict
from typing import NamedTuple

import nbformat

from mnc.core.errors import InputError
from mnc.course.cells import Cell
from mnc.teaching.grading.roster import Person, words
from mnc.teaching.grading.submissions import Student

_STAMP = "# This notebook is for {}.\nimport mnc.course\n\nmnc.course.student_seed({})"
_STAMP_ID = "mnc-student"
_LABEL = re.compile(r"^# This notebook is for (.*)\.$", re.M)
_CALL = re.compile(r"\bstudent_seed\(\s*(\d{0,10})\s*\)")
# What Moodle, Blackboard and Canvas say of the sender. The student chose the rest of the name.
_SENDER = re.compile(
    r"([^/]+)_\d+_assignsubmission|_([^_/]+)_attempt_\d{4}-|(?:^|/)([^_/ ]+_(?:late_)?\d+)_\d+_",
    re.I,
)


class Stamp(NamedTuple):
    """Whom a notebook says that it was made for."""

    labels: set[str]
    seeds: set[int]


def stamped(edition: nbformat.NotebookNode, person: Person) -> nbformat.NotebookNode:
    """Return one student's handout. Each call gets the seed, so no skipped cell can lose it."""
    edition = copy.deepcopy(edition)
    code = [i for i, cell in enumerate(edition.cells) if cell.cell_type == "code"]
    for cell in (edition.cells[i] for i in code):
        cell.source = _CALL.sub(f"student_seed({person.seed})", cell.source)
    stamp = nbformat.v4.new_code_cell(_STAMP.format(person.label, person.seed), id=_STAMP_ID)
    if edition.nbformat_minor < 5:  # Cells had no ids then.
        del stamp["id"]
    edition.cells.insert(min(code, default=0), stamp)
    return edition


def stamp_of(cells: list[Cell]) -> Stamp:
    """Read what `stamped` wrote."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    return Stamp(set(_LABEL.findall(code)), {int(n) for n in _CALL.findall(code) if n})


def unstamped(cells: list[Cell]) -> list[Cell]:
    """Undo `stamped`, so that the cells compare with the key's. They keep their numbers."""
    plain = [cell._replace(source=_CALL.sub("student_seed()", cell.source)) for cell in cells]
    for i, cell in enumerate(plain):
        if label := _LABEL.search(cell.source):
            plain[i] = cell._replace(source=cell.source.replace(_STAMP.format(label[1], ""), ""))
    return plain


def file_name(label: str) -> str:
    """Make a name that every system takes for a file, and does not hide."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", label).encode()[:200].decode(errors="ignore")
    reserved = re.match(r"\.|(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name, re.I)
    return f"_{name}" if reserved else name


def assign(students: list[Student], roster: list[Person] | None, *, seeded: bool) -> list[Student]:
    """Give each submission its owner's name and seed, and add a row for each absent student."""
    stamps = [stamp_of([c for n in student.notebooks for c in n.cells]) for student in students]
    if roster is None:
        if seeded and any(stamp.labels for stamp in stamps):
            raise InputError("These notebooks were made for each student. Add --roster FILE.")
        return students
    spellings = defaultdict(list)
    for person in roster:
        for spelling in _spellings(person):
            spellings[spelling].append(person)
    by_seed = {seed: person for person in roster for seed in person.seeds}
    sent: dict[Person | None, list[Student]] = defaultdict(list)
    for student, stamp in zip(students, stamps, strict=True):
        made_for = {by_seed[seed] for seed in stamp.seeds if seed in by_seed}
        owner = _owner(student, spellings, made_for)
        sent[owner].append(student)
        if owner:
            alone = sum(other.seeds == stamp.seeds for other in stamps) == 1
            _seed(student, owner, stamp, made_for - {owner}, alone)
            unknown = [name for name in stamp.labels if {Person(name).seed} == stamp.seeds]
            if seeded and unknown and not made_for:
                student.unmarked = (
                    f"it was handed out to {unknown[0]}, who is not on the roster. If that is "
                    "this student, write the name so on the roster."
                )
        elif seeded:
            student.unmarked = "the roster has nobody, or several, of this name. Rename the file."
        else:
            student.notes.append("The roster has nobody, or several, of this name.")
    rows = []
    for person in roster:
        for student in sent[person]:
            if (count := len(sent[person])) > 1:
                student.notes.append(f"{person.label} has {count} rows. Choose one.")
            student.name = person.label if count == 1 else f"{person.label}: {student.name}"
            student.id = next(iter(person.ids), "")
        absent = Student(person.label, [], False, ["Nothing was handed in."])
        absent.id = next(iter(person.ids), "")
        rows += sent[person] or [absent]
    return rows + sent[None]


def _spellings(person: Person) -> set[str]:
    name = words(person.name)
    turns = ["".join(name[i:] + name[:i]) for i in range(len(name))]
    ids = ["".join(words(form)) for i in person.ids for form in (i, i.partition("@")[0])]
    return {*turns, *ids, "".join(words(person.label))}


def _owner(
    student: Student, spellings: dict[str, list[Person]], made_for: set[Person]
) -> Person | None:
    """Go by the name of the file or folder. What the notebook says only settles a doubt."""
    sender = _SENDER.search(student.name)
    for piece in [sender[sender.lastindex or 0]] if sender else student.name.split("/"):
        said, letters = words(piece), Counter[Person]()
        for start in range(len(said)):
            for stop in range(start + 1, len(said) + 1):
                run = "".join(said[start:stop])
                # The 3 of "week 3" is nobody's id.
                if sender or len(said) == 1 or not (run.isdigit() and len(run) < 4):
                    letters.update(dict.fromkeys(spellings.get(run, []), len(run)))
        if letters:
            best = {person for person in letters if letters[person] == max(letters.values())}
            if len(best) > 1 and len(best := best & made_for) == 1:
                student.notes.append("The name fits several students. The notebook's own decided.")
            return best.pop() if len(best) == 1 else None
    if len(made_for) != 1:
        return None
    student.notes.append(f"{student.name} names nobody on the roster. The notebook's own decided.")
    return next(iter(made_for))


def _seed(student: Student, owner: Person, stamp: Stamp, others: set[Person], alone: bool) -> None:
    """Choose the seed to mark with. `alone` says that no other submission has this one's seed."""
    student.seed = min(stamp.seeds & owner.seeds, default=owner.seed)
    plain = Person(owner.name).seed
    own_labels = {owner.name, *(f"{owner.name} ({i})" for i in owner.ids if alone)}
    if not owner.senior and stamp.seeds == {plain} and stamp.labels & own_labels:
        student.seed = plain
        student.notes.append("This notebook has the seed that is now a namesake's. Is it theirs?")
    elif others:
        names = ", ".join(sorted(person.label for person in others))
        student.notes.insert(0, f"This notebook was handed out to {names}.")
    elif stamp.seeds - owner.seeds:
        student.notes.insert(0, f"The seed was changed. {owner.label}'s own was used.")
