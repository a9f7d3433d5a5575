"""/help explains what this person needs on this screen, and names every other command."""

import re

from tests.support.contributors import invitation


def explained(chat, command="/help"):
    return re.findall(r"^/(\w+) – ", chat.say(command).screens[0].text, re.MULTILINE)


def test_a_newcomer_gets_a_short_list_and_a_shopper_the_shops_commands_first(chat):
    assert len(explained(chat.say("/start"))) == 8
    assert explained(chat.say("travel under 900"))[:3] == ["find", "results", "wishes"]


def test_a_subscriber_and_an_admin_get_their_own_commands(chat, manager):
    assert not {"stop", "manage"} & set(explained(chat.say("/start")))
    chat.say(f"/join {invitation(manager, 'admin')}").say("/subscribe").say("/start")
    assert {"stop", "manage", "new"} <= set(explained(chat))


def test_every_command_is_named_and_help_all_explains_each(chat, manager):
    assert set(re.findall(r"/(\w+)", chat.say("/help").text)) >= set(manager.commands)
    assert explained(chat, "/help all") == list(manager.commands)
