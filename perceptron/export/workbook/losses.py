"""Each output's loss as a formula. They avoid MAX of a net, so they work on whole columns too."""

from ...core.settings import Settings


def _above_zero(value: str) -> str:
    return f"({value}>0)*{value}"


def _cross_entropy(net: str, chance: str) -> str:
    return f"({_above_zero(net)}-{chance}*{net}+LN(1+EXP(-ABS({net}))))"


def loss(settings: Settings, net: str, target: str, nets: str = "", *, squared: bool = False) -> str:
    """The loss in force. Softmax also needs the range of all its `nets`."""
    name, curve, chance = settings.activation, settings.output.curve, f"(1+{target})/2"
    if curve and (squared or settings.update == "gradient" or name == "linear"):
        output = _above_zero(net) if name == "relu" else curve.cell.format(net=net)
        return f"({target}-{output})^2/2"
    return {
        "step": _above_zero(f"((1-2*{target})*{net})"),
        "sign": _above_zero(f"(-{target}*{net})"),
        "sigmoid": _cross_entropy(net, target),
        "tanh": _cross_entropy(f"(2*{net})", chance),
        "bipolar-sigmoid": f"2*{_cross_entropy(net, chance)}",
        "relu": f"((({_above_zero(net)})^2+{target}^2)/2-{target}*{net})",
        "softmax": f"{target}*(LN(SUMPRODUCT(EXP({nets}-MAX({nets}))))-{net}+MAX({nets}))",
    }[name]
