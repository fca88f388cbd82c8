"""Many HTTP clients at once, on loopback. They share the machine with the server, so they are kept light."""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import count

from engine.results import Json


@dataclass
class Tally:
    milliseconds: list[float] = field(default_factory=list)  # of each success
    errors: Counter[str] = field(default_factory=Counter)


class Client:
    def __init__(self, port: int, token: str, tally: Tally) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.tally = tally

    def post(self, path: str, **body: object) -> Json:
        """Empty after an error."""
        started = time.perf_counter()
        try:
            self._connection.request("POST", path, json.dumps(body).encode(), self._headers)
            response = self._connection.getresponse()
            answer = response.read()
        except (OSError, HTTPException) as error:
            self.tally.errors[type(error).__name__] += 1
            self.close()
            return {}
        if response.status >= 300:
            self.tally.errors[f"HTTP {response.status}"] += 1
            return {}
        self.tally.milliseconds.append(1000 * (time.perf_counter() - started))
        return json.loads(answer)

    def close(self) -> None:
        self._connection.close()


Habit = Callable[[Client, int], object]  # gets a number that no other call gets

_numbers = count()


def keep_up(crowd: Sequence[tuple[Client, Habit]], seconds: float) -> float:
    """Each client repeats its habit without a pause. Returns how long that took, last answers included."""
    started = time.perf_counter()

    def repeat(client: Client, habit: Habit) -> None:
        while time.perf_counter() < started + seconds:
            habit(client, next(_numbers))
        client.close()

    with ThreadPoolExecutor(len(crowd)) as pool:
        list(pool.map(lambda member: repeat(*member), crowd))
    return time.perf_counter() - started
