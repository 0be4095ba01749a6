"""The routes of what a visitor works on, and what their templates may use."""

from flask import Flask

from app.display.text import width
from app.learn.board import routes as board
from app.learn.board.pictures import tickets
from app.learn.diagnosis import routes as diagnosis
from app.learn.embed import routes as embed
from app.learn.examples import routes as examples
from app.learn.guide import routes as guide
from app.learn.labs import routes as labs
from app.learn.lesson import routes as lesson
from app.learn.path import routes as path
from app.learn.practice import routes as practice
from app.learn.start import routes as start


def install(app: Flask) -> None:
    for routes in (board, path, start, guide, examples, lesson, practice, diagnosis, labs, embed):
        app.register_blueprint(routes.blueprint)
    app.register_blueprint(board.api)
    app.jinja_env.filters.update(
        in_markers=tickets.in_markers,
        in_tickets=tickets.in_tickets,
        svg_length=tickets.length,
        text_anchor=tickets.text_anchor,
        text_width=width,
    )
