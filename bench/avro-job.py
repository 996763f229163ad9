# The least program around Apache Avro's Python checker. Its arguments are pairs of files, the old one first.
import sys
from pathlib import Path

from avro.compatibility import ReaderWriterCompatibilityChecker
from avro.schema import parse

schemas = [parse(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:]]
for writer, reader in zip(schemas[::2], schemas[1::2]):
    print(ReaderWriterCompatibilityChecker().get_compatibility(reader, writer).compatibility)
