"""Linking loses nothing from either side, and breaks nobody else's game."""

import pytest

from domain.community.games.career import WAGERS_KEPT, Career, Wager
from domain.community.games.habits import Habits
from domain.community.games.match import Match, Seat
from domain.community.tasks.profile import ACTIVITY_HALF_LIFE, MOST_KNOWN, Profile
from domain.durations import HOUR
from domain.search.saving import MOST_SAVED
from domain.store.authoring import upload_jobs
from domain.store.games import players
from domain.store.people import contributors
from domain.store.people.public_names import public_name
from domain.store.trust import bans, vouching
from tests.account.people import link, rows
from tests.games.playing import both_say, pair_up, play_out, wait
from tests.games.test_rules import score

either_way = pytest.mark.parametrize("order", [1, -1], ids=["giving the code", "typing the code"])


def career_of(chat):
    with chat.manager.database.read() as connection:
        return players.career(connection, chat.person, 1)


def week_score(chat):
    return rows(chat, f"SELECT week_score FROM game_career WHERE person_id = {chat.person}")[0][0]


def test_the_recording_of_someone_who_has_linked_is_still_offered(ann, bob, player):
    link(ann.alone().play_out(), player())
    wait(7, bob.queue())
    assert "the earlier answers of Ann" in bob.press("Play with a recording").text


def test_a_recording_goes_on_when_its_author_links(ann, bob, player):
    ann.alone().play_out()
    wait(7, bob.queue())
    bob.press("Play with a recording").play(bob.sensible)
    link(ann, player())
    assert "That is the match!" in bob.play_out().text


@either_way
def test_a_rematch_with_someone_who_has_linked_is_declined(ann, bob, player, order):
    pair_up(ann, bob)
    play_out(ann, bob)
    link(*[ann, player()][::order])
    assert "Your partner has moved on" in bob.look().press("Rematch").look().text


def test_both_sides_scores_records_and_wagers_are_kept(ann, bob, player):
    for one in (ann, bob):
        pair_up(one, partner := player())
        play_out(one, partner)
    weeks = week_score(ann.look()) + week_score(bob.look())
    careers = [career_of(one.alone().play_out()) for one in (ann, bob)]
    alone = max(ann.match.points, bob.match.points)
    points = ann.points + bob.points
    link(ann, bob)
    assert (bob.points, week_score(bob)) == (points, weeks + alone)
    assert career_of(bob).best == max(career.best for career in careers)
    assert len(career_of(bob).wagers) == sum(len(career.wagers) for career in careers) > 0


def test_partners_who_link_collect_the_points_of_one_seat(ann, bob):
    pair_up(ann, bob)
    both_say(ann, bob, ann.sensible)
    points = ann.match.points
    link(ann, bob).look()
    assert bob.points == points > 0
    assert week_score(bob) == points


@either_way
@pytest.mark.parametrize("as_friends", [True, False])
def test_guests_who_play_each_other_and_link_bring_what_one_player_earns(
    ann, player, order, as_friends
):
    expected = 0
    for share in (1, 1, 0.5, 0.25):
        host, guest = player(), player()
        if as_friends:
            guest.say(f"/play {host.invite()}")
        else:
            pair_up(host, guest)
        play_out(host.look(), guest)
        expected += int(host.match.points * share)
        for one in (host.look(), guest.look()):
            link(*[ann, one.say("/start")][::order])
        assert ann.points == expected > 0
    assert link(player(), ann).points == expected


def test_the_daily_limit_reaches_the_pending_points_of_linked_games_for_one(ann, player):
    for _ in range(3):
        link(player().alone().play_out(), ann)
    shares = {wager.match: wager.share for wager in career_of(ann).wagers}
    assert list(shares.values()) == [1, 1, 0.5]


def test_matches_on_different_days_keep_their_points(ann, bob):
    for one in (ann, bob):
        one.alone().play_out().alone().play_out()
        one.manager.clock.advance(25 * HOUR)
    points = ann.points + bob.points
    assert link(ann, bob).points == points > 0


