"""SciPy's version of each family in tests/support/catalogue/, by thrand's parameters.

A vector family is seen through one number, which the catalogue computes likewise.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import integrate, special, stats

Law = Any  # a frozen SciPy distribution, or the same cdf and support
WEIGHTS = np.array([1, -2, 0.5])


class VonMises:
    """By quadrature, since SciPy's cdf turns to a normal approximation for a large kappa."""

    def __init__(self, mu: float, kappa: float) -> None:
        self.mu, self.kappa = math.remainder(mu, math.tau), kappa
        steps = np.arange(-12, 13) / math.sqrt(kappa + 1)
        self.knots = sorted({math.remainder(self.mu + x, math.tau) for x in steps})

    def support(self) -> tuple[float, float]:
        return -math.pi, math.pi

    def pdf(self, x: Any) -> Any:
        shape = np.exp(-2 * self.kappa * np.sin((x - self.mu) / 2) ** 2)
        return shape / (math.tau * special.i0e(self.kappa))

    def cdf(self, xs: Any) -> Any:
        def up_to(x: float) -> float:
            knots = [k for k in self.knots if k < x]
            return float(integrate.quad(self.pdf, -math.pi, x, points=knots, epsabs=1e-13)[0])

        return np.array([up_to(x) for x in np.clip(xs, -math.pi, math.pi)])


class Zipf:
    """By the Hurwitz zeta function, since SciPy's cdf adds up every term."""

    def __init__(self, a: float) -> None:
        self.a = a

    def support(self) -> tuple[float, float]:
        return 1, math.inf

    def cdf(self, k: Any) -> Any:
        return 1 - special.zeta(self.a, k + 1) / special.zeta(self.a)


class BoundedZipf:
    """By adding up the first terms, and the rest by the midpoint rule with its first correction."""

    def __init__(self, a: float, n: float) -> None:
        self.a, self.n = a, n
        self.head = np.append(0, np.cumsum(np.arange(1.0, 10_001) ** -a))

    def support(self) -> tuple[float, float]:
        return 1, self.n

    def total(self, k: Any) -> Any:
        start, end = 10_000.5, np.maximum(k, 10_000) + 0.5
        span = np.log(end / start)
        area = start ** (1 - self.a) * span * special.exprel((1 - self.a) * span)
        bend = self.a * (end ** (-self.a - 1) - start ** (-self.a - 1)) / 24
        return self.head[np.clip(k, 0, 10_000).astype(int)] + area + bend

    def cdf(self, k: Any) -> Any:
        return self.total(np.minimum(k, self.n)) / self.total(np.array(self.n))


class LogSeries:
    """By quadrature of the tail, since SciPy's cdf adds up every term."""

    def __init__(self, p: float) -> None:
        self.p = p

    def support(self) -> tuple[float, float]:
        return 1, math.inf

    def tail(self, k: float) -> float:
        """The sum of p^j / j past k is the integral of (1 - e^-y)^k, for y up to -log(1 - p)."""
        end = -math.log1p(-self.p)

        def term(y: float) -> float:
            return math.exp(k * math.log1p(-math.exp(-y))) if y > 0 else 0

        start = max(0, min(end, math.log(k)) - 6)
        return float(integrate.quad(term, start, end, epsabs=1e-14, epsrel=1e-12)[0]) / end

    def cdf(self, ks: Any) -> Any:
        return np.array([1 - self.tail(k) if k >= 1 else 0 for k in ks])


class Edgeworth:
    """For sums of 1e7 terms or more, where it is within 1e-8 and SciPy's tails are not."""

    def __init__(self, law: Law, moments: tuple[float, float, float], lattice: bool) -> None:
        self.support = law.support
        mean, variance, self.skew = moments
        self.centre, self.deviation = mean - (0.5 if lattice else 0), math.sqrt(variance)

    def cdf(self, x: Any) -> Any:
        z = np.clip((x - self.centre) / self.deviation, -40, 40)
        return stats.norm.cdf(z) - stats.norm.pdf(z) * self.skew * (z * z - 1) / 6


def count(law: Law) -> Law:
    return Edgeworth(law, law.stats("mvs"), lattice=True) if law.var() > 1e7 else law


def hypergeometric(good: float, bad: float, drawn: float) -> Law:
    total = good + bad
    law = stats.hypergeom(total, good, drawn)
    # SciPy's own moments overflow.
    mean = drawn * good / total
    variance = mean * bad / total * (total - drawn) / (total - 1)
    if variance <= 1e7:
        return law
    skew = (bad - good) * (total - 2 * drawn) / (total * (total - 2) * math.sqrt(variance))
    return Edgeworth(law, (mean, variance, skew), lattice=True)


