"""The label is marked by its name, its form or its place, or else it is asked for."""

import random
import string
from itertools import product

import pytest

from perceptron.tables import Question
from tests.tables.sheets import answered, reading, text

RANDOM = random.Random(4)
POINTS = [[round(RANDOM.uniform(0, 9), 2), round(RANDOM.uniform(0, 9), 2)] for _ in range(24)]
KINDS = [RANDOM.randrange(3) for _ in POINTS]
COINS = [RANDOM.randrange(2) for _ in POINTS]
PETS = ["cat", "dog", "owl"]


def hot(kind, off=0, on=1, size=3):
    return [on if kind == each else off for each in range(size)]


def noise(count, values):
    return RANDOM.choices(values, k=count)


def made(row, names=None):
    """`row` gets a point, a class of three and a coin."""
    return (f"{names}\n" if names else "") + text(map(row, POINTS, KINDS, COINS))


def classes(dataset):
    return [dataset.class_names[code] for code in dataset.codes]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (made(lambda p, k, _: p + hot(k)), "123"),
        (made(lambda p, k, _: p + hot(k, -1)), "123"),
        (made(lambda p, k, _: p + hot(k, 0.1, 0.9)), "123"),
        (made(lambda p, k, _: hot(k) + p), "123"),
        (made(lambda p, k, _: p + hot(k, size=4)), "123"),
        (made(lambda p, k, _: p + hot(k), "a,b,cat,dog,owl"), PETS),
        (made(lambda p, k, _: p + hot(k, False, True), "a,b,cat,dog,owl"), PETS),
        (made(lambda p, k, _: hot(k) + p, "t1,t2,t3,a,b"), ["t1", "t2", "t3"]),
        (
            made(lambda p, k, _: [p[0], *hot(k), p[1]], "a,class_x,class_y,class_z,b"),
            ["class_x", "class_y", "class_z"],
        ),
    ],
    ids=range(9),
)
def test_one_hot_columns_are_one_label(content, names):
    result = reading(content)
    assert result.dataset.inputs.tolist() == POINTS
    assert classes(result.dataset) == [names[kind] for kind in KINDS]
    assert reading(content, **vars(result.choices)).dataset == result.dataset


@pytest.mark.parametrize(("pixel", "off"), [((-1, 1), 0), ((-1, 1), -1), ((0, 1), 0)])
def test_letters_with_one_hot_labels(pixel, off):
    dataset = reading(text(noise(63, pixel) + hot(i % 7, off, size=7) for i in range(21))).dataset
    assert (len(dataset.features), dataset.codes.tolist()) == (63, [*range(7)] * 3)


def test_one_of_the_one_hot_columns_can_be_the_label_without_the_others_as_inputs():
    result = reading(made(lambda p, k, _: p + hot(k), "a,b,cat,dog,owl"), label="dog")
    assert result.left_out == dict.fromkeys(["cat", "owl"], "another column of the label")


@pytest.mark.parametrize("first", ["24,2,3", "24,2,3,2", "7,7,3,2"])
def test_a_short_first_line_does_not_hide_one_hot_columns(first):
    assert reading(f"{first}\n" + made(lambda p, k, _: p + hot(k))).dataset.inputs.tolist() == POINTS


@pytest.mark.parametrize("slip", ["1,1,0", "0,0,0", "0,11,0"])
def test_a_row_with_no_one_class_is_skipped(slip):
    content = made(lambda p, k, _: p + hot(k)) + f"1,2,{slip}\n"
    result = answered(content, "“x3” to “x5” are one label")
    assert (result.dataset.inputs.tolist(), [each.row for each in result.skipped]) == (POINTS, [25])


def test_outputs_that_are_a_code_make_a_class_of_each_combination():
    content = "x1,x2,y1,y2\n0,0,0,0\n0,1,0,1\n1,0,0,1\n1,1,1,0\n"
    assert classes(answered(content, "“y1” and “y2” are one label").dataset) == [
        "[0 0]",
        "[0 1]",
        "[0 1]",
        "[1 0]",
    ]
    assert answered(content, "“y2” is the label").dataset.features == ("x1", "x2")


