"""Views in HTML pages, which need no kernel, no other file and no network."""

from pathlib import Path

from mnc.explore.kit import bundle, standalone

MODULE = Path(__file__).parent / "web" / "view.js"


def style() -> str:
    """Return the style sheet of a view."""
    return bundle.style() + MODULE.with_suffix(".css").read_text(encoding="utf-8")


def script() -> str:
    """Return a script that turns each element with a packet in ``data-mnc-view`` into a view."""
    return bundle.script(MODULE, "mncView") + "mncView.wakeAll();"


def policy() -> str:
    """Return a Content Security Policy under which only `script` runs, and nothing is fetched."""
    return standalone.policy(script())
