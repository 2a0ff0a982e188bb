"""The guide's output is the real one, and the example learns."""

import doctest
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).parents[2]


def test_the_guide_shows_real_output():
    # A fence would otherwise count as a part of the expected output.
    text = (TOP / "docs/python.md").read_text().replace("```", "\n")
    guide = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, None)
    outcome = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(guide)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_a_short_training_beats_hunt():
    words = [
        sys.executable,
        TOP / "python/examples/learn.py",
        "it.png",
        "--games=300",
        "--steps=400",
    ]
    ranking = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    assert ranking.index("learned") < ranking.index("hunt")
    assert Path("it.png").read_bytes().startswith(b"\x89PNG")
