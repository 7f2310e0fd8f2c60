from typing import Any

from django.conf import settings
from django.template import Template
from django.template.loaders import base, cached

from config.templating.tags import compile_nodes


class _Compiling(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        # Only Django's own rendering can name the line of an error, mark a missing variable or group digits.
        if not (self.engine.debug or self.engine.string_if_invalid or settings.USE_THOUSAND_SEPARATOR):
            compile_nodes(template.nodelist)
        return template


class Loader(cached.Loader, _Compiling):
    """Compiles each template once, as it enters the cache."""
