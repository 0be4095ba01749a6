"""The invented parts. NumPy is imported on first use, so that the server starts without it."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import RandomState
    from numpy.typing import NDArray

    Array = NDArray[Any]

Points = list[tuple[float, float]]

REACH = 4  # the clouds are drawn from −4 to 4 on each axis
DRAWN = 60  # points of each class
CENTRE = (0.7, 0.5)  # of the overlapping ones. The zeros are opposite.


def _cloud(kind: str, label: int, size: int, rng: "RandomState") -> "Array":
    import numpy as np

    side = 2 * label - 1
    if kind == "separable":
        radius, angle = np.sqrt(rng.uniform(size=size)), rng.uniform(0, 2 * np.pi, size)
        disc = np.column_stack([np.cos(angle), np.sin(angle)]) * radius[:, None] * 1.5
        return np.asarray(disc + side * np.array([1.5, 1.0]))
    spread = [1.0, 1.0] if kind == "straight" else [0.45, 1.6] if label else [1.6, 0.45]
    return rng.normal(side * np.array(CENTRE), spread, (size, 2))


def clouds(kind: str, zeros: int, ones: int, seed: int) -> tuple["Array", "Array"]:
    import numpy as np

    rng = np.random.RandomState(seed)  # the one NumPy generator whose stream never changes
    points = np.vstack([_cloud(kind, 0, zeros, rng), _cloud(kind, 1, ones, rng)])
    return points, np.repeat([0, 1], [zeros, ones])


def source_clouds(kind: str, seed: int) -> tuple["Array", "Array"]:
    size = DRAWN if kind == "separable" else 1000
    return clouds(kind, size, size, seed)


def drawn(x: "Array", y: "Array") -> tuple[Points, Points]:
    """The zeros and the ones that a picture shows."""
    visible = (abs(x) < REACH).all(axis=1)
    zeros, ones = (x[visible & (y == label)][:DRAWN].round(2).tolist() for label in (0, 1))
    return [(a, b) for a, b in zeros], [(a, b) for a, b in ones]


@cache
def first_parts(seed: int) -> tuple[Points, Points]:
    """What the lab opens on. It needs no fit, so it is there at once."""
    return drawn(*source_clouds("straight", seed))
