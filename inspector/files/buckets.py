"""S3 and MinIO. Credentials and the endpoint come from the usual AWS settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from inspector.model.errors import InspectorError, UnreadableError, missing_extra
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits

BYTES_IN_A_REQUEST = 16 * MEGABYTE


class Listed(NamedTuple):
    url: str
    version: str  # differs once the object has been replaced


def list_objects(url: str) -> Iterator[Listed]:
    """The object at `url`, or those below it, as the listing arrives. fsspec's own listings wait for all."""
    bucket, _, prefix = url.removeprefix("s3://").partition("/")
    folder = prefix if prefix.endswith("/") or not prefix else f"{prefix}/"
    arguments = {"Bucket": bucket, "Prefix": prefix}
    while True:
        with _reaching(Message.of("cannot-list", "cannot be listed")) as s3:
            page = s3.call_s3("list_objects_v2", **arguments)
        for found in page.get("Contents", []):
            if found["Key"] == prefix or found["Key"].startswith(folder):
                yield Listed(f"s3://{bucket}/{found['Key']}", f"{found['Size']}:{found.get('ETag', '')}")
        if not page.get("IsTruncated"):
            return
        arguments["ContinuationToken"] = page["NextContinuationToken"]


def download(url: str, limits: Limits) -> IO[bytes]:
    """Into a file with no name, so that no key can choose where it lands."""
    import tempfile

    file = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
    with _reaching(Message.of("cannot-fetch", "cannot be fetched")) as s3:
        from fsspec.asyn import sync

        sync(s3.loop, _copy, s3, url, file, limits)
    file.seek(0)
    return file


async def _copy(s3: Any, url: str, file: IO[bytes], limits: Limits) -> None:
    """One request. fsspec's path functions would read brackets as a pattern, and `?versionId=` as a version."""
    bucket, _, key = url.removeprefix("s3://").partition("/")
    response = await s3._call_s3("get_object", Bucket=bucket, Key=key)
    try:
        limits.check_file_size(response["ContentLength"])
        while data := await response["Body"].read(BYTES_IN_A_REQUEST):
            file.write(data)
    finally:
        response["Body"].close()


@contextmanager
def _reaching(failure: Message) -> Iterator[Any]:
    try:
        import s3fs
    except ImportError:
        raise missing_extra("reading a bucket") from None
    try:
        yield s3fs.S3FileSystem(use_listings_cache=False)
    except InspectorError:
        raise
    except Exception as problem:  # botocore, aiohttp and s3fs each have a family of errors
        raise UnreadableError(
            Message.of(
                "bucket-failed", "{failure}: {cause}", failure=failure, cause=str(problem) or type(problem).__name__
            )
        ) from None
