"""The real settings, on a data folder that goes away, and with a broker that nobody listens to."""

import os
from tempfile import TemporaryDirectory

_data = TemporaryDirectory(prefix="intent-studio-tests-")
os.environ["STUDIO_DATA"] = _data.name
os.environ["BROKER_URL"] = "memory://"
os.environ["STUDIO_S3_BUCKET"] = ""
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

from studio.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
