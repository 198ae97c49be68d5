"""A corpus of any size, made of copies of a few annotated letters."""

import zipfile
from datetime import date, timedelta

from goldnote import formats
from tests.support.letters import CONFIGURATION, brat


class Letters:
    """ExECT's letters if `data` is given, or else made-up ones."""

    def __init__(self, data):
        if data:
            texts = sorted((data / "exect").rglob("*.txt"))
            self.pairs = [(t.read_bytes(), t.with_suffix(".ann").read_bytes()) for t in texts]
        else:
            self.pairs = [tuple(map(str.encode, brat(number, 30))) for number in range(150)]
        configuration = (data / "exect/annotation.conf").read_bytes() if data else CONFIGURATION
        self.schema = formats.read_schema(configuration)

    def _files(self, size):
        for number in range(size):
            text, standoff = self.pairs[number % len(self.pairs)]
            yield f"letter-{number:07}.txt", text + f"\nReference ref{number}\n".encode()
            yield f"letter-{number:07}.ann", standoff

    def write(self, folder, size):
        """A folder of files; above 10,000 letters an archive, to spare the disk."""
        if size > 10_000:
            with zipfile.ZipFile(folder / "letters.zip", "w") as archive:
                for name, content in self._files(size):
                    archive.writestr(name, content)
            return folder / "letters.zip"
        (folder / "letters").mkdir()
        for name, content in self._files(size):
            (folder / "letters" / name).write_bytes(content)
        return folder / "letters"

    @staticmethod
    def write_metadata(folder, size):
        """Four letters a patient, over ten years."""
        first = date(2015, 1, 1)
        rows = (
            f"letter-{n:07},P{n // 4},{first + timedelta(n * 3650 // size)},kind{n % 5}\n"
            for n in range(size)
        )
        (folder / "metadata.csv").write_text("name,patient,date,kind\n" + "".join(rows))
        return folder / "metadata.csv"
