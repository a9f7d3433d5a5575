import re

from dialogs.core.events import Press
from dialogs.core.screens import Countdown
from domain.community.games import waiting
from domain.community.games.match import (
    CARDS_EXTRA_SECONDS,
    FIRST_ROUND_EXTRA_SECONDS,
    RESULT_SECONDS,
    TRY_SECONDS,
)
from domain.store.authoring import definitions
from domain.store.catalogue import recommenders
from domain.store.conversations import conversations
from domain.store.trust import bans
from scheduler.jobs.signals import deadlines_due
from tests.games.playing import (
    OPINIONS,
    THINKING_SECONDS,
    both_pass_until,
    both_say,
    deliver,
    move_on,
    pair_up,
    play_out,
    wait,
)
from tests.support.contributors import exported, tick

REQUEST_SECONDS = TRY_SECONDS + CARDS_EXTRA_SECONDS
FIRST_DEADLINE = REQUEST_SECONDS + FIRST_ROUND_EXTRA_SECONDS


def test_two_guests_play_a_whole_match_by_buttons_alone(player):
    first, second = player().say("/start").press("Play a game"), player().say("/play")
    first.press(first.answers[0])
    second.press(second.answers[0])
    assert first.look().screen.kind == second.screen.kind == "game_round"
    play_out(first, second)
    assert first.screen.kind == second.screen.kind == "game_over"
    assert first.points == second.points == first.match.points > 0
    assert "8 of 8 rounds won" in first.text


def test_both_see_the_same_question_with_the_options_in_their_own_order(ann, bob):
    pair_up(ann, bob)
    orders = []
    while ann.screen.kind != "game_over":
        assert ann.question == bob.question
        assert sorted(ann.answers) == sorted(bob.answers)
        orders.append(ann.answers == bob.answers)
        both_say(ann, bob, ann.sensible)
        move_on(ann, bob)
    assert orders.count(False) >= 5


def test_those_who_differ_try_again_for_fewer_points(ann, bob):
    pair_up(ann, bob)
    both_pass_until(ann, bob, *OPINIONS)
    mine, theirs = ann.answers[:2]
    both_say(ann, bob, mine, theirs)
    assert "Try 2 of" in ann.text
    assert theirs not in ann.screen.text
    both_say(ann, bob, theirs)
    assert 2 <= ann.match.points <= 3
    assert "in the end. +" in ann.text


def test_a_round_ends_after_the_last_try_and_only_then_shows_the_partners_answer(ann, bob):
    pair_up(ann, bob)
    both_pass_until(ann, bob, *OPINIONS)
    mine, theirs = ann.answers[:2]
    for _ in range(ann.match.rounds[3].most_tries):
        both_say(ann, bob, mine, theirs)
    assert f"You said {mine}, and Bob said {theirs}" in ann.text
    assert "Round 5 of 8" in ann.onward().text


def test_a_streak_raises_the_points_and_a_pass_keeps_it(ann, bob):
    pair_up(ann, bob)
    both_say(ann, bob, ann.sensible)
    both_say(ann, bob, ann.sensible)
    both_say(ann, bob, ann.sensible, "Pass")
    assert "Bob passed" in ann.text
    assert "Streak 2" in ann.onward().text
    assert [round.points for round in ann.match.rounds[:2]] == [7, 8]


def test_agreeing_on_the_wrong_catch_earns_nothing(ann, bob):
    pair_up(ann, bob)
    both_pass_until(ann, bob, "catch")
    truth = ann.sensible
    both_say(ann, bob, next(label for label in ann.answers if label != truth))
    assert f"The catch is the {truth}" in ann.text
    assert ann.match.points == 0


def test_nothing_that_a_player_can_see_changes_when_the_partner_answers(ann, bob, manager):
    pair_up(ann, bob)
    before = bob.say("/play").screen
    ann.play(ann.answers[0], "Best on balance")
    deliver(manager)
    assert bob.pushed() == []
    after = bob.say("/play").screen
    assert (after.text, after.blocks, after.buttons) == (before.text, before.blocks, before.buttons)
    assert exported(manager) == []


