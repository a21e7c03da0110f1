"""S3 and MinIO. Credentials and the endpoint come from the usual AWS settings."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, NamedTuple

from inspector.model.errors import InspectorError, UnreadableError, missing_extra
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits

BYTES_IN_A_REQUEST = 16 * MEGABYTE
PAUSES_AFTER_A_CUT = (0.1, 0.5, 2.0)
IS_A_FOLDER = Message.of("is-a-folder", "cannot be read: it is a folder, not a file")


class Listed(NamedTuple):
    url: str
    version: str  # differs once the object has been replaced


def list_objects(url: str) -> Iterator[Listed]:
    """The object at `url`, or those below it, as the listing arrives. fsspec's own listings wait for all."""
    bucket, prefix = _bucket_and_key(url)
    folder = prefix if prefix.endswith("/") or not prefix else f"{prefix}/"
    marker = None
    for found in _objects(bucket, prefix):
        key = found["Key"]
        listed = Listed(f"s3://{bucket}/{key}", f"{found['Size']}:{found.get('ETag', '')}")
        if key.startswith(folder):
            marker = None
            if not key.endswith("/"):
                yield listed
        elif key == prefix and found["Size"]:
            yield listed
        elif key == prefix:
            marker = listed  # some tools mark a folder with an empty object of its name, and no slash
    if marker:
        yield marker


def download(url: str, limits: Limits) -> IO[bytes]:
    """Into a file with no name, so that no key can choose where it lands."""
    import tempfile

    if url.endswith("/"):
        raise UnreadableError(IS_A_FOLDER)
    with ExitStack() as on_failure, _reaching(Message.of("cannot-fetch", "cannot be fetched")) as s3:
        from fsspec.asyn import sync

        file = on_failure.enter_context(tempfile.TemporaryFile())
        sync(s3.loop, _copy, s3, url, file, limits)
        file.seek(0)
        on_failure.pop_all()
    return file


def _bucket_and_key(url: str) -> tuple[str, str]:
    bucket, _, key = url.removeprefix("s3://").partition("/")
    return bucket, key


def _objects(bucket: str, prefix: str) -> Iterator[dict[str, Any]]:
    arguments = {"Bucket": bucket, "Prefix": prefix}
    while True:
        with _reaching(Message.of("cannot-list", "cannot be listed")) as s3:
            try:
                page = s3.call_s3("list_objects_v2", **arguments)
            except PermissionError:  # a user may be allowed to read an object, and not to list it
                if "ContinuationToken" in arguments or not (found := _one_object(s3, bucket, prefix)):
                    raise
                page = {"Contents": [found]}
        yield from page.get("Contents", [])
        if not page.get("IsTruncated"):
            return
        arguments["ContinuationToken"] = page["NextContinuationToken"]


def _one_object(s3: Any, bucket: str, key: str) -> dict[str, Any] | None:
    """None for an empty one too, which may mark a folder that holds what we cannot see."""
    with suppress(OSError):
        if key and (head := s3.call_s3("head_object", Bucket=bucket, Key=key))["ContentLength"]:
            return {"Key": key, "Size": head["ContentLength"], "ETag": head.get("ETag", "")}
    return None


async def _copy(s3: Any, url: str, file: IO[bytes], limits: Limits) -> None:
    """Goes on from where the answer was cut, if the object is still the same. s3fs retries only up to its first byte.

    fsspec's path functions would read brackets as a pattern, and `?versionId=` as a version.
    """
    import asyncio

    from aiohttp import ClientError
    from botocore.exceptions import BotoCoreError

    bucket, key = _bucket_and_key(url)
    rest: dict[str, str] = {}
    for pause in (*PAUSES_AFTER_A_CUT, None):
        response = await s3._call_s3("get_object", Bucket=bucket, Key=key, **rest)
        try:
            if "ContentRange" not in response:  # the whole object
                file.seek(0)
                file.truncate()
                limits.check_file_size(response["ContentLength"])
            while data := await response["Body"].read(BYTES_IN_A_REQUEST):
                file.write(data)
            return
        except (ClientError, BotoCoreError, ConnectionError, TimeoutError):
            if pause is None:
                raise
        finally:
            response["Body"].close()
        await asyncio.sleep(pause)
        rest = {"Range": f"bytes={file.tell()}-", "IfMatch": response["ETag"]} if "ETag" in response else {}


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
