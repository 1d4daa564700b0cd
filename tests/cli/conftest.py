import pytest
from program import Program


@pytest.fixture
def adduce(tmp_path):
    program = Program(tmp_path)
    program.write("fares.csv", "route,fare\nnorth,40\nsouth,45\n")
    return program