def test_a_double_tap_and_an_old_button_give_a_notice_and_no_move(ann, bob):
    pair_up(ann, bob)
    label = ann.sensible
    tapped = bob.button(label).id
    both_say(ann, bob, label)
    assert bob.send(Press(tapped)).kinds == ["notice", "game_round"]
    bob.say("/help")
    assert bob.send(Press(tapped)).kinds == ["notice", "game_round"]
    assert bob.match.rounds[1].moves == [[], []]


def test_a_tap_that_crosses_the_deadline_is_no_answer_to_the_next_question(ann, bob, manager):
    pair_up(ann, bob)
    manager.clock.advance(FIRST_DEADLINE)
    [deadline] = deadlines_due(manager, 5)
    manager.handle(deadline)
    assert "too late" in bob.press(bob.answers[0]).text
    assert bob.match.rounds[1].moves == [[], []]


def test_a_partner_who_stalls_twice_ends_the_match_and_the_points_are_kept(ann, bob):
    pair_up(ann, bob)
    both_say(ann, bob, ann.sensible)
    ann.play(ann.sensible)
    wait(RESULT_SECONDS + REQUEST_SECONDS, ann)
    assert "Bob ran out of time" in ann.text
    ann.play(ann.sensible)
    wait(RESULT_SECONDS + REQUEST_SECONDS, ann, bob)
    assert "Bob had to go" in ann.text
    assert "You were away" in bob.text
    assert ann.points == bob.points == 7


def test_a_partner_who_has_closed_the_chat_gets_no_second_deadline(ann, bob):
    pair_up(ann, bob)
    bob.be_present(0)
    ann.choose(ann.answers[0])
    wait(FIRST_DEADLINE, ann)
    assert ann.screen.kind == "game_over"


def test_a_partner_who_blocks_the_bot_ends_the_match(player, bob, manager):
    blocker = player(queued=True)
    pair_up(blocker, bob)
    label = bob.sensible
    blocker.play(label)
    with manager.database.write() as connection:
        conversations.set_reachable(connection, blocker.address, 0)
    assert "Your partner had to go" in bob.play(label).look().text
    assert bob.points == 7


def test_going_shopping_leaves_the_match_and_no_game_breaks_in(ann, bob, manager):
    wishes = ann.say("wildlife under 1500").say("/results").results
    pair_up(ann, bob)
    both_say(ann, bob, ann.sensible)
    assert ann.say("cheap canon").screen.kind == "game_round"
    assert "keep your 7 points" in ann.say("/results").text
    assert ann.results == wishes
    assert "Ann had to go" in bob.look().text
    wait(2 * FIRST_DEADLINE, bob)
    assert ann.pushed() == []


def test_a_push_waits_until_the_match_is_over(ann, bob, manager):
    ann.say("/subscribe")
    pair_up(ann, bob)
    tick(manager)
    assert ann.pushed() == []
    assert ann.say("/play").screen.kind == "game_round"


def test_a_round_that_ran_out_while_no_server_ran_gets_its_time_again(ann, bob, manager):
    pair_up(ann, bob)
    label = ann.sensible
    ann.play(label)
    manager.clock.advance(600)
    drawn_before = bob.button(label).id
    assert bob.look().screen.countdown == (renewed := ann.look().screen.countdown)
    assert renewed == Countdown(manager.clock() + REQUEST_SECONDS, REQUEST_SECONDS)
    assert "You both said" in bob.send(Press(drawn_before)).press("No reason").text


def test_a_timed_round_shows_the_time_that_is_left_and_a_game_alone_has_none(ann, bob, clock):
    pair_up(ann, bob)
    ends_at = clock() + FIRST_DEADLINE
    assert ann.screen.countdown == bob.screen.countdown == Countdown(ends_at, FIRST_DEADLINE)
    waiting = ann.choose(ann.answers[0]).screen
    assert waiting.countdown == Countdown(ends_at, FIRST_DEADLINE - THINKING_SECONDS)
    assert ann.press("Leave").screen.countdown is None
    assert ann.alone().screen.countdown is None


