"""Races a hill climber against SwarmSeg's optimizers.

The arguments are those of "swarmseg-cli objective", such as:
    python3 hill_climber.py photo.jpg -k 8 --study race --name Climber
"""

import json
import random
import subprocess
import sys
from typing import Any

swarmseg = subprocess.Popen(
    ["swarmseg-cli", "objective", *sys.argv[1:]],
    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
assert swarmseg.stdin and swarmseg.stdout
requests, replies = swarmseg.stdin, swarmseg.stdout


def ask(**request: Any) -> Any:
    print(json.dumps(request), file=requests, flush=True)
    reply = json.loads(replies.readline())
    if "error" in reply:
        sys.exit(reply["error"])
    return reply


for line in replies:  # One task for each run.
    task = json.loads(line)
    rng = random.Random(task["seed"])
    bounds = list(zip(task["lower"], task["upper"]))
    best = [rng.uniform(low, high) for low, high in bounds]
    lowest, left = float("inf"), task["budget"]
    while left > 0:
        trials = [[x + rng.gauss(0, 0.1 * (high - low))
                   for x, (low, high) in zip(best, bounds)]
                  for _ in range(min(5, left))]
        reply = ask(population=trials, step=True)
        left = reply["left"]
        for cost, solution in zip(reply["costs"], reply["population"]):
            if cost is not None and cost < lowest:
                lowest, best = cost, solution
    print("seed", task["seed"], "MSE", ask(done=True)["result"]["mse"])

sys.exit(swarmseg.wait())
