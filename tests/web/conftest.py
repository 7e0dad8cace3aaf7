from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest

from advisor.web.server import listening
from tests.web.tab import Tab


@contextmanager
def serving(folder, port=0, **options):
    """A real server in this process, on a port of its own."""
    with listening(folder, port, **options) as server:
        thread = Thread(target=server.uvicorn.run, args=[[server.listener]])
        thread.start()
        try:
            yield server
        finally:
            server.uvicorn.should_exit = server.uvicorn.force_exit = True
            thread.join()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def serve(folder):
    with ExitStack() as servers:
        yield lambda **options: servers.enter_context(serving(folder, **options))


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def tab(server):
    return Tab(server.address)


@pytest.fixture
def seated(tab, folder):
    """Opens a followed game at castle B from a position's keys. Its files are `friday.*`."""
    from advisor.kalahen.table.game_files import GameFiles

    def start(keys="", rings='["red", "yellow", "green"]'):
        (folder / "friday.jsonl").unlink(missing_ok=True)
        (folder / "friday.toml").write_text(f'castle = "B"\nrings = {rings}\n{keys}\n', "utf-8")
        GameFiles(folder / "friday.toml", {}).open()
        return tab.go("/follow/friday")

    return start
