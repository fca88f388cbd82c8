from studio.settings import *  # noqa: F403

ROOT_URLCONF = "bench.baseline.urls"
