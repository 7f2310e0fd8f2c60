import io

import pillow_heif
from PIL import ExifTags, Image

pillow_heif.register_heif_opener()


def phone_photo(format="JPEG", size=(300, 200), colour="red"):
    """Stored on its side with a place and a camera: once upright, its coloured half is on top."""
    image = Image.new("RGB", size, "blue")
    image.paste(colour, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "SecretCamera"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (48.0, 51.0, 24.0)
    return saved(image, format, exif=exif.tobytes())


def saved(image, format, **options):
    output = io.BytesIO()
    image.save(output, format, **options)
    return output.getvalue()