def test_a_rematch_needs_both_and_has_new_questions(ann, bob):
    pair_up(ann, bob)
    play_out(ann, bob)
    earlier = {round.question.subject for round in ann.match.rounds}
    assert ann.press("Rematch").screen.kind == "notice"
    assert "Ann would like a rematch" in bob.look().text
    assert bob.press("Rematch").screen.kind == ann.look().screen.kind == "game_round"
    assert not earlier & {round.question.subject for round in ann.match.rounds}


def test_both_may_ask_for_the_rematch_at_the_same_moment(ann, bob):
    pair_up(ann, bob)
    play_out(ann, bob)
    ann.press("Rematch")
    bob.press("Rematch")
    assert ann.look().screen.kind == bob.look().screen.kind == "game_round"


def test_a_partner_who_has_gone_shopping_is_not_asked_for_a_rematch(ann, bob):
    pair_up(ann, bob)
    play_out(ann, bob)
    bob.say("wildlife under 1500")
    assert "has moved on" in ann.press("Rematch").look().text
    assert bob.pushed() == []


def test_a_part_meets_the_whole_catalogue_but_not_another_part(ann, bob, player):
    ann.queue("Canon")
    assert bob.say("/play").button("Canon").hint == "1 waiting"
    assert bob.say("pentax").screen.kind == "notice"
    assert "Canon, with Ann" in player().queue().text
    asked = [round.question for round in ann.match.rounds]
    assert all("Canon" in question.text + question.labels[-1] for question in asked)


def test_nobody_is_paired_with_someone_who_has_left_or_closed_the_chat(ann, bob, player, clock):
    ann.queue().say("/find")
    assert bob.queue().screen.kind == "notice"
    bob.be_present(-60)
    assert player().queue().screen.kind == "notice"


def test_a_friend_comes_by_link_and_no_stranger_takes_their_seat(ann, bob, player, manager):
    manager.links["Telegram"] = "https://t.me/some_bot"
    code = ann.invite()
    [payload] = re.findall(r"https://t.me/some_bot\?start=(\S+)", ann.text)
    assert player().queue().screen.kind == "notice"
    assert "your own invitation" in ann.say(f"/start {payload}").text
    assert "with Ann" in bob.say(f"/start {payload}").text
    assert "has ended or is taken" in player().say(f"/play {code.lower()}").text


def test_an_invitation_does_not_open_a_recommender_that_is_not_published(ann, bob, teas, database):
    teas("Assam", "Ceylon", "Keemun")
    with database.write() as connection:
        teas = recommenders.find(connection, "teas").id
        definitions.change(connection, teas, owner_id=ann.person, published=False)
    code = ann.say("/start teas").invite()
    assert "not published" in bob.say(f"/play {code}").text
    assert ann.match.is_waiting


def test_someone_who_is_banned_is_nobodys_partner_live_or_recorded(ann, bob, player, database):
    pair_up(ann, bob)
    play_out(ann, bob)
    with database.write() as connection:
        for banned in (ann, bob):
            bans.ban(connection, banned.person, 1, 0)
    newcomer, refusal = player(), "does not take contributions from you"
    assert refusal in bob.press("Rematch").text
    assert refusal in bob.queue().text
    assert refusal in bob.say(f"/play {newcomer.invite()}").text
    wait(waiting.OFFER_SECONDS, newcomer.say("/cancel").queue())
    assert "You can play on your own" in newcomer.text


def test_an_invitation_that_nobody_takes_ends(ann, bob, manager):
    code = ann.invite()
    manager.clock.advance(waiting.FRIEND_WAIT_SECONDS)
    assert "did not come" in ann.look().text
    assert "has ended" in bob.say(f"/play {code}").text


def test_players_see_chosen_names_and_nothing_else_of_each_other(ann, player):
    guest = player()
    pair_up(ann, guest)
    assert "with Ann" in guest.text
    assert "with a stranger" in ann.text


def test_whoever_leaves_the_wait_for_a_friend_is_told_that_the_invitation_ends(ann):
    ann.invite()
    assert "Your invitation has ended" in ann.say("/me").text
