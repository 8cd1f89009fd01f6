"""A campaign as a whole: its seat, settings, parties, log and data."""

from bot.play.campaign.erasure import ForgetChannel, ForgetEverywhere
from bot.play.campaign.seat import ChangeSetting, ShowSettings
from bot.play.campaign.transfer import ImportCampaign
