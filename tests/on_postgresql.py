"""`python -m tests.on_postgresql ARGUMENTS` is pytest, on a PostgreSQL that goes away afterwards."""

import os
import subprocess
import sys

from tests.servers import PostgreSQL

if __name__ == "__main__":
    with PostgreSQL() as server:
        environment = os.environ | {"DATABASE_URL": server.new_database()}
        status = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
    sys.exit(status)
