import os
from pathlib import Path


def child_environment() -> dict[str, str]:
    """Has a child Python import this very code, and nothing from the folder that the user stands in."""
    paths = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(paths)}
