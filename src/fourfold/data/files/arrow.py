"""Arrow and Feather files, which are copied to Parquet a batch at a time, for DuckDB to read."""

from pathlib import Path
from typing import Any

from fourfold.data.files import parquet
from fourfold.data.files.candidates import Candidate
from fourfold.data.files.opening import File, Kind
from fourfold.data.files.unpacking import damaged, signature
from fourfold.errors import InputError
from fourfold.options import Options


def candidates(file: File, options: Options) -> list[Candidate]:
    try:
        import pyarrow as pa
    except ImportError:
        raise InputError(
            "reading Arrow or Feather needs pyarrow. Run pip install pyarrow, or save the table as Parquet.",
            "data",
        ) from None
    copy = file.scratch / "table.parquet"
    try:
        _copy(file.path, copy)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        if (
            isinstance(error, OSError) and error.errno
        ):  # It is the system's fault. Arrow's own have no number.
            raise
        raise damaged(error) from None
    return parquet.candidates(file._replace(path=copy, kind=Kind.PARQUET), options)


def _copy(source: Path, target: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with pa.OSFile(str(source)) as stream:
        if signature(source).startswith(b"ARROW1"):
            reader = pa.ipc.open_file(stream)
            batches = map(reader.get_batch, range(reader.num_record_batches))
        else:
            batches = reader = pa.ipc.open_stream(stream)
        empty = pa.record_batch([pa.nulls(0, kind) for kind in reader.schema.types], reader.schema.names)
        schema = _decoded(empty).schema
        with pq.ParquetWriter(target, schema, write_statistics=False) as writer:
            for batch in batches:
                batch.validate(full=True)
                writer.write_batch(_decoded(batch))


def _decoded(batch: Any) -> Any:
    """Parquet takes no dictionary that holds a null, so each is written out in full."""
    import pyarrow as pa

    columns = list(batch.columns)
    for place, values in enumerate(columns):
        if pa.types.is_dictionary(values.type):
            words = values.dictionary
            if pa.types.is_string_view(words.type):  # Polars writes these, and Arrow cannot pick from them.
                words = words.cast(pa.large_string())
            columns[place] = words.take(values.indices)
    return pa.record_batch(columns, names=batch.schema.names)
