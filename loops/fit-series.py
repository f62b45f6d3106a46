#!/usr/bin/env python3
"""Fits polynomials for io.tilewright.loops.functions.Series, and prints each with its weighted error. Needs mpmath.

With arguments, it fits only the series that they name.
"""
import sys

from mpmath import cos, erf, erfc, exp, expm1, fdot, log, lu_solve, matrix, mp, mpf, pi, sin, sqrt, atanh, workprec

mp.prec = 320
NODES = 160
ROUNDS = 8
FLOAT, DOUBLE = 24, 53


def least_squares(columns, targets, weights):
    weighted = [[w * c for w, c in zip(weights, column)] for column in columns]
    gram = matrix([[fdot(a, b) for b in columns] for a in weighted])
    return list(lu_solve(gram, matrix([fdot(a, targets) for a in weighted])))


def fit(f, low, high, degree, digits, weight=None, below=0):
    """P of the degree, over Q of the degree `below` with Q(0) = 1. The error is relative unless there is a weight."""
    xs = [(low + high + (high - low) * cos(pi * (i + mpf(1) / 2) / NODES)) / 2 for i in range(NODES)]
    ys = [f(x) for x in xs]
    scales = [weight(x) if weight else 1 / y for x, y in zip(xs, ys)]
    columns = [[x**k for x in xs] for k in range(degree + 1)]
    columns += [[-y * x**k for x, y in zip(xs, ys)] for k in range(1, below + 1)]

    def judge(c):
        bottoms = [1 + sum(q * x ** (k + 1) for k, q in enumerate(c[degree + 1:])) for x in xs]
        return bottoms, [abs((fdot(c, row) - y) * s / b) for row, y, s, b in zip(zip(*columns), ys, scales, bottoms)]

    # Lawson's iteration moves weight to the nodes where the error is largest.
    emphasis, bottoms = [1] * NODES, [1] * NODES
    for turn in range(ROUNDS + (4 if below else 0)):
        weights = [e * (s / b) ** 2 for e, s, b in zip(emphasis, scales, bottoms)]
        bottoms, errors = judge(least_squares(columns, ys, weights))
        if not below or turn >= 4:
            emphasis = [e * error / max(errors) for e, error in zip(emphasis, errors)]

    # Each coefficient is rounded in turn, from the lowest power, and the others make up for it.
    free = sorted(range(len(columns)), key=lambda k: k if k <= degree else k - degree)
    rounded, rest = [0] * len(columns), ys
    while free:
        best = least_squares([columns[k] for k in free], rest, weights)[0]
        k = free.pop(0)
        with workprec(digits):
            rounded[k] = +best
        rest = [y - rounded[k] * c for y, c in zip(rest, columns[k])]
    return rounded[:degree + 1], [1] + rounded[degree + 1:], max(judge(rounded)[1]) * 2**digits


def erfc_times_divisor(v):
    x = 4 * (v + 0.5) / (0.5 - v)
    return (x + 4) * exp(x * x) * erfc(x)


def growth(degree, digits):
    return fit(lambda r: (expm1(r) - r) / r**2, -HALF, HALF, degree, digits, lambda r: r * r / expm1(r))


def log_by_ratio(degree, digits):
    rest = lambda u: (2 * atanh(u / 2) - u - u**3 / 12) / u**5
    return fit(lambda w: rest(sqrt(w)), 0, mpf("0.1178"), degree, digits, lambda w: w * w)


HALF = log(2) / 2 * mpf("1.0001")
EIGHTH_TURN = pi / 4 * mpf("1.001")
SERIES = {
    "EXP_OF_HALF": lambda: fit(lambda r: exp(r / 2), -2 * HALF, 2 * HALF, 11, DOUBLE),
    "EXP_OF_NEGATED": lambda: fit(lambda r: exp(-r), -HALF, HALF, 11, DOUBLE),
    "GROWTH_OF_TWICE": lambda: fit(lambda r: expm1(2 * r) / r, -HALF / 2, HALF / 2, 11, DOUBLE),
    "GROWTH floats": lambda: growth(5, FLOAT),
    "GROWTH": lambda: growth(10, DOUBLE),
    "LOG_BY_RATIO floats": lambda: log_by_ratio(2, FLOAT),
    "LOG_BY_RATIO": lambda: log_by_ratio(6, DOUBLE),
    "SINE": lambda: fit(lambda w: sin(sqrt(w)) / sqrt(w), 0, EIGHTH_TURN**2, 6, DOUBLE),
    "COSINE": lambda: fit(lambda w: cos(sqrt(w)), 0, EIGHTH_TURN**2, 7, DOUBLE),
    "SINE_OF_TURNS floats": lambda: fit(lambda w: sin(2 * pi * sqrt(w)) / sqrt(w), 0, mpf(1) / 16, 4, FLOAT, sqrt),
    "ERF": lambda: fit(lambda x: -log(erfc(x)) / x, 0, 6, 8, DOUBLE, lambda x: x * erfc(x) / erf(x), below=7),
    "ERFC": lambda: fit(erfc_times_divisor, -mpf(1) / 2, mpf("0.3723"), 21, DOUBLE),
}

for name in sys.argv[1:] or SERIES:
    top, bottom, error = SERIES[name]()
    spell = (lambda c: "%.9g" % c) if name.endswith("floats") else (lambda c: repr(float(c)))
    print("%s, within %.4f of a rounding error" % (name, error))
    for coefficients in [top] + [bottom] * (len(bottom) > 1):
        print("   ", " ".join(map(spell, coefficients)))
