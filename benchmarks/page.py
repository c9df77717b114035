"""Times the page on a server of its own: python benchmarks/page.py [--requests N] [--users N]

Exits with 1 if a calculator's 95th percentile is over the target, or if any request fails.
"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from statistics import median, quantiles

TARGET_MS = 20
KEYSTROKES = 10
# Each takes a number that changes with every request, so that nothing is served from memory.
LINKS = {
    "counts": "/counts?tp={}&fp=5&fn=10&tn=40",
    "rates": "/rates?sensitivity=90&specificity=80&prevalence=10.{}&unit=percent",
    "measure": "/measure?measured=9.{}&measured=10.2&true=10",
    "solve": "/solve?total=100000&positives=50&tp=40&fp={}",
}
CHART = "/chart/counts/cases.svg?tp={}&fp=5&fn=10&tn=40"


@contextmanager
def server() -> Iterator[int]:
    command = [sys.executable, "-m", "fourfold", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            greeting = process.stderr.readline()
            found = re.search(r"127\.0\.0\.1:(\d+)", greeting)
            if not found:
                sys.exit(f"The server did not start: {greeting}")
            yield int(found[1])
        finally:
            process.kill()


def visit(port: int, links: list[str]) -> list[float | None]:
    """The milliseconds that each link took on one connection, or None where it failed."""
    times: list[float | None] = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for link in links:
            start = time.perf_counter()
            try:
                connection.request("GET", link)
                response = connection.getresponse()
                response.read()
            except (OSError, HTTPException):
                return times + [None] * (len(links) - len(times))
            times.append(1000 * (time.perf_counter() - start) if response.status == 200 else None)
    return times


def summarise(name: str, times: list[float | None], target: float = float("inf")) -> bool:
    good = [each for each in times if each is not None]
    if len(good) < 2:
        print(f"{name:<28}too few answers")
        return False
    p95 = quantiles(good, n=20, method="inclusive")[-1]
    print(f"{name:<28}{len(times):>9}{median(good):>11.1f}{p95:>9.1f}{len(times) - len(good):>8}")
    return len(good) == len(times) and p95 < target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=300, choices=range(2, 5001), metavar="N")
    parser.add_argument("--users", type=int, default=60, choices=range(2, 201), metavar="N")
    options = parser.parse_args()
    print(f"{'':<28}{'requests':>9}{'median ms':>11}{'p95 ms':>9}{'errors':>8}")
    with server() as port, ThreadPoolExecutor(options.users) as pool:
        visit(port, [link.format(0) for link in (*LINKS.values(), CHART)])  # Templates compile on first use.
        met = [
            summarise(name, visit(port, [link.format(n + 1) for n in range(options.requests)]), TARGET_MS)
            for name, link in LINKS.items()
        ]
        # Each user types without a pause, and then waits for a chart.
        scripts = [
            [
                *(LINKS["counts"].format(user * KEYSTROKES + n) for n in range(KEYSTROKES)),
                CHART.format(user + 1),
            ]
            for user in range(options.users)
        ]
        visits = list(pool.map(lambda links: visit(port, links), scripts))
        met.append(
            summarise(f"{options.users} users at once: figures", [t for each in visits for t in each[:-1]])
        )
        met.append(summarise(f"{options.users} users at once: charts", [each[-1] for each in visits]))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
