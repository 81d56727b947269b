"""Seeded text for the apps' records."""

from random import Random

PEOPLE = ("alice", "bob", "carol", "dave", "tester")
TOPICS = ("Export", "Search", "Calendar", "Billing", "Import", "Printing", "Backup", "Sharing", "Themes", "Sync")
_WORDS = (
    "the report shows an empty page when a user opens large files after saving draft settings with slow network "
    "and needs better help text before release"
)


def sentence(random: Random, words: int = 8) -> str:
    return " ".join(random.choices(_WORDS.split(), k=words)).capitalize()
