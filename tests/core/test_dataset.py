import numpy as np
import pytest

from perceptron import Dataset, InputError
from perceptron.core.dataset import words_in_names


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        ([], [], "at least one row"),
        ([[1, 2], [3]], [0, 1], "same count"),
        (["a", "b"], [0, 1], "must be numbers"),
        ([1, np.nan], [0, 1], "Row 2 holds nan"),
        ([1e61, 1], [0, 1], "Row 1 holds 1e"),
        ([1, 2], [0, 1, 1], "need 2 labels"),
        ([1, 2], ["a", None], "Row 2 has no label"),
        ([1, 2], [1, 1.0], "only one class"),
        (range(31), range(31), "31 different values"),
        (np.zeros((2, 1001)), [0, 1], "1,001 columns"),
        (np.zeros(200_001), [0, 1], "200,001 rows"),
    ],
)
def test_unusable_data_is_refused_with_the_cause(inputs, labels, message):
    with pytest.raises(InputError, match=message):
        Dataset(inputs, labels)


def test_the_positive_class_can_be_chosen():
    dataset = Dataset([1, 2, 3], [2.0, 4.0, 2.0], positive="2")
    assert (dataset.class_names, dataset.labels.tolist()) == (("4", "2"), [2, 4, 2])
    with pytest.raises(InputError, match="The classes are 2, 4"):
        Dataset([1, 2], [2, 4], positive=3)


def test_a_dataset_is_a_value():
    inputs = np.array([1.0, 2.0])
    dataset = Dataset(inputs, [0, 1])
    inputs[0] = 9
    assert {dataset} == {Dataset([1, 2], [0, 1])} != {Dataset(inputs, [0, 1])}


def test_each_word_needs_its_feature():
    with pytest.raises(InputError, match="no “sky = fog”"):
        Dataset([1, 0], [0, 1], features=["sky = sun"], words={"sky": ["sun", "fog"]})


def test_only_one_hot_features_are_taken_for_words():
    features = ["sky = rain", "sky = sun", "x = 3", "y = mx"]
    assert words_in_names(features, [[1, 0, 0, 2.5], [0, 1, 1, 1]]) == {"sky": ("rain", "sun")}
