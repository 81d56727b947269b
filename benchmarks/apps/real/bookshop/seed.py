"""Creates the bookshop's database in the folder given. A process of its own, as Django is configured only once."""

import sys
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.apps.real.content import PEOPLE, TOPICS, sentence
from benchmarks.apps.real.django import set_up


def seed(folder: Path) -> None:
    set_up(folder)
    from django.contrib.auth.models import Group, User
    from django.core.management import call_command

    from benchmarks.apps.real.bookshop import models

    call_command("migrate", run_syncdb=True, verbosity=0)
    random = Random(0)
    Group.objects.create(name="Editors")
    for name in PEOPLE:
        User.objects.create_user(name, f"{name}@example.com", is_staff=True, is_superuser=name == "tester")
    publishers = [models.Publisher.objects.create(name=f"{topic} Press") for topic in TOPICS[:4]]
    genres = [models.Genre.objects.create(name=topic, slug=topic.lower()) for topic in TOPICS]
    authors = [models.Author.objects.create(name=f"Author {n}", born=date(1950 + n, 5, 1)) for n in range(15)]
    customers = [models.Customer.objects.create(name=name, email=f"{name}@example.org") for name in PEOPLE]
    for number in range(60):
        book = models.Book.objects.create(
            name=sentence(random, 3),
            publisher=random.choice(publishers),
            price=random.randint(5, 60),
            published=date(2018, 1, 1) + timedelta(days=random.randrange(2500)),
            in_print=random.random() < 0.8,
        )
        book.authors.set(random.sample(authors, 2))
        book.genres.set(random.sample(genres, 2))
        book.review_set.create(stars=random.randint(1, 5), text=sentence(random))
        if number % 2:
            placed = datetime(2025, 1, 1, 9, tzinfo=UTC) + timedelta(days=number)
            order = models.Order.objects.create(customer=random.choice(customers), placed=placed)
            order.orderline_set.create(book=book, quantity=random.randint(1, 3))


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
