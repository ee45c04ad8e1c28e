#!/usr/bin/env python3
"""Times the refusal of an input just past each limit of docs/database.md."""

import os
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

MIB = 1 << 20
AREAS = 200_000
SOLIDS = 2_000_000
TOWER = str(Path(__file__).resolve().parent.parent / "maps" / "tower.json")
FLOOR = '{"min":[0,0,0],"max":[9,9,9]}'

Writer = Callable[[Path], None]


def text(*parts: Iterable[str]) -> Writer:
    def write(path: Path) -> None:
        with path.open("w", encoding="ascii") as out:
            out.writelines(chain(*parts))
    return write


def listed(opening: str, item: str, count: int, closing: str = "]}") -> Writer:
    return text([opening], repeat(item + ",", count - 1), [item, closing])


def large_file(path: Path) -> None:
    with path.open("wb") as out:
        out.truncate(256 * MIB + 1)


def large_member(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("maps/large.bsp", "w") as member:
            member.writelines(repeat(bytes(MIB), 257))


def source_nav(path: Path) -> None:
    with path.open("wb") as out:
        out.write(struct.pack("<IIIHI", 0xFEEDFACE, 5, 0, 0, AREAS + 1))
        for area in range(1, AREAS + 2):
            out.write(struct.pack("<IB12x2f36x", area, 0, 9, 9))


def polyanya() -> Iterator[str]:
    yield f"mesh 3\n3 {AREAS + 1}\n0 0\n1 0\n0 1\n"
    yield from repeat("1 3 1 2 3 0 0 0\n", AREAS + 1)


def grid(side: int, even: str, odd: str) -> Writer:
    pair = [(cells * side)[:side] + "\n" for cells in (even, odd)]
    rows = (pair[y % 2] for y in range(side))
    return text([f"type octile\nheight {side}\nwidth {side}\nmap\n"], rows)


def scenario(keys: str) -> Writer:
    return text([f'{{"maps":["{TOWER}"],{keys}}}'])


HILL = ('{"type":"height_field","origin":[0,0,0],"cell":4,"heights":['
        + ",".join(repeat("[" + ",".join(repeat("0", 513)) + "]", 513)) + "]}")
STAIRS = '{"type":"stairs","min":[0,0,0],"max":[9,9,8000],"rises":"+x"}'
TRIANGLES = text(["v 0 0 0\nv 0 0 1\nv 1 0 0\n"],
                 repeat("f 1 2 3\n", SOLIDS + 1))
SPARSE = ('"sparse":{"count":1,"values":{"bufferView":0},'
          '"indices":{"bufferView":0,"componentType":5121}}')


def gltf(copies: int, vertices: int) -> Writer:
    """Copies of a mesh whose vertices, being zeros, take up no room."""
    return text(
        ['{"asset":{"version":"2.0"},"scenes":[{"nodes":',
         str(list(range(copies))), '}],"nodes":['],
        repeat('{"mesh":0},', copies),
        ['{}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],'
         '"accessors":[{"type":"VEC3","componentType":5126,',
         f'"count":{vertices},{SPARSE}',
         '}],"bufferViews":[{"buffer":0,"byteLength":12}],"buffers":['
         '{"byteLength":12,"uri":"data:;base64,AAAAAAAAAAAAAAAA"}]}'])


NODE = '{"position":[0,0,0]}'
FAR = '{"min":[0,0,0],"max":[65537,9,9]}'
VAST = '{"min":[-6e4,-6e4,0],"max":[6e4,6e4,9]}'
ARMS = ",".join(f'{{"name":"a{i}","from":"master"}}' for i in range(65))
KEYS = ",".join(f'"k{i}":0' for i in range(100_000))

CASES: list[tuple[str, str, Writer]] = [
    ("a file's size", "a.bsp", large_file),
    ("an archive's member", "a.pk3", large_member),
    ("nesting", "a.json", text(['{"solids":', "[" * MIB, "]" * MIB, "}"])),
    ("keys of an object", "a.json", scenario(f'"set":{{{KEYS}}}')),
    ("areas, Source", "a.nav", source_nav),
    ("areas, Polyanya", "a.mesh", text(polyanya())),
    ("areas, a chequered grid", "a.map", grid(1600, ".@", "@.")),
    ("cells", "a.map", grid(2646, ".", ".")),
    ("solids, JSON boxes", "a.json", listed('{"solids":[', FLOOR, SOLIDS + 1)),
    ("solids, JSON stairs", "a.json", listed('{"solids":[', STAIRS, 2001)),
    ("solids, JSON terrain", "a.json", listed('{"solids":[', HILL, 4)),
    ("solids, OBJ", "a.obj", TRIANGLES),
    ("solids, glTF instances", "a.gltf", gltf(2001, 3000)),
    ("solids, one glTF mesh", "a.gltf", gltf(1, 3 * SOLIDS + 3)),
    ("a glTF's vertices", "a.gltf", gltf(1, 12_000_001)),
    ("route nodes", "a.json", listed('{"nodes":[', NODE, 100_001)),
    ("coordinates", "a.json", listed('{"solids":[', FAR, 1)),
    ("a bake's cells", "a.json", listed('{"solids":[', VAST, 1)),
    ("bots", "a.json", scenario('"bots":1001')),
    ("arms", "a.json", scenario(f'"arms":[{ARMS}]')),
    ("maps", "a.json", listed('{"maps":[', f'"{TOWER}"', 1001)),
    ("matches", "a.json", scenario('"sweep":{"repeats":100000,"spawns":34}')),
]


def measure(program: str, path: Path) -> tuple[float, float, str]:
    """CPU seconds, megabytes, and the message if the input was refused."""
    command = [program, "run", path.name, "--quiet"]
    with subprocess.Popen(command, cwd=path.parent, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True) as child:
        _, status, usage = os.wait4(child.pid, 0)
        message = child.communicate()[1].strip()
    if os.waitstatus_to_exitcode(status) != 2:
        message = "NOT REFUSED"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, message


def main() -> None:
    program = str(Path(sys.argv[1]).resolve())
    print(f"\n{'Refusing too much of':26}{'CPU s':>6}{'MB':>6}")
    for name, file_name, write in CASES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / file_name
            write(path)
            seconds, megabytes, message = measure(program, path)
        print(f"{name:26}{seconds:6.2f}{megabytes:6.0f}  {message[:110]}")


if __name__ == "__main__":
    main()
