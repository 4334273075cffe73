"""`{{ message|say }}`, built in to every template."""

from django import template

from web.words import say

register = template.Library()
register.filter(say)
