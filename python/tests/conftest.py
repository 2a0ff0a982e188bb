"""The tests run against the installed package."""

import shutil
import subprocess
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    return shutil.which("rollcast", path=sysconfig.get_path("scripts"))


@pytest.fixture
def command(program):
    """Runs the installed command, and returns what it prints."""

    def run(*words):
        return subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout

    return run
