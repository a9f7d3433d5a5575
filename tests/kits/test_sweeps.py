"""Rules that the first kit keeps for every use, budget and owner, checked on seeded samples."""

from itertools import pairwise
from random import Random

import pytest

from domain.advice.kits.parts import companion_of
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.safeguards import wished_mode, wished_uses
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.upgrades import against_their_own
from domain.catalogue.criteria_syntax import read_criterion
from domain.catalogue.criterion_fit import main_uses
from domain.search.wishes import Gear
from tests.support.situations import answer_to, search_for
from tests.support.snapshots import cameras

CAMERAS = cameras()
USES = CAMERAS.definition.user_attributes["application"].values
#: Scores for a use that differ by this much differ clearly.
CLEARLY = 0.15


def budgets(seed, least=300, most=6_000, count=12):
    """Small budgets are drawn as often as large ones, by ratio."""
    random = Random(str(seed))
    return sorted(round(least * (most / least) ** random.random()) for _ in range(count))


def owning(name):
    return Gear((next(item.id for item in CAMERAS.items if item.name == name),))


class FirstKit:
    def __init__(self, uses, budget=None, *wishes, **options):
        wants = [*(f"application={use}" for use in uses), *wishes]
        wants += [f"price<={budget}"] if budget else []
        self.shortlist = shortlist = Shortlist(CAMERAS, search_for(CAMERAS, *wants, **options))
        self.item = Ranking(shortlist).top(1)[0].item
        self.name, self.camera = CAMERAS.items[self.item].name, CAMERAS.items[self.item].specs
        lens = companion_of(shortlist.offers, self.item)
        self.lens = None if lens is None else CAMERAS.pairings.companions.items[lens].specs

    def __getitem__(self, key):
        return self.shortlist.column(key).numbers[self.item]

    def scores(self):
        """Returns every kit's score for the first use."""
        mode = wished_mode(self.shortlist, wished_uses(self.shortlist)[0])
        return self.shortlist.rejudged(mode).score


@pytest.mark.parametrize("used", [False, True])
@pytest.mark.parametrize("use", USES)
class TestEveryUse:
    def test_more_money_never_buys_a_clearly_worse_kit(self, use, used):
        # Below this, a new kit is put before a better one that is sold only used.
        least = 300 if used else 1_200
        kits = [FirstKit([use], budget, stretch=used) for budget in budgets(use, least)]
        for less, more in pairwise(kits):
            assert more.scores()[more.item] > less.scores()[less.item] - CLEARLY, (
                less.name,
                more.name,
            )

    def test_no_cheaper_kit_is_clearly_better_for_the_use_and_all_round(self, use, used):
        for budget in budgets(use):
            kit = FirstKit([use], budget, stretch=used)
            scores, quality = kit.scores(), kit.shortlist.all_round().score
            rivals = kit.shortlist.mask & (used | ~CAMERAS.prices.second_hand)
            rivals &= kit.shortlist.column("price").numbers <= kit["price"]
            rivals &= (scores > scores[kit.item] + 0.05) & (quality > quality[kit.item] + 0.02)
            assert not rivals.any(), (budget, kit.name)

    def test_money_is_not_left_unspent_while_a_far_better_kit_fits(self, use, used):
        for budget in budgets(use, least=1_000):
            kit = FirstKit([use], budget, stretch=used)
            rivals = kit.shortlist.mask & (used | ~CAMERAS.prices.second_hand)
            is_near_the_best = kit.scores()[kit.item] > kit.scores()[rivals].max() - CLEARLY
            assert kit["price"] > budget / 2 or is_near_the_best, (budget, kit.name)

    def test_the_lens_focuses_by_itself(self, use, used):
        for budget in budgets(use, least=500):
            kit = FirstKit([use], budget, stretch=used)
            assert kit.lens is None or kit.lens["autofocus"], (budget, kit.name)


@pytest.mark.parametrize("use", USES)
def test_a_new_dslr_is_not_first_where_a_mirrorless_kit_is_affordable(use):
    # For sport, the cheapest mirrorless kit whose lens keeps up costs nearly $1,200.
    for budget in budgets(use, least=1_200 if use == "sport" else 1_100):
        assert FirstKit([use], budget, "usertype=amateur").camera["body"] != "dslr", budget