def gamma(alpha: float, beta: float) -> Law:
    law = stats.gamma(alpha, scale=beta)
    return Edgeworth(law, law.stats("mvs"), lattice=False) if alpha > 1e7 else law


def truncated_normal(mean: float, stddev: float, lower: float, upper: float) -> Law:
    return stats.truncnorm((lower - mean) / stddev, (upper - mean) / stddev, mean, stddev)


def noncentral_f(m: float, n: float, noncentrality: float) -> Law:
    if math.isinf(n):
        return stats.ncx2(m, noncentrality, scale=1 / m)
    return stats.ncf(m, n, noncentrality)


class GeneralizedNormal:
    """SciPy's own, but for where |x|^beta underflows. The density is flat there."""

    def __init__(self, beta: float, location: float, scale: float) -> None:
        self.beta, self.location, self.scale = beta, location, scale
        self.law = stats.gennorm(min(beta, 1e300), location, scale)
        self.support, self.pdf = self.law.support, self.law.pdf

    def cdf(self, x: Any) -> Any:
        z = (x - self.location) / self.scale
        flat = 0.5 + z / (2 * math.gamma(1 + 1 / self.beta))
        return np.where(abs(z) ** self.beta < 1e-30, flat, self.law.cdf(x))


def multivariate_normal(r01: float, r02: float, r12: float) -> Law:
    deviations = np.array([1, 2, 0.25])
    correlations = np.array([[1, r01, r02], [r01, 1, r12], [r02, r12, 1]])
    variance = (WEIGHTS * deviations) @ correlations @ (WEIGHTS * deviations)
    return stats.norm(WEIGHTS @ [1, 2, 3], math.sqrt(variance))


def projection(n: int, shape: float) -> Law:
    """Of a point on a sphere or in a ball, on WEIGHTS, which repeat if n is 6."""
    reach = math.sqrt(WEIGHTS @ WEIGHTS * n / 3)
    return stats.beta(shape, shape, -reach, 2 * reach)


REAL: dict[str, Callable[..., Law]] = {
    "uniform": lambda a, b: stats.uniform(a, b - a),
    "normal": stats.norm,
    "exponential": lambda rate: stats.expon(scale=1 / rate),
    "lognormal": lambda m, s: stats.lognorm(s, scale=math.exp(m)),
    "truncated_normal": truncated_normal,
    "gamma": gamma,
    "beta": stats.beta,
    "chi_squared": lambda n: gamma(n / 2, 2),
    "student_t": stats.t,
    "fisher_f": stats.f,
    "cauchy": stats.cauchy,
    "laplace": stats.laplace,
    "logistic": stats.logistic,
    "gumbel": stats.gumbel_r,
    "rayleigh": lambda scale: stats.rayleigh(scale=scale),
    "weibull": lambda a, b: stats.weibull_min(a, scale=b),
    "pareto": stats.lomax,
    "triangular": lambda a, mode, b: stats.triang((mode - a) / (b - a), a, b - a),
    "von_mises": VonMises,
    "wald": lambda mean, scale: stats.invgauss(mean / scale, scale=scale),
    "noncentral_chi_squared": stats.ncx2,
    "noncentral_f": noncentral_f,
    "power": stats.powerlaw,
    "log_gamma": stats.loggamma,
    "maxwell": lambda scale: stats.maxwell(scale=scale),
    "generalized_normal": GeneralizedNormal,
    "multivariate_normal": multivariate_normal,
    "dirichlet": lambda a, b, c: stats.beta(b, a + c),  # the middle share
    "uniform_on_sphere": lambda: projection(6, 2.5),
    "uniform_in_ball": lambda: projection(3, 2),
}

WHOLE: dict[str, Callable[..., Law]] = {
    "uniform_int": lambda a, b: stats.randint(int(a), int(b) + 1),
    "poisson": lambda mean: count(stats.poisson(mean)),
    "binomial": lambda t, p: count(stats.binom(t, p)),
    "geometric": lambda p: stats.geom(p, loc=-1),
    "negative_binomial": stats.nbinom,
    "hypergeometric": hypergeometric,
    "zipf": Zipf,
    "bounded_zipf": BoundedZipf,
    "log_series": LogSeries,
    "rademacher": lambda: stats.rv_discrete(values=([-1, 1], [0.5, 0.5])),
    # The first and third of four counts together.
    "multinomial": lambda n, p0, p1, p2: count(stats.binom(n, p0 + p2)),
    "multivariate_hypergeometric": lambda a, b, c, drawn: hypergeometric(a + c, 2 * b, drawn),
}
