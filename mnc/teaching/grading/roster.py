"""Reads a class list, and gives each student a seed that depends on nobody else."""

import csv
import hashlib
import io
import json
import re
import unicodedata
import zipfile
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from mnc.core.errors import InputError
from mnc.core.spreadsheet import from_text

MAX_MEGABYTES = 20
MAX_STUDENTS = 5000
# Column titles, in lower case and without spaces. Blackboard follows some with a bracket.
_FULL = re.compile(r"(student|full|sortable|display)?s?(name)?s?|participants?|nom|nombre")
_FIRST = re.compile(r"(first|given|fore)(names?)?|vorname|prenom|imie")
_LAST = re.compile(r"(last|family|sur)(names?)?|nachname|nomdefamille|apellidos?|nazwisko")
_ID = re.compile(
    r"(sis)?(student|user|login|net)?(id|number|no|idnumber)|username|login|e?mail(address)?"
    r"|identifier|matrikelnummer"
)
# Rows that Canvas and Blackboard add to every class.
_NOBODY = [{"points", "possible"}, {"test", "student"}]


@dataclass(frozen=True)
class Person:
    """A student on the roster."""

    name: str  # given name first
    ids: tuple[str, ...] = ()
    tag: str = ""  # what tells them from a namesake
    senior: bool = True  # has no namesake with a lower id

    @property
    def label(self) -> str:
        """The name on their notebook and their row."""
        return f"{self.name} ({self.tag})" if self.tag else self.name

    @property
    def seed(self) -> int:
        """It comes from the name, which every kind of roster has. A namesake adds an id."""
        return _seed(self.name, "" if self.senior else self.tag)

    @property
    def seeds(self) -> set[int]:
        """Also those that they had while a namesake was on the roster."""
        return {self.seed, *(_seed(self.name, tag) for tag in (*self.ids, self.name))}


def words(text: str) -> list[str]:
    """Split a name into words, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _seed(name: str, tag: str) -> int:
    # Handouts that are with students depend on this: it must never change.
    text = f"{' '.join(sorted(words(name)))}|{' '.join(words(tag)).lstrip('0')}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4], "big") // 2


def read_roster(path: Path) -> list[Person]:
    """Read a learning platform's export, or a list of names."""
    readings = _tables(path)
    titled = [(rows, at) for rows in readings if (at := _title_row(rows)) is not None]
    if titled:
        rows, at = max(titled, key=lambda found: len(found[0][found[1]]))
        people = [_titled(rows[at], row, path) for row in rows[at + 1 :] if row != rows[at]]
    else:
        rows = max(readings, key=lambda rows: sum(len(row) > 1 for row in rows))
        people = [_untitled(row, path) for row in rows]
    people = [
        person
        for person in people
        if words(person.name)
        and set(words(person.name)) not in _NOBODY
        and "previewuser" not in words(person.name)
    ]
    if not people:
        raise InputError(f"{path.name} names no student. Write one name on each line.")
    if len(people) > MAX_STUDENTS:
        raise InputError(f"{path.name} has over {MAX_STUDENTS:,} students. Split the class.")
    return _told_apart(people, path)


def _tables(path: Path) -> list[list[list[str]]]:
    """Return the filled rows, as each separator would split them."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1e6:
            raise InputError(f"{path.name} is over {MAX_MEGABYTES} MB. Keep only names and ids.")
        content = path.read_bytes()
        if zipfile.is_zipfile(path):
            sheet = pd.read_excel(path, header=None, dtype=str, keep_default_na=False)
            tables = [sheet.to_numpy().tolist()]
        else:
            text = content.decode(json.detect_encoding(content))
            tables = [
                list(csv.reader(io.StringIO(text, None), delimiter=mark, skipinitialspace=True))
                for mark in ",;\t|"
            ]
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"The roster {path} cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, ImportError, csv.Error):
        raise InputError(
            f'The roster {path.name} is not text in UTF-8. Save it as "CSV UTF-8".'
        ) from None
    tidy = [[[_tidy(cell) for cell in row] for row in rows] for rows in tables]
    return [[row for row in rows if any(row) and not row[0].startswith("# ")] for rows in tidy]


def _tidy(cell: str) -> str:
    cell = re.sub(r"[\x00-\x1f]|(?<=\d)\.0$", " ", from_text(cell))  # The id 11 may come as 11.0.
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _columns(titles: list[str], kind: re.Pattern[str]) -> list[int]:
    plain = ["".join(words(re.sub(r"[\[(].*", "", title))) for title in titles]
    found = [i for i, title in enumerate(plain) if title and kind.fullmatch(title)]
    return sorted(found, key=lambda i: (len(plain[i]), plain[i]))  # whatever the columns' order


def _title_row(rows: list[list[str]]) -> int | None:
    """Find the row with the most known titles among the first few."""
    known = [
        sum(len(_columns(row, kind)) for kind in (_FULL, _FIRST, _LAST, _ID)) for row in rows[:20]
    ]
    return known.index(max(known)) if any(known) else None


def _titled(titles: list[str], row: list[str], path: Path) -> Person:
    if any(row[len(titles) :]):
        if len(titles) > 1:
            raise InputError(
                f"The row of {row[0]!r} in {path.name} has more cells than there are titles. "
                "Put a name that has a comma between double quotes."
            )
        row = [", ".join(row)]
    full, first, last, ids = (
        [row[i] for i in _columns(titles, kind) if i < len(row) and words(row[i])]
        for kind in (_FULL, _FIRST, _LAST, _ID)
    )
    full.sort(key=lambda name: (name.isdigit(), -len(words(name))))
    if first and last:
        name = f"{first[0]} {last[0]}"
    elif full and len(first + last) == 1 and not {*words(*first, *last)} <= {*words(full[0])}:
        name = " ".join([*first, full[0], *last])  # as under "Name, Surname" and "Prénom, Nom"
    else:
        name = next(iter(full + first + last + ids), "")
    return Person(_given_name_first(name), tuple(ids + [n for n in full if n.isdigit()]))


def _untitled(row: list[str], path: Path) -> Person:
    cells = [cell for cell in row if cell]
    ids = [cell for cell in cells if re.fullmatch(r"\S*[\d@]\S*", cell)]
    names = [cell for cell in cells if cell not in ids]
    if len(names) > 2:
        raise InputError(
            f"Which of {', '.join(names[:4])} in {path.name} is the name? Write one student on "
            "each line, or add a row of titles with Name, or First name and Last name."
        )
    return Person(_given_name_first(", ".join(names or ids[:1])), tuple(ids))


def _given_name_first(name: str) -> str:
    family, _, given = name.partition(",")
    return f"{given.strip()} {family.strip()}".strip()


def _told_apart(people: list[Person], path: Path) -> list[Person]:
    """Drop rows that are repeated, as for a student in two groups, and tag namesakes."""
    by_seed: dict[int, list[Person]] = defaultdict(list)
    for person in people:
        if not person.ids or person not in by_seed[person.seed]:
            by_seed[person.seed].append(person)
    found = []
    for group in by_seed.values():
        if len(group) == 1:
            found += group
            continue
        choices = zip(*([*person.ids, person.name] for person in group), strict=False)
        tags = next((t for t in choices if len({(*words(x),) for x in t}) == len(group)), None)
        if tags is None:
            raise InputError(
                f"{path.name} has {len(group)} students called {group[0].name}. Add a column "
                "with the title ID to tell them apart, or delete the repeated row."
            )
        lowest = min(tags, key=lambda tag: (len(tag), tag))
        found += [
            replace(person, tag=tag, senior=tag == lowest)
            for person, tag in zip(group, tags, strict=True)
        ]
    return found
