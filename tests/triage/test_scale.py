"""A real Dask cluster and an S3 server, on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import boto3
import psutil
import pytest
from distributed import Client
from moto.core import DEFAULT_ACCOUNT_ID
from moto.s3.models import s3_backends
from moto.server import ThreadedMotoServer

import inspector
from inspector.model.errors import UsageError
from tests.making import book, save, wait_until

VARYING = ("processed_at", "worker_id")
# A rule pack that kills the process which reads one file, as a fault in a PDF library would.
CRASHING_PACK = """
import os, signal
from inspector import Severity, rule

@rule("crash", Severity.INFO)
def crash(facts):
    if facts.name.text == "crash.pdf":
        os.kill(os.getpid(), signal.SIGSEGV)
    return []
"""


def results(folder):
    rows = map(json.loads, (folder / "results.jsonl").read_text("utf-8").splitlines())
    return [{key: value for key, value in row.items() if key not in VARYING} for row in rows]


def end(process):
    with suppress(psutil.Error):
        for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
            with suppress(psutil.Error):
                each.kill()
    process.wait()


@pytest.fixture(scope="module")
def bucket():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = "http://{}:{}".format(*server.get_host_and_port())
    keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
    boto3.client("s3", endpoint_url=endpoint, region_name="us-east-1", **keys).create_bucket(Bucket="shelf")
    backend = s3_backends[DEFAULT_ACCOUNT_ID]["aws"]
    variables = {name.upper(): value for name, value in keys.items()}
    variables |= {"AWS_ENDPOINT_URL": endpoint, "AWS_EC2_METADATA_DISABLED": "true", "NO_PROXY": "127.0.0.1"}
    yield variables, lambda key, data: backend.put_object("shelf", key, data)
    server.stop()


@pytest.fixture(scope="module")
def environment(bucket, tmp_path_factory):
    pack = tmp_path_factory.mktemp("pack")
    (pack / "crashing.py").write_text(CRASHING_PACK)
    (info := pack / "crashing-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: crashing\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[inspector.rules]\ncrashing = crashing\n")
    search_path = os.pathsep.join(filter(None, [str(pack), os.environ.get("PYTHONPATH")]))
    return os.environ | bucket[0] | {"PYTHONPATH": search_path, "PYTHONFAULTHANDLER": ""}


@pytest.fixture(scope="module")
def cluster(environment):
    with running_cluster(environment, 2) as started:
        yield started[:2]


@contextmanager
def running_cluster(environment, workers):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port), *local],
        ["worker", address, "--nworkers", str(workers), "--nthreads", "1", *local],
    ]
    with ExitStack() as stack:
        for command in commands:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *command], env=environment, stderr=subprocess.DEVNULL
            )
            stack.callback(end, process)
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(workers, timeout=120)
        yield address, client, process


def test_a_cluster_equals_a_local_run_despite_a_killed_worker_and_a_crash(cluster, environment, tmp_path, cli):
    address, client = cluster
    for number in range(120):
        save(book(1 + number % 3, title=f"Book {number}"), tmp_path / "shelf" / f"{number:03}.pdf")
    save(book(), tmp_path / "shelf" / "crash.pdf")
    assert cli("triage", "shelf", "--out", "local", env=environment).returncode == 1
    victim = next(iter(client.run(os.getpid).values()))
    command = [sys.executable, "-m", "inspector", "triage", "shelf", "--out", "far", "--scheduler", address]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.DEVNULL) as run:
        wait_until(lambda: sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 10)
        psutil.Process(victim).kill()
    assert run.returncode == 1
    assert results(tmp_path / "far") == results(tmp_path / "local")
    assert [row["verdict"] for row in results(tmp_path / "far")] == ["SKIP"] * 120 + ["FAILED"]


def test_a_cluster_archives_a_list_from_a_bucket(cluster, bucket, environment, tmp_path, cli):
    data = book(2).tobytes()
    bucket[1]("few/【R9】Tides.pdf", data)
    on_cluster = ["--scheduler", cluster[0]]
    assert cli("triage", "s3://shelf/few", "--out", "out", *on_cluster, env=environment).returncode == 0
    assert cli("archive", "--list", "out/lists/SKIP.txt", *on_cluster, env=environment).returncode == 0
    assert (tmp_path / "book_library" / "R9" / "raw" / "R9_Tides.pdf").read_bytes() == data


def test_a_large_bucket_with_odd_keys_is_read_whole_and_safely(bucket, environment, tmp_path, cli):
    odd = ["a[1].pdf", "a1.pdf", "../../up.pdf", "x/../y.pdf", "q?versionId=1.pdf", "50% +星*.pdf", "/lead.pdf"]
    for pages, key in enumerate(odd, 1):
        bucket[1](f"many/{key}", book(pages).tobytes())
    for number in range(1010):
        bucket[1](f"many/bulk/{number}.pdf", b"")
    bucket[1]("many-more/other.pdf", b"")
    cli("triage", "s3://shelf/many", "--out", "deep/out", "--sidecars", env=environment)
    pages = {row["path"].removeprefix("s3://shelf/many/"): row["pages"] for row in results(tmp_path / "deep" / "out")}
    assert len(pages) == 1010 + len(odd)
    assert [pages[key] for key in odd] == list(range(1, len(odd) + 1))
    assert [path.name for path in [*tmp_path.iterdir(), *(tmp_path / "deep").iterdir()]] == ["deep", "out"]
    assert cli("triage", "s3://shelf/many", "--out", "deep/out", env=environment).stderr.startswith("0 checked")


@pytest.mark.parametrize(("marker", "source"), [("slash/", "slash/"), ("slash/", "slash"), ("bare", "bare")])
def test_a_folder_marker_is_no_document(bucket, environment, tmp_path, cli, marker, source):
    folder = marker.rstrip("/")
    for key, data in {marker: b"", f"{folder}/sub.pdf/": b"", f"{folder}/a.pdf": book().tobytes()}.items():
        bucket[1](key, data)
    assert cli("triage", f"s3://shelf/{source}", "--out", "out", env=environment).returncode == 0
    assert [(row["path"], row["verdict"]) for row in results(tmp_path / "out")] == [
        (f"s3://shelf/{folder}/a.pdf", "SKIP")
    ]


def test_a_triage_says_so_and_ends_when_the_last_worker_has_gone(environment, tmp_path, monkeypatch, caplog):
    for number in range(12):
        save(book(number + 1), tmp_path / "shelf" / f"{number}.pdf")
    with running_cluster(environment, 1) as (address, _, worker):
        monkeypatch.setattr("inspector.workers.cluster.SECONDS_TO_WAIT_FOR_A_WORKER", 1)
        monkeypatch.setattr("inspector.workers.cluster.SECONDS_BETWEEN_THREAD_COUNTS", 0.1)
        with pytest.raises(UsageError, match="no workers left"):
            inspector.triage(tmp_path / "shelf", tmp_path / "out", scheduler=address, on_file=lambda: end(worker))
    assert "has lost its last worker" in caplog.text
    tally = inspector.triage(tmp_path / "shelf", tmp_path / "out").tally
    assert tally.unchanged and tally.checked and tally.unchanged + tally.checked == 12


def test_a_bucket_that_cannot_be_listed_is_named(environment, cli):
    run = cli("triage", "s3://absent/x", "--out", "out", env=environment)
    assert (run.returncode, "cannot be listed" in run.stderr) == (1, True)


def test_a_mistyped_scheduler_ends_the_command(tmp_path):
    arguments = ["triage", save(book(), tmp_path / "a.pdf"), "--out", tmp_path / "out"]
    command = [sys.executable, "-m", "inspector", *arguments, "--scheduler", "tcp://127.0.0.1:port"]
    run = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert (run.returncode, "cannot reach the scheduler" in run.stderr) == (2, True)
