"""The ``mnc`` command. Each subcommand imports what it needs, so that ``--help`` is instant."""

import io
import os
import shlex
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from mnc.core.errors import InputError
from mnc.core.spelling import as_command


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows gives redirected output an encoding that lacks most of the world's letters.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mnc")
def main() -> None:
    """A live Jupyter companion to the book Mining Complex Networks."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTER OPTIONS]")
@click.option("--solutions", is_flag=True, help="Also copy the worked solutions, to solutions/.")
@click.option("--copy-only", is_flag=True, help="Copy the notebooks and stop.")
@click.option("--port", type=int, help="The port to serve on.")
def lab(arguments: tuple[str, ...], solutions: bool, copy_only: bool, port: int | None) -> None:
    """Copy the course to DIR (default: course) and open it in JupyterLab.

    Inside a course folder, the default is that course. A notebook that you have edited is never
    overwritten. Other options, such as --no-browser, go to JupyterLab.
    """
    from mnc.course.lab import start_lab
    from mnc.course.workspace import course_folder, hand_out, served_course

    folders = [word for word in arguments if not word.startswith("-")]
    if len(folders) > 1:
        raise click.UsageError("Give one folder, and write Jupyter's options as --name=value.")
    folder = course_folder(Path(folders[0]).expanduser()) if folders else course_folder()
    options = [f"--port={port}"] if port is not None else []
    options += [word for word in arguments if word.startswith("-")]
    changes = hand_out(folder, solutions=solutions)
    click.echo(
        f"Your course is in {folder}: {len(changes.added)} added, {len(changes.updated)} updated."
    )
    if solutions:
        click.echo(f"The worked solutions are in {folder / 'solutions'}.")
    for name in changes.outdated:
        click.echo(f"A newer {name} exists. Yours has your work in it, so it was kept.")
    if changes.outdated:
        click.echo("To get a newer notebook as well, rename yours and run this again.")
    if folder.resolve() == served_course():
        click.echo("It is open in this JupyterLab: see the file browser on the left.")
    elif not copy_only:
        start_lab(folder, options)


@main.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path), metavar="[DIR]")
def progress(folder: Path | None) -> None:
    """Show what you have solved in each chapter of your course in DIR (default: course).

    It reads the checks' verdicts in your saved problem notebooks, so save them first.
    """
    from mnc.course.solved import course_progress
    from mnc.course.workspace import course_folder

    chapters = course_progress(course_folder(folder.expanduser()) if folder else course_folder())
    for name, chapter in chapters.items():
        line = f"{name:{max(map(len, chapters))}}  {chapter.headline:>19}"
        if begun := chapter.having("wrong", "incomplete"):
            line += f"; not right yet: {', '.join(begun)}"
        click.echo(line)


_READING_OPTIONS = [
    click.option("--directed/--undirected", default=None, help="Whether edges are arcs."),
    click.option("--two-mode/--one-mode", default=None, help="Two kinds of node, or one."),
    click.option("--header/--no-header", default=None, help="Whether a row holds column titles."),
    click.option("--columns", nargs=2, metavar="SOURCE TARGET", help="The columns of the ends."),
    click.option(
        "--weight", metavar="COLUMN", help="The column or attribute that holds strengths."
    ),
    click.option("--no-weight", is_flag=True, help="Use no weights."),
    click.option("--zeros", type=click.Choice(["keep", "drop"]), help="Rows whose weight is 0."),
    click.option("--repeats", type=click.Choice(["merge", "keep"]), help="Repeated edges."),
    click.option("--nodes", metavar="FILE", help="A node table, which adds isolated nodes."),
    click.option("--no-nodes", is_flag=True, help="Use no node table, even one beside the file."),
    click.option("--node-header/--no-node-header", default=None, help="As --header, for --nodes."),
    click.option(
        "--format", help="edges, matrix, adjlist, graphml, gml, gexf, pajek, mtx, sif, json"
    ),
    click.option("--sheet", help="The Excel sheet that has the edges."),
    click.option("--names", metavar="ATTRIBUTE", help="What names the nodes, as in GraphML."),
    click.option("--separator", help="The character between cells; \\t for a tab."),
    click.option("--decimal", help="The decimal mark."),
    click.option("--comments", help="Characters that start a comment line."),
    click.option("--skip", type=int, help="Lines to pass over at the top."),
    click.option("--encoding", help="The text encoding, if not UTF-8."),
]


def _reading_options(command: Any) -> Any:
    """Give a command the options of `mnc.read_graph`."""
    for option in reversed(_READING_OPTIONS):
        command = option(command)
    return command


def _reading(given: dict[str, Any]) -> dict[str, Any]:
    """Return the reading options that were given, as Python spells them."""
    options = {name: value for name, value in given.items() if value is not None}
    if "columns" in options:
        options["columns"] = [_column(word) for word in options["columns"]]
    if "weight" in options:
        options["weight"] = _column(options["weight"])
    if options.get("separator") == "\\t":
        options["separator"] = "\t"
    for name in ("weight", "nodes"):
        if options.pop(f"no_{name}") and options.setdefault(name, False) is not False:
            raise click.UsageError(f"Give --{name} or --no-{name}, not both.")
    return options


def _column(word: str) -> str | int:
    return int(word) if word.isdecimal() else word


@main.command()
@click.argument("name", required=False)
@click.option(
    "--graph",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Use your own graph (in chapter 7 a hypergraph, in 11 a street network).",
)
@click.option("--port", type=click.IntRange(1, 65535), default=8866, help="The port to serve on.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@_reading_options
def demo(name: str | None, graph: Path | None, port: int, no_browser: bool, **options: Any) -> None:
    """Put a chapter's explorers on screen for a lecture. With no NAME, list them.

    NAME is a chapter's number or name, an explorer's name, or a notebook of your own (.ipynb),
    which is run with its code hidden. To make your own saved settings, edit a copy in the demos/
    folder that `mnc lab` hands out.

    The buttons at the top right are saved settings. Page Down and Page Up change the explorer,
    and Ctrl-C here ends the demo. It needs no network, and serves this machine only. The options
    from --directed on say how to read the file of --graph, as in `mnc report`.
    """
    from mnc.teaching import lecture

    if (reading := _reading(options)) and graph is None:
        raise click.UsageError("The reading options need a file. Name one with --graph.")
    if name is not None:
        with as_command(shlex.join(["mnc", "demo", name, "--graph"])):
            found = lecture.find(name)
            lecture.serve(found, graph=graph, port=port, browser=not no_browser, reading=reading)
        return
    if graph is not None:
        raise click.UsageError("Name a demo too, as in: mnc demo 3 --graph FILE")
    rows = [(found.path.stem, ", ".join(found.explorers)) for found in lecture.chapters()]
    listing = click.HelpFormatter()
    listing.write_dl(rows)
    click.echo(f"{listing.getvalue()}\nStart one by number, name or explorer, as in: mnc demo 2")


@main.command("build")
@click.argument("folder", type=click.Path(path_type=Path), default="site", metavar="[DIR]")
@click.option("--solutions", is_flag=True, help="Include the problems' worked solutions.")
@click.option("--stills", is_flag=True, help="Record nothing: show the explorers as pictures.")
@click.option(
    "--install",
    metavar="SPEC",
    help="Begin each notebook on offer with a cell that installs mnc from this address.",
)
def build_site(folder: Path, solutions: bool, stills: bool, install: str | None) -> None:
    """Write the course to DIR (default: site) as web pages that need no network.

    The site has the lessons, the problems, the demos as slides, a gallery of the explorers, the
    API reference and the manual. Recording the explorers takes some minutes the first time.
    Building again updates the site, and takes out any solutions unless you ask for them again.
    A file that mnc did not write is never replaced or deleted.
    """
    from mnc.explore.kit.recording import SECONDS
    from mnc.teaching.site import build

    folder = folder.expanduser()
    built = build(folder, solutions=solutions, seconds=None if stills else SECONDS, install=install)
    if built.still and not stills:
        click.echo(
            f"{built.still} of {built.live + built.still} explorers stay still pictures, because "
            "their data is not here. Run `mnc fetch`, and build again."
        )
    edition = "with" if solutions else "without"
    click.echo(f"Wrote {built.pages} pages, {edition} solutions. Open {folder / 'index.html'}")


@main.command()
@click.argument("names", nargs=-1)
@click.option("--pack", is_flag=True, help="Also write one archive, to serve from a mirror.")
def fetch(names: tuple[str, ...], pack: bool) -> None:
    """Download the datasets NAMES (default: all), so that the course runs offline."""
    from mnc import datasets

    failures = []
    for name in names or datasets.catalogue().index:
        try:
            datasets.fetch(name)
            click.echo(f"ready    {name}")
        except datasets.DataUnavailable as error:
            click.echo(f"missing  {name}")
            failures.append(str(error))
    if failures:
        raise InputError(failures[0])
    if pack:
        click.echo(f"packed   {datasets.pack().name}")
    click.echo(f"The data is in {datasets.data_dir()}")


@main.command()
def warm() -> None:
    """Compile mnc's fast loops now, so that no lesson waits for them. It takes a minute or two."""
    from mnc.course import warming

    os.environ["MNC_QUIET"] = "1"  # A bar would take compiling for the pace of the work.
    for topic in warming.warm():
        click.echo(f"Preparing {topic.replace('_', ' ')}")
    click.echo("Ready.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("-o", "--output", help="The page to write. Default: FILE's name and -report.html.")
@_reading_options
@click.option("--seed", type=int, default=0, help="The same seed gives the same page. Default: 0.")
def report(file: Path, output: str | None, **options: Any) -> None:
    """Write one self-contained page with the book's analyses of the graph in FILE.

    Of existing files, only an unedited report is replaced. The options override the reader's
    guesses. Name a column by its title, or by its position from 0.
    """
    from mnc import reporting

    output = f"{file.stem}-report.html" if output is None else output
    with as_command("mnc report"):
        click.echo(repr(reporting.report(file, output, **_reading(options))))
    click.echo(f"Wrote {output}")


@main.command("check-book")
@click.option("--chapter", type=int, multiple=True, help="Check only this chapter (repeatable).")
def check_book(chapter: tuple[int, ...]) -> None:
    """Test numbers and statements that the book prints, and fail on an unexplained difference."""
    from mnc.book import printed

    entries = [
        entry for number in chapter or printed.chapters() for entry in printed.entries(number)
    ]
    line = "{:<34} {:<24} {:>16} {:>12} {:>20}  {}"
    click.echo(line.format(*printed.Row._fields))
    verdicts: Counter[str] = Counter()
    for entry in entries:
        for row in printed.recompute(entry):
            click.echo(line.format(*row))
            verdicts[row.verdict] += 1
    counts = [f"{name}: {verdicts[name]}" for name in printed.VERDICTS if verdicts[name]]
    click.echo("\n" + ", ".join(counts))
    if verdicts[printed.NO_DATA]:
        click.echo("The rows with no data were not checked. `mnc fetch` gets their data.")
    if verdicts[printed.DIFFERS]:
        raise click.ClickException(
            "Some numbers differ from the book's, and no erratum explains it."
        )


_timeout = click.option(
    "--timeout",
    type=click.FloatRange(1, 86_400),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="The time limit for one cell. A whole notebook gets five times as long.",
)
_memory = click.option(
    "--memory",
    type=click.FloatRange(0.5, 4096),
    default=4,
    show_default=True,
    metavar="GB",
    help="The memory limit for one notebook.",
)
_roster = click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The class, as your learning platform exports it or as a list of names.",
)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--key",
    type=click.Path(path_type=Path),
    metavar="NOTEBOOK",
    help="Mark against your own problems, and not the course's.",
)
@_roster
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="marks.csv",
    show_default=True,
    help="The CSV to write. If it exists, it is kept and the new one gets a number.",
)
@_timeout
@_memory
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Notebooks to run at once. By default, as many as cores and memory allow.",
)
def grade(
    folder: Path,
    key: Path | None,
    roster: Path | None,
    output: Path,
    timeout: float,
    memory: float,
    jobs: int | None,
) -> None:
    """Mark the notebooks in DIR, and write a CSV of marks and feedback per student.

    DIR holds a notebook or a folder for each student. No submission is changed.

    This runs the students' code with your rights: it can read, change and send whatever you can.
    Use an account or a container that has nothing else in it.
    """
    from mnc.teaching.grading import Limits, grade_folder

    grade_folder(folder, output, key, Limits(timeout, memory), jobs, roster=roster, say=click.echo)


@main.command()
@click.argument("key", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="The notebook to write (default: KEY-student.ipynb), or with --roster the folder "
    "(default: KEY-students). No file is replaced.",
)
@_roster
@_timeout
@_memory
def handout(
    key: Path, output: Path | None, roster: Path | None, timeout: float, memory: float
) -> None:
    """Test the notebook KEY, and write its student edition: no solutions, no hidden tests.

    With --roster, each student gets a notebook in which mnc.course.student_seed() is their own.
    """
    from mnc.teaching.grading import Limits, write_handout

    write_handout(key, output, Limits(timeout, memory), roster=roster, say=click.echo)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path), default="keys", metavar="[DIR]")
def keys(folder: Path) -> None:
    """Copy seven ready homework keys, for chapters 1 to 7, to DIR (default: keys).

    They hold the solutions: give students what `mnc handout` makes of them. No file is replaced.
    """
    from mnc.teaching.homework import KEYS, copy_keys

    folder = folder.expanduser()
    added = len(copy_keys(folder))
    click.echo(f"The keys are in {folder}: {added} added, {len(KEYS) - added} kept as they were.")
    first = shlex.quote(str(folder / KEYS[0].name))
    click.echo(f"They hold the solutions. To set one: mnc handout {first} --roster class.csv")
