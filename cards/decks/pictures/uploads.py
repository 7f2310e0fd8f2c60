from cards.decks.pictures.drawings import check_drawing, is_drawing
from cards.decks.pictures.photos import clean_photo


def safe_picture(content: bytes) -> tuple[bytes, str]:
    """The bytes to store for a card, and their extension. The content decides, never the file's name."""
    if is_drawing(content):
        check_drawing(content)
        return content, "svg"
    photo = clean_photo(content)
    return photo.content, photo.extension
