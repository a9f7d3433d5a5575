"""Inline queries, and what Telegram refuses in an answer to one."""

import re

from tests.support.bot_api import rules
from tests.support.bot_api.rules import require


class InlineAnswers:
    def __init__(self):
        self.waiting = set()
        #: These are the parameters of each answer, by its query's id.
        self.answers = {}

    def answer(self, call):
        id, results = call.get("inline_query_id"), call["results"]
        require(id in self.waiting, "query is too old and response timeout expired")
        require(len(results) <= 50, "RESULTS_TOO_MUCH")
        require(len({result["id"] for result in results}) == len(results), "RESULT_ID_DUPLICATE")
        for result in results:
            _check_article(result)
        if button := call.get("button"):
            require(button.get("text"), "button text is empty")
            require(
                re.fullmatch(r"[\w-]{1,64}", button["start_parameter"], re.ASCII),
                "START_PARAM_INVALID",
            )
        self.waiting.remove(id)
        self.answers[id] = call
        return True


def _check_article(result):
    require(result["type"] == "article", "type is unsupported for the inline query result")
    require(1 <= len(result["id"].encode()) <= 64, "RESULT_ID_INVALID")
    require(result.get("title", "").strip(), "ARTICLE_TITLE_EMPTY")
    content = result["input_message_content"]
    rules.shown_text(content | {"text": content["message_text"]}, "text")
    buttons = (button for row in rules.keyboard(result.get("reply_markup")) for button in row)
    require(not any("web_app" in button for button in buttons), "BUTTON_TYPE_INVALID")
