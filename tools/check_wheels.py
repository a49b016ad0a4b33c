"""Checks that the pinned course installs from wheels alone, on each system and each Python."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = ("x86_64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", INTEL_MAC)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# numba dropped Intel Macs before it took up Python 3.14.
UNSUPPORTED = {(INTEL_MAC, "3.14")}


def obstacle(system: str, python: str) -> str:
    """Resolve without installing, and return why that failed, or nothing."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", system, "--python-version", python]
    done = subprocess.run(
        [*command, "--constraints", "constraints.txt", "pyproject.toml"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
        capture_output=True,
        text=True,
    )
    return done.stderr if done.returncode else ""


if __name__ == "__main__":
    wanted = sorted(set(itertools.product(SYSTEMS, PYTHONS)) - UNSUPPORTED)
    failed = [f"{' with '.join(pair)}: {why}" for pair in wanted if (why := obstacle(*pair))]
    print(f"Wheels resolve for {len(wanted) - len(failed)} of {len(wanted)} systems and Pythons.")
    sys.exit("\n".join(failed) or 0)
