import os

import pytest
from program import Program


@pytest.fixture
def adduce(tmp_path):
    """With the real Lean and the built library that ./dev test lean provides."""
    program = Program(tmp_path)
    program.environment |= {name: os.environ[name] for name in ("ADDUCE_LEAN", "XDG_CACHE_HOME")}
    program.write("fares.csv", "route,fare\nnorth,40\nsouth,45\nTotal,85\n")
    return program
