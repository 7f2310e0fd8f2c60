from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.history_admin.admin import RecordedAdmin
from cards.models import Board
from cards.workshop.board_editor.merging import Version
from cards.workshop.board_editor.page import EditorPage, stranded_cards
from cards.workshop.selectors import town_of
from cards.workshop.services import save_board


@admin.register(Board)
class BoardAdmin(RecordedAdmin):
    list_display = ["name", "shortcuts", "is_default"]
    actions = None

    @admin.display(description=gettext_lazy("Raccourcis"))
    def shortcuts(self, board: Board) -> str:
        links = [
            (f"{reverse('admin:cards_board_add')}?copy={board.pk}", _("Copier ce plateau")),
            (reverse("workshop:board_pdf", args=[board.pk]), _("PDF")),
        ]
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Plateaux de Dé-mots")})

    def has_delete_permission(self, request: HttpRequest, obj: Board | None = None) -> bool:
        """The default board stays, so that a table can always start."""
        return super().has_delete_permission(request, obj) and not (obj and obj.is_default)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        deleted, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        others = Board.objects.exclude(pk__in=[board.pk for board in objs])
        kept = {key for board in others for key in town_of(board).street}
        warning = stranded_cards({key for board in objs for key in town_of(board).street} - kept)
        return [*deleted, warning] if warning else deleted, counts, forbidden, protected

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """A new board starts as a copy of `?copy=`, or of the default one."""
        board = self.get_object(request, object_id) if object_id else Board()
        if board is None:
            raise Http404
        may_save = self.has_change_permission(request, board) if object_id else self.has_add_permission(request)
        may_look = bool(object_id) and request.method != "POST" and self.has_view_permission(request, board)
        if not may_save and not may_look:
            raise PermissionDenied
        source = board if object_id else self.get_object(request, request.GET.get("copy", "")) or Board.objects.first()
        name = board.name or (_("%(name)s (copie)") % {"name": source.name[:70]} if source else "")
        page = EditorPage(town_of(source), name, request.POST if request.method == "POST" else QueryDict())
        saving = "_save" in request.POST or "_continue" in request.POST
        if saving and page.is_sound and object_id:
            page.join(Version(board.name, town_of(board)), request.POST)
        if saving and page.is_sound:
            return self._save(request, board, page)
        context = {
            **self.admin_site.each_context(request),
            **page.context(),
            "title": board.name or _("Nouveau plateau"),
            "opts": self.opts,
            "board": board,
            "may_save": may_save,
            "may_delete": bool(object_id) and self.has_delete_permission(request, board),
            "refused": saving,
        }
        return TemplateResponse(request, "workshop/board_editor/editor.html", context)

    def _save(self, request: HttpRequest, board: Board, page: EditorPage) -> HttpResponse:
        log = self.log_change if board.pk else self.log_addition
        save_board(board=board, name=page.name, town=page.draft.town, make_default=page.make_default)
        log(request, board, _("Plateau enregistré."))
        self.message_user(request, _("Le plateau « %(name)s » est enregistré.") % {"name": board}, messages.SUCCESS)
        if "_continue" in request.POST:
            return redirect("admin:cards_board_change", board.pk)
        return redirect("admin:cards_board_changelist")
