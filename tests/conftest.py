import gc
import os
import shutil
import uuid
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.aws import OFFLINE, ministack

# Set before anything imports boto3: no test may find real credentials or ask for them.
for name in [name for name in os.environ if name.startswith(("AWS_", "BUNCO_")) and name != "BUNCO_SOAK"]:
    del os.environ[name]
os.environ.update(OFFLINE)
# Or each of the servers that the tests start would compile the whole service again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from moto import mock_aws  # noqa: E402

from chalicelib.local.backends import open_folder, open_table  # noqa: E402
from tests.support.service import Service  # noqa: E402

# A new boto3 session would load the models of its services again, for every test.
SAME_SESSION = {"core": {"reset_boto3_session": False}}

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--ministack", metavar="COMMAND", help="Also run on ministack, started with this command."
    )
    parser.addoption(
        "--everything",
        action="store_true",
        help="Also run the long tests and build the packages. Fail, not skip, without Chromium or LibreOffice.",
    )


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the browser's tests often wait."""
    return (os.cpu_count() or 1) + 1


def pytest_runtest_setup(item):
    is_wanted = item.config.getoption("everything") or item.config.getoption("ministack")
    if item.get_closest_marker("long") and not (is_wanted or os.environ.get("BUNCO_SOAK")):
        pytest.skip("a long search or walk: make test ARGS=--everything")


def pytest_collection_finish():
    """The modules and tests stay to the end, so the collector need not look through them again."""
    gc.freeze()


def pytest_generate_tests(metafunc):
    more = ["ministack"] if metafunc.config.getoption("ministack") else []
    if "backend" in metafunc.fixturenames:
        metafunc.parametrize("backend", ["sqlite", "moto", *more], indirect=True)
    if "atomic_backend" in metafunc.fixturenames:
        metafunc.parametrize("atomic_backend", ["sqlite", *more], indirect=True)


@pytest.fixture(scope="session")
def ministack_url(request):
    with ministack(request.config.getoption("ministack")) as url:
        yield url


@pytest.fixture
def backend(request, tmp_path, monkeypatch):
    """Each store in turn, with the feed that its stream handler reads."""
    with ExitStack() as stack:
        if request.param == "sqlite":
            opened = open_folder(tmp_path / "data", create=True)
            stack.callback(opened.store.close)
        else:
            if request.param == "moto":
                stack.enter_context(mock_aws(config=SAME_SESSION))
            else:
                monkeypatch.setenv("AWS_ENDPOINT_URL", request.getfixturevalue("ministack_url"))
            opened = open_table(f"bunco-{uuid.uuid4().hex}", create=True)
        yield opened


# moto has no locks, so tests with threads leave it out.
atomic_backend = pytest.fixture(backend.__wrapped__, name="atomic_backend")


@pytest.fixture
def service(backend):
    return Service(backend)


@pytest.fixture
def club(service):
    return service.new_club()


@pytest.fixture
def laptop(tmp_path):
    """The service on SQLite alone, for what does not depend on the store."""
    opened = open_folder(tmp_path / "laptop", create=True)
    yield Service(opened)
    opened.store.close()


@pytest.fixture
def on_moto():
    with mock_aws(config=SAME_SESSION):
        yield Service(open_table("bunco", create=True))


@pytest.fixture(scope="session")
def program(request):
    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        stop = pytest.fail if request.config.getoption("everything") else pytest.skip
        return stop(f"{names[0]} is not installed, so the tests that need it did not run")

    return find


@pytest.fixture(scope="session")
def everything(request):
    if not request.config.getoption("everything"):
        pytest.skip("building and installing packages downloads them: make test ARGS=--everything")