def test_of_several_gates_one_is_chosen_and_the_others_are_no_inputs():
    content = "a,b,AND,OR,a XOR b\n0,0,0,0,0\n0,1,0,1,1\n1,0,0,1,1\n1,1,1,1,0\n"
    assert answered(content, "“OR” is the label").dataset.features == ("a", "b")


PIXELS = ",".join(f"p{j}" for j in range(20))
SURE = {
    "beside dummies": (made(lambda p, k, c: [*p, *hot(k), c]), "x6"),
    "after leading dummies": (made(lambda p, k, c: [*hot(k), *p, c]), "x6"),
    "odd name, last": (made(lambda _, k, c: [*noise(19, range(17)), c, k], f"{PIXELS},digit"), "digit"),
    "odd name, first": (made(lambda _, k, c: [k, *noise(20, (0, 1))], f"digit,{PIXELS}"), "digit"),
    "odd name, once each": (
        text([[*PIXELS.split(","), "sign"]] + [[*noise(20, (0, 1)), n] for n in range(10)]),
        "sign",
    ),
    "letters, once each": (text([*noise(35, (0, 1)), letter] for letter in string.ascii_uppercase), "x36"),
    "digits before grey pixels": (
        text([i % 10, *noise(48, (0, 0, 90, 255)), 7 * (i == 3)] for i in range(60)),
        "x1",
    ),
    "after a square of pixels": (made(lambda _, k, c: [*noise(25, (0, 1)), c]), "x26"),
    "words before scores": (text([PETS[i % 3], *noise(4, range(1, 6))] for i in range(90)), "x1"),
    "codes before measurements": (made(lambda p, k, _: [k + 1, *p]), "x1"),
    "classes 10, 20, 30": (made(lambda p, k, _: [*p, 10 * k + 10]), "x3"),
    "z of two values": (made(lambda p, _, c: [*p, c], "x,y,z"), "z"),
    "a class's id": (made(lambda p, k, _: [k, *p], "class_id,a,b"), "class_id"),
    "a truth table": (text([*row, int(sum(row) > 2)] for row in product((0, 1), repeat=5)), "x6"),
    "all words": ("sky,wind,go\nsun,low,yes\nsun,high,no\nrain,low,yes\nrain,high,no\n", "go"),
    "a numbered label": (made(lambda p, _, c: [c * 7, *p, c], "age,x1,x2,x3"), "x3"),
    "a school class": (made(lambda p, k, c: [f"7{'ab'[c]}", *p, "ABC"[k]], "Class,a,b,Grade"), "Grade"),
    "digits, once each": (text([*noise(7, (0, 1)), digit] for digit in range(10)), "x8"),
    "sex, told by height": (
        made(lambda p, _, c: ["fm"[c], 160 + 14 * c + p[0], p[1]], "Sex,height,b"),
        "Sex",
    ),
    "a class before sex": (
        made(lambda p, k, c: [p[0], PETS[k], p[1], "fm"[c]], "a,species,b,sex"),
        "species",
    ),
    "uneven digits before pixels": (
        text([max(i % 16 - 6, 0), *noise(48, (0, 0, 90, 255)), 0] for i in range(64)),
        "x1",
    ),
    "two rows": ("1 2 1\n-1 2 0\n", "x3"),
}


@pytest.mark.parametrize("case", SURE)
def test_a_marked_label_needs_no_question(case):
    content, label = SURE[case]
    assert reading(content).dataset.label == label


