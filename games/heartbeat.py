from django.db import models


class Heartbeat(models.Model):
    """The one row in which servers note that the site is up. Its silences are the outages."""

    at = models.FloatField()
    interval = models.FloatField()  # the seconds within which the next beat is promised
    # These two tell a machine whose clock is out of step from a jump of everyone's.
    machine = models.CharField(max_length=255)
    database_time = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.machine} at {self.at}"
