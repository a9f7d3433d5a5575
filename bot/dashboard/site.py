"""This lists the dashboard's routes. docs/dashboard.md describes the pages."""

from collections.abc import AsyncIterator, Callable
from pathlib import Path

from aiohttp import web

from bot.channels.web import page
from bot.dashboard.context import FileResult, PageResult, RequestContext
from bot.dashboard.evaluation_runs import EvaluationRunner
from bot.dashboard.guard import DASHBOARD_PATH, AccessGuard, errors_as_pages
from bot.dashboard.pages import (
    crowd,
    evaluation,
    forum,
    items,
    knowledge,
    newcomers,
    people,
    questions,
    review,
    settings,
    shoppers,
    tasks,
    updates,
    waves,
    words,
)
from bot.dashboard.sign_in import SignInPages
from bot.service import Service

PAGES: dict[str, Callable[[RequestContext], PageResult | FileResult]] = {
    "shoppers": shoppers.show,
    "items": items.show,
    "words": words.show,
    "knowledge": knowledge.heat_map,
    "knowledge/{item}": knowledge.cell,
    "tasks": tasks.show,
    "people": people.list_people,
    "people/points.csv": people.points,
    "people/{person}": people.show_person,
    "newcomers": newcomers.show,
    "waves": waves.show,
    "review": review.show,
    "questions": questions.show,
    "crowd": crowd.show,
    "forum": forum.requests,
    "forum/{request}": forum.one_request,
    "evaluation": evaluation.show,
    "evaluation/{table}.png": evaluation.plot,
    "updates": updates.show,
    "updates/{update}": updates.one_update,
    "updates/{update}/changes.csv": updates.download,
    "settings": settings.show,
    "settings/definition.toml": settings.definition,
}
ACTIONS = {
    "shoppers/dismiss": shoppers.dismiss,
    "items/{item}": items.decide,
    "words/add": words.add,
    "words/dismiss": words.dismiss,
    "people/{person}/ban": people.ban,
    "people/{person}/restore": people.lift_ban,
    "people/{person}/vouch": newcomers.vouch,
    "people/{person}/withdraw": newcomers.take_back,
    "review/texts/{text_id}": review.decide_text,
    "review/listing": review.decide_listing,
    "review/suggestions/{suggestion}": review.decide_suggestion,
    "review/checks/{item}": review.decide_check,
    "questions/{question}/attribute": questions.make_attribute,
    "questions/{question}/remove": questions.remove,
    "questions/{question}/answers/{answer}/remove": questions.remove_answer,
    "crowd/facts/{item}/remove": crowd.remove_fact,
    "crowd/reasons/{reason}/remove": crowd.remove_reason,
    "forum/{request}/decide": forum.decide,
    "forum/{request}/reply": forum.reply,
    "forum/{request}/remove": forum.remove,
    "forum/{request}/replies/{reply}/remove": forum.remove_reply,
    "evaluation/{table}/run": evaluation.run,
    "updates/address": updates.set_address,
    "updates/feed": updates.change_feed,
    "updates/{update}/decide": updates.decide,
    "settings/published": settings.publish,
    "settings/origins": settings.list_origins,
    "settings/delete": settings.delete,
}
LONG_ACTIONS = {"waves/{wave}/ban": waves.ban, "waves/{wave}/restore": waves.lift_ban}


def attach(service: Service) -> None:
    evaluations = EvaluationRunner(service.turns.manager.database.url)
    guard = AccessGuard(service, evaluations)
    sign_in_pages = SignInPages(service, guard)

    async def run_evaluations(_: web.Application) -> AsyncIterator[None]:
        async with evaluations.running():
            yield

    service.app.add_routes(
        [
            web.get(DASHBOARD_PATH, sign_in_pages.list_recommenders),
            web.get(f"{DASHBOARD_PATH}/", sign_in_pages.list_recommenders),
            web.get(f"{DASHBOARD_PATH}/sign-in", sign_in_pages.ask_for_code),
            web.post(f"{DASHBOARD_PATH}/sign-in", sign_in_pages.sign_in),
            web.get(f"{DASHBOARD_PATH}/sign-out", sign_in_pages.ask_to_sign_out),
            web.post(f"{DASHBOARD_PATH}/sign-out", sign_in_pages.sign_out),
            *(
                web.get(f"{DASHBOARD_PATH}/{{key}}/{at}", guard.page(show))
                for at, show in PAGES.items()
            ),
            *(
                web.post(f"{DASHBOARD_PATH}/{{key}}/{at}", guard.action(act))
                for at, act in ACTIONS.items()
            ),
            *(
                web.post(f"{DASHBOARD_PATH}/{{key}}/{at}", guard.long_action(plan))
                for at, plan in LONG_ACTIONS.items()
            ),
            *page.static_routes(Path(__file__).parent / "static", "/static/dashboard"),
            page.embed_route(service.turns.manager.database),
        ]
    )
    service.app.middlewares.append(errors_as_pages)
    service.app.cleanup_ctx.append(run_evaluations)
