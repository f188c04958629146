"""The parameters that the tests try: usual ones, extremes, and both sides of each switch of method.

Cases are separated by semicolons. The first of a family is the one that is plotted.
"""

BOTH_WIDTHS = {
    "uniform": "-1 3",
    "normal": "0 1",
    "exponential": "1.5; 1e-27; 1e27",
    "lognormal": "0 0.5; -3 4; 20 0.25; 0 50",
    "truncated_normal": (
        "0 1 -1 2; 0 1 -inf inf; 1 2 0.5 inf; 0 1 -1 1.49; 0 1 -1 1.51; 0 1 -1.4 0.01;"
        "0 1 0 inf; 0 1 0 1.41; 0 1 0 1.42; 0 1 3 3.3; 0 1 3 3.35; 3 2 -inf -9;"
        "-1000 1 0 inf; 0 1e6 -1 1"
    ),
    "gamma": "2.5 1; 0.001 1; 0.05 1e20; 0.5 2; 0.999 1; 1 1; 30 1e-20; 7500 1; 1e6 1; 1e12 1",
    "beta": "2 5; 0.01 0.01; 0.5 0.5; 1 1; 0.999 1e4; 3000 0.3; 5000 1e4; 1e-5 3e-5",
    "chi_squared": "4; 0.1; 1; 1.999; 2; 1e9",
    "student_t": "3; 0.02; 1; 1.999; 2; 1e20",
    "fisher_f": "5 12; 0.05 0.1; 1 1; 1.999 2; 1e4 3000",
    "cauchy": "1 0.5; 0 1e27",
    "laplace": "1 2; 0 1e-20",
    "logistic": "1 2; -1e27 1e27",
    "gumbel": "1 2; 0 1e-20",
    "rayleigh": "2; 1e27",
    "weibull": "1.5 2; 0.02 1e10; 1 1; 100 1e-20",
    "pareto": "5; 0.01; 1; 1e20",
    "triangular": "-1 0 3; 0 0 1; -1 0 0; 0 0.5 1; 0 1e-3 1e20",
    "von_mises": "1 2; 0 0; 3 0.39; -3 0.4; 1e5 8; 3.14 100; 0 1e12",
    "wald": "1 3; 1 1e-12; 1e10 1e10; 1 1e4",
    "noncentral_chi_squared": (
        "3 4; 1 0; 1 2; 1.001 0.5; 0.999 0.5; 0.05 3; 0.5 0; 0.5 79; 0.5 81; 2 1023; 2 1025;"
        "1e4 1e6; 0.3 1e6"
    ),
    "noncentral_f": "5 12 3; 1 1 1; 0.1 0.2 2; 0.5 30 100; 40 1e4 2000; 3 inf 2",
    "power": "2.5; 0.02; 1; 300",
    "log_gamma": "2.5; 1e-20; 0.01; 0.999; 1; 1e3",
    "maxwell": "2; 1e-20",
    "generalized_normal": "1.5 0 1; 0.1 0 1e-10; 1 2 3; 2 0 1; 8 -1 1e20; 1e4 0 1; inf 0 2",
    "multivariate_normal": "0.5 -0.25 0.125; 0 0 0; 1 0.5 0.5; -1 1 -1",
    "dirichlet": "2 3 4; 0.01 0.01 0.01; 1e-5 2e-5 1e-5; 1000 0.5 1",
    "uniform_on_sphere": "",
    "uniform_in_ball": "",
}

# A float has too few digits to say how seldom these fall away from the corners.
TINY_SHAPES = {"beta": "1e-20 3e-20", "dirichlet": "1e-20 2e-20 1e-20"}

# For 16 bits. The bounds of the second case lie between two values.
NARROW = {
    "normal": "0.3 1.7",
    "truncated_normal": "0 1 -2 2; 0 0.02 -0.04 0.04; 0 1 1.1 inf; 0 1 0.301 0.33",
}

# The keys are result types.
CASES = {
    "float": BOTH_WIDTHS,
    "double": BOTH_WIDTHS | {name: f"{BOTH_WIDTHS[name]}; {x}" for name, x in TINY_SHAPES.items()},
    "half": NARROW,
    "bfloat16": NARROW,
    "int64": {
        "uniform_int": "-3 16",
        "poisson": "10; 1e-7; 0.3; 39.99; 40; 47.5; 300; 1e5; 1e10; 1e14",
        "binomial": (
            "100 0.3; 1 0.5; 7 0.9; 79 0.5; 80 0.5; 81 0.50001; 1458 0.4; 1459 0.4; 1460 0.4;"
            "1000 0.96; 1000 0.961; 1e15 1e-14; 1e15 1e-13; 1e6 0.999999; 1e15 0.3"
        ),
        "geometric": "0.2; 0.999999; 0.5; 1e-4; 2e-14",
        "negative_binomial": "5 0.4; 0.01 0.01; 0.999 0.5; 1 0.5; 40 0.5; 1e6 0.99; 2 1e-12",
        "hypergeometric": (
            "40 60 30; 1 1 1; 5 3 6; 3 1000 900; 79 79 79; 80 80 80; 900 100 700;"
            "100 900 399; 100 900 400; 3000 2e4 1e4; 50 1e9 1e7; 4e12 6e12 1e11"
        ),
        "zipf": "2; 1.47; 3.5; 20",
        "bounded_zipf": "0.99 1000; 0 10; 0.5 1e15; 1 1e6; 1.1 2147483647; 3.5 2; 2 1e18",
        "log_series": "0.8; 1e-6; 0.4; 0.999; 0.999999999999",
        "multivariate_hypergeometric": "10 20 30 25; 0 3 2 8; 500 0 1 300; 4e12 1e12 3e11 1e11",
        "rademacher": "",
        "multinomial": "20 0.1 0.2 0.3; 1000 0.7 0 0.05; 1e12 0.01 0.9 0.02; 500 0 0.5 0.5",
    },
}
