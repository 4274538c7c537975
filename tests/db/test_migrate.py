import pytest

from db.errors import NewerFileError, StorageError
from db.folder import guild_path
from db.migrate import MIGRATIONS, _scripts_in, copies_of
from tests.db.writing import get, put, started
from tests.harness import stored

DOUBLING = "UPDATE documents SET body = body * 2; CREATE TABLE later (x);"


@pytest.fixture
async def path(tmp_path):
    async with started(tmp_path) as store:
        await put(store, 1, "21")
    return guild_path(tmp_path, 1)


async def test_a_migration_runs_once_after_a_copy(tmp_path, path):
    for _ in range(2):
        async with started(tmp_path, migrations=[*MIGRATIONS, DOUBLING]) as store:
            assert await get(store, 1) == "42"
    (copy,) = copies_of(path)
    assert stored.documents(copy) == {"note/1": 21}


async def test_a_failed_migration_leaves_the_old_file_whole(tmp_path, path):
    before = path.read_bytes()
    scripts = [*MIGRATIONS, DOUBLING, "DROP TABLE journal; SELECT * FROM nowhere;"]
    async with started(tmp_path, migrations=scripts) as store:
        with pytest.raises(StorageError, match="nowhere"):
            await get(store, 1)
    assert path.read_bytes() == before
    async with started(tmp_path) as store:
        assert await get(store, 1) == "21"


async def test_a_newer_file_is_refused_untouched(tmp_path, path):
    async with started(tmp_path, migrations=[*MIGRATIONS, DOUBLING]) as store:
        await get(store, 1)
    before = path.read_bytes()
    async with started(tmp_path) as store:
        with pytest.raises(NewerFileError):
            await put(store, 1, "0")
    assert path.read_bytes() == before


def test_only_numbered_sql_files_are_migrations(tmp_path):
    for name in ("002_b.sql", "001_a.sql", "001_a.sql~", "._001_a.sql", "notes.sql"):
        (tmp_path / name).write_text(name)
    (tmp_path / ".DS_Store").write_bytes(b"\xff\0")
    assert _scripts_in(tmp_path) == ["001_a.sql", "002_b.sql"]
