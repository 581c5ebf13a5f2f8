"""Making floating point agree with pencil and paper, where 0.1 + 0.2 − 0.3 is 0."""

import numpy as np

from .arrays import Floats, Numbers

ROUNDING = 1e-12  # the share of a weight's usual size that is put down to rounding


def on_paper(w: Floats, x: Floats, rounding: Floats, band: float) -> tuple[Numbers, Numbers]:
    """w·x and its rounding error, given each weight's. Within that error of 0 or ±band, it is exactly that.

    The bias is cleared of dust apart from the rest, so that neither drowns the other in tiny or huge units.
    """
    weighted, bias = (w * x)[..., :-1].sum(axis=-1), w.T[-1]
    weighted_error, bias_error = (rounding * abs(x))[..., :-1].sum(axis=-1), rounding.T[-1]
    has_weighted, has_bias = abs(weighted) > weighted_error, abs(bias) > bias_error
    net = weighted * has_weighted + bias * has_bias
    error = weighted_error * has_weighted + bias_error * has_bias
    if band:
        net = np.where(abs(abs(net) - band) <= error, np.sign(net) * band, net)
    return net * (abs(net) > error) + 0.0, error


@np.errstate(all="ignore")
def tidy(values: Floats, errors: Numbers = 0.0) -> Floats:
    """Each value to 13 digits at most, and to no more than its rounding error leaves meaningful."""
    values = np.where(np.abs(values) > errors, values, 0.0)
    size = np.floor(np.log10(np.abs(values)))
    places = np.minimum(12 - size, 1 - np.floor(np.log10(errors)))
    tidied = np.where(np.isfinite(size), (values * 10**places).round() / 10**places, values)
    far = np.isfinite(size) & ((places < 0) | (places > 22))  # only those powers of ten are exact
    tidied[far] = list(map(round, values[far].tolist(), places[far].astype(int).tolist()))
    return tidied
