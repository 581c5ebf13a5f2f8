"""Numbers that look well on a button."""

import math


def power_of_ten(value: float) -> float:
    """The largest one that is no more than `value`."""
    return float(f"1e{math.floor(math.log10(max(value, 1e-300)) + 1e-9)}")


def round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = power_of_ten(value)
    return float(f"{power * next((digit for digit in (5, 2) if digit * power <= value), 1):.0e}")


def round_up(count: int) -> int:
    """The next of 1, 2, 5, 10, 20, 50 and so on."""
    power = int(power_of_ten(count))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= count)
