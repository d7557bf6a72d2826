"""Time and peak memory of `deck import` in each format: python -m tests.content.decks.measure_import"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ENDINGS = ("csv", "xlsx", "json", "txt", "yaml")


def write_files(folder, count):
    from companion.content.decks import export
    from tests.content.decks.question_files import delimited, read

    rows = [
        [
            f"Which officer filed log entry number {n} aboard the ship?",
            *(f"Officer {n + i}" for i in range(4)),
        ]
        for n in range(count)
    ]
    sheet = delimited([["Question", "Answer", "Wrong 1", "Wrong 2", "Wrong 3"], *rows])
    records = [{"question": row[0], "correct_answer": row[1], "incorrect_answers": row[2:]} for row in rows]
    (folder / "deck.csv").write_text(sheet)
    (folder / "deck.xlsx").write_bytes(export.as_xlsx(read(sheet).deck()))
    (folder / "deck.json").write_text(json.dumps({"results": records}))
    (folder / "deck.txt").write_text(
        "".join("{}\nA) {}\nB) {}\nC) {}\nD) {}\nANSWER: A\n".format(*r) for r in rows)
    )
    (folder / "deck.yaml").write_text("".join(f"{row[0]}:\n- {row[1]}\n" for row in rows))


def measure(*words):
    child = subprocess.Popen([sys.executable, "-m", "companion", "deck", *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB"


def main():
    for count in (12_500, 50_000):
        with tempfile.TemporaryDirectory() as folder:
            # In a process of its own, as a child's peak memory starts from its parent's.
            subprocess.run([sys.executable, "-m", __spec__.name, folder, str(count)], check=True)
            for ending in ENDINGS:
                print(
                    count,
                    ending,
                    measure("import", f"{folder}/deck.{ending}", "--name", ending, "--data", folder),
                )
            print(count, "load and export", measure("export", "csv", "--json", "--data", folder))


if __name__ == "__main__":
    if sys.argv[1:]:
        write_files(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        main()
