import os
from tempfile import TemporaryDirectory


def pytest_configure(config):
    """nbval's kernels get no fixtures, and would find the checkout's own progress."""
    home = TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    os.environ["OHHELL_HOME"] = home.name
