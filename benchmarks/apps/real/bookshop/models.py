from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True
        ordering = ("name",)

    def __str__(self) -> str:
        return str(self.name)


class Publisher(Named):
    website = models.URLField(blank=True)


class Genre(Named):
    slug = models.SlugField(unique=True)


class Author(Named):
    email = models.EmailField(blank=True)
    born = models.DateField(null=True, blank=True)
    biography = models.TextField(blank=True)


class Book(Named):
    publisher = models.ForeignKey(Publisher, models.PROTECT)
    authors = models.ManyToManyField(Author)
    genres = models.ManyToManyField(Genre, blank=True)
    binding = models.CharField(max_length=1, choices={"h": "Hardback", "p": "Paperback", "e": "E-book"}, default="p")
    price = models.DecimalField(max_digits=6, decimal_places=2)
    published = models.DateField()
    in_print = models.BooleanField(default=True)
    sample = models.FileField(blank=True)
    details = models.JSONField(null=True, blank=True)


class Review(models.Model):
    book = models.ForeignKey(Book, models.CASCADE)
    stars = models.PositiveSmallIntegerField(validators=[MinValueValidator(1), MaxValueValidator(5)])
    text = models.TextField(blank=True)


class Customer(Named):
    email = models.EmailField(unique=True)
    newsletter = models.BooleanField(null=True)


class Order(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    placed = models.DateTimeField()
    status = models.CharField(max_length=4, choices={"new": "New", "paid": "Paid", "sent": "Sent"}, default="new")


class OrderLine(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    book = models.ForeignKey(Book, models.PROTECT)
    quantity = models.PositiveIntegerField(default=1)
