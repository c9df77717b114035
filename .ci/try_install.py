"""Installs a wheel or a git URL into a clean environment outside the checkout, and uses it."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from pathlib import Path

COUNTS = ["counts", "--tp", "45", "--fp", "5", "--fn", "10", "--tn", "40"]


def fetch(url: str) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(100):
        try:
            with direct.open(url) as response:
                return response.read().decode()
        except OSError:
            time.sleep(0.2)
    raise SystemExit(f"{url} did not answer")


with tempfile.TemporaryDirectory() as folder:
    venv.create(folder, with_pip=True)
    programs = Path(folder, "Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", sys.argv[1]], check=True)

    def fourfold(*arguments: str) -> str:
        return subprocess.check_output([programs / "fourfold", *arguments], cwd=folder, encoding="utf-8")

    assert "Accuracy is 85%" in fourfold(*COUNTS)
    Path(folder, "rows.csv").write_text("actual,predicted,w\n1,1,1\n1,0,2\n0,0,1\n0,0,4\n")
    for options, accuracy in (([], "75%"), (["--weight", "w"], "75% by weight")):
        assert f"Accuracy is {accuracy}" in fourfold("evaluate", "rows.csv", *options)
    assert "svg" in fourfold("evaluate", "rows.csv", "--format", "html")

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [programs / "fourfold", "serve", "--no-browser", "--port", str(port)], cwd=folder
    ) as server:
        try:
            report = json.loads(fetch(f"http://127.0.0.1:{port}/api/counts?tp=45&fp=5&fn=10&tn=40"))
            assert report["metrics"]["accuracy"]["value"] == 0.85
            for page in ("", "learn", "practice", "evaluate", "static/site.css"):
                assert fetch(f"http://127.0.0.1:{port}/{page}")
        finally:
            server.terminate()
print(f"Installed and used {Path(sys.argv[1]).name}")
