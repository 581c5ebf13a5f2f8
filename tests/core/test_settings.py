import pytest

from perceptron import InputError, Settings, train
from perceptron.core.settings import SPECS
from tests.core.samples import AND


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("rate", "0,5", 0.5),
        ("rate", "1/4", 0.25),
        ("rate", "1,000", 1),
        ("bias", "−3", -3),
        ("epochs", "1e3", 1000),
        ("epochs", "10,000", 10_000),
        ("batch", "all", "all"),
        ("batch", "4", 4),
        ("weights", "1,2", (1, 2)),
        ("weights", "[0.5, 0.6,0.4]", (0.5, 0.6, 0.4)),
        ("weights", "0,5; 0,6", (0.5, 0.6)),
        ("weights", "0,5 -1", (0.5, -1)),
        ("weights", "1 , 2", (1, 2)),
        ("weights", 0.5, (0.5,)),
        ("lift", "radius, squares,radius", ("squares", "radius")),
        ("lift", "none", ()),
    ],
)
def test_values_are_read_as_people_type_them(name, typed, value):
    assert getattr(Settings(**{name: typed}), name) == value


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("rate", rate) for rate in (0, -1, "nan", "inf", "fast", "1/0", True, 10**400)),
        *(("epochs", epochs) for epochs in (-1, 2.5, 10**7)),
        *(("weights", weights) for weights in ("ones", "1,,2", "", [1, None], None)),
        ("activation", "swish"),
        ("batch", 0),
        ("seed", 2**32),
        ("holdout", 1),
        ("dead_band", -0.1),
        ("lift", "cubes"),
    ],
)
def test_a_bad_value_is_refused_with_the_settings_name_and_range(name, value):
    with pytest.raises(InputError) as refusal:
        Settings(**{name: value})
    assert str(refusal.value).startswith(f"{SPECS[name].title} must be {SPECS[name].expects}, not")


@pytest.mark.parametrize(
    ("base", "name", "value", "reason"),
    [
        ({"activation": "tanh"}, "at_zero", "positive", "tanh is smooth"),
        ({"activation": "tanh"}, "dead_band", 0.1, "tanh is smooth"),
        ({"activation": "relu"}, "update", "target", "relu is smooth"),
        ({"activation": "linear"}, "order", "random-mistake", "linear is smooth"),
        ({}, "update", "gradient", "slope of step is 0"),
        ({"order": "random-mistake"}, "batch", "all", "one row at a time"),
        ({"bias_mode": "none"}, "bias", 1, "no meaning"),
    ],
)
def test_a_combination_without_meaning_is_refused_or_undone(base, name, value, reason):
    assert not Settings(**base).allows(name, value)
    with pytest.raises(InputError, match=reason):
        Settings(**base).changed(**{name: value})
    if base:
        assert Settings(**{name: value}).changed(**base) == Settings(**base)


def test_equal_meanings_are_equal_settings():
    assert {Settings(at_zero="positive", rate="0.1")} == {Settings()}
    assert repr(Settings(rate=1, lift="radius")) == "Settings(rate=1.0, lift=('radius',))"


def test_an_unknown_setting_is_refused():
    with pytest.raises(InputError, match="no setting called “speed”"):
        Settings().changed(speed=1)


def test_typed_weights_must_fit_the_features():
    with pytest.raises(InputError, match=r"2 \(x1, x2\), not 3"):
        train(AND, Settings(weights="1,2,3"))


def test_a_share_can_be_typed_as_a_percentage():
    assert Settings(holdout="30 %").holdout == 0.3
    with pytest.raises(InputError, match="Held-out share"):
        Settings(holdout="3%0")
