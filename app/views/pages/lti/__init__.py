"""Launches from a learning platform."""

from app.views.pages.lti import arrival, handshake

blueprint = handshake.blueprint
blueprint.register_blueprint(arrival.blueprint)
