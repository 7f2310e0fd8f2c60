from cards.boards.town import Town
from cards.history.recording import recording
from cards.models import Board


def save_board(*, board: Board, name: str, town: Town, make_default: bool) -> None:
    """The default board stays so until another takes its place. Games under way keep their own copy."""
    board.name, board.layout = name, town.as_json()
    board.is_default = board.is_default or make_default
    with recording(board, Board.objects.filter(is_default=True)):
        board.save()
        if board.is_default:
            Board.objects.exclude(pk=board.pk).update(is_default=False)
