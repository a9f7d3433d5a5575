"""A text states an age or a number of people in many ways, and other numbers are neither."""

from math import inf

import pytest

from domain.text.stated_ranges import ranges_in


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("Ages 3+", 36, inf),
        ("Pop it in the fridge. 3m+", 3, inf),
        ("Suitable from 18m", 18, inf),
        ("Minimum age 14", 168, inf),
        ("Perfect for children aged four and over", 48, inf),
        ("Not suitable under 36 months", 36, inf),
        ("Unsuitable for under 3s", 36, inf),
        ("Not suitable for children aged 0-3 years", 36, inf),
        ("From 12 months. Warning: not for children under three.", 36, inf),
        ("Ages 4+. Not suitable for children under 36 months.", 48, inf),
        ("Lies flat from birth", 0, inf),
        ("From birth to approx. 4 years", 0, 59),
        ("Recommended age: 12-36 months", 12, 36),
        ("Age 18 months - 3 years", 18, 47),
        ("Great for 3-5 year olds", 36, 71),
        ("Birth to 15 months facing back. Suitable from 15 months to 4 years.", 0, 59),
    ],
)
def test_ages_are_read_in_months(text, least, most):
    assert ranges_in(text)["age"][:2] == (least, most)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("For 2–6 players, 30 min", 2, 6),
        ("Number of players: 2 - 6", 2, 6),
        ("2 or more players", 2, inf),
        ("Up to 5 players", 1, 5),
        ("A two-person tent", 2, 2),
        ("Serves 8-10", 8, 10),
        ("Fits 4 people", 4, 4),
    ],
)
def test_numbers_of_people_are_read(text, least, most):
    assert ranges_in(text)["people"][:2] == (least, most)


@pytest.mark.parametrize(
    "text",
    [
        "Lasts 2-3 years",
        "Warranty: 2-3 years",
        "10+ years of experience",
        "Aged 12-18 months",
        "Ideal for 2-3 months of use",
        "From 10 year old vines",
        "SPF 50+",
        "100+",
        "Suitable for 15-36 kg",
        "Do not use under 5 degrees",
        "2 person assembly",
        "A birth announcement card",
    ],
)
def test_other_numbers_say_nothing_of_whom_it_is_for(text):
    assert ranges_in(text) == {}
