"""The secret part of a link. It comes from the site's key, so the database holds none.

Changing the arguments of a `Secret` ends every link of its kind that was handed out.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.core.signing import BadSignature, Signer, TimestampSigner
from django.utils.crypto import salted_hmac


@dataclass(frozen=True)
class Secret:
    purpose: str
    lifetime: timedelta | None = None  # of a token
    separator: str = "."

    def token(self, value: str) -> str:
        """For a link that carries its subject, which anyone may read and nobody may change."""
        signer = TimestampSigner if self.lifetime else Signer
        return signer(salt=self.purpose, sep=self.separator).sign(value)

    def read(self, token: str) -> str | None:
        """None for a token that is forged, cut short or too old."""
        try:
            if self.lifetime:
                return TimestampSigner(salt=self.purpose, sep=self.separator).unsign(token, max_age=self.lifetime)
            return Signer(salt=self.purpose, sep=self.separator).unsign(token)
        except BadSignature:
            return None

    def key(self, subject: str, length: int, *, base64: bool = False) -> str:
        """For a short link whose path names its subject. Compare with `constant_time_compare`."""
        if base64:
            return Signer(salt=self.purpose).signature(subject)[:length]
        return salted_hmac(self.purpose, subject, algorithm="sha256").hexdigest()[:length]
