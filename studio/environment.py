import os
from typing import Any

import environ


class Environment(environ.Env):  # type: ignore[misc]
    # A blank line such as `STUDIO_CACHE_MB=` in .env means the default.
    ENVIRON = {name: value for name, value in os.environ.items() if value}

    def get_value(self, var: str, *arguments: Any, **options: Any) -> Any:
        try:
            return super().get_value(var, *arguments, **options)
        except ValueError:
            raise SystemExit(
                f"{var} is “{self.ENVIRON[var]}”. Set it to a plain number, with no unit."
            ) from None