def fill_in_form(chat, item):
    chat.say(f"/review {item}")
    for _ in range(6):
        chat.answer()
    return chat.say("/start")


@either_way
def test_a_form_that_both_have_filled_in_earns_once(ann, player, order):
    points = fill_in_form(ann, "Nikon D3500").points
    assert points == 11
    for name in ("Cat", "Dan"):
        link(*[ann, fill_in_form(player(name), "Nikon D3500")][::order])
        assert ann.points == points
    link(*[ann, fill_in_form(player("Eve"), "Canon EOS R50")][::order])
    assert ann.points == 2 * points


@either_way
def test_a_public_name_outranks_one_that_waits(ann, player, order):
    linked = link(*[ann, player().say("/name Phone")][::order])
    assert "Of your two names, you keep Ann." in linked.text
    with ann.manager.database.read() as connection:
        assert public_name(connection, ann.person, 1) == "Ann"


def test_only_a_name_that_others_can_see_is_reserved(ann, player):
    guest = player().say("/name Robin")
    assert "You are Robin." in ann.say("/name Robin").text
    assert "Robin" not in guest.say("/me").text
    assert "Someone has that name" in guest.say("/name Robin").text


def type_code(giver, taker):
    code = giver.say("/data").press("Link another chat").screens[0].text.split()[-1]
    return taker.say(f"/link {code}")


def test_a_code_between_linked_chats_says_that_they_are_linked(ann, bob):
    link(ann, bob)
    assert "linked to it already" in type_code(ann, bob).press("Yes, link them").text


def test_the_confirmation_warns_of_the_other_chats_ban(ann, bob, database):
    assert "banned" not in type_code(ann, bob).text
    with database.write() as connection:
        bans.ban(connection, ann.person, 1, 0)
    assert "The other chat is banned from an advisor" in type_code(ann, bob).text
    assert "Linked." in bob.press("Yes, link them").text


def test_a_banned_guest_is_offered_no_question_and_no_captcha(player, database):
    guest = player()
    with database.write() as connection:
        bans.ban(connection, guest.person, 1, 0)
    assert "Answer a question" not in guest.say("/me").labels
    assert "does not take contributions" in guest.say("/forum").press("New request").text
    assert "New request" in guest.labels


def test_two_partners_who_link_cost_a_third_nothing(ann, bob, player):
    cat = player("Cat")
    for partner in (ann, bob):
        pair_up(cat, partner)
        play_out(cat, partner)
    before = week_score(cat.look())
    link(ann, bob)
    assert f"Cat (you): {before} points" in cat.say("/play top").text
    assert week_score(cat.alone().play_out()) == before + cat.match.points


def test_more_wagers_than_one_player_can_open_survive_the_next_match():
    ours, theirs = (
        Career(Habits(), wagers=[Wager(1, score(), 0, 9, 1.0, 0.0)] * WAGERS_KEPT) for _ in "ab"
    )
    ours.absorb(theirs)
    ours.add_match(Match(1, "", "All", [Seat(1, False, Habits())], "stranger", 0.0), 0, 1.0)
    ours.forget_old_wagers(1.0)
    assert len(ours.wagers) == 2 * WAGERS_KEPT


@either_way
def test_fresh_chats_add_no_wagers(ann, player, order):
    wagers = career_of(ann.alone().play_out()).wagers
    for _ in range(3):
        link(*[ann, player()][::order])
        assert career_of(ann).wagers == wagers != []


def test_no_number_of_links_outgrows_the_bounds():
    career, profile = Career(Habits()), Profile(known={0})
    for at in range(1, 6):
        career.absorb(Career(Habits(), wagers=[Wager(1, score(), 0, 9, 1.0, at)] * WAGERS_KEPT))
        profile.absorb(Profile(known=set(range(at * MOST_KNOWN, (at + 1) * MOST_KNOWN))))
    assert [wager.at for wager in career.wagers] == [4] * WAGERS_KEPT + [5] * WAGERS_KEPT
    assert len(profile.known) == MOST_KNOWN
    assert profile.has_chosen(5 * MOST_KNOWN)


