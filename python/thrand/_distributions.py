"""A function for each distribution. docs/distributions.md has their limits and accuracy."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from ._draw import draw

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Array, Keys, Options, Parameter, Shape

__all__ = [
    "bernoulli", "beta", "binomial", "bits", "cauchy", "chi_squared", "exponential", "fisher_f",
    "gamma", "generalized_normal", "geometric", "gumbel", "hypergeometric", "laplace", "log_gamma",
    "log_series", "logistic", "lognormal", "maxwell", "negative_binomial", "noncentral_chi_squared",
    "noncentral_f", "normal", "pareto", "poisson", "power", "rademacher", "rayleigh", "student_t",
    "triangular", "truncated_normal", "uniform", "uniform_index", "uniform_int", "von_mises",
    "wald", "weibull", "zipf",
]  # fmt: skip


def bits(key: Keys, shape: Shape | None = None, **options: Unpack[Options[Array]]) -> Array:
    """Random bits, as integers of any width."""
    return draw("bits", "uint32", key, shape, (), options)


def uniform(
    key: Keys,
    shape: Shape | None = None,
    *,
    a: Parameter = 0.0,
    b: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """From a to just below b."""
    return draw("uniform", "float32", key, shape, (a, b), options)


def uniform_int(
    key: Keys,
    shape: Shape | None = None,
    *,
    a: Parameter = 0,
    b: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """The integers from a to b, both included."""
    return draw("uniform_int", "int32", key, shape, (a, b), options)


def uniform_index(
    key: Keys, shape: Shape | None = None, *, n: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """The integers from 0 to n - 1."""
    return draw("uniform_index", "int32", key, shape, (n,), options)


def bernoulli(
    key: Keys, shape: Shape | None = None, *, p: Parameter = 0.5, **options: Unpack[Options[Array]]
) -> Array:
    """True with probability p."""
    return draw("bernoulli", "bool", key, shape, (p,), options)


def rademacher(key: Keys, shape: Shape | None = None, **options: Unpack[Options[Array]]) -> Array:
    """-1 or 1."""
    return draw("rademacher", "int32", key, shape, (), options)


def normal(
    key: Keys,
    shape: Shape | None = None,
    *,
    mean: Parameter = 0.0,
    stddev: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """Normal values. Under one key, all parameters scale the same standard ones."""
    return draw("normal", "float32", key, shape, (mean, stddev), options)


def truncated_normal(
    key: Keys,
    shape: Shape | None = None,
    *,
    mean: Parameter = 0.0,
    stddev: Parameter = 1.0,
    lower: Parameter = -inf,
    upper: Parameter = inf,
    **options: Unpack[Options[Array]],
) -> Array:
    """Normal values from lower to upper. The bounds are values, and not deviations."""
    return draw("truncated_normal", "float32", key, shape, (mean, stddev, lower, upper), options)


def lognormal(
    key: Keys,
    shape: Shape | None = None,
    *,
    m: Parameter = 0.0,
    s: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The exponential of a normal with mean m and standard deviation s."""
    return draw("lognormal", "float32", key, shape, (m, s), options)


