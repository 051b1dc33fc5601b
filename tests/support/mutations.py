"""Ways to spoil a valid input, for the tests that fuzz a reader or a route."""

import json
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

# What a database, an encoder or `int` is known to choke on.
AWKWARD_TEXTS = ["a\x00b", "a\ud800", "²", "\u202e<'\"%s{0}", "x" * 300]
AWKWARD_NUMBERS = [-1, 2**31, 10**15 - 1, 2**63, 10**400, 0.5, float("inf"), float("nan")]
WRONG_KINDS = [None, True, "", [], {}, [[]]]
BYTE_PIECES = [
    *(bytes([byte]) for byte in b'"\\,;:{}[]<>&\t\r\n\x00\xff\xc3 -09'),
    *(b"\\u0000", b"\\ud800", b"\xed\xa0\x80", b"\xef\xbb\xbf", b"1e999", b"9" * 5000, b"[" * 40),
]


def seeded(examples):
    """The same examples in each run. `BONES_FUZZ=50` tries 50 times as many, and new ones."""
    times = int(os.environ.get("BONES_FUZZ", "0"))
    return settings(
        max_examples=examples * (times or 1),
        derandomize=not times,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def places(value, path=()):
    """Each path into a JSON value, with what is there."""
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    return copy


@st.composite
def spoiled_json(draw, sample):
    """The sample with a few values swapped for odd ones or for others of its own, dropped or repeated."""
    value, random = json.loads(sample), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        every = list(places(value))
        path, old = random.choice(every)
        if isinstance(old, dict) and old and random.random() < 0.5:
            gone = random.choice(list(old))
            new = {key: item for key, item in old.items() if key != gone}
        elif isinstance(old, list) and old:
            new = old[: random.randint(0, len(old))] + old[random.randint(0, len(old)) :]
        elif random.random() < 0.6:
            new = random.choice([item for at, item in every if at[-1:] == path[-1:]])
        else:
            odd = st.sampled_from([*AWKWARD_TEXTS, *AWKWARD_NUMBERS, *WRONG_KINDS])
            new = draw(odd | st.integers(-2, 300) | st.text(max_size=5))
        value = replaced(value, path, new)
    return json.dumps(value).encode()


@st.composite
def spoiled_bytes(draw, sample):
    """The sample with a few stretches overwritten, cut out or copied from elsewhere in it."""
    data, random = bytearray(sample), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        at, other = random.randint(0, len(data)), random.randint(0, len(data))
        own = bytes(data[other : other + random.choice([1, 1, 8, 60])])
        piece = draw(st.just(own) | st.sampled_from(BYTE_PIECES) | st.binary(max_size=2))
        data[at : at + random.choice([0, 1, len(piece), 30])] = piece
    return bytes(data)
