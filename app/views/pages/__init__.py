"""The routes of the pages that students and visitors open, and of the API."""

from app.views.pages import (
    api,
    board,
    classroom,
    cookie,
    examples,
    guide,
    health,
    homework,
    join,
    labs,
    lesson,
    lti,
    practice,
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
        join,
        classroom,
        homework,
        voting,
        lti,
        cookie,
        api,
        health,
    )
]
