"""Reference intervals for test_stats_scipy.c, by SciPy and NumPy.

Reads rows of "baseline arm cluster" from a file. Prints one JSON object of
95 % intervals, or exits with ABSENT if SciPy is not installed.
"""
import json
import sys
from collections.abc import Callable

ABSENT = 77
DRAWS = 20000
BATCH = 500

try:
    import numpy as np
    from scipy import stats
except ImportError:
    sys.exit(ABSENT)

# Takes totals by unit on the last axis, and gives a value and its error.
Estimator = Callable[..., tuple[np.ndarray, np.ndarray]]


def quotient(top: np.ndarray,
             bottom: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scale = bottom.mean(-1)
    value = top.mean(-1) / scale
    residuals = top - value[..., None] * bottom
    return value, stats.sem(residuals, axis=-1) / scale


def difference(baseline: np.ndarray, arm: np.ndarray,
               pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return quotient(arm - baseline, pairs)


def log_ratio(baseline: np.ndarray, arm: np.ndarray,
              _pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    ratio, error = quotient(arm, baseline)
    return np.log(ratio), error / ratio


def percentile(estimate: Estimator, units: np.ndarray) -> np.ndarray:
    result = stats.bootstrap(
        tuple(units), lambda *columns, axis: estimate(*columns)[0],
        paired=True, vectorized=True, method="percentile", n_resamples=DRAWS,
        batch=BATCH, random_state=np.random.default_rng(1))
    return np.array(result.confidence_interval)


def studentized(estimate: Estimator, units: np.ndarray) -> np.ndarray:
    value, error = estimate(*units)
    count = units.shape[1]
    random = np.random.default_rng(2)
    sizes = []
    for _ in range(DRAWS // BATCH):
        picks = random.integers(count, size=(BATCH, count))
        values, errors = estimate(*units[:, picks])
        sizes.append(abs(values - value) / errors)
    reach = np.quantile(sizes, 0.95) * error
    if (units[2] > 1).any():
        shifts = [estimate(*np.delete(units, i, axis=1))[0] - value
                  for i in range(count)]
        jackknife = np.sqrt(np.sum(np.square(shifts)) * (count - 1) / count)
        reach = max(reach, stats.t.ppf(0.975, count - 1) * jackknife)
    return np.array([value - reach, value + reach])


def main(path: str) -> None:
    baseline, arm, clusters = np.loadtxt(path, unpack=True)
    units = np.array([np.bincount(clusters.astype(int), weights)
                      for weights in (baseline, arm, np.ones_like(arm))])
    json.dump({method.__name__: {"diff": list(method(difference, units)),
                                 "log_ratio": list(method(log_ratio, units))}
               for method in (studentized, percentile)}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
