"""What moto cannot imitate: a bucket that may not be listed, and a connection that is cut."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import s3fs

from inspector.files import buckets
from inspector.model.errors import UnreadableError
from inspector.model.settings import Limits

DATA = bytes(range(256)) * 400
URL = "s3://shelf/a.pdf"


class OneObject(BaseHTTPRequestHandler):
    """Serves `URL` alone, and breaks off the first `server.cuts` answers half way."""

    def do_GET(self):
        if self.path != "/shelf/a.pdf":
            return self.refuse(403, "AccessDenied")
        if self.headers.get("If-Match", self.server.tag) != self.server.tag:
            return self.refuse(412, "PreconditionFailed")
        wanted = self.headers.get("Range") if self.server.knows_ranges else None
        start = int(wanted.removeprefix("bytes=").rstrip("-")) if wanted else 0
        self.send_response(206 if wanted else 200)
        self.send_header("Content-Length", str(len(DATA) - start))
        self.send_header("ETag", self.server.tag)
        if wanted:
            self.send_header("Content-Range", f"bytes {start}-{len(DATA) - 1}/{len(DATA)}")
        self.end_headers()
        if self.command == "GET":
            self.server.cuts -= 1
            self.server.tag = self.server.next_tag
            self.wfile.write(DATA[start : (start + len(DATA)) // 2 if self.server.cuts >= 0 else None])
        return None

    do_HEAD = do_GET

    def refuse(self, status, code):
        body = f"<Error><Code>{code}</Code><Message>{code}</Message></Error>".encode() * (self.command == "GET")
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), OneObject) as server:
        server.cuts, server.tag, server.next_tag, server.knows_ranges = 0, '"1"', '"1"', True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, value in {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.server_port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_PROXY": "127.0.0.1",
        }.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(buckets, "PAUSES_AFTER_A_CUT", (0, 0, 0))
        s3fs.S3FileSystem.clear_instance_cache()
        yield server
        s3fs.S3FileSystem.clear_instance_cache()
        server.shutdown()


def test_one_object_needs_no_permission_to_list(server):
    assert list(buckets.list_objects(URL)) == [(URL, f'{len(DATA)}:"1"')]


@pytest.mark.parametrize("url", ["s3://shelf", "s3://shelf/folder/", "s3://shelf/absent.pdf"])
def test_anything_else_does(server, url):
    with pytest.raises(UnreadableError, match="cannot be listed: AccessDenied"):
        list(buckets.list_objects(url))


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_cut_download_is_completed(server, knows_ranges):
    server.cuts, server.knows_ranges = 3, knows_ranges
    with buckets.download(URL, Limits()) as file:
        assert file.read() == DATA


@pytest.mark.parametrize(("cuts", "next_tag"), [(4, '"1"'), (1, '"2"')], ids=["always cut", "replaced meanwhile"])
def test_no_part_or_mixture_is_taken_for_the_object(server, cuts, next_tag):
    server.cuts, server.next_tag = cuts, next_tag
    with pytest.raises(UnreadableError, match="cannot be fetched"):
        buckets.download(URL, Limits())


def test_a_folder_is_not_fetched_as_an_empty_file(server):
    with pytest.raises(UnreadableError, match="it is a folder"):
        buckets.download("s3://shelf/folder/", Limits())
