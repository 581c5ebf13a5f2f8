"""`core/descent.py` as formulas: from a pull g to the new weight."""

from collections.abc import Mapping

from ...core.settings import Settings

TITLES = {"pull": "g of ", "mean": "m of ", "square": "v of ", "step": "Δ"}


def title(stage: str, weight: str) -> str:
    return TITLES[stage] + weight


def rate(settings: Settings, epoch: int) -> str:
    if settings.final_rate is None or epoch == 1:
        return "learning_rate"
    return f"(learning_rate+(final_rate-learning_rate)*{epoch - 1}/(most_epochs-1))"


def is_plain(settings: Settings) -> bool:
    """Whether a change is just η × the pull."""
    return not (settings.l1 or settings.l2 or settings.momentum or settings.optimizer == "adam")


def stages(settings: Settings) -> list[str]:
    """What gets a cell of its own on the way to each new weight."""
    return [
        *["pull"] * (not is_plain(settings)),
        *["mean", "square"] * (settings.optimizer == "adam"),
        "step",
    ]


def descend(
    settings: Settings,
    pull: str,
    now: Mapping[str, str],
    before: Mapping[str, str],
    *,
    epoch: int,
    updates: str,
    is_weight: bool,
) -> dict[str, str]:
    """The formula of each stage and of the "weight", given their cells in this update and the one before."""
    eta, formulas = rate(settings, epoch), {}
    if not is_plain(settings):
        formulas["pull"] = pull + f"-l2_penalty*{before['weight']}" * bool(settings.l2 and is_weight)
        pull = now["pull"]
    formulas["step"] = f"{eta}*{pull}" + f"+momentum*N({before['step']})" * bool(settings.momentum)
    if settings.optimizer == "adam":
        formulas["mean"] = f"0.9*N({before['mean']})+0.1*{pull}"
        formulas["square"] = f"0.999*N({before['square']})+0.001*{pull}^2"
        mean, square = f"{now['mean']}/(1-0.9^{updates})", f"{now['square']}/(1-0.999^{updates})"
        formulas["step"] = f"{eta}*{mean}/(SQRT({square})+1E-8)"
    moved = f"{before['weight']}+{now['step']}"
    shrunk = f"SIGN({moved})*MAX(ABS({moved})-{eta}*l1_penalty,0)"
    return formulas | {"weight": shrunk if settings.l1 and is_weight else moved}
