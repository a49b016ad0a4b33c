"""The ``mnc`` command. Each subcommand imports what it needs, so that ``--help`` is instant."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

import click

from mnc.core.errors import InputError


class _Commands(click.Group):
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

    A notebook that you have edited is never overwritten. Other options, such as --no-browser,
    go to JupyterLab.
    """
    from mnc.course.lab import start_lab
    from mnc.course.workspace import hand_out

    folders = [word for word in arguments if not word.startswith("-")]
    if len(folders) > 1:
        raise click.UsageError("Give one folder, and write Jupyter's options as --name=value.")
    folder = Path(folders[0] if folders else "course").expanduser()
    options = [f"--port={port}"] if port is not None else []
    options += [word for word in arguments if word.startswith("-")]
    changes = hand_out(folder, solutions=solutions)
    click.echo(
        f"Your course is in {folder}: {len(changes.added)} added, {len(changes.updated)} updated."
    )
    for name in changes.outdated:
        click.echo(f"A newer {name} exists. Yours has your work in it, so it was kept.")
    if changes.outdated:
        click.echo("To get a newer notebook as well, rename yours and run this again.")
    if not copy_only:
        start_lab(folder, options)


@main.command()
@click.argument("name", required=False)
@click.option(
    "--graph",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Use your own graph (in chapter 7 a hypergraph, in 11 a street network).",
)
@click.option("--port", type=click.IntRange(1, 65535), default=8866, help="The port to serve on.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
def demo(name: str | None, graph: Path | None, port: int, no_browser: bool) -> None:
    """Put a chapter's explorers on screen for a lecture. With no NAME, list them.

    NAME is a chapter's number or name, an explorer's name, or a notebook of your own (.ipynb),
    which is run with its code hidden. To make your own saved settings, edit a copy in the demos/
    folder that `mnc lab` hands out.

    The buttons at the top right are saved settings. Page Down and Page Up change the explorer,
    and Ctrl-C here ends the demo. It needs no network, and serves this machine only.
    """
    from mnc.course import lecture

    if name is not None:
        lecture.serve(lecture.find(name), graph=graph, port=port, browser=not no_browser)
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
def build_site(folder: Path, solutions: bool) -> None:
    """Write the course to DIR (default: site) as web pages that need no network.

    The site has the lessons with their pictures, the problems, a gallery of the explorers, the
    API reference and the manual. Building again updates it, and takes out any solutions unless
    you ask for them again. A file that mnc did not write is never replaced or deleted.
    """
    from mnc.course.site import build

    folder = folder.expanduser()
    pages = build(folder, solutions=solutions)
    edition = "with" if solutions else "without"
    click.echo(f"Wrote {pages} pages, {edition} solutions. Open {folder / 'index.html'}")


@main.command()
@click.argument("names", nargs=-1)
def fetch(names: tuple[str, ...]) -> None:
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
@click.option("--directed/--undirected", default=None, help="Whether edges have a direction.")
@click.option("--header/--no-header", default=None, help="Whether a row holds column titles.")
@click.option("--columns", nargs=2, metavar="SOURCE TARGET", help="The columns of the two ends.")
@click.option("--weight", metavar="COLUMN", help="The column or attribute that holds strengths.")
@click.option("--no-weight", is_flag=True, help="Use no weights.")
@click.option("--nodes", metavar="FILE", help="A node table, which adds isolated nodes.")
@click.option("--node-header/--no-node-header", default=None, help="As --header, for --nodes.")
@click.option("--format", help="edges, matrix, graphml, gml, gexf, pajek, mtx or sif.")
@click.option("--sheet", help="The Excel sheet that has the edges.")
@click.option("--names", metavar="ATTRIBUTE", help="What names the nodes in GraphML and its like.")
@click.option("--separator", help="The character between cells; \\t for a tab.")
@click.option("--decimal", help="The decimal mark.")
@click.option("--comments", help="Characters that start a comment line.")
@click.option("--skip", type=int, help="Lines to pass over at the top.")
@click.option("--encoding", help="The text encoding, if not UTF-8.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same page. Default: 0.")
def report(file: Path, output: str | None, no_weight: bool, **options: Any) -> None:
    """Write one self-contained page with the book's analyses of the graph in FILE.

    Of existing files, only an unedited report is replaced. The options override the reader's
    guesses: where it suggests header=False, pass --no-header. Name a column by its title, or by
    its position from 0.
    """
    from mnc.course import reporting

    if no_weight and options["weight"] is not None:
        raise click.UsageError("Give --weight or --no-weight, not both.")
    options = {name: value for name, value in options.items() if value is not None}
    if "columns" in options:
        options["columns"] = [_column(word) for word in options["columns"]]
    if no_weight or "weight" in options:
        options["weight"] = False if no_weight else _column(options["weight"])
    if options.get("separator") == "\\t":
        options["separator"] = "\t"
    output = f"{file.stem}-report.html" if output is None else output
    click.echo(repr(reporting.report(file, output, **options)))
    click.echo(f"Wrote {output}")


def _column(word: str) -> str | int:
    return int(word) if word.isdecimal() else word


@main.command("check-book")
@click.option("--chapter", type=int, multiple=True, help="Check only this chapter (repeatable).")
def check_book(chapter: tuple[int, ...]) -> None:
    """Recompute the book's printed numbers, and fail on an unexplained difference."""
    from mnc import datasets
    from mnc.course import _printed

    entries = [
        entry for number in chapter or _printed.chapters() for entry in _printed.entries(number)
    ]
    line = "{:<34} {:<22} {:>12} {:>20}  {}"
    click.echo(line.format(*_printed.Row._fields))
    verdicts: Counter[str] = Counter()
    for entry in entries:
        for row in _printed.recompute(entry):
            click.echo(line.format(*row))
            verdicts[row.verdict] += 1
    click.echo("\n" + ", ".join(f"{verdict}: {count}" for verdict, count in verdicts.items()))
    if verdicts[_printed.NO_DATA] and not datasets.available():
        click.echo("Run `mnc fetch` to check the rows that have no data.")
    if verdicts[_printed.DIFFERS]:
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


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--key",
    type=click.Path(path_type=Path),
    metavar="NOTEBOOK",
    help="Mark against your own problems, and not the course's.",
)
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
    folder: Path, key: Path | None, output: Path, timeout: float, memory: float, jobs: int | None
) -> None:
    """Mark the notebooks in DIR, and write a CSV of marks and feedback per student.

    DIR holds a notebook or a folder for each student. No submission is changed.

    This runs the students' code with your rights: it can read, change and send whatever you can.
    Use an account or a container that has nothing else in it.
    """
    from mnc.course.grading import Limits, grade_folder

    grade_folder(folder, output, key, Limits(timeout, memory), jobs, say=click.echo)


@main.command()
@click.argument("key", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The notebook to write (default: KEY-student.ipynb). It must not exist.",
)
@_timeout
@_memory
def handout(key: Path, output: Path | None, timeout: float, memory: float) -> None:
    """Test the notebook KEY, and write its student edition: no solutions, no hidden tests."""
    from mnc.course.grading import Limits, write_handout

    write_handout(key, output, Limits(timeout, memory), say=click.echo)
