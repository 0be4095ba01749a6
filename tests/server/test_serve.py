import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import urlopen
from zipfile import ZipFile

import psutil
import pytest
from click.testing import CliRunner

from app.cli import main
from app.config import Settings
from app.factory import build
from app.server.serve import banner
from tests.support import ROOT, Server, Teacher


def test_the_help_describes_each_command_as_it_does_itself_and_loads_none():
    listed = CliRunner().invoke(main, "--help", terminal_width=200).output
    for name in main.list_commands(None):
        assert main.get_command(None, name).get_short_help_str(200) in listed
    command = [sys.executable, "-X", "importtime", "-m", "app", "--help"]
    imports = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert not re.search("flask|numpy|sqlalchemy", imports)


def test_a_taken_port_gets_one_line(own_server, tmp_path):
    options = ["serve", "--port", str(own_server.port), "--data-dir", str(tmp_path / "other")]
    result = CliRunner().invoke(main, options)
    assert result.exit_code == 1
    assert (
        result.output == f"Error: Port {own_server.port} is in use. Choose another with --port.\n"
    )


@pytest.mark.slow
def test_a_wheel_serves_the_pages_away_from_the_checkout(tmp_path):
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (tmp_path / "site/app/static/only-here.txt").write_text("wheel")
    code = "import baserate as b; print(b, b.solve.__code__.co_filename, b.solve(1, 0, 0.5).t)"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path / "site", text=True
    )
    assert (printed.count(str(tmp_path)), printed.split()[-1]) == (2, "1/2")
    with Server(tmp_path / "data", cwd=tmp_path / "site") as server:
        page = urlopen(f"{server.url}/guide/1").read().decode()
        assert "data-marker" in page
        for tag, name in (("es", "Taller de la tasa base"), ("zh-Hans", "基础比率工作坊")):
            assert name in urlopen(f"{server.url}/guide/1?lang={tag}").read().decode()
        static = server.url + re.search(r"/static/\w+", page)[0]
        assert urlopen(f"{static}/only-here.txt").read() == b"wheel"
        assert urlopen(f"{static}/bundle/main.js").status == 200


def test_listening_everywhere_offers_the_machines_own_addresses(monkeypatch, tmp_path):
    def interface(address):
        return [SimpleNamespace(family=socket.AF_INET, address=address)]

    found = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.168.1.20", "cable": "10.0.0.2"}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: interface(a) for n, a in found.items()})
    up = {name: SimpleNamespace(isup=name != "cable") for name in found}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    settings = Settings(tmp_path, listening="0.0.0.0", port=8000)
    assert "join at http://192.168.1.20:8000/join or http://172.17.0.1:8000/join\n" in banner(
        settings
    )
    assert Teacher(build(settings)).look().words(".address") == "http://192.168.1.20:8000/join"
    assert "Only this machine" in banner(Settings(tmp_path, listening="127.0.0.1", port=8000))
