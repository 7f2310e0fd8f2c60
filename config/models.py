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
