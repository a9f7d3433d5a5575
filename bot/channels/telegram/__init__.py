"""This package is the Telegram channel: it turns updates into events, and screens into messages.

Open `channel.py` first. It joins the other parts to the server.

An update comes in through `receiving.py`, by polling or by webhook. `updates.py` parses it, and
`handler.py` runs its turn, in the order that `ordering.py` keeps. If no turn can run,
`apologies.py` tells the person why.

A reply goes out from the outbox through `sender.py`. `toasts.py` says whether it needs a message,
and `chat_view.py` which one it replaces. `messages.py` lays it out with its keyboard, using the
HTML from `markup.py`, which `splitting.py` divides if it is too long. `showing.py` sends or edits.
`folding.py` keeps a keyboard short. `outbox_notes.py` tells the sender what no reply does.

A group's updates go through `group_updates.py`, `group_handler.py` and `group_sender.py` instead,
and `inline.py` answers inline queries.

`profile.py` sets the bot's descriptions, and `menus.py` each person's commands.

`api.py` makes every call to Telegram, and `errors.py` sorts the failures. `limits.py` has the send
rates and measures text, and `mini_app.py` signs in the people who open the Mini App.

Importing python-telegram-bot is slow, so import this package's modules only where Telegram is used.
"""