WEAK = {
    "a measurement": text([i / 7, i * i, i % 22 + 30] for i in range(100)),
    "one pixel of 144": text(noise(144, (0, 1)) for _ in range(30)),
    "one grey pixel": text([*noise(140, (0, 0, 90, 130, 255)), i % 2, 0, 0, 9 * (i == 3)] for i in range(30)),
    "a coordinate": text([["x", "y"], *product(range(5), repeat=2)]),
    "a feature of two values": made(lambda p, _, c: [p[0], c, p[1]]),
    "bare coordinates": text(product(range(10), range(1, 8))),
    "a count after words": text([PETS[i % 3], i / 7, i * 5 % 22 + 1] for i in range(110)),
    "two named": made(lambda p, k, c: [*p, k, c], "a,b,label,target"),
    "a rival to dummies": made(lambda p, k, c: [*p, c, *hot(k)], "a,b,bought,town_a,town_b,town_c"),
    "one class with no column": made(lambda p, k, _: p + hot(k)[1:]),
    "votes after a party": made(lambda _, k, c: [PETS[c], *noise(8, "yn")]),
    "sex first, told by nothing": made(lambda p, _, c: ["fm"[c], *p], "Gender,age,income"),
    "sex last, with a rival": made(lambda p, k, c: [k, p[0] + 20 * c, "fm"[c]], "illness,height,sex"),
    "sex as dummies": made(lambda p, _, c: p + hot(c, size=2), "age,cost,sex_f,sex_m"),
    "a split": made(lambda p, k, c: [*p, k, ("train", "test")[c]], "a,b,illness,split"),
    "a hint with a rival": made(lambda p, k, c: ["AB"[c], *p, PETS[k]], "blood type,a,b,pet"),
    "a travel class": made(lambda p, k, c: [p[0], k + 1, p[1], ("glad", "sad")[c]], "age,Class,km,mood"),
    "two words before many": text(
        [*noise(1, "ep"), *noise(20, "abcdefg"), *noise(1, "uvw")] for _ in range(60)
    ),
    "ages that repeat": text([i % 16 + 40, i % 2, i / 7] for i in range(24)),
    "several words": made(lambda p, k, c: [p[0], PETS[k], "fm"[c], p[1]], "age,pet,sex,cost"),
}


@pytest.mark.parametrize("case", WEAK)
def test_a_weak_guess_asks_and_each_answer_works(case):
    with pytest.raises(Question, match="label") as caught:
        reading(WEAK[case])
    for _, changes in caught.value.answers:
        if "turn" not in changes:
            dataset = reading(WEAK[case], **changes).dataset
            assert dataset.task == "regress" if changes["task"] else len(dataset.classes) > 1


@pytest.mark.parametrize(
    "content",
    [
        made(lambda p, k, _: [*p, k, PETS[k]], "a,b,code,species"),
        made(lambda p, _, c: [*p, c, PETS[c]], "a,b,target,label"),
        made(lambda p, _, c: [*p, PETS[c], c], "a,b,species,species_code"),
        made(lambda p, k, _: [*p, PETS[k], *hot(k)], "a,b,species,cat,dog,owl"),
        made(lambda p, _, c: [*p, c, PETS[c]], "a,b,code,pet"),
        made(lambda p, _, c: [*p, c, 2 * c - 1]),
    ],
    ids=range(6),
)
def test_the_label_again_is_no_feature(content):
    assert reading(content).dataset.inputs.tolist() == POINTS


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("Kid", range(101, 125)),
        ("Kid", RANDOM.sample(range(101, 125), 24)),
        ("Kid", range(31, 55)),
        ("Roll", range(3, 75, 3)),
        ("Roll No.", RANDOM.sample(range(900), 24)),
        ("S/N", range(1, 25)),
        ("Patient No", RANDOM.sample(range(900), 24)),
        ("", RANDOM.sample(range(900), 24)),
    ],
)
def test_ids_are_no_features(name, ids):
    rows = ([each, *point, coin] for each, point, coin in zip(ids, POINTS, COINS, strict=True))
    assert reading(text([[name, "a", "b", "result"], *rows])).dataset.inputs.tolist() == POINTS


@pytest.mark.parametrize(
    "names", [["Hours studied", "sleep"], ["age", "pay"], ["x1", "x2"], ["year", "rain"]]
)
def test_a_measurement_that_counts_up_is_a_feature(names):
    rows = ([i + 1, point[0], int(i > 9)] for i, point in enumerate(POINTS))
    assert list(reading(text([[*names, "pass"], *rows])).dataset.features) == names