def test_saved_searches_and_uploads_stay_within_their_bounds(ann, bob, database):
    for one, prices in ((ann, range(7)), (bob, range(5, 12))):
        for price in prices:
            one.say("/find").say(f"under {1_000 + price}").say("/results").press(
                "Change wishes", "Save this search"
            )
        with database.write() as connection:
            upload_jobs.add(connection, upload_jobs.Job(one.person, "a.csv", b"a", None), 0)
    assert f"kept the latest {MOST_SAVED}" in link(ann, bob).text
    searches = rows(bob, "SELECT search FROM saved_search")
    assert len(set(searches)) == len(searches) == MOST_SAVED
    assert len(rows(bob, "SELECT id FROM job")) == 1


def test_linking_hides_no_habit():
    honest = Career(Habits({"first": -5.0}))
    honest.absorb(Career(Habits({"first": 3.0})))
    assert honest.habits.are_suspect


def test_activity_and_skills_add_up():
    ours = Profile({"a": 2.0}, ACTIVITY_HALF_LIFE, skills={"x": 1.0}, familiar=[1])
    ours.absorb(Profile({"a": 2.0, "b": 4.0}, 0.0, skills={"x": 0.5, "y": 1.0}, familiar=[2, 1]))
    assert ours.activity == {"a": 3.0, "b": 2.0}
    assert (ours.skills, ours.familiar) == ({"x": 1.5, "y": 1.0}, [2, 1])


@either_way
def test_a_subscription_outranks_a_stopped_one(ann, bob, order):
    ann.say("/subscribe").press("Every hour")
    bob.say("/subscribe").say("/stop")
    link(*[ann, bob][::order])
    assert rows(ann, "SELECT pace FROM subscription WHERE next_at IS NOT NULL") == [(HOUR,)]


@either_way
def test_a_chosen_pace_outranks_the_default(ann, bob, order):
    ann.say("/subscribe").press("Every hour")
    link(*[ann, bob.say("/subscribe")][::order])
    assert rows(ann, "SELECT pace FROM subscription") == [(HOUR,)]


@either_way
def test_a_ban_the_owners_word_and_the_bonus_are_kept(ann, bob, database, order):
    with database.write() as connection:
        vouching.establish(connection, ann.person, 1, "vouched", 0)
        vouching.establish(connection, bob.person, 1, "earned", 0)
        bans.ban(connection, ann.person, 1, 0)
        for one in (ann, bob):
            contributors.award(connection, one.person, 1, 9)
        connection.exec_driver_sql("UPDATE standing SET bonus = 4, agreed = 1, judged = 2")
    link(*[ann, bob][::order])
    assert rows(ann, "SELECT person_id, reason FROM establishment") == [(ann.person, "vouched")]
    assert rows(ann, "SELECT person_id FROM ban") == [(ann.person,)]
    assert rows(ann, "SELECT points, bonus, agreed, judged FROM standing") == [(18, 8, 2, 4)]


@either_way
@pytest.mark.parametrize("elsewhere", [None, 9])
def test_the_network_on_which_standing_was_earned_is_not_shed(player, database, order, elsewhere):
    fresh, earner = player(network=elsewhere), player(network=7)
    with database.write() as connection:
        vouching.establish(connection, earner.person, 1, "earned", 0)
    link(*[earner, fresh][::order])
    assert rows(earner, "SELECT network FROM person") == [(7,)]


@pytest.mark.parametrize("pasted", ["{code}", " {code}\n", "link {code}", "my code is {code}."])
def test_a_link_code_can_be_copied_and_is_understood_without_its_command(invited, pasted):
    [copyable] = invited().say("/data").press("Link another chat").screens[0].blocks
    code = copyable.text.removeprefix("/link ")
    assert "Linked." in invited().say(pasted.format(code=code)).press("Yes, link them").text
