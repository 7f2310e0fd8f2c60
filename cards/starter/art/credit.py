"""The credit that must accompany the pictures wherever they are shown, exported or printed."""

CREDIT: str = (
    "Silhouettes adaptées d’OpenMoji (recolorées et mises en scène). "
    "All emojis designed by OpenMoji – the open-source emoji and icon project. License: CC BY-SA 4.0. "
    "Ces cartes sont sous la même licence."
)
SOURCE_URL = "https://openmoji.org/"
LICENCE_URL = "https://creativecommons.org/licenses/by-sa/4.0/"
