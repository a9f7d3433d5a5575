"""The shipped camera catalogue is broad, well formed and free of impossible cameras."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest

PATH = Path(__file__).parents[2] / "domain" / "catalogue" / "shipped" / "cameras" / "items.csv"

# These are the lowest and the highest value that a real camera could have.
RANGES = {
    "price": (50, 12_000),
    "kit_price": (300, 15_000),
    "year": (2008, 2027),
    "weight": (90, 1600),
    "megapixels": (9, 110),
    "max_iso": (800, 1_600_000),
    "shutter": (500, 80_000),
    "fps": (0.5, 120),
    "battery": (150, 4000),
    "zoom": (1, 125),
    "closest_focus": (0, 50),
    "reach": (12, 3000),
    "widest": (12, 50),
    "aperture": (1.4, 4),
    "new_price": (50, 12_000),
    "new_kit_price": (300, 15_000),
    "used_price": (30, 12_000),
    "card_slots": (0, 2),
    "crop_4k60": (1, 2),
    "crop_factor": (0.7, 2),
}
BOOLEANS = [
    "weather_sealed",
    "waterproof",
    "stabilized",
    "viewfinder",
    "video_4k",
    "wifi",
    "articulated_screen",
    "selfie_screen",
    "mic_input",
    "pocketable",
    "lens_included",
    "discontinued",
    "price_checked",
    "raw",
    "manual_control",
    "built_in_flash",
    "video_4k60",
    "video_4k120",
    "monochrome_sensor",
    "log_video",
    "usb_charging",
]
SMALL_BODIES = {"compact", "action", "gimbal"}
LENS_COLUMNS = ["zoom", "closest_focus", "reach", "widest", "aperture"]

# Each mount has its brands, its kind of body and its sensors.
MOUNTS = {
    "canon_rf": ({"canon"}, "mirrorless", {"full_frame", "aps_c"}),
    "canon_ef": ({"canon"}, "dslr", {"full_frame", "aps_c"}),
    "canon_ef_m": ({"canon"}, "mirrorless", {"aps_c"}),
    "nikon_z": ({"nikon"}, "mirrorless", {"full_frame", "aps_c"}),
    "nikon_f": ({"nikon"}, "dslr", {"full_frame", "aps_c"}),
    "sony_e": ({"sony"}, "mirrorless", {"full_frame", "aps_c"}),
    "fujifilm_x": ({"fujifilm"}, "mirrorless", {"aps_c"}),
    "fujifilm_g": ({"fujifilm"}, "mirrorless", {"medium_format"}),
    "micro_four_thirds": ({"panasonic", "olympus"}, "mirrorless", {"mft"}),
    "l_mount": ({"panasonic", "leica", "sigma"}, "mirrorless", {"full_frame", "aps_c"}),
    "pentax_k": ({"pentax"}, "dslr", {"full_frame", "aps_c"}),
    "leica_m": ({"leica"}, "mirrorless", {"full_frame"}),
    "hasselblad_x": ({"hasselblad"}, "mirrorless", {"medium_format"}),
}
ENUMS = {
    "brand": {"ricoh", "kodak", "gopro", "dji", "insta360"}.union(
        *(brands for brands, _, _ in MOUNTS.values())
    ),
    "body": {"mirrorless", "dslr", "compact", "bridge", "action", "gimbal"},
    "sensor": {"medium_format", "full_frame", "aps_c", "mft", "one_inch", "small"},
    "mount": {*MOUNTS, "fixed"},
    "autofocus": {"manual", "basic", "good", "action", "tracking", "advanced", "top"},
    "tier": {"entry", "enthusiast", "professional", "flagship"},
}
TEXTS = ["name", "id", "aliases", "description", "link", "kit_lens"]

with PATH.open(encoding="utf-8", newline="") as file:
    CAMERAS = list(csv.DictReader(file))

FIXED = [camera for camera in CAMERAS if camera["mount"] == "fixed"]
INTERCHANGEABLE = [camera for camera in CAMERAS if camera["mount"] != "fixed"]


def known(*columns):
    return [camera for camera in CAMERAS if all(camera[column] for column in columns)]


def having(column, value):
    return [camera for camera in CAMERAS if camera[column] == value]


def breaking(rule, cameras=CAMERAS):
    """Returns the names of the cameras that break a rule, so that a failure names the rows."""
    assert cameras, "the rule applies to no camera"
    return [camera["name"] for camera in cameras if not rule(camera)]


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_there_are_at_least_150_cameras():
    assert len(CAMERAS) >= 150


def test_at_least_40_cameras_are_from_2022_or_later():
    assert sum(int(camera["year"]) >= 2022 for camera in CAMERAS) >= 40


@pytest.mark.parametrize(
    ("low", "high"),
    [(0, 300), (300, 600), (600, 1000), (1000, 2000), (2000, 5000), (5000, 12_000)],
)
def test_every_budget_has_a_choice(low, high):
    assert sum(low <= int(camera["price"]) < high for camera in known("price")) >= 5


@pytest.mark.parametrize("column", ENUMS)
def test_an_enum_uses_all_of_its_values_and_no_others(column):
    assert {camera[column] for camera in known(column)} == ENUMS[column]


def test_every_row_has_exactly_the_known_columns():
    columns = {*TEXTS, *ENUMS, *RANGES, *BOOLEANS, "speciality", "stacked_sensor"}
    columns |= {"reputation", "retro", "deep_grip", "lens_support"}
    assert not breaking(lambda c: set(c) == columns and None not in c.values())


def test_no_cell_has_stray_spaces():
    assert not breaking(lambda c: all(cell == " ".join(cell.split()) for cell in c.values()))


@pytest.mark.parametrize(
    "column", ["name", "id", "brand", "body", "sensor", "mount", "year", "tier", "description"]
)
def test_what_identifies_a_camera_is_never_unknown(column):
    assert not breaking(lambda c: c[column])


@pytest.mark.parametrize("column", ["price", "weight", "megapixels", "fps", "battery", "autofocus"])
def test_what_advice_rests_on_is_known_for_nine_cameras_in_ten(column):
    assert len(known(column)) >= 0.9 * len(CAMERAS)


@pytest.mark.parametrize("column", ["name", "id", "description", "link"])
def test_no_two_cameras_share_a_text(column):
    assert not repeated(camera[column].lower() for camera in known(column))


def test_a_name_or_alias_means_one_camera_however_it_is_spaced():
    def spellings(camera):
        names = [camera["name"], *camera["aliases"].split("|")]
        return {re.sub(r"[^a-z0-9]", "", name.lower()) for name in names if name}

    assert not repeated(spelling for camera in CAMERAS for spelling in spellings(camera))


def test_no_alias_is_blank():
    assert not breaking(lambda c: all(a.strip() for a in c["aliases"].split("|")), known("aliases"))


def test_an_id_is_a_lower_case_slug():
    assert not breaking(lambda c: re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", c["id"]))


def test_a_name_starts_with_its_brand():
    assert not breaking(
        lambda c: c["name"].replace("OM System", "Olympus").lower().startswith(c["brand"] + " ")
    )


def test_a_description_is_one_short_sentence():
    assert not breaking(lambda c: len(c["description"]) <= 130)
    assert not breaking(lambda c: c["description"].endswith(".") and ". " not in c["description"])


def test_a_link_leads_to_english_wikipedia():
    pattern = r"https://en\.wikipedia\.org/wiki/[\w%-]+"
    assert not breaking(lambda c: re.fullmatch(pattern, c["link"]), known("link"))


@pytest.mark.parametrize("column", BOOLEANS)
def test_a_boolean_is_yes_or_no(column):
    assert {camera[column] for camera in known(column)} == {"yes", "no"}


@pytest.mark.parametrize("column", RANGES)
def test_a_number_is_plain_and_plausible(column):
    low, high = RANGES[column]
    assert not breaking(lambda c: re.fullmatch(r"\d+(\.\d+)?", c[column]), known(column))
    assert not breaking(lambda c: low <= float(c[column]) <= high, known(column))


def test_a_mount_suits_the_brand_the_body_and_the_sensor():
    def suits(camera):
        brands, body, sensors = MOUNTS[camera["mount"]]
        return camera["brand"] in brands and camera["body"] == body and camera["sensor"] in sensors

    assert not breaking(suits, INTERCHANGEABLE)


def test_a_built_in_lens_belongs_to_no_mirrorless_camera_or_dslr():
    assert not breaking(lambda c: c["body"] not in {"mirrorless", "dslr"}, FIXED)


def test_a_lens_is_included_exactly_when_it_is_built_in():
    assert not breaking(lambda c: c["lens_included"] == ("yes" if c["mount"] == "fixed" else "no"))


def test_only_a_built_in_lens_has_lens_figures():
    assert not breaking(lambda c: not any(c[column] for column in LENS_COLUMNS), INTERCHANGEABLE)


def test_zoom_is_reach_divided_by_widest():
    def agrees(camera):
        ratio = float(camera["reach"]) / float(camera["widest"])
        return float(camera["zoom"]) == pytest.approx(ratio, rel=0.05)  # Makers round all three.

    assert not breaking(agrees, FIXED)


def test_a_bridge_camera_has_a_long_zoom():
    assert not breaking(lambda c: float(c["reach"]) >= 400, having("body", "bridge"))


def test_a_camera_with_a_built_in_lens_has_no_kit():
    assert not breaking(lambda c: not c["kit_price"], FIXED)


def test_a_kit_costs_no_less_than_its_body():
    assert not breaking(lambda c: int(c["kit_price"]) >= int(c["price"]), known("kit_price"))


def test_a_dslr_has_a_viewfinder():
    assert not breaking(lambda c: c["viewfinder"] == "yes", having("body", "dslr"))


def test_a_pocketable_camera_is_a_light_compact():
    assert not breaking(
        lambda c: c["body"] in SMALL_BODIES and int(c["weight"] or 0) <= 550,
        having("pocketable", "yes"),
    )


def test_a_waterproof_camera_is_a_sealed_compact():
    assert not breaking(
        lambda c: c["weather_sealed"] == "yes" and c["body"] in SMALL_BODIES,
        having("waterproof", "yes"),
    )


def test_a_screen_that_faces_forward_is_articulated():
    moving = [camera for camera in having("selfie_screen", "yes") if camera["body"] != "action"]
    assert not breaking(lambda c: c["articulated_screen"] == "yes", moving)


def test_no_camera_records_4k_before_2014():
    assert not breaking(lambda c: int(c["year"]) >= 2014, having("video_4k", "yes"))


def test_no_camera_has_advanced_autofocus_before_2020():
    assert not breaking(lambda c: int(c["year"]) >= 2020, having("autofocus", "advanced"))


def test_only_a_rangefinder_lacks_autofocus():
    assert not breaking(lambda c: (c["autofocus"] == "manual") == (c["mount"] == "leica_m"))


def test_every_camera_has_a_price_of_today():
    assert not breaking(lambda c: c["new_price"] or c["new_kit_price"] or c["used_price"])


def test_4k_at_60_is_4k():
    assert not breaking(lambda c: c["video_4k"] == "yes", having("video_4k60", "yes"))
    assert not breaking(lambda c: c["video_4k60"] == "yes", having("video_4k120", "yes"))


def test_a_camera_that_takes_lenses_has_a_crop_factor():
    assert not breaking(lambda c: c["crop_factor"], INTERCHANGEABLE)
