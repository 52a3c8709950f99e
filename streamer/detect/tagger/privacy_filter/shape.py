"""The fixed dimensions of openai/privacy-filter at its pinned revision."""

from streamer import pii

LAYERS = 8
WIDTH = 640
QUERY_HEADS = 14
KEY_HEADS = 2
HEAD_WIDTH = 64
EXPERTS = 128
EXPERTS_PER_TOKEN = 4
REACH = 128  # attention sees this many tokens each way
NORM_EPSILON = 1e-5

# Tag 0 is "outside"; then begin, inside, end and single for each of these in turn.
MODEL_TYPES = (pii.ACCOUNT, pii.ADDRESS, pii.DATE, pii.EMAIL, pii.PERSON, pii.PHONE, pii.URL, pii.SECRET)
