"""The admin site, its URLs, and a log-in that cannot be lost."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.urls import path

from benchmarks.apps.real.bookshop import models


def logged_in(respond: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def middleware(request: Any) -> Any:
        request.user = User.objects.get(username="tester")
        return respond(request)

    return middleware


class OtherUsers(UserAdmin):
    def get_queryset(self, request: Any) -> Any:
        return super().get_queryset(request).exclude(pk=request.user.pk)


class Reviews(admin.StackedInline):
    model = models.Review
    extra = 0


class Lines(admin.TabularInline):
    model = models.OrderLine
    autocomplete_fields = ("book",)
    extra = 1


@admin.action(description="Mark selected orders as sent")
def mark_sent(_admin: Any, _request: Any, orders: Any) -> None:
    orders.update(status="sent")


site = admin.site
site.site_url = None
site.unregister(User)
site.register(User, OtherUsers)
site.register(models.Publisher, list_display=("name", "website"), search_fields=("name",))
site.register(models.Genre, prepopulated_fields={"slug": ("name",)})
site.register(models.Author, list_display=("name", "email", "born"), search_fields=("name", "email"))
site.register(models.Customer, list_display=("name", "email", "newsletter"), list_filter=("newsletter",))
site.register(
    models.Book,
    list_display=("name", "publisher", "price", "published", "in_print"),
    list_editable=("price", "in_print"),
    list_filter=("in_print", "binding", "publisher", "published"),
    list_per_page=20,
    search_fields=("name", "authors__name"),
    date_hierarchy="published",
    filter_horizontal=("genres",),
    radio_fields={"binding": admin.HORIZONTAL},
    fieldsets=(
        (None, {"fields": ("name", "publisher", "authors", "genres", ("binding", "price"), "published", "in_print")}),
        ("More", {"fields": ("sample", "details"), "classes": ("collapse",)}),
    ),
    inlines=(Reviews,),
    save_as=True,
)
site.register(
    models.Order,
    list_display=("id", "customer", "placed", "status"),
    list_filter=("status", "placed"),
    list_per_page=20,
    raw_id_fields=("customer",),
    inlines=(Lines,),
    actions=(mark_sent,),
)
urlpatterns = [path("", site.urls)]