def generalized_normal(
    key: Keys,
    shape: Shape | None = None,
    *,
    beta: Parameter,
    location: Parameter = 0.0,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The density is in proportion to exp(-abs((x - location) / scale) ** beta)."""
    return draw("generalized_normal", "float32", key, shape, (beta, location, scale), options)


def exponential(
    key: Keys,
    shape: Shape | None = None,
    *,
    rate: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The mean is 1 / rate."""
    return draw("exponential", "float32", key, shape, (rate,), options)


def laplace(
    key: Keys,
    shape: Shape | None = None,
    *,
    location: Parameter = 0.0,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The double exponential."""
    return draw("laplace", "float32", key, shape, (location, scale), options)


def logistic(
    key: Keys,
    shape: Shape | None = None,
    *,
    location: Parameter = 0.0,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The logit of a uniform, scaled and moved."""
    return draw("logistic", "float32", key, shape, (location, scale), options)


def gumbel(
    key: Keys,
    shape: Shape | None = None,
    *,
    location: Parameter = 0.0,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The law of a greatest value."""
    return draw("gumbel", "float32", key, shape, (location, scale), options)


def cauchy(
    key: Keys,
    shape: Shape | None = None,
    *,
    location: Parameter = 0.0,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The quotient of two normals, scaled and moved."""
    return draw("cauchy", "float32", key, shape, (location, scale), options)


def rayleigh(
    key: Keys,
    shape: Shape | None = None,
    *,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The length of two normals."""
    return draw("rayleigh", "float32", key, shape, (scale,), options)


def maxwell(
    key: Keys,
    shape: Shape | None = None,
    *,
    scale: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """The length of three normals."""
    return draw("maxwell", "float32", key, shape, (scale,), options)


def weibull(
    key: Keys,
    shape: Shape | None = None,
    *,
    a: Parameter,
    b: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """With shape a and scale b."""
    return draw("weibull", "float32", key, shape, (a, b), options)


def pareto(
    key: Keys, shape: Shape | None = None, *, a: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """It starts at 0, as NumPy's does."""
    return draw("pareto", "float32", key, shape, (a,), options)


def power(
    key: Keys, shape: Shape | None = None, *, a: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """Between 0 and 1, and below x with probability x ** a."""
    return draw("power", "float32", key, shape, (a,), options)


def triangular(
    key: Keys,
    shape: Shape | None = None,
    *,
    left: Parameter,
    mode: Parameter,
    right: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """From left to right, and likeliest at mode."""
    return draw("triangular", "float32", key, shape, (left, mode, right), options)


def gamma(
    key: Keys,
    shape: Shape | None = None,
    *,
    alpha: Parameter,
    beta: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """With shape alpha and scale beta, which is not the rate."""
    return draw("gamma", "float32", key, shape, (alpha, beta), options)


def log_gamma(
    key: Keys, shape: Shape | None = None, *, alpha: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """The logarithm of a gamma of scale 1."""
    return draw("log_gamma", "float32", key, shape, (alpha,), options)


def beta(
    key: Keys,
    shape: Shape | None = None,
    *,
    a: Parameter,
    b: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """Between 0 and 1, with mean a / (a + b)."""
    return draw("beta", "float32", key, shape, (a, b), options)


def chi_squared(
    key: Keys, shape: Shape | None = None, *, n: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """With n degrees of freedom."""
    return draw("chi_squared", "float32", key, shape, (n,), options)


def student_t(
    key: Keys, shape: Shape | None = None, *, n: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """With n degrees of freedom."""
    return draw("student_t", "float32", key, shape, (n,), options)


def fisher_f(
    key: Keys,
    shape: Shape | None = None,
    *,
    m: Parameter,
    n: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """With m degrees of freedom above the line, and n below."""
    return draw("fisher_f", "float32", key, shape, (m, n), options)


def noncentral_chi_squared(
    key: Keys,
    shape: Shape | None = None,
    *,
    df: Parameter,
    noncentrality: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """With mean df + noncentrality."""
    return draw("noncentral_chi_squared", "float32", key, shape, (df, noncentrality), options)


def noncentral_f(
    key: Keys,
    shape: Shape | None = None,
    *,
    m: Parameter,
    n: Parameter,
    noncentrality: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """Fisher's F, with a noncentral chi-squared above the line."""
    return draw("noncentral_f", "float32", key, shape, (m, n, noncentrality), options)


def von_mises(
    key: Keys,
    shape: Shape | None = None,
    *,
    mu: Parameter = 0.0,
    kappa: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """Angles from -pi to pi, around mu."""
    return draw("von_mises", "float32", key, shape, (mu, kappa), options)


def wald(
    key: Keys,
    shape: Shape | None = None,
    *,
    mean: Parameter,
    scale: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """The inverse Gaussian."""
    return draw("wald", "float32", key, shape, (mean, scale), options)


def poisson(
    key: Keys,
    shape: Shape | None = None,
    *,
    mean: Parameter = 1.0,
    **options: Unpack[Options[Array]],
) -> Array:
    """Numbers of events."""
    return draw("poisson", "int32", key, shape, (mean,), options)


def binomial(
    key: Keys,
    shape: Shape | None = None,
    *,
    t: Parameter,
    p: Parameter = 0.5,
    **options: Unpack[Options[Array]],
) -> Array:
    """The successes in t trials of probability p."""
    return draw("binomial", "int32", key, shape, (t, p), options)


def hypergeometric(
    key: Keys,
    shape: Shape | None = None,
    *,
    good: Parameter,
    bad: Parameter,
    drawn: Parameter,
    **options: Unpack[Options[Array]],
) -> Array:
    """The good items among those drawn without replacement."""
    return draw("hypergeometric", "int32", key, shape, (good, bad, drawn), options)


def geometric(
    key: Keys, shape: Shape | None = None, *, p: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """The failures before a success, so it starts at 0. NumPy's is 1 more."""
    return draw("geometric", "int32", key, shape, (p,), options)


def negative_binomial(
    key: Keys,
    shape: Shape | None = None,
    *,
    k: Parameter,
    p: Parameter = 0.5,
    **options: Unpack[Options[Array]],
) -> Array:
    """The failures before success number k."""
    return draw("negative_binomial", "int32", key, shape, (k, p), options)


def log_series(
    key: Keys, shape: Shape | None = None, *, p: Parameter, **options: Unpack[Options[Array]]
) -> Array:
    """x from 1 up, with weight p ** x / x."""
    return draw("log_series", "int32", key, shape, (p,), options)


def zipf(
    key: Keys,
    shape: Shape | None = None,
    *,
    a: Parameter,
    n: Parameter | None = None,
    **options: Unpack[Options[Array]],
) -> Array:
    """x from 1 up, or from 1 to n, with weight x ** -a."""
    return draw("zipf", "int32", key, shape, (a,) if n is None else (a, n), options)
