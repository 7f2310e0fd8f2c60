from django.db import models


class Tally(models.Model):
    """How often something happened lately, for the rate limits. The key is a keyed hash: no address is stored."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    expires_at = models.FloatField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that made something, and how it was answered. See `config.guards.resending`."""

    KEPT_SECONDS = 30 * 24 * 3600

    key = models.CharField(max_length=64, primary_key=True)
    content = models.CharField(max_length=64)
    answer = models.TextField()
    at = models.FloatField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
