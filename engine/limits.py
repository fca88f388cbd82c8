"""Input past one of these is refused with a message that names the limit."""

MB = 1024 * 1024

CORPUS_BYTES = 200 * MB
ARCHIVE_UNPACKED_BYTES = 500 * MB
SOURCE_BYTES = 50 * MB
SOURCE_PAGES = 2_000
INTENTS = 5_000
UTTERANCES = 1_000_000
REPLIES = 2_000_000  # before equal wordings merge
LINES = 5_000_000  # of a corpus file that is not JSON
UTTERANCE_CHARACTERS = 2_000
MESSAGE_CHARACTERS = UTTERANCE_CHARACTERS
REPLY_CHARACTERS = 10_000
NAME_CHARACTERS = 200
NESTING = 100
ARCHIVE_ENTRIES = 20_000  # a Dialogflow agent has two or more files for each intent
YAML_ALIASED_CHARACTERS = 1_000_000
TEMPLATE_STEPS = 20_000_000  # the words and references written out for a whole grammar
TABLE_CELLS = 10_000_000  # of a workbook, counting the empty ones between its corners
