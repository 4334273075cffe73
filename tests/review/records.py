"""A record with a known blunder, and reviews in English."""

from hearts.lineups import written_lineups
from review.judging import judge_hand, review_record
from review.summing import in_words
from words.saying import in_english

# Last to play to the second trick, South can duck the queen with the 4♠.
PLANTED = """
Hand: hold
N: 2C 3C 4C 2D 3D 4D 2H 3H 4H 5H 7S 8S 9S
E: 5C 6C 7C 5D 6D 7D 8D 6H 7H 8H 9H TH QS
S: 8C 9C TC 9D TD JD JH QH 2S 3S 4S KS AS
W: JC QC KC AC QD KD AD KH AH 5S 6S TS JS
1. 2C 7C TC AC
2. 5S 9S QS KS
"""


def reviewed(record):
    return review_record(record, in_english)


def reviewed_hand(played):
    (lineups,) = written_lineups([played.hand], (), ())
    return in_words(judge_hand(played), lineups, in_english)
