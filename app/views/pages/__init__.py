"""The routes of the pages that students and visitors open, and of the API."""

from app.views.pages import (
    api,
    board,
    classroom,
    cookie,
    examples,
    guide,
    health,
    join,
    labs,
    lesson,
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
        voting,
        cookie,
        api,
        health,
    )
]