@pytest.mark.parametrize("use", USES)
def test_without_a_budget_a_use_alone_does_not_lead_to_the_dearest_kits(use):
    assert FirstKit([use])["price"] < 3_500
    assert FirstKit([use], None, "price=low?")["price"] < 2_000


def test_where_money_is_no_object_the_camera_matches_the_lens():
    first = answer_to(CAMERAS, "Money is no object, best camera for wildlife")["items"][0]
    specs = next(item.specs for item in CAMERAS.items if item.name == first["name"])
    assert specs["tier"] in ("professional", "flagship")


@pytest.mark.parametrize("budget", budgets("plain", least=200, most=600))
def test_a_specialist_is_not_first_just_for_costing_more(budget):
    kit = FirstKit([], budget)
    assert not kit.camera["waterproof"]
    assert kit.camera["body"] not in ("action", "gimbal")


@pytest.mark.parametrize("budget", budgets("macro", most=1_500))
def test_an_unknown_fact_does_not_make_a_kit_fit_for_close_ups(budget):
    kit = FirstKit(["macro", "landscape"], budget)
    assert kit.lens["magnification"] if kit.lens else kit.camera["closest_focus"]


@pytest.mark.parametrize("uses", [["portrait?"], ["video", "portrait"], ["street", "portrait"]])
def test_a_portrait_lens_is_the_only_lens_only_for_portraits(uses):
    for budget in budgets(uses, least=900):
        assert FirstKit(uses, budget)["widest"] <= 56, budget


@pytest.mark.parametrize("uses", [["sport", "portrait"], ["wildlife", "video"]])
def test_a_used_kit_has_the_reach_that_its_main_use_needs(uses):
    for budget in budgets(uses, least=1_500):
        assert FirstKit(uses, budget, stretch=True)["reach"] >= 180, budget


def test_a_use_that_was_said_to_matter_less_is_not_the_main_one():
    wants = ["application=landscape", "application=wildlife", "application=portrait@2"]
    uses = [read_criterion(want, CAMERAS.definition) for want in wants]
    assert [use.value for use in main_uses(uses, CAMERAS.definition)] == ["wildlife"]


@pytest.mark.parametrize("budget", budgets("two", least=1_600, count=5))
def test_birds_and_travel_get_both_lenses_within_the_budget(chat, budget):
    chat.say(f"birds and travel, ${budget}").say("/results")
    assert "over your budget" not in chat.text
    assert (
        "needs a second lens" in chat.text or FirstKit(["wildlife", "travel"], budget)["zoom"] > 8
    )


@pytest.mark.parametrize(
    "name", ["Canon EOS Rebel T7", "Nikon D3500", "Olympus OM-D E-M10 Mark III"]
)
@pytest.mark.parametrize("use", ["portrait", "low_light"])
def test_a_small_budget_buys_an_owner_a_lens_and_not_another_old_camera(name, use):
    assert FirstKit([use], 300, gear=owning(name)).name == name


@pytest.mark.parametrize("name", ["Sony a6000", "Nikon D3500", "Canon EOS M50"])
@pytest.mark.parametrize("use", ["portrait", "low_light"])
def test_a_large_budget_replaces_an_old_camera_as_well_as_its_lens(name, use):
    kit = FirstKit([use], 3_000, gear=owning(name))
    assert against_their_own(kit.shortlist).is_a_clear_step_up[kit.item]
    assert kit["aperture"] <= 2


def test_an_outdated_camera_is_no_step_up():
    kit = FirstKit([], 800, gear=owning("Nikon D3500"))
    steps_up = against_their_own(kit.shortlist).is_a_step_up.nonzero()[0]
    assert not {"Nikon D7000", "Canon EOS R100"} & {CAMERAS.items[at].name for at in steps_up}


def test_a_camera_is_judged_for_a_use_with_a_lens_that_suits_it(chat):
    answer = chat.say("Is the R7 good for wildlife?").text
    assert answer.startswith("Yes")
    assert "with the Canon RF 100-400mm" in answer


def test_sizes_in_a_list_share_their_unit_and_a_taste_after_them_is_a_wish():
    answer = answer_to(
        CAMERAS, "I have the 23, 35 and 56mm Fuji primes and love the dials. $2000 for a new body."
    )
    assert len(answer["owned"]) == 3
    assert answer["items"][0]["name"] in ("Fujifilm X-T5", "Fujifilm X-T50", "Fujifilm X-E5")
