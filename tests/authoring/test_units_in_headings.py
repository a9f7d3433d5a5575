import pytest

from tests.authoring.test_guessing import shop_with


@pytest.mark.parametrize(
    ("heading", "label", "unit"),
    [
        ("noise_db", "Noise", "dB"),
        ("runtime_min", "Runtime", "min"),
        ("screen_size_in", "Screen size", "in"),
        ("warranty_years", "Warranty", "years"),
        ("bin_litres", "Bin", "litres"),
        ("Spin speed rpm", "Spin speed", "rpm"),
        ("players_min", "Players min", ""),
        ("Model year", "Model year", ""),
    ],
)
def test_a_unit_at_the_end_of_a_heading_is_no_part_of_the_label(heading, label, unit):
    attributes = shop_with(heading, [3, 2, 9, 5]).definition.product_attributes.values()
    assert (label, unit) in [(one.label, one.unit) for one in attributes]
