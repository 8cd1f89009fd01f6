"""Talking to monsters, and to captives."""

from bot.play.talk.captives import (
    CAPTIVES,
    CaptivesSpoke,
    QuestionCaptives,
    ReleaseCaptives,
    captives_in_words,
)
from bot.play.talk.moves import LeaveThem, OfferGift, PayToll, Talk, is_for_a_meeting
from bot.play.talk.parley import Parting, Spoken
from bot.play.talk.regard import Regard, facing_now, regard_of, those_left
