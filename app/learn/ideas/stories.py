"""The stories that the short questions are told in. Each has its own whole sentences."""

from typing import NamedTuple

from app.i18n import N_


class Story(NamedTuple):
    id: str
    rates: str
    base_rate: str
    observed: str
    old_forecast: str
    rise: str
    ask_forecast: str
    ask_base_rate: str
    ask_rise: str


ILLNESS = Story(
    "illness",
    N_(
        "A test is positive for %(a)s of people who have an illness, and for %(b)s of people who "
        "do not."
    ),
    N_("In one town, %(t)s of people have the illness."),
    N_("In one town, the test is positive for %(r)s of people."),
    N_(
        "In a hospital, %(source)s of people have the illness. "
        "There, %(forecast)s of those who test positive have it."
    ),
    N_("In one town, the share of people who test positive rises from %(r)s to %(higher)s."),
    N_("Of the people in that town who test positive, what share have the illness?"),
    N_("What share of the people in that town have the illness?"),
    N_("By how much has the share of people with the illness risen?"),
)
SPAM = Story(
    "spam",
    N_("A filter blocks %(a)s of messages that are spam, and %(b)s of messages that are not."),
    N_("In one company, %(t)s of messages are spam."),
    N_("In one company, the filter blocks %(r)s of messages."),
    N_(
        "At a university, %(source)s of messages are spam. "
        "There, %(forecast)s of the blocked messages are spam."
    ),
    N_("In one company, the share of messages that are blocked rises from %(r)s to %(higher)s."),
    N_("Of the blocked messages in that company, what share are spam?"),
    N_("What share of the messages in that company are spam?"),
    N_("By how much has the share of spam risen?"),
)
BOTTLES = Story(
    "bottles",
    N_("A machine rejects %(a)s of bottles that are cracked, and %(b)s of bottles that are not."),
    N_("In one factory, %(t)s of bottles are cracked."),
    N_("In one factory, the machine rejects %(r)s of bottles."),
    N_(
        "In a warehouse, %(source)s of bottles are cracked. "
        "There, %(forecast)s of the rejected bottles are cracked."
    ),
    N_("In one factory, the share of bottles that are rejected rises from %(r)s to %(higher)s."),
    N_("Of the rejected bottles in that factory, what share are cracked?"),
    N_("What share of the bottles in that factory are cracked?"),
    N_("By how much has the share of cracked bottles risen?"),
)
BAGS = Story(
    "bags",
    N_("A dog barks at %(a)s of bags that hold food, and at %(b)s of bags that do not."),
    N_("At one airport, %(t)s of bags hold food."),
    N_("At one airport, the dog barks at %(r)s of bags."),
    N_(
        "At a bus station, %(source)s of bags hold food. "
        "There, %(forecast)s of the bags that the dog barks at hold food."
    ),
    N_("At one airport, the share of bags that the dog barks at rises from %(r)s to %(higher)s."),
    N_("Of the bags at that airport that the dog barks at, what share hold food?"),
    N_("What share of the bags at that airport hold food?"),
    N_("By how much has the share of bags with food risen?"),
)
TREES = Story(
    "trees",
    N_("A drone marks %(a)s of trees that are diseased, and %(b)s of trees that are not."),
    N_("In one forest, %(t)s of trees are diseased."),
    N_("In one forest, the drone marks %(r)s of trees."),
    N_(
        "In a park, %(source)s of trees are diseased. "
        "There, %(forecast)s of the marked trees are diseased."
    ),
    N_("In one forest, the share of trees that are marked rises from %(r)s to %(higher)s."),
    N_("Of the marked trees in that forest, what share are diseased?"),
    N_("What share of the trees in that forest are diseased?"),
    N_("By how much has the share of diseased trees risen?"),
)
