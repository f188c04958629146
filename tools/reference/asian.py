"""Print the price and delta that examples/asian_option.hpp holds, by quadrature.

The sum of the prices over the spot is R1 (1 + R2 (1 + ...)) for daily returns R, so its logarithm
has a density that follows from one convolution a step: Carverhill and Clewlow, "Flexible
convolution" (1990).
"""

import numpy as np
from scipy.stats import norm

SPOT, STRIKE, RATE, VOLATILITY, STEPS = 100, 100, 0.05, 0.2, 252


def price_and_delta(spacing: float) -> tuple[float, float]:
    drift, spread = (RATE - VOLATILITY**2 / 2) / STEPS, VOLATILITY / STEPS**0.5
    grid = np.arange(-0.2, 8, spacing)
    centres = np.log1p(np.exp(grid)) + drift
    step = norm.pdf(grid[:, None], centres, spread) * spacing
    weights = norm.pdf(grid, drift, spread) * spacing
    for _ in range(STEPS - 2):
        weights = step @ weights

    # The last return is integrated in closed form.
    logs = centres + np.log(SPOT / STEPS)
    d = (logs - np.log(STRIKE)) / spread
    received = np.exp(-RATE) * weights @ (np.exp(logs + spread**2 / 2) * norm.cdf(d + spread))
    paid = np.exp(-RATE) * weights @ (STRIKE * norm.cdf(d))
    return float(received - paid), float(received / SPOT)


if __name__ == "__main__":
    for spacing in (0.004, 0.002):
        print("spacing {}: price {:.8f}, delta {:.8f}".format(spacing, *price_and_delta(spacing)))
