"""The routes of the pages that students and visitors open, and of the API."""

from app.views.pages import (
    api,
    board,
    classroom,
    cookie,
    estimate,
    examples,
    guide,
    health,
    homework,
    join,
    labs,
    lesson,
    lti,
    practice,
    sign_out,
    voting,
)

BLUEPRINTS = [
    page.blueprint
    for page in (
        board,
        guide,
        examples,
        lesson,
        practice,
        labs,
        estimate,
        join,
        classroom,
        homework,
        voting,
        lti,
        sign_out,
        cookie,
        api,
        health,
    )
]
